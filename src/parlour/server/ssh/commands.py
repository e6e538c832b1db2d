"""The commands that a guest can run with no terminal: `status` and `log`.

They only read. The guest does not come into the lobby, so another connection of theirs stays open.
"""

import asyncio
from typing import NamedTuple

from parlour.core.errors import ParlourError, Refusal
from parlour.core.text import counted, printable, quoted
from parlour.play.background import SMALL_FILES, off_the_loop
from parlour.play.my_matches import in_order, own_rows, shared_rows, worded
from parlour.play.shared_matches import SharedLog
from parlour.server.account import GuestAccount
from parlour.server.guests import Guest
from parlour.server.server_state import ServerState
from parlour.store.files import read_text
from parlour.store.log.lines import MAX_BYTES
from parlour.store.log.reader import read_log
from parlour.store.summary import when

_NOT_OFFERED = (
    "This is Parlour, a card table. It runs no commands but status, log and log N. "
    "To play, log in without one, or with plain for line mode."
)


class Answer(NamedTuple):
    output: str = ""
    remark: str = ""
    """For standard error, so that a script reads the output alone."""
    exit_status: int = 0


async def answer(server: ServerState, guest: Guest, command: str) -> Answer:
    words = command.split()
    is_offered = words in (["status"], ["log"]) or (len(words) == 2 and words[0] == "log")
    if not is_offered:
        return Answer(remark=_NOT_OFFERED, exit_status=1)
    await asyncio.wait([server.loading])
    account = await off_the_loop(
        SMALL_FILES, lambda: GuestAccount(guest, server.folder, server.limits)
    )
    try:
        if words == ["status"]:
            return await _status(server, account, guest.seat_login)
        finished = await _finished(server, account, guest.seat_login)
        if words == ["log"]:
            return _list_of_logs(finished, account, guest.seat_login)
        return Answer(await account.run_blocking(lambda: _one_log(finished, words[1])))
    except ParlourError as error:
        return Answer(remark=account.explain(error), exit_status=1)


def _as_output(lines: list[str]) -> str:
    return "".join(f"{printable(line)}\n" for line in lines)


async def _status(server: ServerState, account: GuestAccount, login: str) -> Answer:
    own = await account.run_blocking(lambda: own_rows(account))
    rows = in_order([*shared_rows(server.venue, login, account.mixes), *own])
    lines = [text.line for text in worded(rows) if not text.row.summary.is_over]
    return Answer(_as_output(lines)) if lines else Answer(remark="You have no unfinished match.")


async def _finished(server: ServerState, account: GuestAccount, login: str) -> list[SharedLog]:
    """The guest's finished matches, shared and their own, the latest first."""
    own = await account.run_blocking(lambda: list(account.saves.summaries()))
    finished = server.venue.finished_of(login)
    finished += [SharedLog(saved.file, saved.summary) for saved in own if saved.summary.is_over]
    return sorted(finished, key=lambda saved: saved.file.modified_ns, reverse=True)


def _list_of_logs(finished: list[SharedLog], account: GuestAccount, login: str) -> Answer:
    if not finished:
        return Answer(remark="You have no finished match yet.")
    lines = []
    for number, (file, summary) in enumerate(finished, 1):
        is_shared = any(seat.guest for seat in summary.seats)
        you = login if is_shared else account.name
        result = f"{summary.progress(you)}; {summary.standings(you)}"
        title = summary.title_among(account.mixes)
        lines.append(f"{number}. {title}, {when(file.modified_ns)}: {result}")
    return Answer(_as_output(lines))


def _one_log(finished: list[SharedLog], number: str) -> str:
    by_number = {str(at): saved for at, saved in enumerate(finished, 1)}
    if number not in by_number:
        have = counted(len(finished), "finished match", "finished matches")
        raise Refusal(f"There is no log {quoted(number)}. You have {have}, which log lists.")
    path = by_number[number].file.path
    # The file has the last word, since a log holds the seed and so every hand.
    if not read_log(path).match.is_over:
        raise Refusal("That match is not over.")
    try:
        return read_text(path, MAX_BYTES)
    except ParlourError as error:
        raise ParlourError(f"{path}: {error}") from None
