"""The rules of Rummy, which import only the core."""

from collections.abc import Sequence

from parlour.core.cards import code, codes
from parlour.core.engine import Engine, Json, Scorekeeping
from parlour.games.rummy.rules import explanation, moves, narration
from parlour.games.rummy.rules.actions import LINES, Draw
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.moves import OUT, RUMMY, RummyEvent, RummyState
from parlour.games.rummy.rules.view import RummyView


class Rummy(Engine[RummyState, RummyEvent, RummyView]):
    house_rules = RummyRules
    scorekeeping = Scorekeeping(
        points_are_good=True,
        counts={
            "Rummies": lambda result, seat: result.how == RUMMY and seat in result.winners,
            "Plain wins": lambda result, seat: result.how == OUT and seat in result.winners,
        },
        trend_label="Points a round",
        trend=lambda result, seat: result.points[seat],
    )
    lines = LINES

    start = staticmethod(moves.start)
    legal = staticmethod(moves.legal)
    apply = staticmethod(moves.apply)
    narrate = staticmethod(narration.narrate)
    verdict = staticmethod(narration.verdict)
    goal = staticmethod(narration.goal)
    explain = staticmethod(explanation.explain)

    def hide(self, event: RummyEvent, seat: int | None) -> RummyEvent:
        action = event.action
        if (
            type(action) is Draw
            and event.seat != seat
            and action.pile == "stock"
            and not event.result
        ):
            return RummyEvent(action, event.seat, turned_over=event.turned_over)
        return event

    def view(
        self,
        state: RummyState,
        seat: int | None,
        history: Sequence[RummyEvent],
        *,
        all_hands: bool = False,
    ) -> RummyView:
        turn = state.turn if seat == state.to_act else None
        return RummyView(
            **self.common_view(state, seat, history, all_hands),
            rules=state.rules,
            stock_size=len(state.stock),
            discards=state.discards,
            melds=state.melds,
            laid=state.laid,
            laid_before=state.laid_before,
            idle_turns=state.idle_turns,
            drawn=turn.drawn if turn else None,
            drew_from_stock=bool(turn and turn.from_stock),
            laid_this_turn=bool(turn and turn.laid),
            can_undo=bool(turn and turn.undo),
            must_lay=state.must_lay,
        )

    def own_position(self, state: RummyState) -> Json:
        return {
            "stock": [code(card) for card in state.stock],
            **_face_up(state),
            **_by_house_rule(state),
        }

    def own_request(self, view: RummyView) -> Json:
        rules = view.rules
        in_force = {
            "stands_for": rules.jokers,
            "laid": rules.scoring == "melds" or rules.meld_first,
            "must_lay": rules.deep_draw,
        }
        extras = {key: value for key, value in _by_house_rule(view).items() if in_force[key]}
        return {"stock_size": view.stock_size, **_face_up(view), **extras}


def _face_up(table: RummyState | RummyView) -> Json:
    return {
        "discards": [code(card) for card in table.discards],
        "melds": [[code(card) for card in meld.in_order()] for meld in table.melds],
    }


def _by_house_rule(table: RummyState | RummyView) -> Json:
    return {
        "stands_for": {
            code(joker): code(card) for meld in table.melds for joker, card in meld.stands_for
        },
        "laid": [codes(cards) for cards in table.laid],
        "must_lay": None if table.must_lay is None else code(table.must_lay),
    }
