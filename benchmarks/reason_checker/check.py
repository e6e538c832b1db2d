"""Checks one reviewed move from end to end: its table, its sentence and its habit."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from benchmarks.reason_checker.cards import NONE, REAL, Cards, is_meld, loose, named, remainders
from benchmarks.reason_checker.claims import (
    CARDS,
    CLAIMS,
    DIG_LATER,
    are_among,
    can_dig_later,
    can_lay_together,
    goes_out,
    is_how_the_stock_is_known,
    one,
    pattern,
    spare_cards,
)
from benchmarks.reason_checker.position import Json, Move, Position
from benchmarks.reason_checker.table import faults_in_row, favours

_HABITS_BY_FACT = {
    "stayed_in": {"goes_out"},
    "too_soon": {"rummy_open"},
    "fed": {"next_can_lay"},
    "risked": {"next_may_want", "pile_openers"},
    "broke_up": {"loose_cards"},
    "dug_too_soon": {"can_dig_for"},
    "no_dig": {"can_dig_for"},
    "threw_high": {"points_thrown"},
    "kept_points": {"points_held"},
    "forgot_the_order": {"next_draw_helps", "later_draws_help", "others_draw_and_lay"},
    "lost_chances": {
        "finishing_cards",
        "helping_cards",
        "next_draw_helps",
        "later_draws_help",
        "helping_soon",
        "discard_melds",
    },
}


class Verdict(NamedTuple):
    faults: list[str]
    fact: str | None = None
    """The fact by which the sentence compares the two moves, if it does, and truly."""
    explains_the_discard: bool = False
    """Whether a further sentence gives a true fact about the advised discard."""


class Reading(NamedTuple):
    """What the start of some words was found to say, and the words that are left."""

    fact: str | None
    rest: str


def check(log: Sequence[Json], position: Json, reviewed: Json) -> Verdict:
    """Takes a log's lines, the position at the move's `start`, and the move from a review."""
    known = Position(log, position)
    moves = [Move(known, row) for row in reviewed["options"]]
    advised, *others = moves
    faults = [fault for move in moves for fault in faults_in_row(move)]
    costs = [move.row["cost"] for move in moves]
    if costs != sorted(costs) or costs[0] != 0:
        faults.append("the best move is not first")

    lead, _, why = reviewed["reason"].partition(": ")
    name, _, alternative = lead.partition(" rather than ")
    if not _is_called(advised, name):
        faults.append("the sentence does not begin with the best move")
    if not alternative:
        is_true = not others and _is_true_of_the_only_move(why, advised)
        return Verdict(faults if is_true else [*faults, "it is not the only move"])

    rivals = [move for move in others if _differs_as_said(move, advised, alternative)]
    if reviewed["grade"]:
        rivals = [move for move in rivals if move.row["played"]]
    for rival in rivals:
        reading = _read_a_reason(why, advised, rival) or _read_no_reason(why, rival, reviewed)
        if reading is None:
            continue
        if reading.fact != reviewed["fact"]:
            faults.append("the table marks another fact")
        if reviewed["habit"] and not _is_the_habit(reviewed["habit"], reading.fact, advised, rival):
            faults.append(f"{reviewed['habit']} is not what the move did")
        is_explained = _explains_the_discard(reading.rest, advised, others)
        if reading.rest and not is_explained and not _is_a_true_remark(reading.rest, moves):
            faults.append(f"untrue: {reading.rest}")
        return Verdict(faults, reading.fact, is_explained)
    return Verdict([*faults, "the reason is untrue, or is not about these two moves"])


def _without_the_throw(move: Move, words: str) -> str:
    """Takes off the discard that follows a draw, if it is the true one."""
    found = re.fullmatch(pattern(r"(.*) \(and throw the CARD\)"), words)
    return found[1] if found and one(found[2]) == move.discard else words


def _is_called(move: Move, words: str) -> bool:
    decision = re.sub(r"( \(played\))?(, then .*)?$", "", move.row["move"])
    return bool(_without_the_throw(move, words).lower() == decision.lower())


def _differs_as_said(rival: Move, advised: Move, words: str) -> bool:
    if _is_called(rival, words):
        return True
    if rival.is_draw:
        return False
    if re.fullmatch(pattern("the CARD"), words):
        return one(words) == rival.discard and rival.laid == advised.laid
    if found := re.fullmatch(pattern("lay it(?: and have to discard the CARD)?"), words):
        is_thrown = not found[1] or one(found[1]) == rival.discard
        return rival.laid == {advised.discard} and is_thrown
    parts = rf"(?:(?:also )?lay ({CARDS}))?(?:hold back ({CARDS}))?(?:(?: and )?discard ({CARDS}))?"
    found = re.fullmatch(parts, words)
    if not found:
        return False
    laid_too, held_back, thrown = (named(part or "") for part in found.groups())
    are_lays_true = laid_too == rival.laid - advised.laid
    are_holds_true = held_back == advised.laid & rival.after.hand
    return are_lays_true and are_holds_true and thrown <= {rival.discard}


def _is_true_of_the_only_move(why: str, move: Move) -> bool:
    if why == "there is no other sensible move.":
        return not move.goes_out
    found = re.fullmatch(CLAIMS[0].pattern + r"\.", why)
    return bool(found and goes_out(move, move, *found.groups()))


def _read_a_reason(words: str, better: Move, worse: Move) -> Reading | None:
    for claim in CLAIMS:
        found = re.match(claim.pattern + r"\.(?: |$)", words)
        is_favoured = found and favours(claim.fact, better, worse)
        if found and is_favoured and claim.holds(better, worse, *found.groups()):
            return Reading(claim.fact, words[found.end() :])
    return None


def _read_no_reason(words: str, rival: Move, reviewed: Json) -> Reading | None:
    cost = rival.row["cost"]
    said, _, rest = words.removesuffix(".").partition(". ")
    if play_outs := reviewed["play_outs"]:
        is_true = _agrees_with_the_play_outs(said, play_outs)
    elif rating := re.fullmatch(r"the coach rates it about (\d+) points? better", said):
        is_true = abs(int(rating[1]) - cost) <= 0.5
    else:
        close = (
            "the two are about as good",
            "it gains little in this round, but suits the match score",
        )
        is_true = said in close and cost < 1
    return Reading(None, f"{rest}." if rest else "") if is_true else None


def _agrees_with_the_play_outs(words: str, play_outs: Json) -> bool:
    found = re.fullmatch(
        r"with the round played out (\d+) times, this move averaged a lead of (-?\d+) and the "
        r"other (-?\d+), (.*)",
        words,
    )
    if not found or int(found[1]) != play_outs["deals"]:
        return False
    errors = [int(found[2]) - play_outs["best"], int(found[3]) - play_outs["played"]]
    gain = play_outs["best"] - play_outs["played"]
    if abs(gain) <= play_outs["margin"]:
        verdict = "a gap that luck could explain"
    else:
        verdict = "which bears the coach out" if gain > 0 else "so here the coach may be wrong"
    return max(map(abs, errors)) <= 0.51 and found[4] == verdict


def _explains_the_discard(words: str, advised: Move, others: Sequence[Move]) -> bool:
    """Whether the words give a true fact about the advised discard."""

    def read(shape: str) -> re.Match[str] | None:
        return re.fullmatch(pattern(shape) + r"\.", words)

    discard = advised.discard
    if found := read(DIG_LATER):
        return one(found[1]) == discard and can_dig_later(advised, *found.groups())
    if found := read("The CARD is your only card that no single draw would put in a meld"):
        return spare_cards(advised) == named(found[1]) == {discard}
    if found := read("No single draw would put the CARD in a meld"):
        return one(found[1]) == discard and discard in spare_cards(advised)
    highest = "so throw (the highest of them|one of the highest), the CARD"
    if found := read(f"No single draw would put CARDS in a meld, {highest}"):
        spare = spare_cards(advised)
        worth = advised.rules.worth
        lead = worth(discard) - max(map(worth, spare - {discard}), default=0)
        is_highest = lead > 0 if found[2] == "the highest of them" else lead == 0
        are_spare = are_among(found[1], spare) and discard in spare
        return one(found[3]) == discard and are_spare and is_highest
    if found := read("There is little point in keeping CARDS: (.*)"):
        return _have_gone(named(found[1]), found[2], advised)
    if found := read("The CARD and the CARD are in no meld, and it hardly matters which goes"):
        both = named(found[1] + found[2])
        is_close = any(it.discard == one(found[2]) and it.row["cost"] < 1 for it in others)
        seat = advised.after.plus(discard)
        fullest = [left for left in remainders(seat) if len(left) == len(loose(seat))]
        return one(found[1]) == discard and is_close and any(both <= left for left in fullest)
    if found := read("It breaks up CARDS, but the CARD is wanted for CARDS"):
        broken, shared, kept = map(named, found.groups())
        before = advised.position.mine
        are_melds = can_lay_together(broken, before) and can_lay_together(kept, before)
        return are_melds and discard in broken - kept and shared == broken & kept
    if found := re.fullmatch(pattern("The CARD is a better discard than the CARD: (.*)"), words):
        rivals = [it for it in others if it.discard == one(found[2]) and it.laid == advised.laid]
        readings = [_read_a_reason(found[3], advised, rival) for rival in rivals]
        return one(found[1]) == discard and any(it and not it.rest for it in readings)
    return False


def _have_gone(pair: Cards, places: str, move: Move) -> bool:
    """Whether the words truly place every card that would make a meld of the pair."""
    position = move.position
    thirds = frozenset(card for card in REAL - pair if is_meld(pair | {card}, move.rules))
    cards_in = {"in the pile": frozenset(position.pile)}
    cards_in["on the table"] = NONE.union(*(meld.cards for meld in move.after.table))
    for seat, name in enumerate(position.names):
        cards_in[f"in {name}'s hand"] = position.known_hand(seat)
    for clause in places.split(", and "):
        cards, place = re.split(" is | are ", clause, maxsplit=1)
        if not named(cards) <= cards_in.get(place, NONE):
            return False
    is_held = len(pair) == 2 and pair - move.after.hand == {move.discard}
    return is_held and named(places) == thirds


def _is_a_true_remark(words: str, moves: Sequence[Move]) -> bool:
    """Whether the words truly say how the stock is known, or what another discard would cost."""
    advised, *others = moves
    costs = {it.discard: it.row["cost"] for it in reversed(others) if it.laid == advised.laid}
    if found := re.fullmatch(pattern(r"KNOWN: the CARD is on top\."), words):
        is_on_top = advised.position.known_order[0] == one(found[2])
        return is_on_top and is_how_the_stock_is_known(found[1], one(found[2]), advised)
    if found := re.fullmatch(pattern(r"The CARD would be about as good a discard\."), words):
        return bool(costs.get(one(found[1]), 1) < 1)
    rating = r"The coach rates the CARD about NUMBER points? better than the CARD\."
    if found := re.fullmatch(pattern(rating), words):
        is_near = abs(costs.get(one(found[3]), -1) - int(found[2])) <= 0.5
        return one(found[1]) == advised.discard and bool(is_near)
    return False


def _is_the_habit(habit: str, fact: str | None, advised: Move, played: Move) -> bool:
    if habit in _HABITS_BY_FACT:
        return fact in _HABITS_BY_FACT[habit]
    from_the_pile = [0 if move.is_from_stock else len(move.taken) for move in (advised, played)]
    return {
        "passed_up": from_the_pile[0] > from_the_pile[1],
        "picked_up": from_the_pile[0] < from_the_pile[1],
        "too_much": len(played.laid) > len(advised.laid),
        "held_back": len(played.laid) < len(advised.laid),
        "other": True,
    }[habit]
