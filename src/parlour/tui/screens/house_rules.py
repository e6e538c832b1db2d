"""Choosing any game's house rules: by a preset's name, or question by question."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from textual.geometry import Region

from parlour.core.engine import Json
from parlour.core.house_rules import RuleInfo
from parlour.core.manifest import Game, Preset
from parlour.core.text import counted
from parlour.store.preferences.mixes import Mixes
from parlour.tui.kit.dialogs import Ask
from parlour.tui.kit.fields import Button, ChoiceField, Field, Number
from parlour.tui.kit.form import Form
from parlour.tui.look import ACCENT, QUIET, STRONG, TEXT
from parlour.tui.paint.canvas import Canvas, band, centred, wrapped

_MOST_LINES = 3


class RuleChoices:
    """What has been chosen for one game. A rule that has not follows the proposal, or else the sheet."""

    def __init__(
        self, game: Game, players: int, chosen: Json, mixes: Mixes, proposed: Callable[[], Json]
    ) -> None:
        self.game, self.players, self.chosen, self.mixes, self._proposed = (
            game,
            players,
            chosen,
            mixes,
            proposed,
        )

    @property
    def rules(self) -> Json:
        return self._proposed() | self.chosen

    @property
    def usual(self) -> Json:
        return self.game.rules_for({}, self.players).model_dump()

    @property
    def presets(self) -> Mapping[str, Preset]:
        return self.mixes.presets(self.game)

    @property
    def preset(self) -> str | None:
        return self.mixes.matching(self.game, self.rules, self.players)

    def use(self, preset: str) -> None:
        self.chosen = {name: self.usual[name] for name in self._proposed()} | dict(
            self.presets[preset].sets(self.players)
        )

    def seat(self, players: int) -> None:
        """A preset may set other rules for another number of players."""
        preset, self.players = self.preset, players
        if preset and self.chosen:
            self.use(preset)

    def field(self, changed: Callable[[], object]) -> Field:
        def use(preset: str) -> None:
            self.use(preset)
            changed()

        meaning, preset = (
            "Your own answers. Go to Change rules to see them, or to save them.",
            self.preset,
        )
        if preset:
            length = _length(self.presets[preset], self.players)
            meaning = self.presets[preset].about + (length and f" About {length}.")
        options = [(name, one.title) for name, one in self.presets.items()]
        return ChoiceField("House rules", meaning, options, preset or "Changed", use)

    def paint(self, canvas: Canvas, area: Region) -> None:
        """Every preset, or as many as fit round the chosen one."""
        entries = [
            (name, one, wrapped(one.about, area.width - 6)[:_MOST_LINES])
            for name, one in self.presets.items()
        ]
        while sum(len(lines) + 1 for _, _, lines in entries) > area.height - 2:
            del entries[0 if entries[-1][0] == self.preset else -1]
        rows = sum(len(lines) + 1 for _, _, lines in entries)
        gap = int(rows + len(entries) + 1 <= area.height)
        inside = canvas.panel(
            centred(area, area.width, rows + gap * (len(entries) - 1) + 2), "House rules"
        )
        y = inside.y
        for name, preset, lines in entries:
            chosen = name == self.preset
            place = canvas.spots["preset", name] = band(inside, y, len(lines) + 1)
            end = canvas.right(
                inside.right, y, _length(preset, self.players), TEXT if chosen else QUIET
            )
            canvas.write(
                inside.x,
                y,
                f"{'●' if chosen else ' '} {preset.title}",
                ACCENT if chosen else STRONG,
                end - inside.x,
            )
            canvas.paragraph(place.shrink((1, 0, 0, 2)), preset.about, TEXT if chosen else QUIET)
            y = place.bottom + gap


def _length(preset: Preset, players: int) -> str:
    if preset.minutes is None:
        return ""
    minutes = preset.minutes(players)
    if minutes > 75:
        return f"{round(minutes / 30) / 2:g} hours"
    return counted(minutes if minutes < 10 else round(minutes / 5) * 5, "minute")


class RulesScreen(Form):
    """In a narrow window the answers stand alone, and the question is under them."""

    enter_does = "done"
    label_width = 34
    widest = 80
    labels_from = 78

    def __init__(self, choices: RuleChoices, done: Callable[[], object]) -> None:
        super().__init__()
        self._choices, self._done = choices, done

    def build(self) -> Sequence[Field]:
        choices, game, preset = self._choices, self._choices.game, self._choices.preset
        self.heading = (
            f"{game.title} · {choices.presets[preset].title if preset else 'your own rules'}"
        )
        rules = choices.usual | choices.rules
        fields = [
            self._question(name, rule, rules[name])
            for name, rule in game.engine.house_rules.described().items()
        ]
        if preset is None:
            fields.append(
                Button(
                    "Save these rules",
                    "Under a name, to be offered beside the presets.",
                    self._ask_name,
                )
            )
        elif preset not in game.presets:
            forget = partial(self._save, preset, None)
            fields.append(
                Button(
                    f"Forget {preset}", "The answers stay as they are, but lose their name.", forget
                )
            )
        return [*fields, Button("Done", "Back to the new game, with these rules.", self.submit)]

    def _question(self, name: str, rule: RuleInfo, value: Any) -> Field:
        def choose(value: Any) -> None:
            self._choices.chosen[name] = value
            self.rebuild()

        field: Field
        if rule.allowed:
            field = Number(rule.title, rule.meaning, value, rule.allowed, choose, rule.answer)
        else:
            field = ChoiceField(rule.title, rule.meaning, list(rule.answers.items()), value, choose)
        field.stands_out = value != self._choices.usual[name]
        return field

    def _changes(self) -> Json:
        """Raises a ParlourError if they do not go together."""
        choices = self._choices
        return choices.game.rules_for(choices.rules, choices.players).changes(choices.players)

    def _ask_name(self) -> None:
        changes, choices = self._changes(), self._choices

        def read(text: str) -> Callable[[], object]:
            name = choices.mixes.checked(choices.game, text)
            return partial(self.attempt, partial(self._save, name, changes))

        self.app.push_screen(
            Ask("Save these rules", "What do you call them? A name in use is replaced.", read)
        )

    def _save(self, name: str, rules: Json | None) -> None:
        choices, mode = self._choices, self.parlour.account.file_mode
        self.parlour.run_blocking(
            partial(choices.mixes.save, choices.game, name, rules, mode), self._saved
        )

    def _saved(self, _: None) -> None:
        """The cursor leaves the button, so that a second Enter does not undo the first."""
        self.rebuild()
        self.cursor.at = len(self.fields) - 1

    def submit(self) -> None:
        self._changes()
        self.do_back()

    def do_back(self) -> None:
        self._done()
        super().do_back()
