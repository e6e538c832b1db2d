"""A short game for a small child, in a key or two. What is chosen here is kept apart from the grown-ups' choices."""

from collections.abc import Sequence

from textual.geometry import Region

from parlour.core.manifest import LEVELS, LITTLE
from parlour.core.match import new_match
from parlour.games import GAMES
from parlour.play.account import Account
from parlour.play.background import SMALL_FILES
from parlour.play.seating import seats_for
from parlour.store.preferences.last_game import LastGame, TableChoices
from parlour.tui.kit.fields import Button, ChoiceField, Field, Text
from parlour.tui.kit.form import Form
from parlour.tui.kit.setting_fields import setting_field
from parlour.tui.paint.canvas import Canvas
from parlour.tui.paint.preview import paint_preview

_LONGEST_LIST = 200


class LittleOnes(Form):
    heading = "For little ones"
    enter_does = "start"
    has_preview = True

    def __init__(self, account: Account) -> None:
        super().__init__()
        self._memory = account.folder / "last-childrens-game.json"
        last = LastGame.load(self._memory)
        games = [(name, game.title) for name, game in GAMES.items() if LITTLE in game.presets]
        chosen = last.game if last.game in dict(games) else games[0][0]
        self._game = ChoiceField(
            "Game", "Choose with ← →. Enter starts the game from any row.", games, chosen
        )
        children = last.tables[chosen].players if chosen in last.tables else [account.name]
        meaning = "Type a name, or several with commas between them. A child on her own plays with easy bots."
        self._children = Text("Who plays?", meaning, ", ".join(children), _LONGEST_LIST)

    def build(self) -> Sequence[Field]:
        settings = (setting_field(self.parlour, name) for name in ("childrens_deck", "open_hands"))
        return [
            self._game,
            self._children,
            *settings,
            Button("Start", "Deal the cards.", self.submit),
        ]

    def submit(self) -> None:
        game = GAMES[self._game.value]
        children = [name.strip() for name in self._children.text.split(",") if name.strip()] or [""]
        bots = [f"bot:{LEVELS[0]}"] * (game.usual_players - 1) * (len(children) == 1)
        seats = seats_for(children + bots)
        self.parlour.start(new_match(game, seats, game.presets[LITTLE].sets(len(seats))))
        last = LastGame(
            game=game.name, tables={game.name: TableChoices(players=children, rules={})}
        )
        SMALL_FILES.submit(last.save, self._memory)

    def paint_preview(self, canvas: Canvas, area: Region) -> None:
        paint_preview(canvas, area, self.parlour.profile.deck("childrens_deck"), of_deck=True)
