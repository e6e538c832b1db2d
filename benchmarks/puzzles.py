"""Confirms the puzzles that ship with Parlour by play-outs, or finds new ones.

    python -m benchmarks.puzzles
    python -m benchmarks.puzzles --find throw endgame

A puzzle's log ends with the second-best move. That move and the answer are played to the end of
the round on the same random deals of the cards that the player cannot see. The puzzle is confirmed
if the answer does better, with a 95% interval clear of zero. Needs numba and scipy.
"""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from statistics import fmean
from typing import cast

from benchmarks.playing import RUMMY
from benchmarks.training import fast_expert
from parlour.core.engine import Action, Deal
from parlour.core.findings import PlayOuts
from parlour.core.header import Seat
from parlour.core.match import Match, new_match
from parlour.games.rummy.bots.expert import options
from parlour.games.rummy.bots.turn import move_to_go_out
from parlour.games.rummy.coach import facts
from parlour.games.rummy.coach.choice import Choice
from parlour.games.rummy.coach.knowledge import Knowledge
from parlour.games.rummy.coach.play_outs import play_out
from parlour.games.rummy.rules.actions import Draw
from parlour.games.rummy.rules.view import RummyView
from parlour.play.practice import Topic, last_decision, logs_of, theme_folder, themes
from parlour.store.log.reader import read_log

PUZZLES_A_THEME = 6
_MOST_OF_A_KIND = 2
_PATIENCE = 40
"""After each so many candidates, one more puzzle of each kind is allowed."""
_LEAST_GAP = 8.0
_LEAST_GAP_IN_DIGGING = 16.0
"""A round of 500 Rum swings further, so a smaller gap would be lost in the play-outs' luck."""
_LARGEST_HAND = 11
_SMALL_HAND = 5
_BATCH = 40
_MOST_BATCHES = 5
_SURE = 1.6
"""A new puzzle's gain must be this many times its margin, so that fresh deals will bear it out."""
_PHASES = {"throw": "play", "take": "draw", "endgame": "play"}
_OPPONENTS = ("Otto", "Mina", "Bea")


def confirm(match: Match, deals: int, seed: str) -> PlayOuts:
    judgement = last_decision(match)
    choice = cast(Choice, judgement.choice)
    assert choice.played is not None
    tempting = choice.played.actions
    return play_out(choice.view, judgement.best, tempting, deals, seed, fast_expert.choose)


def theme_of(choice: Choice) -> str | None:
    """Returns the theme that a position would teach, if it has a clear answer and a reason."""
    view = choice.view
    rival = choice.rival
    if rival is None or choice.cost(rival.option) < _LEAST_GAP or choice.reason is None:
        return None
    if view.hand.bit_count() > _LARGEST_HAND or Knowledge(view).due_soon:
        return None  # Nobody should need to remember the order of the old pile.
    if view.rules.deep_draw:
        is_about_a_dig = len(view.digs()) > 0 or choice.reason == facts.WAITING
        is_plain = choice.cost(rival.option) >= _LEAST_GAP_IN_DIGGING
        return "digging" if is_about_a_dig and is_plain else None
    can_go_rummy = view.seat not in view.laid_before
    if can_go_rummy and (choice.advised.laid != rival.laid or choice.reason == facts.OUT):
        return "rummy" if view.phase == "play" or choice.reason == facts.OUT else "take"
    if view.phase == "draw":
        return "take"
    if choice.advised.laid != rival.laid or view.hand.bit_count() <= _SMALL_HAND:
        return "endgame"
    return "throw"


def kind_of(choice: Choice) -> str:
    """Returns what a puzzle teaches within its theme, so that each theme has variety."""
    assert choice.reason is not None
    if choice.reason == facts.RUMMY:
        return "hold on against one" if len(choice.view.hand_sizes) == 2 else "hold on"
    if choice.advised.is_from_stock:
        return "leave the pile"
    if choice.reason in (facts.FINISHING, facts.HELPING) and choice.advised.draw:
        return "take a card for later"
    if choice.reason in (facts.ODDS, facts.LOOSE) and choice.advised.draw:
        return "take a card that melds"
    return choice.reason.id


def candidates(theme: Topic, seed: str) -> Iterator[Match]:
    """Yields logs that end with the second-best move, at most one from each deal."""
    for number in count():
        players = (2, 3, 2, 4)[number % 4]
        preset = "five-hundred" if theme.id == "digging" else "family"
        seats = [Seat(name="Ada"), *(Seat(name=name, bot="steady") for name in _OPPONENTS)]
        rules = dict(RUMMY.presets[preset].sets(players))
        match = new_match(RUMMY, seats[:players], rules, f"{seed}-{theme.id}-{number}")
        match.play(Deal())
        if tempting := _play_to_a_puzzle(match, theme):
            for action in tempting:
                match.play(action)
            yield match


def _play_to_a_puzzle(match: Match, theme: Topic) -> Sequence[Action]:
    """Plays until the first seat faces a puzzle of this theme. Returns its second-best move."""
    steady = RUMMY.bot("steady")
    # The expert holds on for rummy, so it seldom reaches an endgame. In 500 Rum it is slow.
    own_bot = steady if theme.id in ("endgame", "digging") else fast_expert.choose
    while match.state.to_act is not None:
        view = cast(RummyView, match.view(match.state.to_act))
        if view.seat == 0 and _is_worth_a_look(view, theme):
            ranked = options(view)
            choice = Choice(view, ranked, ranked[1]) if len(ranked) > 1 else None
            if choice and choice.is_clear and theme_of(choice) == theme.id:
                return ranked[1].actions
        match.play(own_bot(view) if view.seat == 0 else steady(view))
    return ()


def _is_worth_a_look(view: RummyView, theme: Topic) -> bool:
    """Whether this begins a decision of the theme's kind, in which a wrong move tempts."""
    if view.laid_this_turn or view.must_lay is not None:
        return False
    if view.phase != _PHASES.get(theme.id, view.phase):
        return False
    if theme.id == "rummy" and view.phase == "draw":
        return move_to_go_out(view) is not None
    if theme.id == "digging":
        return view.phase == "play" or bool(view.digs())
    best = fast_expert.choose(view)
    if theme.id == "take" and best == Draw(0, "stock"):
        # It is only a puzzle to leave a card that would make a pair.
        return bool(view.rules.melding.partners(view.hand) >> view.discards[-1] & 1)
    return any(RUMMY.bot(level)(view) != best for level in ("easy", "steady"))


def _is_borne_out(match: Match) -> bool:
    """Plays a candidate out in batches, and gives up as soon as it looks unlikely to do."""
    so_far = PlayOuts([], [])
    for batch in range(1, _MOST_BATCHES + 1):
        more = confirm(match, _BATCH, f"search-{batch}")
        so_far = PlayOuts([*so_far.advised, *more.advised], [*so_far.played, *more.played])
        if so_far.gain > _SURE * so_far.margin:
            return True
        if so_far.gain < _SURE * so_far.margin * batch / _MOST_BATCHES:
            return False
    return False


def find(theme: Topic, seed: str) -> None:
    """Adds puzzles to a theme's folder until it is full."""
    present = [read_log(path).match for path in logs_of(theme).values()]
    seeds = {match.header.seed for match in present}
    kinds = Counter(map(_kind_in, present))
    for tried, match in enumerate(candidates(theme, seed)):
        if kinds.total() >= PUZZLES_A_THEME:
            return
        # The number sets the order in which the puzzles are met.
        path = theme_folder(theme) / f"{kinds.total() + 1}-{match.header.seed}.jsonl"
        kind = _kind_in(match)
        is_wanted = kinds[kind] < _MOST_OF_A_KIND + tried // _PATIENCE
        if is_wanted and match.header.seed not in seeds and _is_borne_out(match):
            kinds[kind] += 1
            match.header = match.header.model_copy(update={"id": None, "created": None})
            lines = [json.dumps(line, separators=(",", ":")) + "\n" for line in match.lines()]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text("".join(lines), encoding="utf-8")
            print(f"found {path.name}: {kind}", flush=True)


def _kind_in(match: Match) -> str:
    return kind_of(cast(Choice, last_decision(match).choice))


def confirm_all(chosen: Sequence[Topic], deals: int, seed: str) -> bool:
    failures = 0
    for theme in chosen:
        gains = []
        for name, path in logs_of(theme).items():
            played_out = confirm(read_log(path).match, deals, seed)
            gains.append(played_out.gain)
            verdict = "confirmed"
            if played_out.gain <= played_out.margin:
                verdict = "NOT CONFIRMED"
                failures += 1
            print(f"{name}: {played_out.gain:.1f} ± {played_out.margin:.1f}, {verdict}", flush=True)
        print(f"{theme.title}: {min(gains):.0f} to {max(gains):.0f}, mean {fmean(gains):.0f}")
    return not failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("themes", nargs="*", default=[theme.id for theme in themes()])
    parser.add_argument("--find", action="store_true", help="fill each theme with new puzzles")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", default="practice")
    options = parser.parse_args()
    chosen = [theme for theme in themes() if theme.id in options.themes]
    if options.find:
        for theme in chosen:
            find(theme, options.seed)
    elif not confirm_all(chosen, options.deals, options.seed):
        sys.exit(1)


if __name__ == "__main__":
    main()
