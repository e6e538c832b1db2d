"""Why cards cannot be laid, in a player's words and by this table's rules."""

from parlour.core.cards import (
    ACE,
    ANY_JOKER,
    JOKERS,
    KING,
    OF_RANK,
    OF_SUIT,
    Card,
    CardSet,
    card_set,
    label,
    members,
    rank_of,
    rank_plural,
    suit_of,
)
from parlour.core.errors import Refusal
from parlour.core.text import listed, quoted
from parlour.games.rummy.rules.actions import Laying, LayOff, Meld, Swap
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import MeldRules, TableMeld, meld_rules

_NO_CORNER = "An ace is high or low here, but a run cannot go round the corner, as K-A-2 does."
_NO_NAME_IN_A_SET = "A joker in a set stands for the rank, so it takes no card's name."


def check_lay(held: Holding, action: Laying, cards: CardSet) -> None:
    """Raises a Refusal unless the action may come next. The hand is known to hold its `cards`."""
    melding = held.rules.melding
    if held.must_lay is not None and not cards >> held.must_lay & 1:
        raise Refusal(why_it_is_owed(held.must_lay))
    if isinstance(action, Meld):
        if not melding.is_meld(TableMeld(cards, action.stands_for)):
            raise Refusal(_why_not_as_named(TableMeld(cards, action.stands_for), melding))
    elif not 0 <= action.meld < len(held.table):
        raise Refusal(
            f"There is no meld {quoted(action.meld)}: "
            f"the table has {len(held.table)}, counted from 0."
        )
    elif isinstance(action, Swap):
        _check_swap(action, held.table[action.meld], melding)
    else:
        _check_lay_off(action, held.table[action.meld], melding)
    if not (isinstance(action, Meld) or held.may_lay_off):
        raise Refusal("Put down a meld of your own before you add to another.")
    if not (isinstance(action, Swap) or held.may_part_with(cards)):
        raise Refusal("You must discard to go out at this table, so keep a card back.")


def _check_lay_off(action: LayOff, meld: TableMeld, melding: MeldRules) -> None:
    card = action.card
    if not melding.fits(meld) >> card & 1:
        raise Refusal(why_it_does_not_fit(card, meld, melding))
    if action.stands_for in melding.meanings(card, meld):
        return
    if card not in JOKERS:
        raise Refusal(f"The {label(card)} stands only for itself.")
    if meld.is_set:
        raise Refusal(_NO_NAME_IN_A_SET)
    raise Refusal(f"On that run, the joker must stand for {_either(melding.ends(meld))}.")


def _check_swap(action: Swap, meld: TableMeld, melding: MeldRules) -> None:
    if not melding.joker_swap:
        raise Refusal("A joker stays where it was laid at this table.")
    wanted = card_set(card for card, joker in melding.swaps(meld) if joker == action.joker)
    if not wanted:
        joker = label(action.joker) if action.joker in JOKERS else "such joker"
        raise Refusal(f"That meld has no {joker} to take.")
    if not wanted >> action.card & 1:
        raise Refusal(f"Only {_either(wanted)} can take that joker's place.")


def why_it_is_owed(card: Card) -> str:
    return f"You dug down to the {label(card)}, so lay it first, or undo."


def why_no_dig(held: Holding) -> str:
    """For the hand as a refused dig would leave it."""
    assert held.must_lay is not None
    lenient = held._replace(laid=held.rules.melding.pack)
    because = " before a meld of your own" if lenient.can_meet_debt() else ""
    if held.rules.melding.melds_with(held.must_lay, held.hand):
        because = " and keep a discard"
    return f"You cannot lay the {label(held.must_lay)} at once{because}, so you cannot dig to it."


def _why_not_as_named(meld: TableMeld, melding: MeldRules) -> str:
    readings = melding.readings(meld.cards)
    if not readings:
        return why_not_a_meld(meld.cards, melding)
    if not meld.cards & ANY_JOKER:
        return "Only a joker in the meld can stand for another card."
    if meld.is_set:
        return _NO_NAME_IN_A_SET
    ways = [" and ".join(label(card) for _, card in reading.stands_for) for reading in readings]
    jokers = "jokers" if len(readings[0].stands_for) > 1 else "joker"
    return f"In that run, the {jokers} must stand for the {listed(ways, 'or')}."


def why_not_a_meld(cards: CardSet, melding: MeldRules) -> str:
    real, jokers = cards & ~ANY_JOKER, (cards & ANY_JOKER).bit_count()
    if cards.bit_count() < 3:
        return "A meld needs at least three cards."
    if real.bit_count() < 2:
        return "A meld needs at least two real cards."
    if TableMeld(cards).is_set:
        return "A set holds at most four cards, jokers included."
    if real & ~OF_SUIT[suit_of(real.bit_length() - 1)]:
        ranks = card_set(map(rank_of, members(real)))
        if ranks.bit_count() == real.bit_count() and melding.readings(ranks | cards & ANY_JOKER):
            return "A run must be all one suit."
        return "A meld is cards of one rank, or cards in sequence in one suit."
    if melding.aces == "low" and real & OF_RANK[ACE] and real & OF_RANK[KING]:
        return "Aces are low, so a run cannot join an ace to a king."
    if _with_long_runs(melding).readings(cards):
        return "A run is three or four cards long at this table."
    if meld_rules(True, "round", 2, False, "face").readings(cards):
        return (
            _NO_CORNER
            if melding.aces == "high"
            else "Aces are low, so a run cannot join an ace to a king."
        )
    if jokers:
        return (
            f"That run has more gaps than {'one joker' if jokers == 1 else 'two jokers'} can fill."
        )
    whole = _with_long_runs(melding).melds_in(OF_SUIT[suit_of(real.bit_length() - 1)])
    shortest = min((run.cards for run in whole if run.cards & real == real), key=int.bit_count)
    return f"That run has a gap: it needs the {label(members(shortest ^ real)[0])}."


def why_it_does_not_fit(card: Card, meld: TableMeld, melding: MeldRules) -> str:
    wanted, faces = melding.ends(meld), meld.faces
    if card not in JOKERS and not meld.is_set:
        if faces >> card & 1:
            return f"A joker already stands for the {label(card)} in that run."
        if melding.aces == "low" and rank_of(card) == ACE and faces >> card + KING & 1:
            return "Aces are low, so an ace cannot follow a king."
        if (
            melding.aces == "high"
            and wanted
            and meld_rules(True, "round", 2, False, "face").is_run(faces | 1 << card)
        ):
            return _NO_CORNER
    if wanted:
        return f"The {label(card)} does not fit: that meld takes {_either(wanted)}."
    if meld.is_set:
        whole = (
            "four cards"
            if meld.cards & ANY_JOKER
            else f"all four {rank_plural(rank_of(faces.bit_length() - 1))}"
        )
        return f"That meld is full: it has {whole}."
    return (
        "That run is full."
        if melding.long_runs
        else "That run is full: four cards is the most at this table."
    )


def _with_long_runs(melding: MeldRules) -> MeldRules:
    return meld_rules(True, melding.aces, 2, False, "face")


def _either(cards: CardSet) -> str:
    return f"the {listed(map(label, members(cards)), 'or')}"
