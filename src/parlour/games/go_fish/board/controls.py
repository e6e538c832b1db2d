"""Playing Go Fish: choose a card, then whom to ask if there is a choice, and fish when you are sent."""

from textual.geometry import Region

from parlour.core.cards import DECK, OF_RANK, Card, card_set, members, rank_of
from parlour.core.engine import Action, RoundResult
from parlour.core.text import listed
from parlour.core.voice import Voice
from parlour.games.go_fish.rules.actions import Ask, Fish
from parlour.games.go_fish.rules.memory import remember
from parlour.games.go_fish.rules.moves import BLOCKED, GoFishEvent, ranks_in
from parlour.games.go_fish.rules.narration import book_word
from parlour.games.go_fish.rules.view import GoFishView
from parlour.tui.look import ACCENT, STRONG, Ink
from parlour.tui.match.board import Flight
from parlour.tui.match.childrens_board import ChildrensBoard, Stage, podium
from parlour.tui.match.hand import Group
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, width_of
from parlour.tui.paint.cards import paint_chips
from parlour.tui.paint.emblems import Sign, paint_badge
from parlour.tui.paint.fan import paint_fan, paint_pointers
from parlour.tui.paint.rebus import RANK, Cards, Piece, Player, paint_rebus
from parlour.tui.paint.scene import Scene

GoFishScene = Scene[GoFishView]


class GoFishBoard(ChildrensBoard[GoFishView]):
    """A player asks for a rank, so `hand` holds just the club of each rank held, whose number is the rank."""

    when_empty = "no cards"
    _asking: int | None = None
    """The seat pointed at, once a rank has been chosen."""
    _shown: tuple[Card, ...] = ()
    """The cards as they were last painted."""

    def show(self, view: GoFishView) -> None:
        self.view, self._asking = view, None
        last, ranks = view.history[-1] if view.history else None, ranks_in(view.hand)
        gained = (
            last.got | card_set([] if last.card is None else [last.card])
            if last and last.seat == view.seat
            else 0
        )
        self.hand.hold(
            card_set(ranks), lambda: [Group(ranks)], next(iter(ranks_in(gained & view.hand)), None)
        )

    @property
    def set_word(self) -> str:
        return book_word(self.view.rules)

    @property
    def _fishing(self) -> bool:
        return self.my_turn and self.view.phase == "fish"

    def move_across(self, steps: int) -> None:
        if self._asking is None:
            super().move_across(steps)
        else:
            seats = self.view.askable
            self._asking = seats[(seats.index(self._asking) + steps) % len(seats)]

    def move_down(self, steps: int) -> None:
        ranks = [rank_of(card) for card in self._shown]
        if self._asking is not None:
            self._asking = None if steps > 0 else self._asking
        elif (
            self.hand.card in ranks
            and (at := self.move_to_row(steps, ranks.index(self.hand.card))) is not None
        ):
            self.hand.point_at(ranks[at])

    def go_to_rank(self, rank: int) -> None:
        super().go_to_rank(rank)
        self._asking = None

    def cancel(self) -> bool:
        was_asking, self._asking = self._asking is not None, None
        return was_asking

    def do_mark(self) -> Action | None:
        return self.do_confirm()

    def do_confirm(self) -> Action | None:
        seat, rank, askable = self.acting_seat(), self.hand.card, self.view.askable
        if self._fishing or rank is None:
            return Fish(seat)
        if self._asking is None and len(askable) > 1:
            self._asking = askable[0]
            return None
        return Ask(seat, askable[0] if self._asking is None else self._asking, rank)

    def click(self, spot: Spot) -> Action | None:
        match spot:
            case ("pond", _) if self._fishing:
                return Fish(self.own_seat())
            case ("card", int(card)) if self.view.hand >> card & 1:
                self.go_to_rank(rank_of(card))
                return self.do_confirm() if self.my_turn and not self._fishing else None
            case ("player" | "seat", int(seat)) if (
                self._asking is not None and seat in self.view.askable
            ):
                self._asking = seat
                return self.do_confirm()
        return None

    def drop(self, dragged: Spot, onto: Spot) -> Action | None:
        match dragged, onto:
            case ("pond", _), ("pond" | "card" | "seat" | "player", _):
                return self.click(dragged)
            case ("card", int(card)), ("player" | "seat", int(seat)) if seat != self.view.seat:
                return Ask(self.own_seat(), seat, rank_of(card))
            case ("card", int(card)), ("card", int(other)):
                return super().drop(("card", rank_of(card)), ("card", rank_of(other)))
        return None

    def point_at(self, action: Action) -> None:
        if isinstance(action, Ask):
            self.hand.point_at(action.rank)
            self._asking = action.of if len(self.view.askable) > 1 else None

    def prompt(self, scene: GoFishScene) -> str:
        key, view = self.keymap.shown("confirm"), self.view
        if self._fishing or self.hand.card is None:
            why = (
                "Go fish!"
                if view.asked is not None
                else "There is nobody to ask."
                if view.hand
                else "You have no cards."
            )
            return f"{why} Take a card ({key})."
        whom = view.askable[0] if len(view.askable) == 1 else self._asking
        ask = "Ask" if whom is None else f"Ask {scene.voice.whom(whom)}"
        return f"{ask} for {scene.voice.plural(self.hand.card)} ({key})."

    def offered(self) -> list[tuple[str, str]]:
        if self._fishing:
            return [("confirm", "fish")]
        return [
            *[("down", "another card")] * (self._asking is not None),
            ("left", "move"),
            ("confirm", "ask"),
        ]

    def flight(self) -> Flight | None:
        event = self.view.history[-1]
        if isinstance(event.action, Ask) and event.got:
            return Flight(members(event.got)[0], ("seat", event.action.of), ("seat", event.seat))
        return (
            Flight(event.card, ("pond", 0), ("seat", event.seat))
            if isinstance(event.action, Fish)
            else None
        )

    def linger(self) -> float:
        last = self.view.history[-1] if self.view.history else None
        return (
            1.5
            if last is None or (isinstance(last.action, Fish) and last.seat != self.view.seat)
            else 2.5
        )

    def tracked(self, scene: GoFishScene) -> dict[Card, tuple[str, str]]:
        view = self.view
        return (
            {card: ("×", "left out") for card in DECK if rank_of(card) >= view.rules.ranks}
            | {
                card: (str(at), scene.voice.who(seat))
                for at, seat in enumerate(scene.others, 1)
                for card in self.known(seat)
            }
            | {card: ("=", "put down") for book in view.books for card in members(book.cards)}
            | dict.fromkeys(members(view.hand), ("●", "in hand"))
        )

    def known(self, seat: int) -> list[Card]:
        held = 0
        for event in self.view.history:
            seen = event.got or (
                1 << event.card if event.is_catch and event.card is not None else 0
            )
            held = held | seen if event.seat == seat else held & ~seen
        return sorted(members(held & ~sum(book.cards for book in self.view.books)), key=rank_of)

    def attention(self, scene: GoFishScene) -> list[tuple[str, str]]:
        holdings, voice = remember(self.view), scene.voice
        return [
            (
                voice.who(seat),
                f"Must have: {listed(voice.plural(r) for r in range(13) if holdings[seat].shown[r]) or 'who knows?'}",
            )
            for seat in scene.others
        ]

    def progress(self) -> str:
        return "finished" if self.view.result else f"{self.view.stock_size} in the pond"

    def target(self) -> int:
        return 0

    def score_row(self, result: RoundResult, voice: Voice) -> tuple[str, str, str]:
        return (
            listed(map(voice.who, result.winners)),
            f"+{max(result.points)}",
            BLOCKED * (result.how == BLOCKED),
        )

    def collected(self, seat: int) -> list[Card]:
        return [members(book.cards)[0] for book in self.view.books_of(seat)]

    def lost(self, scene: GoFishScene) -> tuple[Card, int] | None:
        for event in reversed(self.view.history):
            if event.seat == self.view.seat or self._asking is not None:
                return None
            if isinstance(event.action, Ask) and event.action.of == self.view.seat and event.got:
                return members(event.got)[0], event.seat
        return None

    def stage(self, scene: GoFishScene) -> Stage:
        view, last = self.view, self.view.history[-1]
        if self._fishing:
            pond = Cards([None] * min(view.stock_size, 1), "pond", 0 if self.playable else None)
            refusal: list[Piece] = [Player(self.own_seat())]
            if isinstance(last.action, Ask) and view.asked is not None:
                refusal = [Player(last.action.of), Sign.NO]
            return Stage([*refusal, Sign.FISH, pond], "Go fish!")
        if self._asking is not None and self.hand.card is not None:
            players = [Player(seat, seat == self._asking) for seat in view.askable]
            return Stage(
                [Cards(self._alike(self.hand.card)[:1]), Sign.ASK, *players], "Who has one?"
            )
        is_own_news = last.seat == view.seat and isinstance(last.action, Ask | Fish)
        if (self.my_turn and not is_own_news) or not isinstance(last.action, Ask | Fish):
            return Stage(
                [Player(view.to_act or 0), Sign.YOUR_TURN], "Ask for a card!" * self.my_turn
            )
        return self._told(last, scene.voice)

    def _told(self, event: GoFishEvent, voice: Voice) -> Stage:
        player, action = Player(event.seat), event.action
        book = event.books[0] if event.books else None
        cheer = f"★ A {self.set_word} of {voice.plural(book.rank)}! ★" if book else ""
        if not isinstance(action, Ask):
            cards = Cards(members(book.cards) if book else [event.card])
            luck = [Sign.STAR if book else Sign.YES] * bool(book or event.is_catch)
            return Stage(
                [player, Sign.FISH, cards, *luck],
                cheer or "A lucky catch! Go again." * event.is_catch,
            )
        question = f"Any {voice.plural(action.rank)}, {voice.names[action.of]}?"
        if not event.got:
            return Stage(
                [player, Cards([action.rank], RANK), Sign.ASK, Player(action.of), Sign.NO],
                f"{question} No!",
            )
        if book and event.seat == self.view.seat:
            return Stage([player, Cards(members(book.cards)), Sign.YES], cheer)
        cards = Cards(members(event.got))
        return Stage(
            [player, Sign.LEFT, cards, Player(action.of), Sign.YES], cheer or f"{question} Yes!"
        )

    def _alike(self, rank: int) -> list[Card]:
        return members(self.view.hand & OF_RANK[rank])

    def paint_cards(
        self, canvas: Canvas, area: Region, scene: GoFishScene, *, at_length: bool
    ) -> None:
        """Pictures alike lie in one pile, with a dot for each card of the book."""
        piled = scene.deck is not None and not at_length
        self._shown = tuple(
            card for rank in self.hand.cards for card in self._alike(rank)[: 1 if piled else None]
        )
        places = self.lay_out(area, len(self._shown), scene.deck)
        chosen = (
            [] if self._asking is None or self.hand.card is None else self._alike(self.hand.card)
        )
        paint_fan(canvas, places, self._shown, scene.deck, chosen)
        for at, (card, place) in enumerate(zip(self._shown, places, strict=True)):
            held, rank = len(self._alike(rank_of(card))), rank_of(card)
            if piled and held > 1:
                dots = ("●" * held).ljust(self.view.rules.book, "·")
                canvas.right(
                    place.visible.right,
                    place.area.y - (card in chosen),
                    dots,
                    Ink(canvas.look.black, "accent"),
                )
            pointing = (
                self.shows_cursor(scene)
                and rank == self.hand.card
                and not chosen
                and not self._fishing
            )
            paint_pointers(canvas, places, at if pointing else None)

    def paint_summary(self, canvas: Canvas, area: Region, scene: GoFishScene, beats: int) -> None:
        view = self.view
        assert view.result is not None
        winners, seats = view.winners or view.result.winners, len(scene.seats)
        box = centred(area, area.width - 2, min(area.height - seats - 1, 12) + seats + 1)
        if winners:
            paint_rebus(canvas, band(box, box.y, box.height - seats - 1), scene, podium(winners))
        names = min(max(width_of(scene.voice.who(seat)) for seat in scene.seats), box.width // 5)
        sheet = centred(box, names + 18 + 4 * max(view.result.points), box.height)
        for y, seat in enumerate(scene.seats, box.bottom - seats):
            canvas.write(
                paint_badge(canvas, sheet.x, y, seat) + 1, y, scene.voice.who(seat), STRONG, names
            )
            total = f" = {view.scores[seat]:<3}" * (view.round > 1)
            x = canvas.write(
                sheet.x + names + 4, y, f"{view.result.points[seat]:>+3}{total} ", ACCENT
            )
            paint_chips(canvas, x, y, self.collected(seat), scene.deck, box.right - x)
