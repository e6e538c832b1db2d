"""Checks the coach's table: the name of each move, and each figure beside it."""

from collections.abc import Callable

from benchmarks.reason_checker.cards import JOKERS, NONE, named
from benchmarks.reason_checker.position import Move


def _can_still_go_rummy(move: Move) -> bool:
    must_lay = len(move.taken) > 1 if move.is_draw else bool(move.laid)
    return move.rules.scoring == "hands" and not move.position.mine.has_melded and not must_lay


def _own_cards_due(move: Move) -> list[str | None]:
    return move.cards_due_to(move.position.seat)


FIGURES: dict[str, Callable[[Move], int]] = {
    "goes_out": lambda move: move.goes_out,
    "rummy_open": _can_still_go_rummy,
    "loose_cards": lambda move: len(move.loose),
    "finishing_cards": lambda move: len(move.finishing),
    "helping_cards": lambda move: len(move.helping),
    "next_draw_helps": lambda move: bool(move.helps_among(_own_cards_due(move)[:1])),
    "later_draws_help": lambda move: len(move.helps_among(_own_cards_due(move)[1:])),
    "others_draw_and_lay": lambda move: len(move.gifts),
    "helping_soon": lambda move: len(move.due_soon),
    "room_to_build": lambda move: len(move.after.hand) >= (2 if move.rules.throw_back else 3),
    "draw_helps": lambda move: move.chance_to_meld,
    "discard_melds": lambda move: len(move.melds_with_discard),
    "next_can_lay": lambda move: move.next_can_lay,
    "next_may_want": lambda move: bool(move.wanted_with),
    "openings": lambda move: len(move.openings),
    "points_held": lambda move: move.rules.points(move.after.hand),
    "points_laid": lambda move: move.points_laid,
    "loose_points": lambda move: move.loose_points,
    "points_thrown": lambda move: move.rules.worth(move.discard),
    "cards_taken": lambda move: max(len(move.taken), 1),
    "can_dig_for": lambda move: len(move.can_dig_for),
    "next_can_dig": lambda move: bool(move.next_can_dig_for),
    "pile_openers": lambda move: len(move.pile_openers),
}

MORE_IS_BETTER = {
    "goes_out",
    "rummy_open",
    "finishing_cards",
    "helping_cards",
    "next_draw_helps",
    "later_draws_help",
    "helping_soon",
    "room_to_build",
    "draw_helps",
    "points_laid",
    "points_to_lay",
    "cards_taken",
    "can_dig_for",
}


def favours(fact: str, one: Move, other: Move) -> bool:
    """Whether the table's own figures for this fact are better for the first move."""
    figures = [move.row["facts"].get(fact) for move in (one, other)]
    if None in figures or figures[0] == figures[1]:
        return False
    return bool(figures[0] > figures[1]) == (fact in MORE_IS_BETTER)


def faults_in_row(move: Move) -> list[str]:
    faults = [
        f"{move.row['move']}: {fact} is not {figure}"
        for fact, figure in move.row["facts"].items()
        if not _is_true(fact, figure, move)
    ]
    if not _is_named_truly(move):
        faults.append(f"{move.row['move']} is not the move in its row")
    return faults


def _is_true(fact: str, figure: int, move: Move) -> bool:
    if fact != "points_to_lay":
        return FIGURES[fact](move) == figure
    return figure in _points_that_could_be_laid(move)


def _points_that_could_be_laid(move: Move) -> set[int]:
    """Returns what the fullest lay could score. Ties leave that open, in two ways.

    An ace scores less at the foot of a run, and a joker won from the table may be laid again.
    """
    rules = move.rules
    hand = move.position.mine.hand | set(move.taken)
    left = min(move.remainders_after_the_draw, key=lambda cards: (len(cards), rules.points(cards)))
    plain = rules.points(hand) - rules.points(left)
    aces = sum(card[0] == "A" for card in hand)
    drop = rules.worth("Ac") - (5 if rules.values == "fives" else 1)
    on_table = sum(len(meld.cards & JOKERS) for meld in move.position.table)
    jokers = on_table if rules.joker_swap else 0
    return {
        plain - drop * low_aces + rules.worth("Xr") * won
        for low_aces in range(aces + 1)
        for won in range(jokers + 1)
    }


def _is_named_truly(move: Move) -> bool:
    """Whether the words name the cards that move, and no others but those of the table."""
    moved = move.laid | ({move.discard} - {""})
    if move.is_draw and not move.is_from_stock:
        moved |= {move.taken[0]}
    on_table = NONE.union(*(meld.cards for meld in move.position.table))
    words = named(move.row["move"])
    return moved - on_table <= words <= moved | on_table
