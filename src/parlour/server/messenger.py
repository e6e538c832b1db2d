"""Sends one notice through Apprise, in a process of its own.

Loading Apprise takes about a second, and a service may take far longer to answer. In another
process neither can delay a table. The URL goes there by a pipe, where other users cannot see it.
"""

import asyncio
import json
import logging
import sys
from contextlib import suppress
from importlib.util import find_spec
from typing import NamedTuple

from parlour.core.errors import ParlourError

_SECONDS_TO_ANSWER = 30
_SENT = 0
_BAD_URL = 3
_NOT_SENT = 4


class Message(NamedTuple):
    title: str
    body: str


TEST_NOTICE = Message("Parlour", "This is a test. Parlour will tell you here when it is your move.")


class NotSent(ParlourError):
    """Its message holds no part of the URL. Its `details` may, so they are not for the journal."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.details = details


class BadUrl(NotSent):
    """Apprise cannot read it."""


async def check_url(url: str) -> None:
    """Raises NotSent unless Apprise can read the URL. Nothing is sent."""
    await _ask_apprise({"url": url})


async def send(url: str, notice: Message) -> None:
    """Raises NotSent."""
    await _ask_apprise({"url": url, "notice": notice._asdict()})


async def _ask_apprise(request: dict[str, object]) -> None:
    if find_spec("apprise") is None:
        advice = "Install Parlour with its extra, as parlour[notify]."
        raise NotSent(f"Notices need Apprise, which is not installed. {advice}")
    process = await _start_process()
    try:
        async with asyncio.timeout(_SECONDS_TO_ANSWER):
            warnings, _ = await process.communicate(json.dumps(request).encode())
    except TimeoutError:
        raise NotSent(f"The service did not answer in {_SECONDS_TO_ANSWER} seconds.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    details = " ".join(warnings.decode(errors="replace").split())
    if process.returncode == _BAD_URL:
        raise BadUrl("Apprise cannot read that URL. An example is ntfys://ntfy.sh/TOPIC")
    if process.returncode != _SENT:
        raise NotSent("The service could not be reached, or refused the notice.", details)


async def _start_process() -> asyncio.subprocess.Process:
    try:
        return await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",  # Nothing is imported from the current folder.
            "-m",
            __name__,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
            start_new_session=True,  # Ctrl+C at the server does not cut a notice short.
        )
    except OSError as error:
        raise NotSent(f"Apprise could not be started: {error.strerror}.") from None


def _answer_request() -> int:
    """The other process's work. It prints Apprise's warnings, and returns an exit code."""
    import apprise

    request = json.load(sys.stdin)
    logging.getLogger("apprise").addHandler(logging.StreamHandler(sys.stdout))
    services = apprise.Apprise()
    if not services.add(request["url"]):
        return _BAD_URL
    if "notice" not in request:
        return _SENT
    notice = Message(**request["notice"])
    was_sent = services.notify(notice.body, notice.title, body_format=apprise.NotifyFormat.TEXT)
    return _SENT if was_sent else _NOT_SENT


if __name__ == "__main__":
    sys.exit(_answer_request())
