"""Old Maid."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from parlour.game import Game, Json
from parlour.games.old_maid import narration, rules
from parlour.games.old_maid.actions import LINES
from parlour.games.old_maid.house_rules import OldMaidRules
from parlour.games.old_maid.rules import OldMaidEvent, OldMaidState
from parlour.games.old_maid.scorekeeping import SCOREKEEPING
from parlour.games.old_maid.view import OldMaidView
from parlour.text import counted


class OldMaid(Game[OldMaidState, OldMaidEvent, OldMaidView]):
    name = "old-maid"
    title = "Old Maid"
    players = range(2, 9)
    usual_players = 3
    house_rules = OldMaidRules
    presets: ClassVar[Mapping[str, Json]] = {"family": {}}
    daily_rules: ClassVar[Json] = {"rounds": 1}
    gentle_rules: ClassVar[Json] = {"misplays": "refuse"}
    scorekeeping = SCOREKEEPING
    lines = LINES

    start = staticmethod(rules.start)
    legal = staticmethod(rules.legal)
    apply = staticmethod(rules.apply)
    narrate = staticmethod(narration.narrate)
    verdict = staticmethod(narration.verdict)
    explain = staticmethod(narration.explain)

    def hide(self, event: OldMaidEvent, seat: int | None) -> OldMaidEvent:
        if event.card is None or seat in (event.seat, event.giver):
            return event
        return event._replace(card=None)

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

    def own_position(self, state: OldMaidState) -> Json:
        return {"offering": state.offering}

    def own_request(self, view: OldMaidView) -> Json:
        return {"offering": view.offering}

    def goal(self, rules: OldMaidRules) -> str:
        return counted(rules.rounds, "round")
