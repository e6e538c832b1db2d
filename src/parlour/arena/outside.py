"""A bot that is another program, which reads one JSON line and answers with one."""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Self

from parlour.arena.plan import Entrant
from parlour.arena.protocol import request
from parlour.core.engine import Action, AnyView
from parlour.core.errors import ParlourError
from parlour.core.match import Match
from parlour.core.text import quoted
from parlour.store.files import cause
from parlour.store.log.lines import BOM, MAX_LINE, decode
from parlour.store.log.reader import read_action_line

PATIENCE = 10.0
_GRACE = 2.0
_GLANCE = 0.1
_running: set["OutsideBot"] = set()


def kill_all() -> None:
    """For a process that is about to end without unwinding."""
    for bot in list(_running):
        bot.kill()


class OutsideBot:
    """One run of the program, for one match. `heed` is called while it is awaited, and may raise."""

    def __init__(self, entrant: Entrant, match: Match, heed: Callable[[], None]) -> None:
        self._name, self._match, self._heed = entrant.name, match, heed
        self._told = 0
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        try:
            # In a group of its own it is spared Ctrl+C, and can be stopped together with its children.
            self._process = subprocess.Popen(
                entrant.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise self._fault(f"could not start: {cause(error)}") from None
        _running.add(self)
        # Pipes have no portable time-out, so a thread does the waiting.
        Thread(
            target=self._converse, args=(self._process.stdin, self._process.stdout), daemon=True
        ).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._requests.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_GRACE if failure is None else 0)
        finally:
            self.kill()
            _running.remove(self)
            self._process.wait()

    def kill(self) -> None:
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def _converse(self, inward: IO[bytes], outward: IO[bytes]) -> None:
        with suppress(OSError):
            for line in iter(self._requests.get, None):
                with suppress(
                    OSError
                ):  # If it has gone, what it last wrote says more than the broken pipe.
                    inward.write(line)
                    inward.flush()
                self._answers.put(outward.readline(MAX_LINE))
            inward.close()
        self._process.wait()
        outward.close()

    def choose(self, view: AnyView) -> Action:
        news, self._told = self._match.events[self._told :], self._match.step
        self._requests.put(json.dumps(request(self._match.game, view, news)).encode() + b"\n")
        answer = self._await_answer()
        if not answer:
            raise self._fault(f"{self._how_it_left()} before the match was over")
        answer = answer.removeprefix(BOM).strip()
        try:
            action = read_action_line(self._match.engine, decode(answer)).action()
            if action not in view.legal:
                raise ParlourError('it is not among the "legal" actions')
        except ParlourError as error:
            said = answer[:100].decode(errors="replace") + "..." * (len(answer) > 100)
            raise self._fault(
                f"gave an illegal answer ({error}): {said or 'a blank line'}"
            ) from None
        return action

    def _await_answer(self) -> bytes:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(Empty):
                return self._answers.get(timeout=_GLANCE)
            self._heed()
        raise self._fault(
            f"was silent for {PATIENCE:g} seconds; it must end each answer with a newline, and flush it"
        )

    def _how_it_left(self) -> str:
        try:
            code = self._process.wait(_GRACE)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"exited with code {code}" if code >= 0 else f"was killed by signal {-code}"

    def _fault(self, deed: str) -> ParlourError:
        return ParlourError(f"the bot {quoted(self._name, 200)} {deed}")
