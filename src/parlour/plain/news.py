"""Tells each fact once, when it becomes true, since line mode cannot keep it on screen."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from parlour.plain.console import Console


class NewsItem(NamedTuple):
    sentence: str
    afterwards: str = ""
    """What to say when it stops being true."""
    rung_at: float | None = None
    """Set for a fact that rings the bell. A later ring is a new fact."""


class News:
    def __init__(self, console: Console) -> None:
        self._console = console
        self._known: list[NewsItem] = []

    def tell(self, facts: Iterable[NewsItem], told_elsewhere: Collection[str] = ()) -> None:
        """Says how these facts differ from the last ones, but for sentences told elsewhere."""
        before = self._known
        self._known = list(facts)
        still_due = {fact.afterwards for fact in self._known}
        for fact in before:
            if fact.afterwards and fact.afterwards not in still_due:
                self._console.say(fact.afterwards)
        for fact in self._known:
            if fact in before or fact.sentence in told_elsewhere:
                continue
            if fact.rung_at is not None:
                self._console.ring()
            self._console.say(fact.sentence)

    def start_afresh(self, known: Iterable[NewsItem] = ()) -> None:
        """Forgets what has been told, and takes these facts as known."""
        self._known = list(known)
