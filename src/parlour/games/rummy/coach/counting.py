"""Counts the facts of a move, as a player at the table could count them."""

from statistics import fmean

from parlour.core.cards import ANY_JOKER, JOKERS, Card, CardSet, card_set, members
from parlour.games.rummy.bots.lays import lays, way_out
from parlour.games.rummy.bots.turn import is_out_whatever_comes
from parlour.games.rummy.coach import facts
from parlour.games.rummy.coach.knowledge import DueCard, Knowledge
from parlour.games.rummy.coach.outcome import Outcome, lay_everything, with_cards
from parlour.games.rummy.rules.laying import SHORT, Holding
from parlour.games.rummy.rules.melds import cards_on
from parlour.games.rummy.rules.moves import discardable


def count_facts(outcome: Outcome, known: Knowledge) -> None:
    """Fills in the outcome's figures, and the cards behind them."""
    outcome.record(facts.OUT, not outcome.after.hand)
    outcome.record_count(facts.LOOSE, outcome.loose)
    if outcome.after.hand:
        _count_useful_draws(outcome, known)
        _count_the_cards_due(outcome, known)
    if outcome.draw:
        _count_the_draw(outcome, known)
    else:
        _count_the_turn(outcome, known)


def _count_useful_draws(outcome: Outcome, known: Knowledge) -> None:
    drawable = known.drawable
    if not outcome.is_hand_as_it_stands:
        drawable &= ~card_set(outcome.taken)
    loose = outcome.loose.bit_count()
    helping = card_set(
        card
        for card in members(drawable & could_be_laid(outcome.after))
        if _fewest_left(with_cards(outcome.after, card)) <= loose
    )
    # With nothing loose, any card at all would do as the last discard.
    hopeful = helping if loose else drawable
    finishing = card_set(it for it in members(hopeful) if way_out(with_cards(outcome.after, it)))
    outcome.record_count(facts.HELPING, helping)
    outcome.record_count(facts.FINISHING, finishing)


def could_be_laid(holding: Holding) -> CardSet:
    """Returns every card that might be laid if it were drawn, and some more. It only saves time."""
    melding = holding.rules.melding
    on_table = cards_on(holding.table)
    if holding.hand & ANY_JOKER or (on_table & ANY_JOKER and melding.joker_swap):
        return melding.pack
    fitting = melding.fits_any(holding.table)
    near = holding.hand
    if holding.hand & fitting:
        for meld in holding.table:
            near |= meld.faces
    return melding.completions(near) | near | fitting | melding.jokers


def _fewest_left(holding: Holding) -> int:
    return min(lay.rest.bit_count() for lay in lays(holding.unbound()))


def _helps(card: Card, holding: Holding, loose: CardSet) -> bool:
    """Whether drawing the card would let the holding lay more cards."""
    return _fewest_left(with_cards(holding, card)) <= loose.bit_count()


def _count_the_draw(outcome: Outcome, known: Knowledge) -> None:
    view = known.view
    if outcome.is_hand_as_it_stands and is_out_whatever_comes(view):
        outcome.record(facts.OUT, True)
    if not known.has_time_to_score:
        _count_loose_points(outcome, known)
    if view.rules.scoring == "melds":
        best = with_the_draw_laid(outcome, known)
        outcome.record(facts.MELDABLE, _points_gained(best, known), best.laid & ~view.holding.laid)
    elif view.rules.deep_draw and outcome.after.hand:
        # A dig must lay its deepest card. After any other draw the player may still hold on.
        is_dig = len(outcome.taken) > 1
        outcome.record(facts.RUMMY, known.seat not in view.laid_before and not is_dig)
    _count_the_odds(outcome, known)
    if view.rules.deep_draw and view.stock_size:
        outcome.record_any(facts.LEFT, next_could_dig_for(outcome, known))
        if known.has_time_to_score:
            outcome.record(facts.TAKEN, max(len(outcome.taken), 1), card_set(outcome.taken))
            _count_what_waits(outcome, known)


def with_the_draw_laid(outcome: Outcome, known: Knowledge) -> Holding:
    """Returns the holding once it has drawn any known cards, and laid all that it then can."""
    return lay_everything(known.view.holding.after_taking(outcome.taken))


def _count_loose_points(outcome: Outcome, known: Knowledge) -> None:
    """Counts them at the end of the turn, since a draw from the stock allows a discard too."""
    points = known.melding.points
    if not outcome.is_hand_as_it_stands:
        outcome.record(facts.LOOSE_POINTS, points(outcome.loose), outcome.loose)
    elif known.view.stock_size and not outcome.taken:
        may_meld = could_be_laid(outcome.after)
        totals = []
        for card in members(known.drawable):
            loose = outcome.loose | 1 << card
            if may_meld >> card & 1:
                loose = lay_everything(with_cards(outcome.after, card)).hand
            throwable = discardable(known.view.rules, loose, card, from_stock=True)
            highest = max((known.melding.worth[it] for it in members(throwable)), default=0)
            totals.append(points(loose) - highest)
        outcome.record(facts.LOOSE_POINTS, round(fmean(totals)), outcome.loose)


def _points_gained(after: Holding, known: Knowledge) -> int:
    """Returns how much more the player's cards on the table score than they did before."""
    return known.melding.points_on(after.table, after.laid) - known.view.table_points(known.seat)


def _count_the_odds(outcome: Outcome, known: Knowledge) -> None:
    holding = known.view.holding
    if len(outcome.taken) > 1:
        outcome.record(facts.ODDS, 100)
    elif outcome.taken:
        does_help = _helps(outcome.taken[0], holding, lay_everything(holding).hand)
        outcome.record(facts.ODDS, 100 if does_help else 0)
    elif known.view.stock_size:
        helping = outcome.cards[facts.HELPING]
        share = helping.bit_count() / known.drawable.bit_count()
        outcome.record(facts.ODDS, round(100 * share), helping)


def _count_the_turn(outcome: Outcome, known: Knowledge) -> None:
    view = known.view
    kept = outcome.after.hand
    if not known.has_time_to_score:
        outcome.record(facts.HELD, known.melding.points(kept), kept)
    if view.rules.scoring == "melds":
        outcome.record(facts.SCORED, _points_gained(outcome.after, known), outcome.laid)
    elif kept:
        has_laid = known.seat in view.laid_before or view.laid_this_turn or outcome.laid
        outcome.record(facts.RUMMY, not has_laid)
    if kept and outcome.discard is not None:
        # Unless the card drawn may go straight back, a third card is needed as the discard.
        enough = 2 if view.rules.throw_back else 3
        outcome.record(facts.ROOM, kept.bit_count() >= enough, kept)
        fitting = known.melding.fits_any(outcome.after.table)
        outcome.record_count(facts.OPENINGS, fitting & known.out_of_sight)
        if known.due_soon:
            due = members(known.due_soon)
            useful = card_set(it for it in due if _helps(it, outcome.after, outcome.loose))
            outcome.record_count(facts.SOON, useful)
        _count_the_discard(outcome, outcome.discard, known)


def cards_due_after(outcome: Outcome, known: Knowledge) -> list[DueCard]:
    due = known.cards_due(after_drawing=outcome.is_from_stock)
    return [it for it in due if it.card not in outcome.taken]


def _count_the_cards_due(outcome: Outcome, known: Knowledge) -> None:
    """Counts who gets what from a stock whose order is known, which a draw from the pile shifts."""
    cards_due = cards_due_after(outcome, known)
    if not cards_due:
        return
    later = 0
    gifts = 0
    for due in cards_due:
        if due.seat != known.seat:
            if with_the_card_due(due, outcome, known).can_meet_debt():
                gifts |= 1 << due.card
        elif due.turns_away == 1:
            does_help = _helps(due.card, outcome.after, outcome.loose)
            outcome.record(facts.COMING, does_help, 1 << due.card)
        elif _helps(due.card, outcome.after, outcome.loose):
            later |= 1 << due.card
    outcome.record_count(facts.LATER, later)
    outcome.record_count(facts.GIFTS, gifts)


def with_the_card_due(due: DueCard, outcome: Outcome, known: Knowledge) -> Holding:
    """Returns another player's known cards once they have drawn a card, and are to lay it."""
    theirs = with_cards(known.holding_of(due.seat), due.card).unbound()
    return theirs._replace(table=outcome.after.table, must_lay=due.card)


def _count_the_discard(outcome: Outcome, discard: Card, known: Knowledge) -> None:
    view = known.view
    outcome.record_any(facts.FEEDS, _next_could_lay_with(discard, outcome, known))
    if discard not in JOKERS:
        melds = possible_melds(discard, outcome, known)
        outcome.record(facts.USES, len(melds))
        picked_up = card_set(known.memory.taken[known.next_seat]) & known.next_holding.hand
        open_to_them = (meld for meld in melds if not meld & outcome.after.hand)
        wanting = card_set(card for meld in open_to_them for card in members(meld & picked_up))
        outcome.record_any(facts.WANTED, wanting)
    if known.has_time_to_score:
        outcome.record(facts.THROWN, known.melding.worth[discard])
    if view.rules.deep_draw:
        outcome.record_count(facts.BAIT, _cards_that_dig(discard, known))
        _count_what_waits(outcome, known)


def possible_melds(discard: Card, outcome: Outcome, known: Knowledge) -> list[CardSet]:
    """Returns the melds of three real cards that anyone could still make with the discard."""
    in_play = known.out_of_sight | outcome.after.hand | 1 << discard
    if known.view.rules.deep_draw:
        in_play |= card_set(known.view.discards)
    return [trio for trio in known.melding.trios if trio >> discard & 1 and not trio & ~in_play]


def _next_could_lay_with(discard: Card, outcome: Outcome, known: Knowledge) -> CardSet:
    """Returns the cards with which the next player is known to be able to lay the discard."""
    theirs = _next_player_after(outcome, known)
    taking = with_cards(theirs, discard)
    tables = [lay.played(taking).table for lay in lays(taking) if not lay.rest >> discard & 1]
    if known.view.rules.deep_draw:
        pile = (*known.view.discards, discard)
        for card in known.view.discards:
            digging = after_digging(card, pile, theirs)
            tables += [digging.after(lay).table for lay in digging.lays(SHORT)]
    homes = [meld.cards for table in tables for meld in table if meld.cards >> discard & 1]
    return min(homes, key=int.bit_count, default=0) & ~(1 << discard)


def lets_the_next_player_out(outcome: Outcome, known: Knowledge) -> bool:
    """Whether the next player is known to be able to take the discard, lay it and go out."""
    partners = outcome.cards.get(facts.FEEDS, 0)
    if not partners or partners & card_set(known.view.discards):
        return False
    from_their_hand = partners & known.next_holding.hand
    cards_left = known.view.hand_sizes[known.next_seat] - from_their_hand.bit_count()
    return cards_left == 1 or (cards_left == 0 and not known.view.rules.last_discard)


def _next_player_after(outcome: Outcome, known: Knowledge) -> Holding:
    """Returns the next player's known cards, with the table as the move leaves it."""
    theirs = known.next_holding._replace(table=outcome.after.table)
    has_unknown_card = theirs.hand.bit_count() < known.view.hand_sizes[known.next_seat]
    # A card that we do not know would do as their last discard.
    return theirs.unbound() if has_unknown_card else theirs


def _cards_that_dig(discard: Card, known: Knowledge) -> CardSet:
    """Returns the unseen cards that would meld with the discard and one card of the pile."""
    thirds = 0
    if discard not in JOKERS:
        for buried in members(card_set(known.view.discards) & ~ANY_JOKER):
            thirds |= known.melding.completions(1 << discard | 1 << buried)
    if thirds:
        thirds |= ANY_JOKER
    return thirds & known.memory.unseen


def pile_after(outcome: Outcome, known: Knowledge) -> tuple[Card, ...]:
    """Returns the pile as the decision leaves it. A draw does not decide the discard."""
    pile = tuple(card for card in known.view.discards if card not in outcome.taken)
    if outcome.draw or outcome.discard is None:
        return pile
    return (*pile, outcome.discard)


def digger_after(outcome: Outcome) -> Holding:
    """Returns the player's cards as the decision leaves them, to go with `pile_after`."""
    if outcome.draw and outcome.discard is not None:
        return with_cards(outcome.after, outcome.discard)
    return outcome.after


def next_could_dig_for(outcome: Outcome, known: Knowledge) -> CardSet:
    return _diggable(pile_after(outcome, known), _next_player_after(outcome, known))


def _count_what_waits(outcome: Outcome, known: Knowledge) -> None:
    own = _diggable(pile_after(outcome, known), digger_after(outcome))
    outcome.record_count(facts.WAITING, own & ~next_could_dig_for(outcome, known))


def _diggable(pile: tuple[Card, ...], holding: Holding) -> CardSet:
    """Returns the cards that the holding could take, with all that lie on them, and lay at once."""
    return card_set(card for card in pile if after_digging(card, pile, holding).can_meet_debt())


def after_digging(card: Card, pile: tuple[Card, ...], holding: Holding) -> Holding:
    return with_cards(holding, *pile[pile.index(card) :])._replace(must_lay=card)
