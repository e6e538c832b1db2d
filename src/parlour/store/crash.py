"""What a player is told when Parlour itself is at fault."""

import os
import sys
import time
import traceback
from pathlib import Path

from parlour import __version__
from parlour.core.text import command_line, printable
from parlour.store.files import cause, write_whole
from parlour.store.folders import crash_folder


def report(error: BaseException, saved: Path | None) -> str:
    """Files the traceback, and returns the message for the player."""
    lines = [f"Sorry: Parlour stopped on a fault of its own ({type(error).__name__})."]
    if saved is not None:
        lines += [
            "Your match is saved. To go on with it:",
            "  " + command_line("parlour", "resume", saved),
        ]
    return "\n".join(map(printable, [*lines, file_traceback(error)]))


def file_traceback(error: BaseException) -> str:
    """Writes the traceback to a file and says where. Locals hold hidden cards, so are left out."""
    path = crash_folder() / f"crash-{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.txt"
    heading = f"Parlour {__version__}, Python {sys.version.split()[0]}, {sys.platform}\n"
    lines = (heading + "".join(traceback.format_exception(error))).split("\n")
    text = "\n".join(map(printable, lines))
    try:
        write_whole(path, text.encode(), mode=0o600)
    except OSError as failure:
        return f"The traceback could not be written to {path.parent}: {cause(failure)}."
    return f"The traceback is in {path}"
