"""Sitting at a match in progress, at a table of one's own or a shared one: follows it, and ends each round."""

import asyncio
from functools import partial
from time import monotonic

from textual.geometry import Region
from textual.timer import Timer

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.play.background import SMALL_FILES
from parlour.play.coaching import can_review
from parlour.play.table import SERVER_NOT_SAVED, Table
from parlour.tui.kit.page import Offer
from parlour.tui.look import BAD, QUIET, STRONG
from parlour.tui.match.description import BLANK, Controls, Description, Line
from parlour.tui.match.modes.playing import hand_commands
from parlour.tui.match.screen import SCORES, TABLE, Mode
from parlour.tui.paint.bars import paint_buttons
from parlour.tui.paint.canvas import Canvas, Spot, band

QUIET_SECONDS = 0.5
"""How long the keyboard must have been still before Enter dismisses something that should be seen."""
_TURN_SECONDS = 0.02


class Seated(Mode):
    def __init__(self, table: Table, seats: list[int], *, is_shared: bool = False) -> None:
        """`seats` are those played from this screen: none for a watcher, and several for people at one keyboard."""
        self.table, self.seats, self._is_shared = table, seats, is_shared
        self.seat = seats[0] if len(seats) == 1 else None
        """Whose cards are on screen."""
        self._seen: tuple[object, ...] = ()
        self._summary: RoundOver | None = None
        self._has_just_moved = False
        self._news_due: asyncio.TimerHandle | None = None
        self._arranged: set[object] = set()

    def enter(self) -> None:
        self.table.listeners.append(self._post_change)
        self.settings_changed()

    def leave(self) -> None:
        if self._post_change in self.table.listeners:
            self.table.listeners.remove(self._post_change)

    def settings_changed(self) -> None:
        automatic_phases = self.screen.board_type.automatic_phases(
            self.screen.parlour.profile.settings
        )
        self.table.automatic_phases |= dict.fromkeys(self.seats, automatic_phases)
        self._seen = self._seen[:2]
        self.table.announce()

    def _post_change(self) -> None:
        """The mover sees a move first, and the others in turn, so that no key waits behind a whole table's frames."""
        events, seats = self.table.match.events, len(self.table.match.header.seats)
        places_after = (
            seats if self.seat is None or not events else (self.seat - events[-1].seat) % seats
        )
        if not (self._is_shared and places_after):
            self.screen.post_message(self.screen.Changed())
        elif self._news_due is None:
            self._news_due = asyncio.get_running_loop().call_later(
                places_after * _TURN_SECONDS, self._post_news
            )

    def _post_news(self) -> None:
        self._news_due = None
        self.screen.post_message(self.screen.Changed())

    @property
    def plays_open_hands(self) -> bool:
        """Whether children at one keyboard have chosen to see each other's cards."""
        settings = self.screen.parlour.profile.settings
        is_offered = "open_hands" in self.table.match.game.setup_settings
        return settings.open_hands and is_offered and len(self.seats) > 1

    def go_on(self) -> None:
        """Does the main thing after a round."""
        if endings := self.screen.endings():
            endings[0].do()
        else:
            self.table.go_on(self.seat)
            self.screen.follow()

    @property
    def shows_all_hands(self) -> bool:
        """Bots alone have nothing to hide, and nor have children who have chosen to play with open hands."""
        match, settings = self.table.match, self.screen.parlour.profile.settings
        are_open = (
            settings.open_hands
            and "open_hands" in match.game.setup_settings
            and len(self.seats) > 1
        )
        return not match.people or are_open

    def follow(self) -> None:
        screen = self.screen
        screen.match = match = self.table.match
        now = (match, match.step, self.seat, screen.tags())
        if now == self._seen:
            return
        was_open, moved, self._seen = bool(self._seen), now[:2] != self._seen[:2], now
        screen.show(
            self.seat,
            match.step,
            self.seat if len(self.seats) == 1 else None,
            all_hands=self.shows_all_hands,
        )
        self._restore_order()
        if not moved:
            return
        if self._summary:
            screen.drop(self._summary)
        self._summary = RoundOver(self, is_fresh=was_open) if screen.scene.view.result else None
        if self._summary:
            screen.add(self._summary, above=self)
        elif (
            screen.board.my_turn
            and match.states[-2].to_act != self.seat
            and screen.parlour.profile.settings.bell
        ):
            screen.app.bell()

    def _restore_order(self) -> None:
        board, orders = self.screen.board, self.table.ledger.notes.orders
        if board not in self._arranged and self.seat is not None and self.seat in orders:
            board.hand.arrange_as(orders[self.seat])
        self._arranged.add(board)
        self.keep_order()

    def keep_order(self) -> None:
        """A hand that was arranged by hand comes back that way."""
        hand, notes = self.screen.board.hand, self.table.ledger.notes
        order = list(hand.cards) if hand.order == "hand" else None
        if (
            self.seat is not None
            and order != notes.orders.get(self.seat)
            and not self.table.match.is_over
        ):
            notes.orders.pop(self.seat, None)
            notes.orders |= {} if order is None else {self.seat: order}
            SMALL_FILES.submit(notes.save)

    def perform(self, action: Action, by: str | None) -> None:
        self.table.play(action, by)
        self._has_just_moved = True
        self.screen.follow()

    async def wait_until_ready(self) -> None:
        """A key typed ahead waits for the move before it."""
        await self.table.until_written()

    def should_delay_repaint(self) -> bool:
        """True while this player's last move is being saved, so that no unsaved move is shown."""
        self._has_just_moved &= self.table.is_saving
        return self._has_just_moved

    def describe(self, parts: Description) -> None:
        parlour = self.screen.parlour
        match = self.table.match
        parts.status = "not saved" if self.table.trouble else "saved"
        if self.table.trouble and self.table.is_served:
            parts.news = BLANK
            parts.prompt = Line(SERVER_NOT_SAVED, BAD)
        parts.menu.settings = Offer("Settings", parlour.open_settings)
        parts.menu.leave = Offer("Home", parlour.go_home)
        parts.menu.quit = Offer("Quit", parlour.ask_to_quit)
        parts.endings.look_back.append(Offer("Replay", partial(self.look_back, 0)))
        if can_review(match.game):
            review = partial(self.look_back, match.step, review=True)
            parts.endings.look_back.append(Offer("Review", review))

    def look_back(self, step: int, *, review: bool = False) -> None:
        self.screen.parlour.replay(self.table.match, self.table, step=step, review=review)


class Stillness:
    """Tells a key that came on its own from one in a stream that was meant for something earlier."""

    def __init__(self, mode: Mode, since: float) -> None:
        self._mode, self.since = mode, since

    def came_after_a_pause(self) -> bool:
        screen = self._mode.screen
        was_still = (
            screen.pressed_at - max(self.since, screen.parlour.confirmed_at) >= QUIET_SECONDS
        )
        self.since = max(self.since, screen.pressed_at)
        return was_still


class RoundOver(Mode):
    """A round's summary, and at the end of the match what to do next."""

    def __init__(self, seated: Seated, *, is_fresh: bool) -> None:
        self._seated, self._is_fresh = seated, is_fresh
        self._stillness = Stillness(self, monotonic() * is_fresh)
        self._button = 0
        self._unfolding: Timer | None = None

    def enter(self) -> None:
        screen, profile = self.screen, self.screen.parlour.profile
        beats = screen.beats = screen.board.summary_beats()
        if self._is_fresh:
            screen.page = TABLE
            if beats and screen.is_paced and profile.settings.motion:
                screen.beats = 0
                self._unfolding = screen.set_interval(
                    profile.pause() * (1 + (beats == 1)), self._unfold, repeat=beats
                )

    def leave(self) -> None:
        if self._unfolding:
            self._unfolding.stop()

    def _unfold(self) -> None:
        self.screen.beats += 1
        self.screen.redraw()

    @property
    def _is_unfolding(self) -> bool:
        return self.screen.beats < self.screen.board.summary_beats()

    def bind(self, controls: Controls) -> None:
        screen = self.screen
        for_a_hand = [*hand_commands(screen), "hint"]
        for_a_hand = [name for name in for_a_hand if name in controls.commands]
        controls.other_taps = self._tap
        controls.commands["review_round"] = self.do_review_round
        if self._is_unfolding:
            controls.commands |= dict.fromkeys(for_a_hand, self._finish_unfolding)
            return
        for name in for_a_hand:
            is_scrolling = screen.page == SCORES and name in ("up", "down")
            if not is_scrolling:
                controls.commands[name] = self._refuse
        controls.commands["left"] = self.do_left
        controls.commands["right"] = self.do_right
        controls.commands["confirm"] = self.do_confirm

    def _finish_unfolding(self) -> None:
        self.screen.beats, self._stillness.since = (
            self.screen.board.summary_beats(),
            self.screen.pressed_at,
        )

    def _refuse(self) -> None:
        over = "match" if self.screen.match.is_over else "round"
        raise Refusal(f"The {over} is over. Press {self.screen.keymap.shown('confirm')} to go on.")

    def do_left(self, steps: int = -1) -> None:
        if not self.screen.match.is_over:
            self._refuse()
        self._button = (self._button + steps) % len(self.screen.endings())

    def do_right(self) -> None:
        self.do_left(1)

    def do_confirm(self) -> None:
        screen = self.screen
        if self._stillness.came_after_a_pause() or not screen.is_paced:
            screen.page = TABLE
            if endings := screen.endings():
                endings[min(self._button, len(endings) - 1)][1]()
            else:
                self._seated.table.go_on(self._seated.seat)
                screen.follow()

    def do_review_round(self) -> None:
        match = self.screen.match
        if not self._seated.seats and match.people:
            raise Refusal("You are watching this table.")
        self._seated.look_back(match.deals[-1], review=can_review(match.game))

    def _tap(self, spot: Spot) -> None:
        if self._is_unfolding:
            self._finish_unfolding()
        elif spot[0] == "button" and isinstance(spot[1], int):
            self.screen.endings()[spot[1]][1]()
        elif not self.screen.match.is_over and self.screen.page != SCORES:
            self.do_confirm()

    def describe(self, parts: Description) -> None:
        screen = self.screen
        is_over = screen.match.is_over
        parts.overlays.append(self._make_tappable)
        parts.stress_news(QUIET)
        parts.prompt = BLANK
        if self._is_unfolding:
            pass
        elif is_over:
            parts.news = BLANK
            parts.strip = partial(self._paint_buttons, parts)
        else:
            key = screen.keymap.shown("confirm")
            parts.prompt = Line(f"Press {key} to deal round {screen.scene.view.round + 1}.", STRONG)

        parts.keys = {"history": "history"}
        if screen.page == TABLE:
            parts.keys["previous_page"] = "scores"
        else:
            parts.keys["next_page"] = "next page"
        if can_review(screen.match.game) and self._seated.seats:
            parts.keys["review_round"] = "review round"
        parts.keys |= {"left": "choose", "confirm": "go"} if is_over else {"confirm": "deal"}
        parts.keys["back"] = "menu"

    def _paint_buttons(self, parts: Description, canvas: Canvas, area: Region) -> None:
        canvas.centre(area, area.y, parts.prompt.text, parts.prompt.ink)
        titles = [offer.title for offer in parts.endings.offers()]
        chosen = min(self._button, len(titles) - 1)
        paint_buttons(canvas, band(area, area.bottom - 1, 1), titles, chosen)

    def _make_tappable(self, canvas: Canvas, body: Region) -> None:
        canvas.spots = {("summary", 0): body} | canvas.spots
