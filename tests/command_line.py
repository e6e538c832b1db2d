"""Runs a command, in this process for speed or in a real one."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from parlour import cli

PROGRAM = (sys.executable, "-m", "parlour")


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def parlour(*arguments, typed=()):
    """Each of `typed` is a line of input, or a function to call when the input has got that far."""
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", _Typist(typed, out)):
        code = cli.run([str(argument) for argument in arguments])
    return Ran(code, out.getvalue(), err.getvalue())


def real_parlour(*arguments, typed=b"", **variables):
    command = [*PROGRAM, *arguments]
    # On Windows a pipe would otherwise carry the code page of wherever the tests run.
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | variables
    done = subprocess.run(command, input=typed, capture_output=True, env=environment, timeout=60)
    return Ran(done.returncode, done.stdout.decode(), done.stderr.decode())


class _Typist(io.TextIOBase):
    def __init__(self, lines, echo):
        self._lines, self._echo = iter(lines), echo

    def readline(self, size=-1):
        for line in self._lines:
            if callable(line):
                line()
            else:
                self._echo.write(ascii(line)[1:-1])
                return (line + "\n")[:size]
        return ""
