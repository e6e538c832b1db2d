"""A hand to play: turns keys and the mouse into actions, with guards against slips."""

from collections.abc import Callable
from functools import partial

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.store.preferences.keys import HAND, RANK_KEYS, commands_in
from parlour.tui.kit.page import Offer
from parlour.tui.look import QUIET, STRONG
from parlour.tui.match.board import OutOfTurn
from parlour.tui.match.screen import SCORES, TABLE, MatchScreen, Mode, Offered, Talk
from parlour.tui.paint.canvas import Spot

_BOUNCE_SECONDS = 0.3
_ORDERS = {"meld": "by meld", "suit": "by suit", "rank": "by rank", "hand": "as you arrange it"}

Perform = Callable[[Action, str | None], None]
"""Plays an action, and records who chose it if the player did not. Raises a Refusal."""


def whose_turn(screen: MatchScreen) -> str:
    seat = screen.scene.view.to_act
    return "" if seat is None else f"It is {screen.scene.voice.whose(seat)} turn."


def check_my_turn(screen: MatchScreen) -> None:
    screen.board.own_seat()
    if not screen.board.my_turn:
        raise Refusal(whose_turn(screen) or "The round is over.")


def leave_scores(screen: MatchScreen) -> None:
    if screen.page == SCORES:
        screen.page = TABLE
        raise Refusal("Here is the table again. Nothing was played.")


class Playing(Mode):
    is_playable = True

    def __init__(self, perform: Perform, arranged: Callable[[], object] = lambda: None) -> None:
        self._perform, self._arranged = perform, arranged
        self._remark = ""
        """A word on the last key, in place of the prompt."""

    def commands(self, below: list[str]) -> list[str]:
        names = commands_in(self.screen.match.game.title) + commands_in(HAND)
        return [name for name in names if hasattr(self.screen.board, f"do_{name}")] + below

    def shown(self, *, moved: bool) -> None:
        self._remark = "" if moved else self._remark

    def uses_up(self, key: str) -> bool:
        screen, self._remark = self.screen, ""
        if key not in RANK_KEYS or screen.keymap.command_for(key, screen.commands()):
            return False
        leave_scores(screen)
        screen.board.go_to_rank(RANK_KEYS[key])
        return True

    def handler(self, command: str) -> Callable[[], object] | None:
        screen = self.screen
        if command == "back":
            return (lambda: None) if screen.board.cancel() else None
        if screen.page == SCORES and command in ("up", "down"):
            return partial(screen.scrolled, 1 if command == "down" else -1)
        return partial(self._run, command) if hasattr(screen.board, f"do_{command}") else None

    def _run(self, command: str) -> None:
        screen, hand = self.screen, self.screen.board.hand
        leave_scores(screen)
        order = hand.order
        is_bounce = (
            command == "confirm"
            and screen.pressed_at - screen.parlour.confirmed_at < _BOUNCE_SECONDS
        )
        self._act(getattr(screen.board, f"do_{command}"), is_bounce=is_bounce and screen.is_paced)
        if command == "order" and hand.order != order:
            self._remark = f"Your hand is ordered {_ORDERS[hand.order]}."

    def clicked(self, spot: Spot) -> bool:
        if self.screen.scene.view.to_act is not None:
            self._act(partial(self.screen.board.click, spot))
        return True

    def dragged(self, spot: Spot, onto: Spot) -> None:
        if self.screen.scene.view.to_act is not None:
            self._act(partial(self.screen.board.drop, spot, onto))

    def _act(self, choose: Callable[[], Action | None], *, is_bounce: bool = False) -> None:
        screen = self.screen
        try:
            action = choose()
        except OutOfTurn:
            raise Refusal(whose_turn(screen) or "The round is over.") from None
        if action is None:
            self._arranged()
            return
        check_my_turn(screen)
        if is_bounce and screen.board.is_final(action):
            raise Refusal("That looked like a double press, so nothing was played.")
        if screen.parlour.profile.settings.discard_guard and (
            doubt := screen.board.second_thought(action)
        ):
            offers: list[Offer] = [
                ("Keep it", lambda: None),
                ("Discard it anyway", partial(self._play, action)),
            ]
            screen.parlour.ask("Discard it?", doubt, offers)
        else:
            self._play(action)

    def _play(self, action: Action) -> None:
        try:
            self._perform(action, None)
        except Refusal:
            self.screen.board.refused(action)
            raise

    def talk(self, below: Talk) -> Talk:
        screen = self.screen
        if self._remark or screen.board.my_turn:
            return [
                (screen.news(), QUIET),
                (self._remark or screen.board.prompt(screen.scene), STRONG),
            ]
        return [(screen.news(), STRONG), (whose_turn(screen), QUIET)]

    def offered(self, below: Offered) -> Offered:
        if self.screen.page == SCORES:
            return [("up", "earlier"), ("down", "later"), ("next_page", "table")]
        if not self.screen.board.my_turn:
            return [("next_page", "pages"), ("history", "history"), ("back", "menu")]
        return self.screen.board.offered()
