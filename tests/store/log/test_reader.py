import codecs
import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.core.header import Seat, new_header
from parlour.core.match import Match
from parlour.core.text import has_controls
from parlour.games import GAMES
from parlour.plain.transcript import transcript
from parlour.store.ledger import Ledger
from parlour.store.log import lines
from parlour.store.log.errors import BadLog
from parlour.store.log.reader import read_log, salvage
from parlour.store.saves import Saves
from tests.sample_logs import case, log_bytes, new_match, parse, play_randomly

SEATS = [Seat(name="Zoë"), Seat(name="美咲")]
MATCH = play_randomly(Match(GAMES["rummy"], new_header(GAMES["rummy"], SEATS, seed="tén")), 24)
CLEAN = log_bytes(MATCH)
TEXT = CLEAN.decode()
HEADER = CLEAN.splitlines(keepends=True)[0]


def each_line(change):
    return "".join(
        json.dumps(change(json.loads(line))) + "\n" for line in TEXT.splitlines()
    ).encode()


def respelt(spell):
    return re.sub(
        r'"([2-9ATJQK])([cdhs])"', lambda card: f'"{spell(*card.groups())}"', TEXT
    ).encode()


def with_header(**changes):
    return json.dumps(json.loads(HEADER) | changes).encode() + b"\n"


FORMS = {
    "mark": codecs.BOM_UTF8 + CLEAN,
    "mark on every line": b"".join(
        codecs.BOM_UTF8 + line for line in CLEAN.splitlines(keepends=True)
    ),
    "PowerShell": TEXT.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-16 unmarked": TEXT.encode("utf-16-le"),
    "CRLF": CLEAN.replace(b"\n", b"\r\n"),
    "CR": CLEAN.replace(b"\n", b"\r"),
    "blank lines": b"\n \n" + CLEAN.replace(b"\n", b"\n\t\n\n"),
    "stray spaces": b" " + CLEAN.replace(b"\n", b" \t\n  ").replace(b'":', b'" : '),
    "no last newline": CLEAN[:-1],
    "key order": each_line(lambda line: dict(reversed(line.items()))),
    "unknown keys": each_line(lambda line: {**line, "mood": {"deep": [1, None]}}),
    "lower case": respelt(lambda rank, suit: rank.lower() + suit),
    "upper case": respelt(lambda rank, suit: rank + suit.upper()),
    "signs": respelt(lambda rank, suit: rank.replace("T", "10") + "♣♦♥♠"["cdhs".index(suit)]),
}
TORN = {
    "half a line": CLEAN + b'{"do":"dr',
    "half a character": CLEAN + '{"note":"美'.encode()[:-1],
    "NULs": CLEAN + bytes(4096),
    "half a line, then NULs": CLEAN + b'{"do"' + bytes(100),
    "NULs for the last newline": CLEAN[:-1] + bytes(9),
    "half a line in UTF-16": (TEXT + '{"do').encode("utf-16")[:-1],
}


@pytest.mark.parametrize("form", [*FORMS, *TORN])
def test_a_file_as_people_save_it_reads_as_the_clean_one_and_can_be_resumed(form, tmp_path):
    path, data = tmp_path / "from my aunt.jsonl", {**FORMS, **TORN}[form]
    path.write_bytes(data)
    reading = read_log(path)
    assert (reading.match.states, reading.match.header.names) == (MATCH.states, MATCH.header.names)
    assert bool(reading.warning) == (form in TORN)
    assert path.read_bytes() == data

    table = Ledger.resume(path, Saves.of_user())
    table.play(table.match.engine.legal(table.match.state)[0])
    again = read_log(path)
    assert (again.match.step, again.match.state, again.warning) == (
        MATCH.step + 1,
        table.match.state,
        None,
    )
    assert path.read_bytes().count(b'"mood"') == data.count(b'"mood"')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["rummy-undo-layoff", "old-maid-misplay-on-taking-turn"])
def test_a_log_cut_at_any_byte_opens_to_the_right_position(name, encoding):
    played = case(name)
    match = played.cut_short(played.step, played.header.model_copy(update={"id": "Zoë 美"}))
    text = log_bytes(match).decode()
    data = text.encode(encoding)
    ends = [len(text[: found.start()].encode(encoding)) for found in re.finditer("\n", text)]
    for length in range(len(data) + 1):
        whole_lines = sum(end <= length for end in ends)
        if whole_lines:
            assert parse(data[:length]).match.states == match.states[:whole_lines]
        else:
            with pytest.raises(BadLog, match=r":1: .*(Parlour log|Parlour header)"):
                parse(data[:length])


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        (b"", 1, "empty"),
        (b"\n\n", 1, "empty"),
        (bytes(512), 1, "NUL"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 1, "picture"),
        (b'{"name": "package"}', 1, "not a Parlour log"),
        (b'{\n  "format": "parlour"\n}\n', 1, "one whole JSON object on each line"),
        (TEXT.encode("cp1252", "replace"), 1, "UTF-8"),
        (with_header(version=2), 1, "newer Parlour"),
        (with_header(game="snap"), 1, 'unknown game "snap"'),
        (with_header(rules={"long_run": True}), 1, "did you mean long_runs"),
        (with_header(seed="s" * 257), 1, "256"),
        (with_header(seed="\x1b[2J"), 1, "control character"),
        (with_header(seats=[{"name": "n" * 25}, {"name": "B"}]), 1, "24"),
        (with_header(seats=[{"name": "\x1b]0;x\x07"}, {"name": "B"}]), 1, "control character"),
        (HEADER + b'{"do":"shuffle\\u001b"}\n', 2, "unknown action"),
        (HEADER + b'\r\n{"do":"deal"}\r{"do":"undo","seat":true}\n', 4, "whole number"),
        (HEADER + b'{"do":"de\n{"do":"deal"}\n', 2, "not valid JSON"),
        (HEADER + bytes(20) + b'\n{"do":"deal"}\n', 2, "NUL"),
        (HEADER + b"[" * 50_000 + b"\n", 2, "nested too deeply"),
        (HEADER + b'{"do":"deal","note":"' + b"n" * 65_536 + b'"}\n', 2, "64 KiB"),
        (b"x" * 70_000, 1, "64 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_line_and_the_cause(data, line, cause):
    with pytest.raises(BadLog, match=f"^sample.jsonl:{line}: .*{cause}") as refused:
        parse(data)
    assert refused.value.has_header == (line > 1)
    assert not has_controls(str(refused.value))


def test_too_many_actions_are_refused_before_any_is_replayed(monkeypatch):
    monkeypatch.setattr(lines, "MAX_ACTIONS", 24)
    assert parse(CLEAN).match.step == 24
    with pytest.raises(BadLog, match=r":26: .*limit of 24 actions"):
        parse(HEADER + b"nonsense\n" * 25)


def test_a_folder_a_missing_file_and_a_huge_file_are_refused_by_name(tmp_path):
    (huge := tmp_path / "huge").touch()
    os.truncate(huge, lines.MAX_BYTES + 1)
    for path, cause in (
        (tmp_path, "folder"),
        (tmp_path / "gone", "no such file"),
        (huge, "64 MiB"),
    ):
        with pytest.raises(BadLog, match=cause):
            read_log(path)


@pytest.mark.skipif(os.name == "nt", reason="needs devices and named pipes")
def test_an_endless_input_and_a_silent_pipe_are_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path, cause in ((Path("/dev/zero"), "64 MiB"), (tmp_path / "pipe", "empty")):
        with pytest.raises(BadLog, match=cause):
            read_log(path)


@pytest.mark.parametrize(
    "tail", [b"", b"x" * 70_000 + b"\n"], ids=["alone", "before a broken limit"]
)
def test_damage_in_the_middle_is_salvaged_and_the_file_left_alone(tail, tmp_path):
    rows = CLEAN.splitlines(keepends=True)
    data = b"".join([*rows[:10], b"???\n", *rows[11:], tail])
    (path := tmp_path / "damaged.jsonl").write_bytes(data)
    with pytest.raises(BadLog) as refused:
        Ledger.resume(path, Saves.of_user())
    assert salvage(refused.value).states == MATCH.states[:10]
    assert path.read_bytes() == data


def test_the_deepest_unknown_key_that_reads_can_be_written_again():
    nested = b"[" * 195 + b"]" * 195
    data = HEADER[:-2] + b',"x":' + nested + b'}\n{"do":"deal","x":' + nested + b"}\n"
    assert log_bytes(parse(data).match) == data


SAMPLES = st.sampled_from(
    [CLEAN, FORMS["PowerShell"], log_bytes(play_randomly(new_match("old-maid", 3), 40))]
)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["Th", "deal"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "kind", "target"]), inner)
    ),
    max_leaves=4,
)
KEYS = ["format", "version", "game", "seed", "seats", "rules", "id", "origin"]
KEYS += ["do", "seat", "from", "card", "cards", "meld", "index", "scores", "note", "by"]


def opens_or_is_refused(data):
    try:
        match = parse(data).match
    except BadLog as refused:
        assert not has_controls(str(refused))
    else:
        assert parse(log_bytes(match)).match.states == match.states
        assert not any(map(has_controls, transcript(match, match.step, all_hands=True)))


@settings(max_examples=300)
@given(SAMPLES, st.randoms(use_true_random=False), st.binary(max_size=6), st.integers(0, 40))
def test_mutated_bytes_open_or_are_refused(data, chance, inserted, removed):
    at = chance.randrange(len(data))
    opens_or_is_refused(data[:at] + inserted + data[at + removed :])


@settings(max_examples=500)
@given(
    SAMPLES.filter(lambda data: data[0] == ord("{")),
    st.just(0) | st.integers(0, 24),
    st.sampled_from(KEYS),
    JSON,
)
def test_mutated_values_open_or_are_refused(data, at, key, value):
    rows = data.splitlines()
    rows[at] = json.dumps({**json.loads(rows[at]), key: value}).encode()
    opens_or_is_refused(b"\n".join(rows))
