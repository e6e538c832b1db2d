"""A match in real time: moves the bots at a pace, saves each move, and tells whoever is watching."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from parlour.core.engine import Action, AnyView, Deal
from parlour.core.errors import Refusal
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.match import Match
from parlour.play.background import LOG_WRITERS, SMALL_FILES, THINKER, note, off_the_loop, spawn
from parlour.store.ledger import Ledger, Move
from parlour.store.log.errors import BadLog, NotSaved, WentOnElsewhere

SERVER_NOT_SAVED = (
    "The server could not save the last move. It keeps trying, and nothing earlier is lost."
)
_RETRY_SECONDS = 1.0
_SAME_PLAYER_AGAIN = 0.65
_BETWEEN_ROUNDS = 5


class Table:
    def __init__(
        self, ledger: Ledger, pause: Callable[[], float], *, is_served: bool = False
    ) -> None:
        """A served table shares its process: it writes from a thread, and mends its own log, as nobody can be asked."""
        self.ledger, self.pause, self.is_served = ledger, pause, is_served
        self.listeners: list[Callable[[], object]] = []
        self.stand_ins: dict[int, str] = {}
        """The bot that plays for an absent person, by seat."""
        self.automatic_phases: dict[int, Collection[str]] = {}
        """The phases that a person has asked to have played for them, by seat."""
        self.trouble: NotSaved | None = None
        """Why the last move was not saved. Nothing moves by itself until it is."""
        self._unsaved: Move | None = None
        self._changed, self._hurry, self._resting, self._written = (
            asyncio.Event() for _ in range(4)
        )
        self._resting.set()
        self._written.set()

    @property
    def match(self) -> Match:
        return self.ledger.match

    @property
    def path(self) -> Path:
        return self.ledger.path

    @property
    def moves_by_itself(self) -> bool:
        """Whether the next action needs no person."""
        if self._unsaved:
            return False
        return (
            self.match.state.phase == "deal" and not self.match.people
        ) or self._mover() is not None

    def _mover(self) -> tuple[str, str | None] | None:
        """The bot that chooses the next action, and the `by` to record."""
        state = self.match.state
        if state.to_act is None:
            return None
        if (label := self.match.header.seats[state.to_act].bot) is not None:
            return label, None
        if label := self.stand_ins.get(state.to_act):
            return label, label
        return (
            (DEFAULT_LEVEL, None)
            if state.phase in self.automatic_phases.get(state.to_act, ())
            else None
        )

    def go_on(self, seat: int | None) -> None:
        """The seat's player has seen the round's summary."""
        self.play(Deal())

    def play(self, action: Action, by: str | None = None) -> None:
        """Raises a Refusal. The move shows once it is on the disk; a failure to save it becomes `trouble`."""
        if self._unsaved and self.is_served:
            raise Refusal(
                SERVER_NOT_SAVED if self.trouble else "One moment: the last move is being saved."
            )
        move = self._unsaved = self.ledger.check(action, by)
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
        self.trouble = self._unsaved = None

    def _write(self, move: Move) -> NotSaved | None:
        try:
            self.ledger.write(move)
        except NotSaved as error:
            return error
        return None

    def _settle(self, move: Move | None, trouble: NotSaved | None) -> None:
        self.trouble = trouble
        self._written.set()
        if trouble is None:
            self._unsaved = None
            if move:
                self.match.record(*move)
            if self.match.is_over:
                SMALL_FILES.submit(self.ledger.notes.delete)
            self.moved()
        self.announce()

    async def _keep_trying(self, move: Move) -> None:
        match = self.match
        while trouble := await off_the_loop(LOG_WRITERS, lambda: self._write(move)):
            if self.trouble is None:
                note(f"{self.path}: {trouble}")
            self._settle(move, trouble)
            await asyncio.sleep(_RETRY_SECONDS)
            await off_the_loop(LOG_WRITERS, self._mend)
            if self.match is not match:
                return self._settle(
                    None, None
                )  # The log went on elsewhere, where this move has no place.
        return self._settle(move, None)

    def _mend(self) -> None:
        """Does what a player at the keyboard would be asked to."""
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
        """False again once it is clear that the move will take more than one try."""
        return not self._written.is_set()

    async def until_written(self) -> None:
        await self._written.wait()

    def moved(self) -> None:
        """The position has changed, and nobody has been told yet."""

    def announce(self) -> None:
        """Call after changing the stand-ins, the chores or anything else that watchers show."""
        self._changed.set()
        for listener in list(self.listeners):
            listener()

    def skip_pause(self) -> None:
        self._hurry.set()

    async def until_a_person_is_needed(self) -> None:
        """Returns at once unless `run` is running."""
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
        match, mover = self.match, self._mover()
        step, seat = match.step, match.state.to_act
        self._hurry.clear()
        pause = self.pause()
        if mover is None:
            pause *= _BETWEEN_ROUNDS if step else 0
        elif match.events[-1].seat == seat:
            pause *= _SAME_PLAYER_AGAIN
        due = asyncio.get_running_loop().time() + pause
        action = Deal() if mover is None else await self.think(mover[0], match.view(seat))
        with suppress(TimeoutError):
            async with asyncio.timeout_at(due):
                await self._hurry.wait()
        # An answer to a position that has moved on is dropped.
        if (
            self.match is match
            and match.step == step
            and self._mover() == mover
            and self.moves_by_itself
        ):
            self.play(action, mover[1] if mover else None)
            await self.until_written()
