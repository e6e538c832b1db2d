"""After a child's round: everyone in their hats, and picture buttons for what to do next."""

from collections.abc import Callable
from functools import cached_property, partial
from time import monotonic
from typing import NamedTuple

from textual.geometry import Region

from parlour.play.album import picture_decks
from parlour.store.preferences.theme import Deck
from parlour.tui.look import STRONG, Ink
from parlour.tui.match.album import open_album
from parlour.tui.match.childrens_board import ChildrensBoard
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.finale import Finale, paint_party
from parlour.tui.match.modes.animating import Animating
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import SCORES, Mode
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.cards import BARE_PICTURE, PICTURE, paint_picture
from parlour.tui.paint.emblems import Sign, crayon, paint_button_face
from parlour.tui.paint.picture_row import Grid, fit_across, paint_pointer

_BUTTON = "picture button"
_SEEN_SECONDS = 1.5
"""How long the end of a round is on the screen before its buttons work."""
_AFTER_ANIMATION_SECONDS = 0.6
_NARROW = 60


class _Button(NamedTuple):
    face: Sign | Deck
    words: str
    press: Callable[[], object]


class Party(Mode):
    """It does nothing until a round of a children's game with pictures is over."""

    def __init__(self, seated: Seated, animating: Animating) -> None:
        self._seated = seated
        self._animating = animating
        self._finale: Finale | None = None
        self._began_at = 0.0
        self._chosen = 0
        self._buttons_in_view = 1
        self._has_gone_on = False
        """At a shared table, the party lasts until the others have gone on too."""

    def shown(self, *, moved: bool) -> None:
        screen = self.screen
        finale = None
        is_for_children = screen.deck and screen.match.game.is_for_children(screen.match.rules)
        if is_for_children and isinstance(screen.board, ChildrensBoard):
            finale = screen.board.finale(screen.scene)
        if finale and not self._finale:
            self._began_at = monotonic()
            self._chosen = 0
            self._has_gone_on = False
        self._finale = finale

    @property
    def _is_on(self) -> bool:
        return self._finale is not None and self.screen.page != SCORES

    # The buttons

    @cached_property
    def _decks(self) -> list[Deck]:
        return picture_decks()

    def _next_deck(self) -> Deck | None:
        names = [deck.name for deck in self._decks]
        shown = self.screen.deck
        if shown is None or shown.name not in names or len(names) < 2:
            return None
        return self._decks[(names.index(shown.name) + 1) % len(names)]

    def _buttons(self) -> list[_Button]:
        parlour = self.screen.parlour
        buttons = [_Button(Sign.PLAY, "Play again", self._go_on)]
        if deck := self._next_deck():
            buttons.append(_Button(deck, f"Play with {deck.title}", partial(self._go_on, deck)))
        buttons.append(_Button(Sign.ALBUM, "See the stickers", self._open_album))
        if not parlour.is_locked:
            buttons.append(_Button(Sign.DOOR, "Go home", parlour.go_home))
        return buttons

    def _go_on(self, deck: Deck | None = None) -> None:
        if deck:
            # Not saved as a setting, so that it is safe under the child lock.
            self.screen.parlour.profile.use_for_this_run(childrens_deck=deck.name)
            self.screen.follow()
        self._has_gone_on = True
        self._chosen = 0
        self._seated.go_on()

    def _open_album(self) -> None:
        match = self.screen.match
        self._chosen = 0  # So that Enter, on coming back, plays again.
        names = [match.header.names[seat] for seat in self._seated.seats]
        emblems = [self.screen.scene.emblem(seat) for seat in self._seated.seats]
        open_album(self.screen.parlour, dict(zip(names, emblems, strict=True)), match)

    def _press(self, index: int) -> None:
        """A press that was meant for the cards, or to skip the confetti, does nothing."""
        screen = self.screen
        works_from = max(
            self._began_at + _SEEN_SECONDS, self._animating.ended_at + _AFTER_ANIMATION_SECONDS
        )
        buttons = self._buttons()
        if index < len(buttons) and (screen.pressed_at >= works_from or not screen.is_paced):
            buttons[index].press()

    def _move(self, steps: int) -> None:
        self._chosen = (self._chosen + steps) % self._buttons_in_view

    def _tap(self, spot: Spot) -> None:
        if spot.kind == _BUTTON and isinstance(spot.value, int):
            self._press(spot.value)

    def bind(self, controls: Controls) -> None:
        if not self._is_on:
            return
        for command, steps in (("left", -1), ("up", -1), ("right", 1), ("down", 1)):
            controls.commands[command] = partial(self._move, steps)
        for command in ("confirm", "mark"):
            controls.commands[command] = lambda: self._press(self._chosen)
        controls.other_taps = self._tap

    # The screen

    def describe(self, parts: Description) -> None:
        if self._finale is None or not self._is_on:
            return
        buttons = self._buttons()
        parts.body = partial(self._paint, self._finale, buttons)
        parts.keys = {"previous_page": "scores", "left": "choose", "confirm": "go"}
        if self.screen.match.is_over:
            parts.menu.table += parts.endings.look_back
        if not self._has_gone_on and not self._seated.table.trouble:
            chosen = buttons[min(self._chosen, len(buttons) - 1)]
            is_narrow = self.screen.size.width < _NARROW
            parts.strip = None
            parts.news = Line(self._finale.headline if is_narrow else self._finale.story)
            parts.prompt = Line(f"{chosen.words} ({self.screen.keymap.shown('confirm')}).", STRONG)

    def _paint(self, finale: Finale, buttons: list[_Button], canvas: Canvas, area: Region) -> None:
        size = PICTURE if area.height >= 26 and area.width >= 56 else BARE_PICTURE
        buttons = buttons[: fit_across(area.width, size)]
        self._buttons_in_view = len(buttons)
        row = Grid(size, across=len(buttons), rows=1)
        margin = min(max(area.height - 19, 0), 1)
        party, foot = area.split_horizontal(-row.height - margin)
        canvas.fill(foot, "panel")
        foot = foot.shrink((margin, 0, 0, 0))
        paint_party(canvas, party, self.screen.scene, finale, self._seated.seats)
        for at, place in enumerate(row.places(foot, len(buttons))):
            face = buttons[at].face
            if isinstance(face, Sign):
                paint_button_face(canvas, place, face)
            else:
                _paint_deck_button(canvas, place, face)
            if at == self._chosen:
                paint_pointer(canvas, place)
            canvas.spots[_BUTTON, at] = place.grow((0, 0, 1, 0))


def _paint_deck_button(canvas: Canvas, place: Region, deck: Deck) -> None:
    """One of the deck's pictures, with a small play sign in its corner."""
    paint_picture(canvas, place, deck.pictures[min(4, deck.own_pictures - 1)])
    ink = Ink(canvas.look.black, crayon("g", canvas.look), "bold")
    canvas.right(place.right, place.y, " ▶ ", ink)
