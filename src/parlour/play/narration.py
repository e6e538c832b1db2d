"""One step of a match as a sentence for a player, with every stand-in's move marked as such."""

from dataclasses import replace

from parlour.core.match import BY_HINT, Match
from parlour.core.voice import Voice


def is_by_a_stand_in(match: Match, step: int) -> bool:
    return match.remark(step).by not in (None, BY_HINT)


def voice_at(match: Match, step: int, voice: Voice) -> Voice:
    """The voice to narrate a step in. It calls a stand-in "Ben's stand-in", and never "You"."""
    if not is_by_a_stand_in(match, step):
        return voice
    seat = match.events[step - 1].seat
    names = list(voice.names)
    if seat == voice.you:
        names[seat] = "Your stand-in"
        return replace(voice, names=names, you=None)
    names[seat] = f"{names[seat]}'s stand-in"
    return replace(voice, names=names)


def step_sentence(match: Match, step: int, voice: Voice) -> str:
    """What happened at a step, with only the cards that the voice's own seat saw."""
    event = match.engine.hide(match.events[step - 1], voice.you)
    return match.engine.narrate(event, voice_at(match, step, voice))


def scores_sentence(scores: tuple[int, ...], voice: Voice) -> str:
    totals = ", ".join(f"{voice.whom(seat)} {score}" for seat, score in enumerate(scores))
    return f"Scores: {totals}."
