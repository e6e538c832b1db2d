from pathlib import Path

from parlour.core.errors import ParlourError
from parlour.core.text import printable


class BadLog(ParlourError):
    """A file that is not a sound log. Reads as `FILE:LINE: reason`."""

    def __init__(self, path: Path, line: int, reason: str, *, has_header: bool = False) -> None:
        super().__init__(f"{path}:{line}: {reason}")
        self.path, self.line, self.reason = path, line, printable(reason)
        self.has_header = has_header
        """Whether a match can be salvaged from the lines before this one."""


class NotSaved(ParlourError):
    """An action could not be written, so it has not happened."""


class WentOnElsewhere(NotSaved):
    """The file is no longer as this process left it."""
