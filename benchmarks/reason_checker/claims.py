"""Reads a reason, and checks each thing that it says of the two moves.

Each kind of sentence has a pattern, and a function that gets the parts which the pattern found.
Words that match no pattern are a fault, so the coach cannot say anything that goes unchecked.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.reason_checker.cards import (
    CARD,
    JOKERS,
    NONE,
    REAL,
    Cards,
    Seat,
    fits,
    is_meld,
    loose,
    named,
    remainders,
)
from benchmarks.reason_checker.position import Move

CARDS = rf"(?:the )?{CARD}(?:(?: |, | and | or )(?:the )?{CARD})*(?: (?:and|or) \d+ other cards)?"
_PARTS = {
    "CARDS": f"({CARDS})",
    "CARD": f"({CARD})",
    "NUMBER": r"(-?\d+|none)",
    "AGAINST": r"(?:instead of|up from|down from) (-?\d+|none)",
    "NAME": r"(.+?)",
    "OTHERWISE": rf"((?:throwing|taking|digging for) the {CARD}|drawing from the stock"
    "|laying (?:more|now|the other way)|holding back)",
    "ENDING": r"(somebody|.+?, with \d+ cards? left,) goes out",
    "KNOWN": r"(The stock is the old pile turned over|The pile will be turned over to make the "
    r"stock), so its order is known",
}


def pattern(words: str) -> str:
    return re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], words)


class Claim(NamedTuple):
    fact: str
    pattern: str
    holds: Callable[..., object]
    """Takes the better move, the worse move, and then each part that the pattern found."""


CLAIMS: list[Claim] = []


def claim(fact: str, words: str) -> Callable[[Callable[..., object]], Callable[..., object]]:
    def register(holds: Callable[..., object]) -> Callable[..., object]:
        CLAIMS.append(Claim(fact, pattern(words), holds))
        return holds

    return register


def one(words: str) -> str:
    (card,) = named(words)
    return card


def are_among(words: str, cards: Cards) -> bool:
    """Whether the cards named, and any that are only counted, are all to be found in the set."""
    more = re.search(r"(\d+) other cards$", words)
    return named(words) <= cards and len(named(words)) + int(more[1] if more else 0) <= len(cards)


def are_figures(fact: str, better: Move, worse: Move, first: str, second: str) -> bool:
    """Whether the numbers in the sentence are those in the table."""
    said = [0 if number == "none" else int(number) for number in (first, second)]
    return said == [better.row["facts"][fact], worse.row["facts"][fact]]


def can_lay_together(cards: Cards, seat: Seat) -> bool:
    """Whether these are one meld, of cards from the hand and perhaps a whole meld of the table."""
    from_table = cards - seat.hand
    swaps_a_joker = any(
        fits(meld, card, seat.rules) and meld.cards - from_table <= JOKERS and from_table
        for meld in seat.table
        for card in cards & seat.hand
    )
    is_one_meld = not from_table or any(meld.cards == from_table for meld in seat.table)
    return (is_one_meld and is_meld(cards, seat.rules)) or swaps_a_joker


def is_how_the_stock_is_known(words: str, card: str, move: Move) -> bool:
    position = move.position
    is_in_the_pile = words.startswith("The pile")
    return card in position.known_order and is_in_the_pile == (card in position.pile)


def is_the_other_move(words: str, better: Move, worse: Move) -> bool:
    if words.startswith("throwing"):
        return one(words) == worse.discard and worse.laid == better.laid
    if words.startswith(("taking", "digging")):
        is_a_dig = len(worse.taken) > 1
        return worse.taken[:1] == [one(words)] and is_a_dig == words.startswith("digging")
    more_laid = len(worse.laid) - len(better.laid)
    is_true: dict[str, bool] = {
        "drawing from the stock": worse.is_from_stock,
        "laying now": more_laid > 0 and not better.laid,
        "laying more": more_laid > 0,
        "holding back": more_laid < 0,
        "laying the other way": more_laid == 0 and bool(worse.laid),
    }
    return is_true[words]


def _is_a_threat(words: str, move: Move) -> bool:
    position = move.position
    others = [seat for seat in range(len(position.names)) if seat != position.seat]
    threats = [f"{position.names[seat]}, with {len(position.hands[seat])} card" for seat in others]
    return words == "somebody" or words.startswith(tuple(threats))


def _is_rummy(move: Move) -> bool:
    return move.rules.scoring == "hands" and not move.position.mine.has_melded


@claim(
    "goes_out",
    "you (?:can (?:then|already) lay CARDS, (?:and|so) you )?go (out|rummy, for double points)",
)
def goes_out(better: Move, worse: Move, cards: str | None, how: str) -> bool:
    layable = better.after.hand if better.is_hand_as_it_stands else better.laid
    names_them = named(cards) == layable if cards else not better.is_draw
    return better.goes_out and names_them and (how != "out") == _is_rummy(better)


@claim(
    "rummy_open",
    "that keeps your chance of going rummy, for double points"
    "(?:, and the dig would make you lay the CARD)?",
)
def keeps_rummy(better: Move, worse: Move, dug: str | None) -> bool:
    if dug:
        return _is_rummy(better) and len(worse.taken) > 1 and one(dug) == worse.taken[0]
    return _is_rummy(better) and not better.laid and bool(worse.laid)


_LEAVING = ", leaving NUMBER cards? in no meld, AGAINST"


@claim("loose_cards", "that (makes|keeps) the meld CARDS" + _LEAVING)
def has_a_meld(better: Move, worse: Move, verb: str, cards: str, *figures: str) -> bool:
    meld = named(cards)
    is_new = not meld <= better.position.mine.hand | better.position.laid[better.position.seat]
    is_had = meld <= better.after.hand | better.laid and is_meld(meld, better.rules)
    is_worded = is_new or verb == "keeps"
    return is_had and is_worded and are_figures("loose_cards", better, worse, *figures)


@claim("loose_cards", "you can lay CARDS on CARDS" + _LEAVING)
def adds_to_a_meld(better: Move, worse: Move, cards: str, meld: str, *figures: str) -> bool:
    seat = better.position.mine._replace(hand=better.after.hand | better.laid)
    can_add = named(cards) <= seat.hand and can_lay_together(named(cards) | named(meld), seat)
    return can_add and are_figures("loose_cards", better, worse, *figures)


def _is_stuck_with(cards: str, better: Move, worse: Move) -> bool:
    """Whether only the worse move leaves these cards in no meld, when each lays all that it can."""

    def leftovers(move: Move) -> list[Cards]:
        return [left for left in remainders(move.after) if len(left) == len(move.loose)]

    is_stuck = any(are_among(cards, left) for left in leftovers(worse))
    return is_stuck and any(not named(cards) & left for left in leftovers(better))


@claim("loose_cards", "you are not stuck with CARDS" + _LEAVING)
def has_fewer_loose(better: Move, worse: Move, cards: str, *figures: str) -> bool:
    is_counted = are_figures("loose_cards", better, worse, *figures)
    return is_counted and _is_stuck_with(cards, better, worse)


@claim(
    "finishing_cards",
    r"(?:you keep CARDS, so )?drawing CARDS would take you out (this|next) turn\. "
    "(?:In all, NUMBER cards would take you out, AGAINST"
    "|No draw would do that now|After OTHERWISE, no draw would)",
)
def has_more_ways_out(better: Move, worse: Move, *parts: str) -> bool:
    kept, cards, turn, first, second, otherwise = parts
    if kept:
        do_meld = all(is_meld(named(kept) | {card}, better.rules) for card in named(cards))
        if not do_meld or not named(kept) <= better.after.hand:
            return False
    if first:
        is_counted = are_figures("finishing_cards", better, worse, first, second)
    elif otherwise:
        is_counted = not worse.finishing and is_the_other_move(otherwise, better, worse)
    else:
        is_counted = not worse.finishing and worse.is_hand_as_it_stands
    is_timed = (turn == "this") == better.is_hand_as_it_stands
    return is_counted and is_timed and are_among(cards, better.finishing - worse.finishing)


_IN_ALL = r"\. In all, NUMBER draws? would let you lay more, AGAINST"


@claim("helping_cards", "drawing CARDS would then add to CARDS" + _IN_ALL)
def has_more_draws(better: Move, worse: Move, cards: str, partners: str, *figures: str) -> bool:
    do_meld = all(
        can_lay_together(named(partners) | {card}, better.after.plus(card)) for card in named(cards)
    )
    are_gained = are_among(cards, better.helping) and not named(cards) <= worse.helping
    if cards.endswith("other cards"):
        are_gained = are_among(cards, better.helping)
    return do_meld and are_gained and are_figures("helping_cards", better, worse, *figures)


@claim("helping_cards", "you then hold CARDS, waiting for CARDS" + _IN_ALL)
def holds_a_pair(better: Move, worse: Move, partners: str, cards: str, *figures: str) -> bool:
    is_held = named(partners) <= better.after.hand
    return is_held and bool(has_more_draws(better, worse, cards, partners, *figures))


_COMES_TO_YOU = "the CARD would meld with CARDS, and comes to you "
_IF_ALL_DRAW = r" if everybody draws from the stock\. KNOWN"


@claim("next_draw_helps", _COMES_TO_YOU + "(next) turn" + _IF_ALL_DRAW)
@claim("later_draws_help", _COMES_TO_YOU + "in NUMBER turns" + _IF_ALL_DRAW)
def card_comes(better: Move, worse: Move, words: str, partners: str, turns: str, how: str) -> bool:
    card = one(words)
    does_meld = can_lay_together(named(partners) | {card}, better.after.plus(card))
    turn = 0 if turns == "next" else int(turns) - 1
    is_due = better.cards_due_to(better.position.seat)[turn] == card
    return does_meld and is_due and is_how_the_stock_is_known(how, card, better)


@claim(
    "others_draw_and_lay",
    "after OTHERWISE, NAME gets the CARD, to lay with CARDS," + _IF_ALL_DRAW,
)
def gives_a_card(better: Move, worse: Move, *parts: str) -> bool:
    otherwise, name, words, partners, how = parts
    if not is_the_other_move(otherwise, better, worse):
        return False
    card = one(words)
    seat = worse.position.names.index(name)
    does_meld = can_lay_together(named(partners) | {card}, worse.as_known(seat).plus(card))
    is_due = card in worse.cards_due_to(seat) and card in worse.gifts - better.gifts
    return does_meld and is_due and is_how_the_stock_is_known(how, card, worse)


@claim(
    "helping_soon",
    r"the CARD would meld with CARDS, and comes off the stock (?:next|after NUMBER other cards?)\. "
    "KNOWN",
)
def card_is_due(better: Move, worse: Move, words: str, partners: str, ahead: str, how: str) -> bool:
    card = one(words)
    does_meld = can_lay_together(named(partners) | {card}, better.after.plus(card))
    is_due = better.position.known_order[int(ahead or 0)] == card
    is_known = is_how_the_stock_is_known(how, card, better)
    return does_meld and is_due and is_known and not worse.helps(card)


@claim(
    "room_to_build",
    r"OTHERWISE leaves you only the CARD\. With one card you cannot make a new meld from the stock",
)
def leaves_one_card(better: Move, worse: Move, otherwise: str, card: str) -> bool:
    return named(card) == worse.after.hand and is_the_other_move(otherwise, better, worse)


@claim(
    "room_to_build",
    r"OTHERWISE leaves you only CARDS\. You may not discard the card that you draw, so you could "
    "not wait with both",
)
def leaves_two_cards(better: Move, worse: Move, otherwise: str, cards: str) -> bool:
    are_left = named(cards) == worse.after.hand and len(worse.after.hand) == 2
    return are_left and not worse.rules.throw_back and is_the_other_move(otherwise, better, worse)


@claim(
    "draw_helps",
    r"the CARD adds nothing to your melds\. The stock has an? NUMBER% chance of a card that does: "
    "CARDS",
)
def stock_is_likelier(better: Move, worse: Move, card: str, chance: str, cards: str) -> bool:
    is_useless = [one(card)] == worse.taken and not worse.chance_to_meld
    return is_useless and int(chance) == better.chance_to_meld and are_among(cards, better.helping)


@claim(
    "draw_helps",
    "the CARD melds with CARDS(?:, and the CARD adds nothing to your melds"
    "|, and no card from the stock would add to your melds"
    r"|\. The stock has only an? NUMBER% chance of a card that melds)",
)
def draw_melds(better: Move, worse: Move, card: str, partners: str, other: str, odds: str) -> bool:
    seat = better.position.mine.plus(*better.taken)
    does_meld = can_lay_together(named(partners) | named(card), seat)
    is_other_named = worse.taken == ([one(other)] if other else [])
    are_odds_true = worse.chance_to_meld == int(odds or 0)
    return one(card) == better.taken[0] and does_meld and is_other_named and are_odds_true


@claim(
    "discard_melds",
    r"the CARD has NUMBER ways? left to make a meld( without a joker)? \((?:such as )?CARDS\), and "
    "the CARD has NUMBER(?:, now that CARDS ha(?:s|ve) been played)?",
)
def has_more_melds(better: Move, worse: Move, *parts: str) -> bool:
    kept, more, jokers, meld, thrown, few, gone = parts
    played = NONE.union(better.position.pile, *(it.cards for it in better.after.table))
    partners = frozenset(
        card
        for card in played
        if any(is_meld(frozenset({card, better.discard, third}), better.rules) for third in REAL)
    )
    if gone and not are_among(gone, partners):
        return False
    are_named = one(kept) == worse.discard and one(thrown) == better.discard
    is_counted = are_figures("discard_melds", better, worse, few, more)
    is_qualified = bool(jokers) == bool(better.rules.jokers)
    return are_named and is_counted and is_qualified and named(meld) in worse.melds_with_discard


@claim(
    "next_can_lay",
    "NAME (?:is known to hold CARDS, so )?could (?:take the CARD and (?:make a meld|lay it on "
    "CARDS)|dig for CARDS and make a meld with the CARD)(, and then go out)?",
)
def feeds(better: Move, worse: Move, name: str, *parts: str | None) -> bool:
    *cards, says_they_go_out = parts
    held, taken, on_table, buried, dug_with = (named(part or "") for part in cards)
    position = worse.position
    theirs = worse.next_player
    are_there = held <= theirs.hand and buried <= set(position.pile)
    meld = held | taken | on_table | buried | dug_with
    does_meld = can_lay_together(meld, theirs.plus(worse.discard, *buried))
    is_named = name == position.names[position.next] and taken | dug_with == {worse.discard}
    if says_they_go_out:
        left = len(position.hands[position.next] - held)
        if buried or left > 1 or (left == 0 and worse.rules.last_discard):
            return False
    return is_named and are_there and does_meld and (not buried or worse.rules.deep_draw)


@claim("next_may_want", "NAME picked up CARDS, so may want the CARD for a meld")
def may_want(better: Move, worse: Move, name: str, cards: str, card: str) -> bool:
    position = worse.position
    is_named = name == position.names[position.next] and one(card) == worse.discard
    return is_named and are_among(cards, worse.wanted_with)


@claim(
    "openings",
    "OTHERWISE lets an opponent( who has melded)? add CARDS to CARDS, and so (score|get nearer to "
    r"going out)(?:\. You can lay CARDS later, (?:and score then|when it suits you))?",
)
def opens_a_meld(better: Move, worse: Move, *parts: str) -> bool:
    otherwise, who, cards, meld, gain, kept = parts
    rules = worse.rules
    lying = [it for it in worse.after.table if it.cards == named(meld)]
    do_fit = bool(lying) and all(fits(lying[0], card, rules) for card in named(cards))
    suits_the_rules = bool(who) == rules.meld_first and (gain == "score") == (
        rules.scoring == "melds"
    )
    is_kept = named(kept or "") <= better.after.hand & worse.laid
    are_opened = are_among(cards, worse.openings - better.openings)
    is_named = is_the_other_move(otherwise, better, worse)
    return do_fit and suits_the_rules and is_kept and are_opened and is_named


@claim(
    "points_held",
    "you get rid of CARDS, so if ENDING you are caught with NUMBER points?, AGAINST",
)
def holds_less(better: Move, worse: Move, cards: str, who: str, *figures: str) -> bool:
    are_gone = are_among(cards, worse.after.hand - better.after.hand)
    is_counted = are_figures("points_held", better, worse, *figures)
    return are_gone and is_counted and _is_a_threat(who, better)


@claim(
    "loose_points",
    r"OTHERWISE leaves CARDS in no meld\. So if ENDING, your cards in no meld count NUMBER "
    "points?( on average)?, AGAINST",
)
def has_cheaper_loose(better: Move, worse: Move, *parts: str) -> bool:
    otherwise, cards, who, first, average, second = parts
    fullest = [left for left in remainders(worse.after) if len(left) == len(worse.loose)]
    are_left = any(are_among(cards, left) for left in fullest) and not worse.is_hand_as_it_stands
    is_counted = are_figures("loose_points", better, worse, first, second)
    is_named = is_the_other_move(otherwise, better, worse) and _is_a_threat(who, better)
    return are_left and is_counted and is_named and bool(average) == better.is_hand_as_it_stands


@claim(
    "loose_points",
    r"if ENDING you are caught with CARDS in no meld, or NUMBER points?\. A card from the stock "
    "leaves NUMBER on average",
)
def beats_the_stock(better: Move, worse: Move, who: str, cards: str, *figures: str) -> bool:
    fullest = [left for left in remainders(better.after) if len(left) == len(better.loose)]
    are_left = any(are_among(cards, left) for left in fullest)
    is_counted = are_figures("loose_points", better, worse, *figures)
    return are_left and is_counted and worse.is_from_stock and _is_a_threat(who, better)


@claim("points_laid", "laying CARDS brings this turn's score to NUMBER points?, AGAINST")
def scores_more(better: Move, worse: Move, cards: str, *figures: str) -> bool:
    is_counted = are_figures("points_laid", better, worse, *figures)
    return is_counted and named(cards) <= better.laid and better.rules.scoring == "melds"


@claim("points_to_lay", "you could then lay CARDS, for NUMBER points?, AGAINST")
def can_lay_more(better: Move, worse: Move, cards: str, *figures: str) -> bool:
    hand = better.position.mine.hand | set(better.taken)
    can_lay = hand - named(cards) in better.remainders_after_the_draw
    to_be_won = JOKERS if better.rules.joker_swap else NONE
    are_held = named(cards) <= hand | to_be_won
    return can_lay and are_held and are_figures("points_to_lay", better, worse, *figures)


@claim(
    "points_thrown",
    "the CARD could still score you NUMBER points? in a meld(?: such as CARDS)?, while the CARD is "
    "worth only NUMBER",
)
def throws_less(better: Move, worse: Move, *parts: str) -> bool:
    kept, more, meld, thrown, fewer = parts
    are_named = one(kept) == worse.discard and one(thrown) == better.discard
    could_score = worse.discard in better.after.hand and better.rules.scoring == "melds"
    has_a_meld = worse.discard[0] == "X" or named(meld) in worse.melds_with_discard
    is_counted = are_figures("points_thrown", better, worse, fewer, more)
    return are_named and could_score and has_a_meld and is_counted


@claim(
    "cards_taken",
    r"the CARD melds with CARDS, and you pick up NUMBER cards instead of NUMBER\. Here every card "
    "that you lay scores, so each is another chance",
)
def takes_more(better: Move, worse: Move, card: str, partners: str, *figures: str) -> bool:
    seat = better.position.mine.plus(*better.taken)
    does_meld = one(card) == better.taken[0] and can_lay_together(named(card + partners), seat)
    is_counted = are_figures("cards_taken", better, worse, *figures)
    return does_meld and is_counted and better.rules.scoring == "melds"


DIG_LATER = (
    "[Uu]nless somebody takes the CARD, you can dig for it later and still meld it with CARDS"
    r"(\. The cards thrown on it come too, giving you more chances to score)?"
)


def can_dig_later(move: Move, words: str, partners: str, scoring: str | None) -> bool:
    if scoring and move.rules.scoring != "melds":
        return False
    card = one(words)
    if card not in move.can_dig_for or not move.rules.deep_draw:
        return False
    digging = move.digger.plus(*move.pile_after[move.pile_after.index(card) :])
    return can_lay_together(named(partners) | {card}, digging)


@claim("can_dig_for", DIG_LATER)
def leaves_a_dig(better: Move, worse: Move, card: str, *parts: str) -> bool:
    return can_dig_later(better, card, *parts) and one(card) not in worse.can_dig_for


@claim(
    "can_dig_for",
    r"OTHERWISE would let NAME take the CARD from the pile and lay it\. This way it waits there "
    "for you to dig for later",
)
def keeps_a_dig(better: Move, worse: Move, otherwise: str, name: str, card: str) -> bool:
    is_theirs = bool(stops_a_dig(better, worse, name, card))
    is_named = is_the_other_move(otherwise, better, worse)
    return is_theirs and is_named and one(card) in better.can_dig_for


@claim("next_can_dig", "otherwise NAME could take CARDS from the pile and lay it")
def stops_a_dig(better: Move, worse: Move, name: str, cards: str) -> bool:
    position = worse.position
    return name == position.names[position.next] and are_among(cards, worse.next_can_dig_for)


@claim(
    "pile_openers",
    "the CARD would join the CARD in the pile, and an opponent with CARDS could dig out both for "
    "a meld",
)
def baits_the_pile(better: Move, worse: Move, thrown: str, buried: str, cards: str) -> bool:
    pair = named(thrown) | named(buried)
    do_meld = all(is_meld(pair | {card}, worse.rules) for card in named(cards))
    are_there = one(thrown) == worse.discard and one(buried) in worse.position.pile
    return do_meld and are_there and are_among(cards, worse.pile_openers - better.pile_openers)


def spare_cards(move: Move) -> Cards:
    """Returns the cards of the hand, the discard included, that no single draw would meld."""
    seat = move.after.plus(move.discard)._replace(has_melded=True)
    spare = seat.hand & loose(seat)
    for card in move.position.drawable:
        spare = spare.intersection(*remainders(seat.plus(card)))
    return spare
