"""A hand to play: turns keys and the mouse into actions, with guards against slips."""

from collections.abc import Callable
from functools import partial

from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.store.preferences.keys import HAND, RANK_KEYS, commands_in
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.page import DOUBLE_PRESS_SECONDS
from parlour.tui.look import STRONG
from parlour.tui.match.board import OutOfTurn
from parlour.tui.match.description import Controls, Description, Line
from parlour.tui.match.screen import SCORES, TABLE, MatchScreen, Mode
from parlour.tui.paint.canvas import Spot

_ORDERS = {"meld": "by meld", "suit": "by suit", "rank": "by rank", "hand": "as you arrange it"}

Perform = Callable[[Action, str | None], None]
"""Plays an action, and records who chose it if the player did not. Raises a Refusal."""


def whose_turn(screen: MatchScreen) -> str:
    seat = screen.scene.view.to_act
    return "" if seat is None else f"It is {screen.scene.voice.whose(seat)} turn."


def check_my_turn(screen: MatchScreen) -> None:
    """Raises a Refusal unless the seat on screen is to move."""
    screen.board.own_seat()
    if not screen.board.my_turn:
        raise Refusal(whose_turn(screen) or "The round is over.")


def leave_scores(screen: MatchScreen) -> None:
    """Goes back to the table and raises a Refusal, if the Scores page is hiding the cards."""
    if screen.page == SCORES:
        screen.page = TABLE
        raise Refusal("Here is the table again. Nothing was played.")


def hand_commands(screen: MatchScreen) -> list[str]:
    """The commands that the game's board answers."""
    names = commands_in(screen.match.game.title, HAND)
    return [name for name in names if hasattr(screen.board, f"do_{name}")]


class Playing(Mode):
    is_playable = True

    def __init__(self, perform: Perform, arranged: Callable[[], object] = lambda: None) -> None:
        """`arranged` is called after anything that may have changed the order of the hand."""
        self._perform = perform
        self._arranged = arranged
        self._remark = ""
        """A word on the last key, in place of the prompt."""

    def shown(self, *, moved: bool) -> None:
        if moved:
            self._remark = ""

    def intercept(self, key: str) -> bool:
        screen = self.screen
        self._remark = ""
        if key not in RANK_KEYS or screen.keymap.command_for(key, screen.commands()):
            return False
        leave_scores(screen)
        screen.board.go_to_rank(RANK_KEYS[key])
        return True

    def bind(self, controls: Controls) -> None:
        screen = self.screen
        for command in hand_commands(screen):
            controls.commands[command] = partial(self._run, command)
        if screen.page == SCORES:
            controls.commands["up"] = partial(screen.scrolled, -1)
            controls.commands["down"] = partial(screen.scrolled, 1)
        controls.commands["back"] = self._cancel_or_go_back
        if screen.scene.view.to_act is not None:
            controls.other_taps = self._tap
            controls.drag = self._drag

    def _cancel_or_go_back(self) -> None:
        if not self.screen.board.cancel():
            self.screen.do_back()

    def _run(self, command: str) -> None:
        screen = self.screen
        leave_scores(screen)
        hand = screen.board.hand
        order_before = hand.order
        is_quick = screen.pressed_at - screen.parlour.confirmed_at < DOUBLE_PRESS_SECONDS
        is_bounce = command == "confirm" and is_quick and screen.is_paced
        self._act(getattr(screen.board, f"do_{command}"), is_bounce=is_bounce)
        if command == "order" and hand.order != order_before:
            self._remark = f"Your hand is ordered {_ORDERS[hand.order]}."

    def _tap(self, spot: Spot) -> None:
        self._act(partial(self.screen.board.click, spot))

    def _drag(self, spot: Spot, onto: Spot) -> None:
        self._act(partial(self.screen.board.drop, spot, onto))

    def _act(self, choose: Callable[[], Action | None], *, is_bounce: bool = False) -> None:
        """Asks the board what a key or a tap stands for, and plays it if it is an action."""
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
        is_guarded = screen.parlour.profile.settings.discard_guard and not screen.parlour.is_locked
        doubt = screen.board.second_thought(action) if is_guarded else None
        if doubt:
            offers = [Offer("Keep it"), Offer("Discard it anyway", partial(self._play, action))]
            screen.parlour.ask("Discard it?", doubt, offers)
        else:
            self._play(action)

    def _play(self, action: Action) -> None:
        try:
            self._perform(action, None)
        except Refusal:
            self.screen.board.refused(action)
            raise

    def describe(self, parts: Description) -> None:
        screen = self.screen
        if self._remark or screen.board.my_turn:
            parts.prompt = Line(self._remark or screen.board.prompt(screen.scene), STRONG)
        else:
            parts.stress_news(STRONG)

        if screen.page == SCORES:
            parts.keys = {"up": "earlier", "down": "later", "next_page": "table"}
        elif screen.board.my_turn:
            parts.keys = screen.board.key_labels()
        else:
            parts.keys = {"next_page": "pages", "history": "history", "back": "menu"}
