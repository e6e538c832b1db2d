"""Runs a table in real time: moves the bots at a pace, and tells whoever is watching."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress

from parlour.core.engine import Action, AnyView, Deal
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.store.ledger import Ledger
from parlour.store.log.errors import NotSaved

_SAME_PLAYER_AGAIN = 0.65
_BETWEEN_ROUNDS = 5


class LiveTable:
    def __init__(self, table: Ledger, pause: Callable[[], float]) -> None:
        self.table, self.pause = table, pause
        self.listeners: list[Callable[[], object]] = []
        self.stand_ins: dict[int, str] = {}
        """The bot that plays for an absent person, by seat."""
        self.chores: dict[int, Collection[str]] = {}
        """The phases that a person has asked to have played for them, by seat."""
        self.trouble: NotSaved | None = None
        """Why the last action was not saved. Nothing moves by itself until a `retry` works."""
        self._unsaved: tuple[Action, str | None] | None = None
        self._changed = asyncio.Event()
        self._hurry = asyncio.Event()
        self._resting = asyncio.Event()
        self._resting.set()

    @property
    def moves_by_itself(self) -> bool:
        """Whether the next action needs no person."""
        if self.trouble:
            return False
        state = self.table.match.state
        return (state.phase == "deal" and not self.table.people) or self._mover() is not None

    def _mover(self) -> tuple[str, str | None] | None:
        """The bot that chooses the next action, and the `by` to record."""
        state = self.table.match.state
        if state.to_act is None:
            return None
        if (label := self.table.bot_to_act) is not None:
            return label, None
        if label := self.stand_ins.get(state.to_act):
            return label, label
        return (DEFAULT_LEVEL, None) if state.phase in self.chores.get(state.to_act, ()) else None

    def play(self, action: Action, by: str | None = None) -> None:
        """Raises a Refusal. A failure to save is not raised, but becomes `trouble`."""
        try:
            self.table.play(action, by)
        except NotSaved as error:
            self.trouble, self._unsaved = error, (action, by)
        else:
            self.trouble = self._unsaved = None
        self.announce()

    def retry(self) -> None:
        """Tries again to play the action that was not saved."""
        if self._unsaved:
            self.play(*self._unsaved)

    def announce(self) -> None:
        """Call after changing the stand-ins, the chores or anything else that watchers show."""
        self._changed.set()
        for listener in list(self.listeners):
            listener()

    def skip_pause(self) -> None:
        self._hurry.set()

    async def until_a_person_is_needed(self) -> None:
        """Returns at once unless `run` is running."""
        await asyncio.sleep(0)
        await self._resting.wait()

    async def run(self) -> None:
        """Plays the bots until it is cancelled."""
        try:
            while True:
                self._changed.clear()
                if self.moves_by_itself:
                    self._resting.clear()
                    await self._move()
                else:
                    self._resting.set()
                    await self._changed.wait()
        finally:
            self._resting.set()

    async def think(self, label: str, view: AnyView) -> Action:
        game = self.table.match.game
        return await asyncio.to_thread(lambda: game.bot(label)(view))

    async def _move(self) -> None:
        match, mover = self.table.match, self._mover()
        step, seat = match.step, match.state.to_act
        self._hurry.clear()
        pause = self.pause()
        if mover is None:
            pause *= _BETWEEN_ROUNDS if step else 0
        elif match.events[-1].seat == seat:
            pause *= _SAME_PLAYER_AGAIN
        due = asyncio.get_running_loop().time() + pause
        action: Action = Deal()
        if mover is not None:
            action = await self.think(mover[0], match.view(seat))
        with suppress(TimeoutError):
            async with asyncio.timeout_at(due):
                await self._hurry.wait()
        # An answer to a position that has moved on is dropped.
        if self.table.match is match and match.step == step and self._mover() == mover and self.moves_by_itself:
            self.play(action, mover[1] if mover else None)
