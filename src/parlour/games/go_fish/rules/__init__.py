"""The rules of Go Fish, which import only the core."""

from collections.abc import Sequence

from parlour.core.cards import RANKS, code, codes
from parlour.core.engine import CardsPutDown, Engine, Json, Scorekeeping
from parlour.core.text import counted
from parlour.games.go_fish.rules import moves, narration
from parlour.games.go_fish.rules.actions import LINES, Ask
from parlour.games.go_fish.rules.house_rules import GoFishRules
from parlour.games.go_fish.rules.moves import GoFishEvent, GoFishState
from parlour.games.go_fish.rules.view import GoFishView


class GoFish(Engine[GoFishState, GoFishEvent, GoFishView]):
    house_rules = GoFishRules
    scorekeeping = Scorekeeping(
        points_are_good=True,
        counts={"Books": lambda result, seat: result.points[seat]},
        trend_label="Share of the books, %",
        trend=lambda result, seat: 100 * result.points[seat] // max(sum(result.points), 1),
    )
    lines = LINES

    start = staticmethod(moves.start)
    legal = staticmethod(moves.legal)
    apply = staticmethod(moves.apply)
    narrate = staticmethod(narration.narrate)
    verdict = staticmethod(narration.verdict)
    explain = staticmethod(narration.explain)
    explain_in_pictures = staticmethod(narration.explain_in_pictures)

    def hide(self, event: GoFishEvent, seat: int | None) -> GoFishEvent:
        if event.card is None or event.is_catch or seat == event.seat:
            return event
        return event._replace(card=None)

    def view(
        self,
        state: GoFishState,
        seat: int | None,
        history: Sequence[GoFishEvent],
        *,
        all_hands: bool = False,
    ) -> GoFishView:
        common = self.common_view(state, seat, history, all_hands)
        return GoFishView(
            **common,
            rules=state.rules,
            stock_size=len(state.stock),
            books=state.books,
            asked=state.asked,
        )

    def outcomes(self, event: GoFishEvent) -> Json:
        if isinstance(event.action, Ask):
            return {"got": codes(event.got)}
        return super().outcomes(event)

    def sets_made(self, event: GoFishEvent) -> list[CardsPutDown]:
        return [CardsPutDown(book.seat, book.cards) for book in event.books]

    def own_position(self, state: GoFishState) -> Json:
        return {"stock": [code(card) for card in state.stock], **_face_up(state)}

    def own_request(self, view: GoFishView) -> Json:
        return {"stock_size": view.stock_size, **_face_up(view)}

    def goal(self, rules: GoFishRules) -> str:
        return counted(rules.rounds, "round")


def _face_up(table: GoFishState | GoFishView) -> Json:
    """What the whole table can see, for a position and for a bot's request."""
    return {
        "books": [
            [RANKS[book.rank] for book in table.books if book.seat == seat]
            for seat in range(len(table.scores))
        ],
        "asked": None if table.asked is None else RANKS[table.asked],
    }
