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
"""The seconds that a bot may take over one answer."""
_SECONDS_TO_EXIT = 2.0
_POLL_SECONDS = 0.1
_LONGEST_QUOTE = 100
_running: set["OutsideBot"] = set()


def kill_all() -> None:
    """Kills every running bot, for a process that is about to end without unwinding."""
    for bot in list(_running):
        bot.kill()


class OutsideBot:
    """One run of the program, for one match.

    `check_called_off` is called while an answer is awaited, and may raise.
    """

    def __init__(
        self, entrant: Entrant, match: Match, check_called_off: Callable[[], None]
    ) -> None:
        self._name = entrant.name
        self._match = match
        self._check_called_off = check_called_off
        self._events_told = 0
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        try:
            # In a group of its own it is spared Ctrl+C, and can be stopped with its children.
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
        pipes = (self._process.stdin, self._process.stdout)
        Thread(target=self._converse, args=pipes, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self._requests.put(None)
        try:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_SECONDS_TO_EXIT if failure is None else 0)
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
                # If it has gone, what it last wrote says more than the broken pipe.
                with suppress(OSError):
                    inward.write(line)
                    inward.flush()
                self._answers.put(outward.readline(MAX_LINE))
            inward.close()
        self._process.wait()
        outward.close()

    def choose(self, view: AnyView) -> Action:
        news = self._match.events[self._events_told :]
        self._events_told = self._match.step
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
            raise self._fault(f"gave an illegal answer ({error}): {_excerpt(answer)}") from None
        return action

    def _await_answer(self) -> bytes:
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with suppress(Empty):
                return self._answers.get(timeout=_POLL_SECONDS)
            self._check_called_off()
        advice = "it must end each answer with a newline, and flush it"
        raise self._fault(f"was silent for {PATIENCE:g} seconds; {advice}")

    def _how_it_left(self) -> str:
        try:
            code = self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"exited with code {code}" if code >= 0 else f"was killed by signal {-code}"

    def _fault(self, deed: str) -> ParlourError:
        return ParlourError(f"the bot {quoted(self._name, 200)} {deed}")


def _excerpt(answer: bytes) -> str:
    text = answer[:_LONGEST_QUOTE].decode(errors="replace")
    if len(answer) > _LONGEST_QUOTE:
        return f"{text}..."
    return text or "a blank line"
