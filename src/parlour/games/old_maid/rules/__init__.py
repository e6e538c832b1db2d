"""The rules of Old Maid, which import only the core."""

from collections.abc import Sequence

from parlour.core.engine import CardsPutDown, Engine, Json, RoundResult, Scorekeeping
from parlour.core.text import counted
from parlour.games.old_maid.rules import moves, narration
from parlour.games.old_maid.rules.actions import LINES
from parlour.games.old_maid.rules.house_rules import OldMaidRules
from parlour.games.old_maid.rules.moves import MISPLAY, OldMaidEvent, OldMaidState
from parlour.games.old_maid.rules.view import OldMaidView


def _times_the_old_maid(result: RoundResult, seat: int) -> int:
    return result.points[seat]


def _misplays(result: RoundResult, seat: int) -> int:
    return result.points[seat] if result.how == MISPLAY else 0


def _percent_safe(result: RoundResult, seat: int) -> int:
    return 100 if seat in result.winners else 0


class OldMaid(Engine[OldMaidState, OldMaidEvent, OldMaidView]):
    house_rules = OldMaidRules
    scorekeeping = Scorekeeping(
        points_are_good=False,
        counts={"Times the Old Maid": _times_the_old_maid, "Misplays": _misplays},
        trend_label="Rounds safe, %",
        trend=_percent_safe,
    )
    lines = LINES

    start = staticmethod(moves.start)
    legal = staticmethod(moves.legal)
    apply = staticmethod(moves.apply)
    narrate = staticmethod(narration.narrate)
    verdict = staticmethod(narration.verdict)
    explain = staticmethod(narration.explain)
    explain_in_pictures = staticmethod(narration.explain_in_pictures)

    def hide(self, event: OldMaidEvent, seat: int | None) -> OldMaidEvent:
        if event.card is None or seat in (event.seat, event.giver):
            return event
        return event._replace(card=None, is_old_maid=False)

    def view(
        self,
        state: OldMaidState,
        seat: int | None,
        history: Sequence[OldMaidEvent],
        *,
        all_hands: bool = False,
    ) -> OldMaidView:
        common = self.common_view(state, seat, history, all_hands)
        return OldMaidView(**common, rules=state.rules, offering=state.offering)

    def sets_made(self, event: OldMaidEvent) -> list[CardsPutDown]:
        return [CardsPutDown(event.seat, pair) for pair in event.pairs]

    def own_position(self, state: OldMaidState) -> Json:
        return {"offering": state.offering}

    def own_request(self, view: OldMaidView) -> Json:
        return {"offering": view.offering}

    def goal(self, rules: OldMaidRules) -> str:
        return counted(rules.rounds, "round")
