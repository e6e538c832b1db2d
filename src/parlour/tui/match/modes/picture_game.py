"""What a game with a picture deck adds to a seat, for a child who cannot read."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from zlib import crc32

from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.core.text import person
from parlour.play.open_hands import with_open_hands
from parlour.store.player_pictures import chosen_pictures
from parlour.store.preferences.choices import STANDARD_DECK
from parlour.store.stickers import PICTURES_KEY, SeatPictures, latest_pictures
from parlour.tui.match.description import Controls, Handler
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import Mode
from parlour.tui.paint.emblems import emblem_names, emblems_for
from parlour.tui.paint.scene import Scene

_ABOUT_RANKS = ("tracker", "order")
"""The commands that would speak of ranks and suits."""


def with_logged_pictures(
    match: Match, scene: Scene[Any], newer: Mapping[int, str | None] | None = None
) -> Scene[Any]:
    """The scene with each player's picture as the log has it, unless there is a newer choice."""
    if match.game.deck_setting(match.rules) is None:
        return scene
    return replace(scene, emblems=logged_emblems(match, newer, has_deck=scene.deck is not None))


def logged_emblems(
    match: Match, newer: Mapping[int, str | None] | None = None, *, has_deck: bool
) -> list[int]:
    """Each seat's picture."""
    chosen = {}
    for seat in match.people:
        if picture := (newer or {}).get(seat) or latest_pictures(match, seat).player:
            chosen[seat] = picture
    if has_deck:
        chosen = _with_guests_pictures(match, chosen)
    return emblems_for(len(match.header.seats), chosen)


def _with_guests_pictures(match: Match, chosen: Mapping[int, str]) -> dict[int, str]:
    """Guests change seats from match to match, so one who has not chosen gets a picture by name."""
    pictures = dict(chosen)
    names = emblem_names()
    for at, seat in enumerate(match.header.seats):
        if seat.guest and at not in pictures:
            picture = names[crc32(seat.guest.encode()) % len(names)]
            if picture not in pictures.values():
                pictures[at] = picture
    return pictures


class OwnPictures(Mode):
    """Gives each child their own picture, opens their hands, and has the log record their deck."""

    def __init__(self, seated: Seated) -> None:
        self._seated = seated
        self._chosen: dict[str, str] = {}

    def enter(self) -> None:
        self._chosen = chosen_pictures(self.screen.parlour.account.folder)
        self.screen.adjust_scene = self._adjust

    def follow(self) -> None:
        """Has the next line of the log say what this screen's seats see, if that is news."""
        table = self._seated.table
        deck = self.screen.deck
        unwritten = dict(table.next_line_keys.pop(PICTURES_KEY, {}))
        for seat in self._seated.seats:
            logged = latest_pictures(table.match, seat)
            name = person(table.match.header.names[seat])
            shown = SeatPictures(
                deck=deck.name if deck else STANDARD_DECK,
                player=self._chosen.get(name, logged.player),
            )
            unwritten.pop(str(seat), None)
            if shown != logged:
                unwritten[str(seat)] = shown.model_dump(exclude_none=True)
        if unwritten:
            table.next_line_keys[PICTURES_KEY] = unwritten

    def _adjust(self, scene: Scene[Any]) -> Scene[Any]:
        seated = self._seated
        match = seated.table.match
        names = match.header.names
        own = {seat: self._chosen.get(person(names[seat])) for seat in seated.seats}
        scene = with_logged_pictures(match, scene, own)
        if seated.plays_open_hands and match.people:
            return replace(scene, view=with_open_hands(match, scene.view.seat, seated.seats))
        return scene

    def bind(self, controls: Controls) -> None:
        screen = self.screen
        if screen.deck is None:
            return
        for command in _ABOUT_RANKS:
            controls.commands.pop(command, None)
        confirm = controls.commands.get("confirm")
        if confirm and self._seated.seats and not screen.board.my_turn:
            controls.commands["confirm"] = partial(_without_scolding, confirm)


def _without_scolding(handler: Handler) -> None:
    """A child who presses Enter out of turn is not told off."""
    with suppress(Refusal):
        handler()
