"""Plays a guest's seat with a finger, making the moves that the steady bot would."""

from parlour.core.cards import members, rank_of
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.old_maid.rules.actions import Pair, Take
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld
from tests.browser.chromium import eventually
from tests.server.hosting import until


class Finger:
    """Asks the app where things are, as eyes would, and then touches only the page."""

    def __init__(self, host, name, tab):
        self.host = host
        self.name = name
        self.tab = tab

    @property
    def screen(self):
        """None while the page is reconnecting."""
        app = self.name.lower() in self.host.venue.visitors and self.host.app_of(self.name)
        return app.top_page if app else None

    @property
    def _spots(self):
        return self.screen.canvas_widget.canvas.spots

    async def place_of(self, *spot):
        """The middle of what shows of a spot, once the page has caught up with the app."""

        def has_caught_up(rows):
            cells = self.screen.canvas_widget.canvas.characters
            return rows == ["".join(cell[:1] or " " for cell in row) for row in cells]

        await until(lambda: spot in self._spots)
        await eventually(self.tab.top_rows, has_caught_up)
        canvas = self.screen.canvas_widget.canvas
        area = canvas.spots[spot]
        y = area.y + area.height // 2
        showing = [x for x in area.column_range if canvas.spot_at(x, y) == spot]
        return await self.tab.place_of_cell(showing[len(showing) // 2], y)

    async def tap(self, *spot):
        place = await self.place_of(*spot)
        await self.tab.page.touchscreen.tap(place["x"], place["y"])

    async def drag(self, spot, onto):
        await self.tab.slide(await self.place_of(*spot), await self.place_of(*onto))

    async def point_at(self, card):
        if self.screen.board.hand.card != card:
            await self.tap("card", card)
            await until(lambda: self.screen.board.hand.card == card)

    async def play_one_move(self, match):
        step = match.step
        await until(lambda: getattr(self.screen, "step", None) == step)
        await until(lambda: self._spots)
        if ("greeting", 0) in self._spots:
            await self.tap("greeting", 0)
            await until(lambda: ("greeting", 0) not in self._spots)
        await self._play(match.game.bot("steady")(self.screen.scene.view))
        await eventually(self.tab.text, lambda _: match.step > step)

    async def _play(self, action):
        view = self.screen.scene.view
        match action:
            case Draw(pile="stock"):
                await self.tap("stock", 0)
            case Draw():
                await self.tab.press("take")
            case Meld(cards=cards):
                for card in cards:
                    await self.point_at(card)
                    await self.tap("card", card)
                    await until(lambda card=card: card in self.screen.board.hand.marks)
                await self.tab.press("meld")
            case LayOff(card=card, meld=meld):
                await self.drag(("card", card), ("meld", meld))
            case Discard(card=card):
                await self.drag(("card", card), ("pile", 0))
            case Take(index=index):
                await self.tap("fan", index)
            case Pair(cards=cards):
                for card in cards:
                    await self.tap("card", card)
            case Ask(of=seat, rank=rank):
                await self.tap("card", max(c for c in members(view.hand) if rank_of(c) == rank))
                if len(view.askable) > 1:
                    await self.tap("player", seat)
            case Fish():
                await self.tap("pond", 0)
