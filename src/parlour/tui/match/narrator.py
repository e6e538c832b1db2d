"""Words the round that is on screen: its latest news, its whole story, and its verdict."""

from typing import Any

from parlour.core.match import Match
from parlour.core.voice import Voice
from parlour.play.narration import voice_at
from parlour.tui.paint.scene import Scene

_MOST_NEWS = 24


class Narrator:
    """It tells only what the scene's own view holds, and names every stand-in as such."""

    def __init__(self, match: Match, scene: Scene[Any]) -> None:
        self._match = match
        self._scene = scene
        self._history = scene.view.history

    def _voice_at(self, index: int) -> Voice:
        dealt_at = self._match.deals[self._scene.view.round - 1]
        return voice_at(self._match, dealt_at + index, self._scene.voice)

    def _sentence_at(self, index: int) -> str:
        return self._match.engine.narrate(self._history[index], self._voice_at(index))

    def story(self, most: int | None = None) -> str:
        """The round so far, or its latest moves, as a sentence to a line."""
        indexes = range(len(self._history))
        return "\n".join(map(self._sentence_at, indexes[-most:] if most else indexes))

    def verdict(self) -> str:
        """How the round ended. Call it only for a round that has."""
        last = len(self._history) - 1
        return self._match.engine.verdict(self._history[last], self._voice_at(last))

    def news(self, width: int) -> str:
        """As much as a line holds of what has happened since this seat last acted.

        The latest event is always told. Next in importance are those that only this seat saw.
        """
        history = self._history
        if not history:
            return ""
        seat = self._scene.view.seat
        own_moves = (index for index, event in enumerate(history) if event.seat == seat)
        own_move = max(own_moves, default=None)
        latest = len(history) - 1
        first = max(own_move or 0, len(history) - _MOST_NEWS)
        latest_first = range(latest - 1, first - 1, -1)
        private = [index for index in latest_first if self._is_private(index)]
        public = [index for index in latest_first if index not in private and index != own_move]

        told = {latest: self._sentence_at(latest)}
        for index in (*private, *public):
            sentence = self._sentence_at(index)
            if len(" ".join([*told.values(), sentence])) + 1 >= width:
                break
            told[index] = sentence
        return " ".join(told[index] for index in sorted(told))

    def _is_private(self, index: int) -> bool:
        event = self._history[index]
        return bool(event != self._match.engine.hide(event, None))
