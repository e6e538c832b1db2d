"""A real process on a real pseudo-terminal, read through a terminal emulator."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

PARLOUR = (sys.executable, "-m", "parlour")
# Makes the pseudo-terminal the controlling one, as a login does, so that closing it sends SIGHUP.
_LOG_IN = "import os, sys; os.login_tty(os.dup(0)); os.execv(sys.argv[1], sys.argv[1:])"


class PseudoTerminal:
    def __init__(self, *arguments, command=PARLOUR, size=(80, 24), controlling=True, **variables):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        environment = {
            **os.environ,
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "LC_ALL": "C.UTF-8",
        } | variables
        login = (sys.executable, "-S", "-c", _LOG_IN) if controlling else ()
        self.process = subprocess.Popen(
            [*login, *command, *map(str, arguments)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            env={name: value for name, value in environment.items() if value is not None},
            start_new_session=not controlling,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def resize(self, columns, lines):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
        self.screen.resize(lines, columns)

    def type(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def read_raw(self, seconds):
        return (
            os.read(self.master, 1 << 16)
            if select.select([self.master], [], [], seconds)[0]
            else b""
        )

    def read(self, seconds):
        data = self.read_raw(seconds)
        self.output += data
        self._stream.feed(data)
        return data

    @property
    def text(self):
        columns = range(self.screen.columns)
        return "\n".join(
            "".join(self.screen.buffer[y][x].data for x in columns)
            for y in range(self.screen.lines)
        )

    def until(self, condition, patience=60):
        deadline = time.monotonic() + patience
        while not condition():
            assert time.monotonic() < deadline, (
                f"it never happened; the terminal shows\n{self.text}"
            )
            self.read(0.05)

    def sees(self, words):
        self.until(lambda: words in self.text)

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None

    @property
    def is_restored(self):
        cooked = termios.tcgetattr(self.slave)[3] & termios.ICANON
        return bool(cooked) and self.output.rfind(b"\x1b[?1049l") > self.output.rfind(
            b"\x1b[?1049h"
        )
