import shlex
from types import SimpleNamespace
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from parlour.core import text


@given(st.lists(st.text(), min_size=1))
def test_a_printed_command_reads_back_in_a_posix_shell(words):
    with patch.object(text, "sys", SimpleNamespace(platform="linux")):
        assert shlex.split(text.command_line(*words)) == words


def test_a_printed_command_has_only_the_quotes_that_cmd_takes():
    with patch.object(text, "sys", SimpleNamespace(platform="win32")):
        line = text.command_line("ssh", "Zoë@pc", r"C:\saves\a.jsonl", r"C:\Mary Ann\a&b.jsonl")
    assert line == r'ssh Zoë@pc C:\saves\a.jsonl "C:\Mary Ann\a&b.jsonl"'
