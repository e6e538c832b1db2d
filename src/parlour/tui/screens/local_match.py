"""A match at this keyboard: the cut, the pauses that a key skips, and the curtain between players."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from time import monotonic

from textual.geometry import Region
from textual.timer import Timer

from parlour.core.cards import label
from parlour.core.dealing import cuts
from parlour.core.engine import Deal
from parlour.play.coaching import can_review
from parlour.play.table import LiveTable
from parlour.store.ledger import Ledger
from parlour.store.preferences.keys import EVERYWHERE, MATCH, commands_in
from parlour.tui.local_app import LocalApp
from parlour.tui.look import QUIET, STRONG
from parlour.tui.paint.canvas import Canvas, Spot
from parlour.tui.paint.curtain import paint_curtain
from parlour.tui.paint.scores import paint_cut
from parlour.tui.screens.live import QUIET_SECONDS, LiveScreen
from parlour.tui.screens.page import Offer
from parlour.tui.screens.table import SCORES, TABLE, Talk

_CUT_PAUSES, _HANDOVER_PAUSES = 3, 2


class LocalMatch(LiveScreen):
    def __init__(self, table: Ledger, local: LocalApp) -> None:
        people = table.people
        super().__init__(LiveTable(table, local.profile.pause), people[0] if len(people) == 1 else None)
        self.local = local
        self._cutting = False
        self._curtain_for: int | None = None
        self._curtain_is_armed = False
        self._wait: tuple[Timer, Callable[[], None]] | None = None
        self._asking_about_trouble = False

    @property
    def _is_shared(self) -> bool:
        return len(self.live.table.people) > 1

    def you(self) -> int | None:
        return None if self._is_shared else self.seat

    def shows_all_hands(self) -> bool:
        return not self.live.table.people

    def opened(self) -> None:
        is_new = self.match.step == 0
        self._cutting = is_new and self.is_paced
        self.local.settle()
        self._assign_chores()
        if is_new:
            self.live.play(Deal())
        super().opened()
        if self.live.table.warning:
            self.local.tell("The last line of this match's file was torn, and has been mended.")
        if self._cutting:
            self._after(_CUT_PAUSES, self._start)
        else:
            self._start()

    def _start(self) -> None:
        self._cutting = False
        self.in_background(self.live.run)
        self.follow()

    def _assign_chores(self) -> None:
        self.live.chores = dict.fromkeys(self.live.table.people, self.board_type.chores(self.local.profile.settings))

    def settings_changed(self) -> None:
        self._assign_chores()
        super().settings_changed()
        self.live.announce()

    def _after(self, pauses: float, do: Callable[[], None]) -> None:
        """A wait that any key cuts short."""
        self._wait = self.set_timer(pauses * self.local.profile.pause(), self._end_wait), do

    def _end_wait(self) -> None:
        if self._wait:
            (timer, do), self._wait = self._wait, None
            do()
            self.redraw()
            timer.stop()

    def follow(self) -> None:
        state = self.live.table.match.state
        if self._is_shared and state.to_act is None:
            self.seat = self._curtain_for = None
        waiting_for = None if self.live.moves_by_itself else state.to_act
        changing = self._is_shared and waiting_for in self.live.table.people and waiting_for != self.seat
        if changing and waiting_for != self._curtain_for and not self._wait and not self._cutting:
            if self.seat is not None and self.is_paced:
                self._after(_HANDOVER_PAUSES, self._drop_curtain)
            else:
                self._drop_curtain()
        super().follow()
        if self.live.trouble and not self._asking_about_trouble:
            self._ask_about_trouble()

    def _drop_curtain(self) -> None:
        self.seat, self._curtain_for = None, self.live.table.match.state.to_act
        self.page, self.disturbed_at, self._curtain_is_armed = TABLE, monotonic(), False
        self.set_timer(QUIET_SECONDS, self._arm_curtain)
        self.motion.stop()
        super().follow()

    def _arm_curtain(self) -> None:
        still_for = monotonic() - self.disturbed_at
        self._curtain_is_armed = still_for >= QUIET_SECONDS
        if not self._curtain_is_armed and self._curtain_for is not None:
            self.set_timer(QUIET_SECONDS - still_for, self._arm_curtain)
        self.redraw()

    def _key_at_curtain(self, key: str) -> None:
        if self.was_quiet() and self.keymap.command_for(key, ["confirm"]):
            self.seat, self._curtain_for = self._curtain_for, None
            self.follow()
        elif self._curtain_is_armed:
            self._curtain_is_armed = False
            self.set_timer(QUIET_SECONDS, self._arm_curtain)

    def _ask_about_trouble(self) -> None:
        from parlour.tui.screens.trouble import ask_about_trouble

        def settled() -> None:
            self._asking_about_trouble = False
            self.follow()

        self._asking_about_trouble = True
        ask_about_trouble(self.local, self.live, settled)

    async def ready_for(self, key: str) -> None:
        if not self.is_paced and self.live.table.people:
            await self.live.until_a_person_is_needed()
            self.follow()

    def commands(self) -> list[str]:
        return super().commands() if self._curtain_for is None else commands_in(MATCH, EVERYWHERE)

    def table_key(self, key: str) -> None:
        if self.is_general(key) or not self._is_used_up(key):
            super().table_key(key)

    def _is_used_up(self, key: str) -> bool:
        if self._wait:
            self._end_wait()
        elif self._curtain_for is not None:
            self._key_at_curtain(key)
        elif self.live.moves_by_itself:
            self.live.skip_pause()
        else:
            return False
        return True

    def clicked(self, spot: Spot) -> None:
        if spot[0] == "tab" or not self._is_used_up(""):
            super().clicked(spot)

    def deal(self) -> None:
        self.perform(Deal())

    def offers(self) -> list[Offer]:
        return [
            ("Replay so far, or take back a move", self._look_back),
            ("Settings", self.local.open_settings),
            ("Home", self.local.go_home),
            ("Quit", self.app.exit),
        ]

    def _look_back(self) -> None:
        self.local.replay(self.match, at_the_end=True)
        back, play = map(self.keymap.shown, ("step_back", "play_from_here"))
        self.local.tell(self.local.look.spelt(f"To take back a move, step back with {back} and then press {play}."))

    def endings(self) -> Sequence[Offer]:
        review: list[Offer] = [("Review", lambda: self.local.replay(self.match, review=True))]
        return [
            ("Rematch", lambda: self.local.rematch(self.match)),
            ("Replay", lambda: self.local.replay(self.match)),
            *review * can_review(self.match.game),
            ("Same deals", lambda: self.local.offer_same_deals(self.match)),
            ("Home", self.local.go_home),
        ]

    def paint_body(self, canvas: Canvas, area: Region) -> None:
        if self._cutting:
            paint_cut(canvas, area, self.scene, cuts(self.match.header.seed, len(self.scene.seats)))
        elif self._curtain_for is not None and self.page != SCORES:
            key = self.keymap.keys["confirm"][0] if self._curtain_is_armed else None
            since = takewhile(lambda event: event.seat != self._curtain_for, self.scene.view.history[:0:-1])
            paint_curtain(canvas, area, self.scene.voice.who(self._curtain_for), self.sentences(since)[::-1], key)
        else:
            super().paint_body(canvas, area)

    def news(self) -> str:
        if self.match.step == 1 and self.scene.view.history:
            dealer, last_cut = self.scene.view.dealer, cuts(self.match.header.seed, len(self.scene.seats))[-1]
            return f"{self.scene.voice.who(dealer)} cut highest, with the {label(last_cut[dealer])}, and dealt."
        return super().news()

    def talk(self) -> Talk:
        if self._curtain_for is not None:
            lift = f"{self.scene.voice.who(self._curtain_for)}: press {self.keymap.shown('confirm')} to see your cards."
            return [(lift, STRONG) if self._curtain_is_armed else ("Hands off the keys for a moment…", QUIET)]
        if self._cutting:
            return [("Press any key to start.", QUIET)]
        if self._wait or (self.live.moves_by_itself and self.is_paced):
            seat = self.scene.view.to_act
            whose = "" if seat is None else f"It is {self.scene.voice.whose(seat)} turn. "
            if self._wait and seat is not None:
                whose = "The curtain is about to come down. "
            return [(self.news(), STRONG), (f"{whose}Any key skips the wait.", QUIET)]
        return super().talk()

    def offered(self) -> list[tuple[str, str]]:
        if self._curtain_for is not None:
            return [("back", "menu"), ("confirm", "show my cards")]
        return [("back", "menu")] if self._cutting else super().offered()
