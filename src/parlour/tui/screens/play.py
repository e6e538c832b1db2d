"""A table with a hand to play: turns keys into actions, with hints and guards against slips."""

from functools import partial

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.match import Match
from parlour.store.ledger import BY_HINT
from parlour.store.preferences.keys import HAND, RANK_KEYS, commands_in
from parlour.tui.board import OutOfTurn
from parlour.tui.look import GOOD, QUIET, STRONG
from parlour.tui.paint.canvas import Spot
from parlour.tui.screens.page import Offer
from parlour.tui.screens.table import SCORES, TABLE, TableScreen, Talk

_BOUNCE_SECONDS = 0.3
_MOST_NEWS = 24
_ORDERS = {"meld": "by meld", "suit": "by suit", "rank": "by rank", "hand": "as you arrange it"}


class PlayScreen(TableScreen):
    playable = True
    gives_hints = True

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.remark = ""
        """A hint or a word on the last key, in place of the prompt."""
        self._hinted: Action | None = None

    def perform(self, action: Action, by: str | None = None) -> None:
        raise NotImplementedError

    @property
    def is_paced(self) -> bool:
        return self.parlour.profile.pause() > 0

    def commands(self) -> list[str]:
        own = commands_in(self.match.game.title) + commands_in(HAND)
        return [name for name in own if self.gives_hints or name != "hint"] + super().commands()

    def table_key(self, key: str) -> None:
        key = key if self.keymap.command_for(key, self.commands()) else key.lower()
        if key in RANK_KEYS:
            self._leave_scores()
            self.remark, self._hinted = "", None
            self.board.go_to_rank(RANK_KEYS[key])
        else:
            super().table_key(key)

    def run(self, command: str) -> None:
        hinted, self._hinted, self.remark = self._hinted, None, ""
        if command == "back" and self.board.cancel():
            return
        if command in super().commands():
            super().run(command)
        elif self.page == SCORES and command in ("up", "down"):
            self.scrolled(1 if command == "down" else -1)
        else:
            self._leave_scores()
            self._run_on_hand(command, hinted)

    def _leave_scores(self) -> None:
        if self.page == SCORES:
            self.page = TABLE
            raise Refusal("Here is the table again. Nothing was played.")

    def _run_on_hand(self, command: str, hinted: Action | None) -> None:
        if command == "hint":
            self._check_my_turn()
            self._hint(hinted)
            return
        bounced = command == "confirm" and self.pressed_at - self.parlour.confirmed_at < _BOUNCE_SECONDS
        try:
            action = getattr(self.board, f"do_{command}")()
        except OutOfTurn:
            self._check_my_turn()
            raise
        if command == "order":
            self.remark = f"Your hand is ordered {_ORDERS[self.board.hand.order]}."
        if action and bounced and self.is_paced and self.board.is_final(action):
            raise Refusal("That looked like a double press, so nothing was discarded.")
        self._consider(action)

    def _check_my_turn(self) -> None:
        view = self.scene.view
        self.board.own_seat()
        if not self.board.my_turn:
            whose = "The round is over" if view.to_act is None else f"It is {self.scene.voice.whose(view.to_act)} turn"
            raise Refusal(f"{whose}.")

    def _consider(self, action: Action | None) -> None:
        if action is None:
            return
        doubt = self.board.second_thought(action) if self.parlour.profile.settings.discard_guard else None
        if doubt is None:
            try:
                self.perform(action)
            except Refusal:
                self.board.refused(action)
                raise
            return
        from parlour.tui.screens.dialogs import Choose

        offers: list[Offer] = [("Keep it", lambda: None), ("Discard it anyway", partial(self.perform, action))]
        self.app.push_screen(Choose("Discard it?", doubt, offers))

    def _hint(self, hinted: Action | None) -> None:
        if hinted in self.scene.view.legal and hinted:
            self.perform(hinted, BY_HINT)
            return
        from parlour.play.coaching import hint

        advice = hint(self.match.game, self.scene.view, self.scene.voice)
        self.board.point_at(advice.action)
        self._hinted, self.remark = advice.action, advice.reason

    def clicked(self, spot: Spot) -> None:
        super().clicked(spot)
        self.remark, self._hinted = "", None
        if self.scene.view.to_act is not None and (action := self.board.click(spot)):
            self._check_my_turn()
            self._consider(action)

    def dragged(self, spot: Spot, onto: Spot) -> None:
        self.remark, self._hinted = "", None
        if self.scene.view.to_act is not None and (action := self.board.drop(spot, onto)):
            self._check_my_turn()
            self._consider(action)

    def news(self) -> str:
        """As much as a line holds of what happened since this seat last acted. What only it saw comes first."""
        view, game = self.scene.view, self.match.game
        own = max((at for at, event in enumerate(view.history) if event.seat == view.seat), default=0)
        recent = list(view.history[own:])[-_MOST_NEWS:]
        sentences = self.sentences(recent)
        is_private = [event != game.engine.hide(event, None) for event in recent]
        told: list[int] = []
        for at in sorted(range(len(recent)), key=lambda at: (at < len(recent) - 1, not is_private[at], -at)):
            is_stale = at == 0 and told and recent[0].seat == view.seat and not is_private[0]
            if told and (is_stale or sum(len(sentences[each]) + 1 for each in (*told, at)) >= self.size.width):
                break
            told.append(at)
        return " ".join(sentences[at] for at in sorted(told))

    def talk(self) -> Talk:
        view = self.scene.view
        if self.remark:
            return [(self.news(), QUIET), (self.remark, GOOD if self._hinted else STRONG)]
        if self.board.my_turn:
            return [(self.news(), QUIET), (self.board.prompt(self.scene), STRONG)]
        waiting = "" if view.to_act is None else f"It is {self.scene.voice.whose(view.to_act)} turn."
        return [(self.news(), STRONG), (waiting, QUIET)]

    def offered(self) -> list[tuple[str, str]]:
        if self.page == SCORES:
            return [("up", "earlier"), ("down", "later"), ("next_page", "table")]
        if not self.board.my_turn:
            return [("next_page", "pages"), ("history", "history"), ("back", "menu")]
        hint = [("hint", "play the hint" if self._hinted else "hint")] if self.gives_hints else []
        return self.board.offered() + hint
