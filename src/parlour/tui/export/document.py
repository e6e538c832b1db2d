"""Puts a match's pictures, scores and notes into one HTML document.

The scores and the notes are plain HTML, so a preview that runs no scripts still shows them.
"""

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

from parlour.core.cards import SUIT_SIGNS
from parlour.core.engine import Json
from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.core.text import listed, signed
from parlour.store.log.lines import encode
from parlour.store.preferences.theme import Deck, Theme
from parlour.store.summary import summary_of
from parlour.tui import browser
from parlour.tui.browser.cells import page_colours
from parlour.tui.export.film import packed
from parlour.tui.look import Look
from parlour.tui.profile import Profile

_FOLDER = Path(__file__).parent
_SCRIPTS = (browser.FOLDER / "glyphs.js", browser.FOLDER / "grid.js", _FOLDER / "player.js")
_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)
_NAMES_A_CARD = re.compile(rf"[{SUIT_SIGNS}]|\b(?:10|[2-9TJQK])[cdhs]\b|\bA[cdh]\b")


def check_exportable(match: Match) -> None:
    if not match.deals:
        raise Refusal("No cards have been dealt, so there is nothing to export yet.")


def deck_for(match: Match, profile: Profile) -> Deck | None:
    """The player's deck. Notes speak of ordinary cards, unless they are written for children."""
    has_notes = any(match.note(step) for step in range(1, match.step + 1))
    if has_notes and not match.game.is_for_children(match.rules):
        return None
    return profile.deck(match.game.deck_setting(match.rules))


def file_stem(match: Match) -> str:
    """A name for the match's files, such as "rummy-2026-12-24"."""
    day = re.match(r"\d{4}-\d\d-\d\d", summary_of(match).created)
    return f"{match.game.name}-{day[0]}" if day else match.game.name


def document(
    match: Match, films: Sequence[str], theme: Theme, bookmarks: Mapping[int, str]
) -> bytes:
    """The whole page. `films` has what `film_round` returned for each round."""
    summary = summary_of(match)
    colours = page_colours(Look(theme))
    style = ":root { " + " ".join(f"--{role}: {colours[role]};" for role in colours) + " }\n"
    style += _read(_FOLDER / "player.css")
    script = "\n".join(_IMPORT.sub("", _read(path)) for path in _SCRIPTS)
    policy = f"default-src 'none'; script-src {_hash_of(script)}; style-src {_hash_of(style)}"
    about = [summary.progress(), match.rules.told(len(match.header.seats))]
    if not match.is_over:
        about.append("The match is not over, so the hands are hidden.")
    page = Template(_read(_FOLDER / "player.html")).substitute(
        policy=policy,
        style=style,
        script=script,
        title=escape(f"{summary.title}: {listed(match.header.names)}"),
        about=escape(" · ".join(filter(None, about))),
        scores=_score_table(match),
        notes=_note_list(match, bookmarks),
        data=json.dumps(_data(match, films)).replace("<", "\\u003c"),
    )
    return page.encode(errors="replace")


def _read(path: Path) -> str:
    return path.read_text("utf-8")


def _hash_of(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _data(match: Match, films: Sequence[str]) -> Json:
    """What player.js reads. Only a finished match has its log, which holds the seed."""
    last = match.last_step_of_play
    states = match.states
    turns = [step for step in range(1, last) if states[step].to_act != states[step - 1].to_act]
    data: Json = {"last": last, "deals": match.deals, "turns": turns, "films": films}
    if match.is_over:
        log = b"".join(map(encode, match.lines()))
        data["log"] = {"name": f"{file_stem(match)}.jsonl", "content": packed(log)}
    return data


def _step_link(step: int, text: str) -> str:
    return f'<a href="#{step}">{escape(text)}</a>'


def _row(cells: Iterable[str], tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def _score_table(match: Match) -> str:
    rounds = []
    for number, result in enumerate(match.results, 1):
        link = _step_link(match.deals[number - 1], str(number))
        points = [signed(each) if each else "" for each in result.points]
        rounds.append(_row([link, *points, escape(result.how)]))
    names = _row(["Round", *map(escape, match.header.names), ""], "th")
    totals = _row(["Total", *map(str, match.state.scores), ""], "th")
    return f"<thead>{names}</thead><tbody>{''.join(rounds)}</tbody><tfoot>{totals}</tfoot>"


def _note_list(match: Match, bookmarks: Mapping[int, str]) -> str:
    """In a round that is still being played, a bookmark or a note could give a hand away."""
    items = []
    for step in range(1, match.last_step_of_play + 1):
        number = match.states[step].round
        is_in_play = number > len(match.results)
        remarks = []
        if step in bookmarks and not is_in_play:
            remarks.append(f"★ {bookmarks[step] or 'Bookmark'}")
        note = match.note(step)
        if note and not (is_in_play and _NAMES_A_CARD.search(note)):
            remarks.append(note)
        for text in remarks:
            link = _step_link(step, f"Round {number}, step {step}")
            items.append(f'<li data-step="{step}">{link} <span>{escape(text)}</span></li>')
    return f"<h2>Notes and bookmarks</h2><ul>{''.join(items)}</ul>" if items else ""
