"""A shared table, from a guest's seat or from a watcher's place behind it."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.text import listed
from parlour.play.coaching import can_review
from parlour.server.fair_play import seed_hash, shown_seed
from parlour.server.screens.fair_play import show_fair_play
from parlour.server.shared_table import NOT_SAVED, SharedTable
from parlour.tui.look import ACCENT, BAD, QUIET, STRONG
from parlour.tui.paint.canvas import Canvas
from parlour.tui.screens.dialogs import Choose
from parlour.tui.screens.live import LiveScreen
from parlour.tui.screens.page import Offer
from parlour.tui.screens.review import ReviewScreen
from parlour.tui.screens.table import SCORES, Talk

if TYPE_CHECKING:
    from parlour.server.app import GuestApp

_TURN_SECONDS = 0.02


class SharedMatch(LiveScreen):
    gives_hints = False

    def __init__(self, table: SharedTable, guest: "GuestApp") -> None:
        super().__init__(table, table.owners.get(guest.visit.login))
        self.table, self.guest = table, guest
        self._news_due: asyncio.TimerHandle | None = None
        self._has_just_moved = False

    def opened(self) -> None:
        super().opened()
        self._assign_chores()

    def settings_changed(self) -> None:
        self._assign_chores()
        super().settings_changed()

    def _assign_chores(self) -> None:
        if self.seat is not None and self.guest.visit.place is self.table:
            self.table.chores[self.seat] = self.board_type.chores(self.guest.profile.settings)
            self.table.announce()

    async def ready_for(self, key: str) -> None:
        """A key typed ahead waits for the move before it."""
        await self.table.until_written()

    def post_change(self) -> None:
        """The mover sees a move first, and the others in turn, so that no key waits behind a whole table's frames."""
        events, seats = self.table.match.events, len(self.match.header.seats)
        places_after = seats if self.seat is None or not events else (self.seat - events[-1].seat) % seats
        if not places_after:
            super().post_change()
        elif self._news_due is None:
            self._news_due = asyncio.get_running_loop().call_later(places_after * _TURN_SECONDS, self._post_news)

    def _post_news(self) -> None:
        self._news_due = None
        super().post_change()

    def perform(self, action: Action, by: str | None = None) -> None:
        super().perform(action, by)
        self._has_just_moved = True

    def redraw(self) -> None:
        """Not straight after a move, which shows only once it is saved."""
        self._has_just_moved &= self.table.is_saving
        if not self._has_just_moved:
            super().redraw()

    def fly(self) -> None:
        if self.guest.house.is_crowded:
            self.motion.stop()
        else:
            super().fly()

    def _who(self, seat: int) -> str:
        return self.match.header.names[seat]

    @property
    def _missed(self) -> int | None:
        """The absent guest whose turn it is."""
        seat = self.scene.view.to_act
        return seat if seat in self.table.away and seat not in self.table.stand_ins else None

    def tags(self) -> Mapping[int, str]:
        absent = dict.fromkeys(self.table.away, "away") | dict.fromkeys(self.table.stand_ins, "stand-in")
        return {**super().tags(), **absent}

    def status(self) -> str:
        return "watching" if self.seat is None else super().status()

    def table_key(self, key: str) -> None:
        if key in self.keymap.keys["hint"] and self.seat is not None:
            raise Refusal("There are no hints at a shared table.")
        super().table_key(key)

    def run(self, command: str) -> None:
        if command == "confirm" and self.seat is not None and self._missed is not None and self.page != SCORES:
            self._ask_about(self._missed)
        else:
            super().run(command)

    def _ask_about(self, seat: int) -> None:
        name = self._who(seat)
        offers: list[Offer] = [(f"Wait for {name}", lambda: None), self._stand_in_offer(seat), self._leaving()]
        message = f"The seat stays {name}'s, and logging in again leads straight back to it."
        self.app.push_screen(Choose(f"{name} is away", message, offers))

    def _stand_in_offer(self, seat: int) -> Offer:
        wanted, name = seat not in self.table.stand_ins, self._who(seat)
        title = f"Let a bot stand in for {name}" if wanted else f"Stop the bot, and wait for {name}"
        return title, partial(self.table.set_stand_in, seat, wanted=wanted)

    def _leaving(self) -> Offer:
        is_playing = self.seat is not None and not self.match.is_over
        return "Leave it for another day" if is_playing else "Lobby", partial(self.guest.go_to, None)

    def deal(self) -> None:
        if self.seat is None:
            raise Refusal("The players deal when they are ready.")
        self.table.has_seen_summary(self.seat)

    def offers(self) -> list[Offer]:
        is_playing = self.seat is not None and not self.match.is_over
        return [
            *map(self._stand_in_offer, self.table.away * is_playing),
            ("Fair play", partial(show_fair_play, self.app, self.match)),
            ("Settings", self.guest.open_settings),
            self._leaving(),
            *[("Give up my seat", self._ask_to_give_up)] * is_playing,
            ("Quit", self.app.exit),
        ]

    def _ask_to_give_up(self) -> None:
        def give_up() -> None:
            self.guest.house.give_up(self.guest.visit, self.table)
            self.guest.show_place()

        is_last = len(self.table.owners) == 1
        fate = "Nobody else has a seat, so the match is deleted." if is_last else "A bot plays it from now on."
        offers: list[Offer] = [("Keep my seat", lambda: None), ("Give it up", give_up)]
        self.app.push_screen(Choose("Give up your seat?", f"{fate} This cannot be undone.", offers))

    def endings(self) -> Sequence[Offer]:
        fair_play: Offer = ("Fair play", partial(show_fair_play, self.app, self.match))
        if self.seat is None:
            return [self._leaving(), fair_play]
        review: list[Offer] = [("Review", lambda: self.app.push_screen(ReviewScreen(self.match, review=True)))]
        return [
            ("Rematch", self._rematch),
            ("Replay", lambda: self.app.push_screen(ReviewScreen(self.match))),
            *review * can_review(self.match.game),
            fair_play,
            self._leaving(),
        ]

    def _rematch(self) -> None:
        self.guest.house.rematch(self.guest.visit, self.table)
        self.guest.show_place()

    def news(self) -> str:
        sealed = f"Seed hash {seed_hash(self.match.header.seed)}"
        return sealed if self.match.step == 1 and len(sealed) <= self.size.width - 2 else super().news()

    def talk(self) -> Talk:
        table, view = self.table, self.scene.view
        if table.trouble:
            return [(NOT_SAVED, BAD)]
        if table.has_failed:
            return [("The bots stopped on a fault. Leave the table and come back to try again.", BAD)]
        if self.seat is None and not table.present and not view.winners:
            return [(self.news(), QUIET), ("The players have all left the table.", STRONG)]
        if self._missed is not None:
            choice = "" if self.seat is None else f" Wait, or press {self.keymap.shown('confirm')} for a stand-in."
            return [(self.news(), QUIET), (f"{self._who(self._missed)} is away.{choice}", ACCENT)]
        if view.to_act is None and (self.seat is None or self.seat in table.ready) and not self.is_unfolding:
            slow = listed(map(self._who, sorted(table.present - table.ready)))
            return [(self.news(), QUIET), (f"Waiting for {slow} to go on." if slow else "Dealing…", STRONG)]
        return super().talk()

    def paint_talk(self, canvas: Canvas, area: Region) -> None:
        super().paint_talk(canvas, area)
        if self.scene.view.winners and not self.is_unfolding and not self.refusal:
            canvas.centre(area, area.y, f"The seed was {shown_seed(self.match)}", QUIET)

    def offered(self) -> list[tuple[str, str]]:
        offered = super().offered()
        if self.scene.view.winners or self.page == SCORES:
            return offered
        if self.seat is None or self.seat in self.table.ready:
            return [offer for offer in offered if offer[0] != "confirm"]
        return [*offered, ("confirm", "stand-in")] if self._missed is not None else offered
