"""A short game for a small child, in a key or two.

What is chosen here is kept apart from the grown-ups' choices.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.core.header import Seat
from parlour.core.manifest import PICTURE_PAIRS
from parlour.core.match import new_match
from parlour.core.text import person
from parlour.games import GAMES
from parlour.play.account import Account
from parlour.play.background import SMALL_FILES
from parlour.play.seating import players_typed, seats_for
from parlour.store.player_pictures import choose_picture, chosen_pictures
from parlour.store.preferences.last_game import LastGame, TableChoices
from parlour.tui.kit.app_protocol import Chapter
from parlour.tui.kit.fields import Button, ChoiceField, Field, Text
from parlour.tui.kit.form import Form
from parlour.tui.kit.help import keys_chapter, rules_chapter
from parlour.tui.kit.setting_fields import ON_OFF, setting_field
from parlour.tui.match.album import open_album
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.emblems import emblem_names, emblems_for
from parlour.tui.paint.preview import paint_preview
from parlour.tui.screens.picture_chooser import PictureChooser

_LONGEST_LIST = 200
_BOT_LEVEL = "easy"
_BETWEEN_NAMES = re.compile(r"[,，、;&]|\band\b")


class _LastChildrensGame(LastGame):
    is_locked: bool = False


class LittleOnes(Form):
    heading = "For little ones"
    enter_does = "start"
    starts_a_match = True
    has_preview = True

    def __init__(self, account: Account) -> None:
        super().__init__()
        self._folder = account.folder
        self._memory = account.folder / "last-childrens-game.json"
        last = _LastChildrensGame.load(self._memory)
        games = {name: game.title for name, game in GAMES.items() if PICTURE_PAIRS in game.presets}
        game = last.game if last.game in games else next(iter(games))
        players = last.tables[game].players if game in last.tables else [account.name]
        self._game = ChoiceField(
            "Game", "Choose with ← →. Enter starts the game from any row.", [*games.items()], game
        )
        self._players = Text(
            "Who plays?",
            "Type names, as in Mia, Tom, bot. A child alone plays with easy bots.",
            ", ".join(players),
            _LONGEST_LIST,
        )
        self._lock = ChoiceField(
            "Child lock",
            "No key or tap leaves the game, until a grown-up does what the screen says.",
            ON_OFF,
            last.is_locked,
        )

    def build(self) -> Sequence[Field]:
        return [
            self._game,
            self._players,
            setting_field(self.parlour, "childrens_deck"),
            setting_field(self.parlour, "open_hands"),
            self._lock,
            Button("Start", "Deal the cards.", self.submit),
            Button("Own pictures", "Each child chooses a picture to be.", self._choose_again),
            Button("Sticker album", "A sticker for each picture paired.", self._open_album),
        ]

    def _typed(self) -> list[str]:
        return [name for part in _BETWEEN_NAMES.split(self._players.text) if (name := part.strip())]

    def _seats(self) -> list[Seat]:
        """Raises a ParlourError if the names will not do."""
        game = GAMES[self._game.value]
        typed = self._typed()
        if len(typed) == 1:
            typed += ["bot"] * (game.usual_players - 1)
        seats = seats_for(players_typed(",".join(typed), _BOT_LEVEL)) if typed else []
        if all(seat.bot for seat in seats):
            raise Refusal("Who plays? Type a child's name.")
        game.rules_for({}, len(seats))
        return seats

    def _children(self) -> list[str]:
        return [seat.name for seat in self._seats() if seat.bot is None]

    def _emblems(self) -> dict[str, int]:
        """Each child's picture, or the one that they would be given."""
        children = self._children()
        pictures = chosen_pictures(self._folder)
        chosen = {at: pictures.get(person(name), "") for at, name in enumerate(children)}
        return dict(zip(children, emblems_for(len(children), chosen), strict=True))

    def submit(self) -> None:
        pictures = chosen_pictures(self._folder)
        newcomers = [name for name in self._children() if person(name) not in pictures]
        self._have_each_choose(newcomers, self._start)

    def _choose_again(self) -> None:
        self._have_each_choose(self._children(), lambda: None)

    def _have_each_choose(self, waiting: Sequence[str], then: Callable[[], object]) -> None:
        """Asks one child after another. None may have the picture of one who has already chosen."""
        if not waiting:
            then()
            return
        child, *rest = waiting
        emblems = self._emblems()
        taken = {emblem for name, emblem in emblems.items() if name not in waiting}
        free = [emblem for emblem in range(len(emblem_names())) if emblem not in taken]

        def keep(emblem: int) -> None:
            choose_picture(self._folder, child, emblem_names()[emblem])
            self._have_each_choose(rest, then)

        def chosen(emblem: int) -> None:
            self.attempt(partial(keep, emblem))

        self.app.push_screen(PictureChooser(child, free, emblems[child], chosen))

    def _open_album(self) -> None:
        open_album(self.parlour, self._emblems())

    def _start(self) -> None:
        game = GAMES[self._game.value]
        seats = self._seats()
        match = new_match(game, seats, game.presets[PICTURE_PAIRS].sets(len(seats)))
        last = _LastChildrensGame(
            game=game.name,
            tables={game.name: TableChoices(players=self._typed(), rules={})},
            is_locked=self._lock.value,
        )
        SMALL_FILES.submit(last.save, self._memory)
        if self._lock.value:
            self.parlour.lock()
        self.parlour.start(match)

    def help(self) -> list[Chapter]:
        """The rules of the picture game that would be started, and the keys."""
        game = GAMES[self._game.value]
        players = game.usual_players
        rules = game.rules_for(game.presets[PICTURE_PAIRS].sets(players), players)
        chapter = rules_chapter(game.title, game, rules, players, in_pictures=True)
        return [chapter, keys_chapter(self.keymap, self.commands())]

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        paint_preview(canvas, area, self.parlour.profile.deck("childrens_deck"), of_deck=True)
