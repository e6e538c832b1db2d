"""The pictures that a log records, and the stickers that follow from them.

A line may carry a key such as `"pictures": {"0": {"deck": "picnic", "player": "rocket"}}`. It says
which deck that seat sees from there on, and which picture its player has. It is written only when
that differs from what the log already says, so most logs have none.
"""

from contextlib import suppress

from pydantic import ConfigDict, ValidationError

from parlour.core.cards import members, rank_of
from parlour.core.match import Match
from parlour.core.validation import SafeText, Strict
from parlour.store.preferences.choices import STANDARD_DECK

PICTURES_KEY = "pictures"
_USUAL_CHILDRENS_DECK = "animals"
"""What a children's game is taken to show until its log says otherwise. It must never change."""


class SeatPictures(Strict):
    """What one seat plays with."""

    model_config = ConfigDict(extra="ignore")

    deck: SafeText
    player: SafeText | None = None
    """The picture that the player has chosen for their own."""


class Sticker(Strict):
    """A picture that has been paired."""

    deck: str
    rank: int
    place_in_pack: int
    """The rank's place among those in play, which is what a deck of few pictures goes by."""


def _recorded_at(match: Match, step: int, seat: int) -> SeatPictures | None:
    recorded = (match.remark(step).unknown_keys or {}).get(PICTURES_KEY)
    if isinstance(recorded, dict) and str(seat) in recorded:
        with suppress(ValidationError):  # Another program's key of the same name.
            return SeatPictures.model_validate(recorded[str(seat)])
    return None


def _usual_pictures(match: Match) -> SeatPictures:
    is_for_children = match.game.is_for_children(match.rules)
    return SeatPictures(deck=_USUAL_CHILDRENS_DECK if is_for_children else STANDARD_DECK)


def latest_pictures(match: Match, seat: int) -> SeatPictures:
    """What the log says that a seat plays with now."""
    for step in range(match.step, 0, -1):
        if recorded := _recorded_at(match, step, seat):
            return recorded
    return _usual_pictures(match)


def stickers_of(match: Match, seat: int) -> tuple[Sticker, ...]:
    """Each picture that the seat has paired in the match, once."""
    if match.game.deck_setting(match.rules) is None:
        return ()
    pictures = _usual_pictures(match)
    ranks = sorted(match.rules.pack_ranks())
    found = []
    for step, event in enumerate(match.events, 1):
        # A deal may be written before a screen has shown it, so the next line gives its deck.
        lines = (step, step + 1) if step in match.deals else (step,)
        if lines[-1] > match.step:
            break
        for line in lines:
            pictures = _recorded_at(match, line, seat) or pictures
        for made in match.engine.sets_made(event):
            if made.seat == seat and pictures.deck != STANDARD_DECK:
                rank = rank_of(members(made.cards)[0])
                found.append(
                    Sticker(deck=pictures.deck, rank=rank, place_in_pack=ranks.index(rank))
                )
    return tuple(dict.fromkeys(found))
