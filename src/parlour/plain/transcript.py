"""A match told in sentences."""

from collections.abc import Iterator

from parlour.core.match import Match, announce_winners
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.plain.dialect import dialect_of
from parlour.plain.position import hands
from parlour.play.narration import scores_sentence
from parlour.play.playhead import Hands, Viewpoint, replay_sentence


def introduction(match: Match) -> str:
    """The game, its goal and its players."""
    players = [
        seat.name if seat.bot is None else f"{seat.name} ({seat.bot} bot)"
        for seat in match.header.seats
    ]
    return f"{match.game.title}, {match.engine.goal(match.rules)}: {listed(players)}."


def length(match: Match) -> str:
    return f"{counted(match.step, 'action')} in {counted(match.state.round, 'round')}"


def sentence(match: Match, step: int, voice: Voice, *, all_hands: bool = False) -> str:
    """The action at that step, as the voice's own seat saw it."""
    seen_by: Viewpoint = Hands.NONE if voice.you is None else voice.you
    return replay_sentence(match, step, voice, Hands.ALL if all_hands else seen_by)


def outcome(match: Match, step: int, voice: Voice) -> list[str]:
    """How the round and the match ended, if they did at that step."""
    event = match.events[step - 1]
    state = match.states[step]
    if _is_early_finish(match, step):
        return [scores_sentence(state.scores, voice), "The match counts as neither won nor lost."]
    if event.result is None:
        return []
    lines = [match.engine.verdict(event, voice), scores_sentence(state.scores, voice)]
    if state.winners:
        lines.append(announce_winners(state.winners, voice))
    return lines


def step_told(match: Match, step: int, voice: Voice, *, all_hands: bool = False) -> Iterator[str]:
    """One step, for somebody who is following the match as it goes."""
    if _starts_a_round(match, step):
        yield ""
        yield f"Round {match.states[step].round}."
    yield sentence(match, step, voice, all_hands=all_hands)
    if note := match.note(step):
        yield f"Note: {note}"
    if match.events[step - 1].result is not None:
        view = match.view(voice.you, step, all_hands=all_hands)
        yield from dialect_of(match.game).inspection(view, voice)
        yield from hands(view, voice)
    yield from outcome(match, step, voice)


def transcript(match: Match, last_step: int, *, all_hands: bool) -> Iterator[str]:
    """The match up to a step, with each action numbered."""
    voice = Voice(match.header.names)
    margin = " " * len(f"{last_step}  ")
    yield introduction(match)
    for step in range(1, last_step + 1):
        if _starts_a_round(match, step):
            yield ""
            yield f"Round {match.states[step].round}"
        number = f"{step}  ".rjust(len(margin))
        yield number + sentence(match, step, voice, all_hands=all_hands)
        if note := match.note(step):
            yield f"{margin}Note: {note}"
        for line in outcome(match, step, voice):
            yield margin + line


def _starts_a_round(match: Match, step: int) -> bool:
    return match.states[step].round > match.states[step - 1].round


def _is_early_finish(match: Match, step: int) -> bool:
    return match.is_finished_early and step == match.step
