"""A match in real time: moves the bots at a pace, saves each move, and tells its listeners."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from parlour.core.engine import Action, AnyView, Deal, Json
from parlour.core.errors import Refusal
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.match import Match
from parlour.play.background import (
    LOG_WRITERS,
    SMALL_FILES,
    THINKER,
    off_the_loop,
    spawn,
    write_to_journal,
)
from parlour.store.ledger import Ledger, Move
from parlour.store.log.errors import BadLog, NotSaved, WentOnElsewhere
from parlour.store.notes import Notes, Snapshot

SERVER_NOT_SAVED = (
    "The server could not save the last move. It keeps trying, and nothing earlier is lost."
)
_RETRY_SECONDS = 1.0
# These two multiply the usual pause before a bot's move.
_SAME_PLAYER_AGAIN = 0.65
_BETWEEN_ROUNDS = 5


class Mover(NamedTuple):
    """The bot that chooses the next action."""

    level: str
    is_stand_in: bool = False


class Table:
    def __init__(
        self, ledger: Ledger | None, pause: Callable[[], float], *, is_served: bool = False
    ) -> None:
        """Only a subclass that reads its log when it is first needed may pass no ledger.

        A served table shares its process with others, so it writes from a thread. It also mends
        its own log, because there is nobody at a keyboard to ask.
        """
        self._ledger = ledger
        self.pause = pause
        self.is_served = is_served
        self.listeners: list[Callable[[], object]] = []
        self.stand_ins: dict[int, str] = {}
        """The level of the bot that plays for an absent person, by seat."""
        self.automatic_phases: dict[int, Collection[str]] = {}
        """The phases that a person has asked to have played for them, by seat."""
        self.trouble: NotSaved | None = None
        """Why the last move was not saved. Nothing moves by itself until it is."""
        self.notes_trouble: NotSaved | None = None
        """Why the notes were not saved. They are tried again after every move."""
        self.has_failed = False
        """Whether the bots stopped on a fault. They try again when a player next comes in."""
        self.next_line_keys: Json = {}
        """Extra keys for the next line that is written. Older readers ignore them."""
        self.waits: list[Callable[[], Awaitable[object]]] = []
        """A bot's move first waits for each of these, such as a screen's animation."""
        self._unsaved: Move | None = None
        self._changed = asyncio.Event()
        self._hurry = asyncio.Event()
        self._resting = asyncio.Event()
        self._resting.set()
        self._written = asyncio.Event()
        self._written.set()

    @property
    def ledger(self) -> Ledger:
        assert self._ledger is not None
        return self._ledger

    @property
    def match(self) -> Match:
        return self.ledger.match

    @property
    def notes(self) -> Notes:
        return self.ledger.notes

    @property
    def path(self) -> Path:
        return self.ledger.path

    @property
    def moves_by_itself(self) -> bool:
        """Whether the next action needs no person."""
        if self._unsaved:
            return False
        if self.match.state.phase == "deal":
            return not self.match.people
        return self.is_bots_turn

    @property
    def is_bots_turn(self) -> bool:
        """Whether a bot makes the next move, in its own seat or for a person."""
        return self._mover() is not None

    def _mover(self) -> Mover | None:
        state = self.match.state
        seat = state.to_act
        if seat is None:
            return None
        level = self.match.header.seats[seat].bot
        if level is not None:
            return Mover(level)
        if seat in self.stand_ins:
            return Mover(self.stand_ins[seat], is_stand_in=True)
        if state.phase in self.automatic_phases.get(seat, ()):
            return Mover(DEFAULT_LEVEL)
        return None

    def go_on(self, seat: int | None) -> None:
        """Deals the next round, now that the seat's player has seen the summary."""
        self.play(Deal())

    def play(self, action: Action, by: str | None = None) -> None:
        """Makes a move, or raises a Refusal.

        The match changes only once the move is on the disk. A failure to save sets `trouble`.
        """
        if self._unsaved and self.is_served:
            busy = "One moment: the last move is being saved."
            raise Refusal(SERVER_NOT_SAVED if self.trouble else busy)
        move = self.ledger.check(action, by, self.next_line_keys)
        self.next_line_keys = {}
        self._unsaved = move
        if self.is_served:
            self._written.clear()
            spawn("Saving a move", lambda: self._keep_trying(move))
        else:
            self.retry()

    def retry(self) -> None:
        """Tries to save the move that is waiting."""
        if move := self._unsaved:
            self._settle(move, self._write(move))

    def catch_up(self) -> None:
        """Drops the move that is waiting, and goes on from what the file holds. Raises BadLog."""
        self.ledger.catch_up()
        self.trouble = None
        self._unsaved = None

    def _write(self, move: Move) -> NotSaved | None:
        try:
            self.ledger.write(move)
        except NotSaved as error:
            return error
        return None

    def _settle(self, move: Move | None, trouble: NotSaved | None) -> None:
        """Takes the result of one attempt to write a move, and tells the listeners."""
        self.trouble = trouble
        self._written.set()
        if trouble is None:
            self._unsaved = None
            if move:
                self.ledger.record(move)
            self.moved()
        self.announce()

    async def _keep_trying(self, move: Move) -> None:
        match = self.match
        while trouble := await off_the_loop(LOG_WRITERS, lambda: self._write(move)):
            if self.trouble is None:
                write_to_journal(f"{self.path}: {trouble}")
            self._settle(move, trouble)
            await asyncio.sleep(_RETRY_SECONDS)
            await off_the_loop(LOG_WRITERS, self._mend)
            if self.match is not match:
                # The log went on elsewhere, and this move no longer fits it.
                self._settle(None, None)
                return
        self._settle(move, None)

    def _mend(self) -> None:
        """Catches up with a log that went on elsewhere, or replaces one that has gone."""
        if isinstance(self.trouble, WentOnElsewhere):
            with suppress(BadLog):
                if self.ledger.catch_up(same_match=True):
                    return
        elif self.path.exists():
            return
        with suppress(NotSaved, OSError):
            self.ledger.move_to()

    @property
    def is_saving(self) -> bool:
        """True during the first attempt to write a move, and not during any later one."""
        return not self._written.is_set()

    async def until_written(self) -> None:
        await self._written.wait()

    def save_notes(self) -> None:
        """Saves a change to `notes`. A failure sets `notes_trouble`, which the status reports."""
        if self.is_served:
            spawn("Saving notes", self.until_notes_are_saved)
        else:
            self._settle_notes(self._write_notes(self.notes.snapshot()))

    async def until_notes_are_saved(self) -> NotSaved | None:
        """Saves the notes from a thread, and returns the failure if there was one."""
        snapshot = self.notes.snapshot()
        trouble = await off_the_loop(SMALL_FILES, lambda: self._write_notes(snapshot))
        if trouble and not self.notes_trouble:
            write_to_journal(f"{self.notes.path}: {trouble}")
        self._settle_notes(trouble)
        return trouble

    def _write_notes(self, snapshot: Snapshot) -> NotSaved | None:
        try:
            self.notes.save(snapshot)
        except NotSaved as error:
            return error
        return None

    def _settle_notes(self, trouble: NotSaved | None) -> None:
        is_news = str(trouble) != str(self.notes_trouble)
        self.notes_trouble = trouble
        if is_news:
            self.announce()

    def moved(self) -> None:
        """Runs after the position has changed, and before the listeners are told."""
        if self.match.is_over:
            self.notes.drop_what_play_needed()
        if self.match.is_over or self.notes_trouble or self.notes.problem:
            self.save_notes()

    def announce(self) -> None:
        """Wakes the bots and has the front ends redraw. Call it after any change that they show."""
        self._changed.set()
        for listener in list(self.listeners):
            listener()

    def skip_pause(self) -> None:
        self._hurry.set()

    async def until_a_person_is_needed(self) -> None:
        """Waits for the bots to finish. It returns at once unless `run` is running."""
        await self.until_written()
        await asyncio.sleep(0)
        await self._resting.wait()

    async def run(self) -> None:
        """Plays the bots until it is cancelled."""
        try:
            while True:
                self._changed.clear()
                if self.moves_by_itself:
                    self._resting.clear()
                    await self.move_by_itself()
                else:
                    self._resting.set()
                    await self._changed.wait()
        finally:
            self._resting.set()

    async def think(self, label: str, view: AnyView) -> Action:
        return await off_the_loop(THINKER, lambda: self.match.game.bot(label)(view))

    async def move_by_itself(self) -> None:
        """Makes one bot's move after a pause, or deals for a table of bots alone."""
        match = self.match
        step = match.step
        mover = self._mover()
        self._hurry.clear()
        due = asyncio.get_running_loop().time() + self._pause_before(mover)
        action: Action = Deal()
        if mover is not None:
            action = await self.think(mover.level, match.view(match.state.to_act))
        with suppress(TimeoutError):
            async with asyncio.timeout_at(due):
                await self._hurry.wait()
        for wait in list(self.waits):
            await wait()

        # While the bot thought, its seat may have been taken back or the match may have moved on.
        is_same_position = self.match is match and match.step == step
        if is_same_position and self._mover() == mover and self.moves_by_itself:
            self.play(action, mover.level if mover and mover.is_stand_in else None)
            await self.until_written()

    def _pause_before(self, mover: Mover | None) -> float:
        match = self.match
        if not match.step:
            return 0
        if mover is None:
            return self.pause() * _BETWEEN_ROUNDS
        if match.events[-1].seat == match.state.to_act:
            return self.pause() * _SAME_PLAYER_AGAIN
        return self.pause()
