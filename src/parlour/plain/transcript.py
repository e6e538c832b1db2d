"""A match told in sentences."""

from collections.abc import Iterator

from parlour.core.match import Match, announce_winners
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.plain.dialect import dialect_of
from parlour.plain.position import hands, standings
from parlour.store.ledger import BY_HINT


def introduction(match: Match) -> str:
    players = [
        seat.name if seat.bot is None else f"{seat.name} ({seat.bot} bot)"
        for seat in match.header.seats
    ]
    return f"{match.game.title}, {match.engine.goal(match.rules)}: {listed(players)}."


def length(match: Match) -> str:
    return f"{counted(match.step, 'action')} in {counted(match.state.round, 'round')}"


def sentence(match: Match, step: int, voice: Voice, *, all_hands: bool = False) -> str:
    """The action at that step, as the voice's own seat saw it."""
    event, by = match.events[step - 1], match.remark(step).by
    told = match.engine.narrate(event if all_hands else match.engine.hide(event, voice.you), voice)
    return (
        told
        if by is None
        else f"{told} ({'A hint' if by == BY_HINT else 'A stand-in'} chose that.)"
    )


def outcome(match: Match, step: int, voice: Voice) -> list[str]:
    """How the round and the match ended, if they did at that step."""
    event, state = match.events[step - 1], match.states[step]
    if event.result is None:
        return []
    lines = [match.engine.verdict(event, voice), standings(state.scores, voice)]
    return [*lines, announce_winners(state.winners, voice)] if state.winners else lines


def step_told(match: Match, step: int, voice: Voice, *, all_hands: bool = False) -> Iterator[str]:
    """For somebody who is following the match as it goes."""
    if match.states[step].round > match.states[step - 1].round:
        yield from ("", f"Round {match.states[step].round}.")
    yield sentence(match, step, voice, all_hands=all_hands)
    if note := match.note(step):
        yield f"Note: {note}"
    if match.states[step].to_act is None:
        view = match.view(voice.you, step, all_hands=all_hands)
        yield from (
            *dialect_of(match.game).inspection(view, voice),
            *hands(view, voice),
            *outcome(match, step, voice),
        )


def transcript(match: Match, last_step: int, *, all_hands: bool) -> Iterator[str]:
    voice = Voice(match.header.names)
    margin = " " * len(f"{last_step}  ")
    yield introduction(match)
    for step in range(1, last_step + 1):
        if match.states[step].round > match.states[step - 1].round:
            yield from ("", f"Round {match.states[step].round}")
        yield f"{step}  ".rjust(len(margin)) + sentence(match, step, voice, all_hands=all_hands)
        if note := match.note(step):
            yield f"{margin}Note: {note}"
        yield from (margin + line for line in outcome(match, step, voice))
