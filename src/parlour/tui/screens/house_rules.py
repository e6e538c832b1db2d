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
    """The house rules that have been chosen for one game.

    A rule that has not been chosen has its proposed value, or else its default.
    """

    def __init__(
        self, game: Game, players: int, chosen: Json, mixes: Mixes, proposed: Callable[[], Json]
    ) -> None:
        self.game = game
        self.players = players
        self.chosen = chosen
        self.mixes = mixes
        self._proposed = proposed

    @property
    def rules(self) -> Json:
        return self._proposed() | self.chosen

    @property
    def usual(self) -> Json:
        return self.game.rules_for({}, self.players).model_dump()

    @property
    def presets(self) -> Mapping[str, Preset]:
        """Those that forms offer, and any other that the chosen rules come to."""
        chosen = self.preset
        presets = self.mixes.presets(self.game).items()
        return {name: one for name, one in presets if one.is_offered or name == chosen}

    @property
    def preset(self) -> str | None:
        return self.mixes.matching(self.game, self.rules, self.players)

    def use(self, preset: str) -> None:
        without_proposals = {name: self.usual[name] for name in self._proposed()}
        sets = self.mixes.presets(self.game)[preset].sets(self.players)
        self.chosen = {**without_proposals, **sets}

    def seat(self, players: int) -> None:
        """Changes the number of players, for which a preset may set other rules."""
        preset = self.preset
        self.players = players
        if preset and self.chosen:
            self.use(preset)

    def field(self, changed: Callable[[], object]) -> Field:
        def use(preset: str) -> None:
            self.use(preset)
            changed()

        preset = self.preset
        meaning = "Your own answers. Go to Change rules to see them, or to save them."
        if preset:
            meaning = self.presets[preset].about
            if length := _length(self.presets[preset], self.players):
                meaning += f" About {length}."
        options = [(name, one.title) for name, one in self.presets.items()]
        return ChoiceField("House rules", meaning, options, preset or "Changed", use)

    def paint(self, canvas: Canvas, area: Region) -> None:
        """Paints a panel of every preset, or of as many as fit round the chosen one."""
        presets = self.presets
        chosen = self.preset
        heights = {
            name: 1 + min(len(wrapped(preset.about, area.width - 6)), _MOST_LINES)
            for name, preset in presets.items()
        }
        while sum(heights.values()) > area.height - 2:
            names = list(heights)
            del heights[names[0] if names[-1] == chosen else names[-1]]
        rows = sum(heights.values())
        gap = 1 if rows + len(heights) + 1 <= area.height else 0
        panel = centred(area, area.width, rows + gap * (len(heights) - 1) + 2)
        inside = canvas.panel(panel, "House rules")
        y = inside.y
        for name, height in heights.items():
            place = band(inside, y, height)
            canvas.spots["preset", name] = place
            self._paint_preset(canvas, place, presets[name], is_chosen=name == chosen)
            y = place.bottom + gap

    def _paint_preset(
        self, canvas: Canvas, area: Region, preset: Preset, *, is_chosen: bool
    ) -> None:
        ink = TEXT if is_chosen else QUIET
        end = canvas.right(area.right, area.y, _length(preset, self.players), ink)
        title = f"● {preset.title}" if is_chosen else f"  {preset.title}"
        canvas.write(area.x, area.y, title, ACCENT if is_chosen else STRONG, end - area.x)
        canvas.paragraph(area.shrink((1, 0, 0, 2)), preset.about, ink)


def _length(preset: Preset, players: int) -> str:
    if preset.minutes is None:
        return ""
    minutes = preset.minutes(players)
    if minutes > 75:
        return f"{round(minutes / 30) / 2:g} hours"
    return counted(minutes if minutes < 10 else round(minutes / 5) * 5, "minute")


class RulesScreen(Form):
    """A question for each house rule. In a narrow window, only the chosen row shows its own."""

    enter_does = "done"
    label_width = 34
    widest = 80
    labels_from = 78

    def __init__(self, choices: RuleChoices, done: Callable[[], object]) -> None:
        super().__init__()
        self._choices = choices
        self._done = done

    def build(self) -> Sequence[Field]:
        choices = self._choices
        game = choices.game
        preset = choices.preset
        title = choices.presets[preset].title if preset else "your own rules"
        self.heading = f"{game.title} · {title}"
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
        """The rules that are not at their defaults. Raises a ParlourError if they clash."""
        choices = self._choices
        return choices.game.rules_for(choices.rules, choices.players).changes(choices.players)

    def _ask_name(self) -> None:
        changes = self._changes()
        choices = self._choices

        def read(text: str) -> Callable[[], object]:
            name = choices.mixes.checked(choices.game, text)
            return partial(self.attempt, partial(self._save, name, changes))

        self.app.push_screen(
            Ask("Save these rules", "What do you call them? A name in use is replaced.", read)
        )

    def _save(self, name: str, rules: Json | None) -> None:
        choices = self._choices
        save = partial(
            choices.mixes.save, choices.game, name, rules, self.parlour.account.file_mode
        )
        self.parlour.run_blocking(save, self._saved)

    def _saved(self, _: None) -> None:
        """Moves the cursor off the button, so that a second Enter does not undo the first."""
        self.rebuild()
        self.cursor.at = len(self.fields) - 1

    def submit(self) -> None:
        self._changes()
        self.do_back()

    def do_back(self) -> None:
        self._done()
        super().do_back()
