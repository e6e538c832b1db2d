"""Says in words why one move is better than another, by a fact in which they differ.

Each function here words one fact. It is only called when that fact favours the better move, and
it takes its figures and its cards from the two outcomes, as the table does.
"""

from collections import defaultdict
from collections.abc import Callable

from parlour.core.cards import ANY_JOKER, JOKERS, Card, CardSet, by_rank, card_set, members
from parlour.core.findings import Fact
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.games.rummy.coach import facts
from parlour.games.rummy.coach.contrast import Contrast
from parlour.games.rummy.coach.counting import (
    after_digging,
    cards_due_after,
    digger_after,
    lets_the_next_player_out,
    next_could_dig_for,
    pile_after,
    possible_melds,
    with_the_card_due,
    with_the_draw_laid,
)
from parlour.games.rummy.coach.knowledge import Knowledge
from parlour.games.rummy.coach.naming import by_meld, each_of, group
from parlour.games.rummy.coach.outcome import Outcome, partners_of, with_cards
from parlour.games.rummy.rules.melds import cards_on
from parlour.games.rummy.rules.narration import spoken

_WORTH_A_WARNING = 4
"""A player with this many cards or fewer is named as the one who may go out."""


def reason(fact: Fact, moves: Contrast) -> str:
    """Returns the words to follow a colon. They have no full stop at the end."""
    return _WORDINGS[fact](moves)


def going_out(outcome: Outcome, known: Knowledge, voice: Voice) -> str:
    view = known.view
    is_rummy = view.rules.scoring == "hands" and known.seat not in view.laid_before
    ending = "go rummy, for double points" if is_rummy else "go out"
    if not outcome.draw:
        return f"you {ending}"
    if outcome.is_hand_as_it_stands:
        melds = by_meld(view.hand, outcome.fully_laid.table, voice)
        return f"you can already lay {melds}, so you {ending}"
    return f"you can then lay {by_meld(outcome.laid, outcome.after.table, voice)}, and you {ending}"


def _goes_out(moves: Contrast) -> str:
    return going_out(moves.better, moves.known, moves.voice)


def _keeps_rummy_open(moves: Contrast) -> str:
    words = "that keeps your chance of going rummy, for double points"
    if moves.worse.draw:
        return f"{words}, and the dig would make you lay {moves.the(moves.worse.taken[0])}"
    return words


def _leaves_fewer_loose(moves: Contrast) -> str:
    better = moves.better
    stranded = moves.avoided(facts.LOOSE)
    at_stake = stranded | card_set(better.taken)
    if moves.worse.discard is not None:
        at_stake |= 1 << moves.worse.discard
    others = [it for it in better.fully_laid.table if it not in moves.worse.fully_laid.table]
    saved = [meld for meld in others if meld.cards & at_stake]
    left = counted(better.figures[facts.LOOSE], "card")
    total = f"leaving {left} in no meld, {moves.instead_of(facts.LOOSE)}"
    if not saved:
        return f"you are not stuck with {each_of(stranded, moves.voice)}, {total}"
    meld = max(saved, key=lambda meld: (meld.cards & at_stake).bit_count())
    own = meld.cards & ~moves.known.view.on_table
    if own != meld.cards:
        gain = f"you can lay {moves.group(own)} on {moves.group(meld.cards & ~own)}"
    elif own & card_set(better.taken):
        gain = f"that makes the meld {spoken(meld, moves.voice)}"
    else:
        gain = f"that keeps the meld {spoken(meld, moves.voice)}"
    return f"{gain}, {total}"


def _more_ways_out(moves: Contrast) -> str:
    better = moves.better
    gained = moves.gained(facts.FINISHING)
    when = "this turn" if better.is_hand_as_it_stands else "next turn"
    words = f"drawing {each_of(gained, moves.voice, 'or')} would take you out {when}"
    partners, *other_partners = _waiting_cards(gained, better)
    if partners and not other_partners and not partners & ~better.after.hand:
        words = f"you keep {moves.group(partners)}, so {words}"
    if moves.worse.figures[facts.FINISHING]:
        total = counted(better.figures[facts.FINISHING], "card")
        return f"{words}. In all, {total} would take you out, {moves.instead_of(facts.FINISHING)}"
    if moves.worse.is_hand_as_it_stands:
        return f"{words}. No draw would do that now"
    return f"{words}. After {moves.otherwise}, no draw would"


def _waiting_cards(draws: CardSet, outcome: Outcome) -> dict[CardSet, CardSet]:
    """Groups draws by the cards that they would meld with."""
    waiting: dict[CardSet, CardSet] = defaultdict(int)
    for card in members(draws):
        waiting[partners_of(card, with_cards(outcome.after, card))] |= 1 << card
    return waiting


def _more_useful_draws(moves: Contrast) -> str:
    waiting = _waiting_cards(moves.gained(facts.HELPING), moves.better)
    partners = max(waiting, key=lambda partners: waiting[partners].bit_count())
    all_wanted = waiting[partners]
    if partners.bit_count() == 2 and not partners & ANY_JOKER:
        completions = moves.known.melding.completions(partners)
        all_wanted |= completions & moves.better.cards[facts.HELPING]
    wanted = each_of(all_wanted, moves.voice, "or")
    total = counted(moves.better.figures[facts.HELPING], "draw")
    if partners & ~moves.better.after.hand:
        gain = f"drawing {wanted} would then add to {moves.group(partners)}"
    else:
        gain = f"you then hold {moves.group(partners)}, waiting for {wanted}"
    return f"{gain}. In all, {total} would let you lay more, {moves.instead_of(facts.HELPING)}"


def _would_meld(card: Card, outcome: Outcome, moves: Contrast) -> str:
    partners = partners_of(card, with_cards(outcome.after, card))
    return f"{moves.the(card)} would meld with {moves.group(partners)}"


def _own_card_helps(card: Card, moves: Contrast) -> str:
    (due,) = (it for it in cards_due_after(moves.better, moves.known) if it.card == card)
    when = "next turn" if due.turns_away == 1 else f"in {due.turns_away} turns"
    return (
        f"{_would_meld(card, moves.better, moves)}, and comes to you {when} if everybody draws "
        f"from the stock. {how_the_stock_is_known(card, moves.known)}"
    )


def _next_card_helps(moves: Contrast) -> str:
    return _own_card_helps(members(moves.better.cards[facts.COMING])[0], moves)


def _later_card_helps(moves: Contrast) -> str:
    cards = members(moves.gained(facts.LATER))
    return _own_card_helps(min(cards, key=moves.known.draws_to_come.index), moves)


def _deals_the_others_less(moves: Contrast) -> str:
    avoided = moves.avoided(facts.GIFTS)
    due = next(it for it in cards_due_after(moves.worse, moves.known) if avoided >> it.card & 1)
    partners = partners_of(due.card, with_the_card_due(due, moves.worse, moves.known))
    return (
        f"after {moves.otherwise}, {moves.voice.whom(due.seat)} gets {moves.the(due.card)}, to lay "
        f"with {moves.group(partners)}, if everybody draws from the stock. "
        f"{how_the_stock_is_known(due.card, moves.known)}"
    )


def _helpful_cards_are_due(moves: Contrast) -> str:
    order = moves.known.draws_to_come
    card = min(members(moves.gained(facts.SOON)), key=order.index)
    ahead = order.index(card)
    when = f"after {counted(ahead, 'other card')}" if ahead else "next"
    return (
        f"{_would_meld(card, moves.better, moves)}, and comes off the stock {when}. "
        f"{how_the_stock_is_known(card, moves.known)}"
    )


def how_the_stock_is_known(card: Card, known: Knowledge) -> str:
    if card in known.view.discards:
        return "The pile will be turned over to make the stock, so its order is known"
    return "The stock is the old pile turned over, so its order is known"


def _keeps_room_to_build(moves: Contrast) -> str:
    left = moves.worse.after.hand
    if left.bit_count() == 1:
        trouble = "With one card you cannot make a new meld from the stock"
    else:
        trouble = "You may not discard the card that you draw, so you could not wait with both"
    return f"{moves.otherwise} leaves you only {moves.group(left)}. {trouble}"


def _what_the_draw_melds(moves: Contrast) -> str:
    taken = moves.better.taken
    partners = partners_of(taken[0], moves.known.view.holding.after_taking(taken))
    return f"{moves.the(taken[0])} melds with {moves.group(partners)}"


def _draw_is_likelier_to_meld(moves: Contrast) -> str:
    better = moves.better
    worse = moves.worse
    if not better.taken:
        helping = each_of(better.cards[facts.ODDS], moves.voice, "or")
        return (
            f"{moves.the(worse.taken[0])} adds nothing to your melds. The stock has "
            f"{_a_chance(better)} of a card that does: {helping}"
        )
    gain = _what_the_draw_melds(moves)
    if worse.taken:
        return f"{gain}, and {moves.the(worse.taken[0])} adds nothing to your melds"
    if not worse.figures[facts.ODDS]:
        return f"{gain}, and no card from the stock would add to your melds"
    return f"{gain}. The stock has only {_a_chance(worse)} of a card that melds"


def _a_chance(draw: Outcome) -> str:
    percent = draw.figures[facts.ODDS]
    starts_with_a_vowel = percent in (8, 11, 18) or 80 <= percent < 90
    return f"{'an' if starts_with_a_vowel else 'a'} {percent}% chance"


def _throws_a_card_with_fewer_uses(moves: Contrast) -> str:
    worse = moves.worse
    assert worse.discard is not None
    melds = possible_melds(worse.discard, worse, moves.known)
    example = _hoped_for_meld(moves)
    jokers = " without a joker" if moves.known.melding.jokers else ""
    such_as = "such as " if len(melds) > 1 else ""
    words = (
        f"{moves.the(worse.discard)} has {counted(len(melds), 'way')} left to make a meld{jokers} "
        f"({such_as}{moves.group(example)}), and {moves.the(moves.better.discard)} has "
        f"{moves.better.figures[facts.USES] or 'none'}"
    )
    if gone := _partners_gone(moves.better, moves.known):
        verb = "has" if gone.bit_count() == 1 else "have"
        return f"{words}, now that {each_of(gone, moves.voice)} {verb} been played"
    return words


def _partners_gone(outcome: Outcome, known: Knowledge) -> CardSet:
    """Returns the cards out of play that could otherwise have been in a meld with the discard."""
    assert outcome.discard is not None
    gone = cards_on(outcome.after.table)
    if not known.view.rules.deep_draw:
        gone |= card_set(known.view.discards)
    return known.melding.partners(1 << outcome.discard) & gone


def _does_not_feed(moves: Contrast) -> str:
    name = moves.next_player
    discard = moves.the(moves.worse.discard)
    others = moves.worse.cards[facts.FEEDS]
    held = others & moves.known.next_holding.hand
    buried = others & card_set(moves.known.view.discards)
    on_table = others & ~held & ~buried
    if buried:
        deed = f"dig for {moves.group(buried)} and make a meld with {discard}"
    elif on_table:
        deed = f"take {discard} and lay it on {moves.group(on_table)}"
    else:
        deed = f"take {discard} and make a meld"
    if lets_the_next_player_out(moves.worse, moves.known):
        deed += ", and then go out"
    if held:
        return f"{name} is known to hold {moves.group(held)}, so could {deed}"
    return f"{name} could {deed}"


def _is_less_wanted(moves: Contrast) -> str:
    picked_up = each_of(moves.worse.cards[facts.WANTED], moves.voice)
    discard = moves.the(moves.worse.discard)
    return f"{moves.next_player} picked up {picked_up}, so may want {discard} for a meld"


def _leaves_fewer_openings(moves: Contrast) -> str:
    known = moves.known
    avoided = moves.avoided(facts.OPENINGS)
    openings = {it: known.melding.fits_any((it,)) & avoided for it in moves.worse.after.table}
    meld = max(openings, key=lambda meld: openings[meld].bit_count())
    who = "an opponent who has melded" if known.view.rules.meld_first else "an opponent"
    gain = "score" if known.view.rules.scoring == "melds" else "get nearer to going out"
    words = (
        f"{moves.otherwise} lets {who} add {each_of(openings[meld], moves.voice, 'or')} to "
        f"{spoken(meld, moves.voice)}, and so {gain}"
    )
    held_back = moves.worse.laid & ~moves.better.laid
    if held_back & meld.cards and not held_back & meld.cards & ~moves.better.after.hand:
        later = "and score then" if known.view.rules.scoring == "melds" else "when it suits you"
        return f"{words}. You can lay {moves.group(held_back & meld.cards)} later, {later}"
    return words


def _if_the_round_ends(moves: Contrast) -> str:
    seat = moves.known.nearest_to_out
    cards = moves.known.view.hand_sizes[seat]
    if cards > _WORTH_A_WARNING:
        return "if somebody goes out"
    return f"if {moves.voice.whom(seat)}, with {counted(cards, 'card')} left, goes out"


def _holds_fewer_points(moves: Contrast) -> str:
    return (
        f"you get rid of {each_of(moves.avoided(facts.HELD), moves.voice)}, so "
        f"{_if_the_round_ends(moves)} you are caught with {moves.counts(facts.HELD, 'point')}"
    )


def _scores_more(moves: Contrast) -> str:
    better = moves.better
    laid = by_meld(moves.gained(facts.SCORED) or better.laid, better.after.table, moves.voice)
    return f"laying {laid} brings this turn's score to {moves.counts(facts.SCORED, 'point')}"


def _leaves_fewer_loose_points(moves: Contrast) -> str:
    better = moves.better
    worse = moves.worse
    own = counted(better.figures[facts.LOOSE_POINTS], "point")
    other = worse.figures[facts.LOOSE_POINTS]
    if worse.is_hand_as_it_stands:
        return (
            f"{_if_the_round_ends(moves)} you are caught with {each_of(better.loose, moves.voice)}"
            f" in no meld, or {own}. A card from the stock leaves {other} on average"
        )
    shed = each_of(moves.avoided(facts.LOOSE_POINTS) or worse.loose, moves.voice)
    average = " on average" if better.is_hand_as_it_stands else ""
    return (
        f"{moves.otherwise} leaves {shed} in no meld. So {_if_the_round_ends(moves)}, your cards "
        f"in no meld count {own}{average}, {moves.instead_of(facts.LOOSE_POINTS)}"
    )


def _has_more_to_lay(moves: Contrast) -> str:
    table = with_the_draw_laid(moves.better, moves.known).table
    melds = by_meld(moves.better.cards[facts.MELDABLE], table, moves.voice)
    return f"you could then lay {melds}, for {moves.counts(facts.MELDABLE, 'point')}"


def _hoped_for_meld(moves: Contrast) -> CardSet:
    """Returns the meld for the worse move's discard of which the player holds the most."""
    assert moves.worse.discard is not None
    melds = possible_melds(moves.worse.discard, moves.worse, moves.known)
    return max(melds, key=lambda meld: (meld & moves.better.after.hand).bit_count(), default=0)


def _throws_fewer_points(moves: Contrast) -> str:
    kept = counted(moves.worse.figures[facts.THROWN], "point")
    hoped_for = _hoped_for_meld(moves)
    example = f" such as {moves.group(hoped_for)}" if hoped_for else ""
    return (
        f"{moves.the(moves.worse.discard)} could still score you {kept} in a meld{example}, while "
        f"{moves.the(moves.better.discard)} is worth only {moves.better.figures[facts.THROWN]}"
    )


def _takes_more_cards(moves: Contrast) -> str:
    more = moves.better.figures[facts.TAKEN]
    fewer = moves.worse.figures[facts.TAKEN]
    return (
        f"{_what_the_draw_melds(moves)}, and you pick up {more} cards instead of {fewer}. "
        "Here every card that you lay scores, so each is another chance"
    )


def digging_later(card: Card, outcome: Outcome, known: Knowledge, voice: Voice) -> str:
    """Says what a card that waits in the pile could be laid with."""
    digging = after_digging(card, pile_after(outcome, known), digger_after(outcome))
    partners = partners_of(card, digging)
    words = (
        f"unless somebody takes the {voice.card(card)}, you can dig for it later and still meld it "
        f"with {group(partners, voice)}"
    )
    if known.view.rules.scoring == "melds":
        return f"{words}. The cards thrown on it come too, giving you more chances to score"
    return words


def _leaves_more_to_dig_for(moves: Contrast) -> str:
    waiting = by_rank(moves.gained(facts.WAITING))
    card = moves.better.discard if moves.better.discard in waiting else waiting[0]
    if card != moves.better.discard and next_could_dig_for(moves.worse, moves.known) >> card & 1:
        return (
            f"{moves.otherwise} would let {moves.next_player} take {moves.the(card)} from the "
            "pile and lay it. This way it waits there for you to dig for later"
        )
    return digging_later(card, moves.better, moves.known, moves.voice)


def _leaves_nothing_to_dig_for(moves: Contrast) -> str:
    left = each_of(moves.worse.cards[facts.LEFT], moves.voice, "or")
    return f"otherwise {moves.next_player} could take {left} from the pile and lay it"


def _baits_the_pile_less(moves: Contrast) -> str:
    worse = moves.worse
    assert worse.discard is not None
    keys = moves.avoided(facts.BAIT)
    completions = moves.known.melding.completions
    opened = {}
    for card in moves.known.view.discards:
        thirds = completions(1 << card | 1 << worse.discard)
        if thirds and card not in JOKERS:
            opened[card] = (thirds | ANY_JOKER) & keys
    buried = max(opened, key=lambda card: opened[card].bit_count())
    return (
        f"{moves.the(worse.discard)} would join {moves.the(buried)} in the pile, and an opponent "
        f"with {each_of(opened[buried], moves.voice, 'or')} could dig out both for a meld"
    )


_WORDINGS: dict[Fact, Callable[[Contrast], str]] = {
    facts.OUT: _goes_out,
    facts.RUMMY: _keeps_rummy_open,
    facts.LOOSE: _leaves_fewer_loose,
    facts.FINISHING: _more_ways_out,
    facts.HELPING: _more_useful_draws,
    facts.COMING: _next_card_helps,
    facts.LATER: _later_card_helps,
    facts.GIFTS: _deals_the_others_less,
    facts.SOON: _helpful_cards_are_due,
    facts.ROOM: _keeps_room_to_build,
    facts.ODDS: _draw_is_likelier_to_meld,
    facts.USES: _throws_a_card_with_fewer_uses,
    facts.FEEDS: _does_not_feed,
    facts.WANTED: _is_less_wanted,
    facts.OPENINGS: _leaves_fewer_openings,
    facts.HELD: _holds_fewer_points,
    facts.SCORED: _scores_more,
    facts.LOOSE_POINTS: _leaves_fewer_loose_points,
    facts.MELDABLE: _has_more_to_lay,
    facts.THROWN: _throws_fewer_points,
    facts.TAKEN: _takes_more_cards,
    facts.WAITING: _leaves_more_to_dig_for,
    facts.LEFT: _leaves_nothing_to_dig_for,
    facts.BAIT: _baits_the_pile_less,
}
