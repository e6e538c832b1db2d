"""Puts what a person can do at a live table into the menu, the buttons and the keys."""

from collections.abc import Callable
from functools import partial

from parlour.play.offers import OfferKind, TableOffer
from parlour.play.status import Situation
from parlour.store.notes import LONGEST_NOTE
from parlour.tui.kit.app_protocol import Chapter, Offer
from parlour.tui.look import GOOD
from parlour.tui.match.description import Controls, Description, Endings, Line, MatchMenu
from parlour.tui.match.modes.recap import step_through
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import SCORES, TABLE, Mode

_ANSWERS = (OfferKind.AGREE, OfferKind.DECLINE)
_PLAYING_AGAIN = (OfferKind.AGREE, OfferKind.REMATCH, OfferKind.ANOTHER_GAME)
_LOOKING_BACK = (OfferKind.REPLAY, OfferKind.REVIEW, OfferKind.SAME_DEALS)
_ABOUT_FINISHING = (OfferKind.FINISH, OfferKind.PLAY_ON, OfferKind.AGREE)
_WHILE_HELD_UP = (OfferKind.NUDGE, OfferKind.STAND_IN, OfferKind.NEXT_MATCH, OfferKind.LEAVE)
_COMMANDS = {
    "nudge": OfferKind.NUDGE,
    "next_match": OfferKind.NEXT_MATCH,
    "recap": OfferKind.RECAP,
    "note": OfferKind.NOTE,
}


class TableOffers(Mode):
    def __init__(self, seated: Seated) -> None:
        self._seated = seated
        self._participant = seated.participant
        self._outcome = ""
        """What the last offer did, such as "You rang for Ben.", in place of the news."""

    def shown(self, *, moved: bool) -> None:
        if moved:
            self._outcome = ""

    # Doing things

    def choose(self, offer: TableOffer) -> None:
        """Does what an offer says, after asking whether the player is sure if it wants that."""
        if offer.needs_front_end:
            self._open(offer.kind)
        elif sure := offer.confirmation:
            answers = [Offer(sure.no), Offer(sure.yes, partial(self._perform, offer))]
            self.screen.parlour.ask(sure.heading, sure.message, answers)
        else:
            self._perform(offer)

    def _choose_kind(self, kind: OfferKind) -> None:
        self.choose(self._participant.offer(kind))

    def _perform(self, offer: TableOffer) -> None:
        outcome = self._participant.perform(offer)
        self.screen.follow()
        self._outcome = outcome
        self.screen.parlour.show_place()

    def _open(self, kind: OfferKind) -> None:
        """Does one of the things that each front end does in its own way.

        What each needs is imported only then, so that a table opens sooner.
        """
        parlour = self.screen.parlour
        table = self._seated.table
        match kind:
            case OfferKind.REMATCH:
                from parlour.play.seating import rematch

                parlour.start(rematch(table.match))
            case OfferKind.ANOTHER_GAME:
                parlour.new_game(shared=True, after=table)
            case OfferKind.SAME_DEALS:
                from parlour.play.playhead import Playhead
                from parlour.tui.match.modes.branching import offer_same_deals

                offer_same_deals(parlour, Playhead(table.match, table.notes))
            case OfferKind.REPLAY:
                self._seated.look_back(0 if table.match.is_over else table.match.step)
            case OfferKind.REVIEW:
                self._seated.look_back(table.match.step, review=True)
            case OfferKind.RECAP:
                if recap := self._participant.recap():
                    step_through(parlour, recap)
            case OfferKind.NOTE:
                self._ask_for_note()
            case OfferKind.TALK:
                parlour.read_talk()
            case OfferKind.FAIR_PLAY:
                from parlour.play.fair_play import account_of_the_shuffle

                parlour.ask("Fair play", account_of_the_shuffle(table.match), [Offer("Close")])
            case OfferKind.LEAVE:
                parlour.go_home()
            case _:
                raise AssertionError(f"the full screen cannot open {kind}")

    def _ask_for_note(self) -> None:
        from parlour.tui.kit.dialogs import Ask  # Its text field is slow to import.

        def read(text: str) -> Callable[[], None]:
            return partial(self._keep_note, text)

        message = "Only you see it. It is shown when you come back to this match."
        question = Ask("My private note", message, read, self._participant.note, limit=LONGEST_NOTE)
        self.screen.parlour.push_screen(question)

    def _keep_note(self, text: str) -> None:
        self._participant.set_note(text)
        self._outcome = f"Your note: {self._participant.note}" if text else "You have no note now."

    def _lock(self) -> None:
        self.screen.page = TABLE  # The other pages cannot be left while it is on.
        self.screen.parlour.lock()

    # Keys

    def bind(self, controls: Controls) -> None:
        commands = ["recap", "note"]
        if self._seated.is_shared:
            commands.append("nudge")
        if self.screen.parlour.account.presence:
            commands.append("next_match")
        for command in commands:
            controls.commands[command] = partial(self._choose_kind, _COMMANDS[command])
        if self.screen.parlour.is_locked or self._seated.table.match.is_over:
            return
        if self._is_watching:
            controls.commands["confirm"] = self._ask_for_a_seat
        elif self._is_offered_a_stand_in:
            controls.commands["confirm"] = self._ask_how_to_go_on

    def intercept(self, key: str) -> bool:
        """Any key takes a seat back from a stand-in, and does nothing else."""
        if self._seated.status.situation is Situation.STOOD_IN:
            self._choose_kind(OfferKind.TAKE_SEAT_BACK)
            return True
        if key in self.screen.keymap.keys["hint"] and not self._is_watching:
            self._participant.check_hints_allowed()
        return False

    @property
    def _is_watching(self) -> bool:
        return self._seated.is_shared and self._seated.seat is None

    @property
    def _is_offered_a_stand_in(self) -> bool:
        is_suggested = self._seated.status.suggestion is OfferKind.STAND_IN
        return is_suggested and self.screen.page != SCORES

    def _ask_for_a_seat(self) -> None:
        self._participant.offer(OfferKind.ASK_FOR_SEAT)  # Says why, if there is no seat.
        message = "You would take over a bot's cards and its score, if every player agrees."
        seats = self._offers_of(OfferKind.ASK_FOR_SEAT)
        self.screen.parlour.ask("Join in?", message, [*seats, Offer("Just watch")])

    def _ask_how_to_go_on(self) -> None:
        """Asks what to do about a player who holds the table up. It closes if they come back."""
        asked_in = self._participant.status()
        self.screen.parlour.ask(
            asked_in.sentence.removesuffix("."),
            "The seat stays theirs, and they take it back by coming to the table.",
            [Offer("Wait"), *self._offers_of(*_WHILE_HELD_UP)],
            lambda: self._participant.status().sentence == asked_in.sentence,
        )

    # What is shown

    def _as_offer(self, offer: TableOffer) -> Offer:
        takes_text = offer.kind is OfferKind.NOTE
        return Offer(offer.title, partial(self.choose, offer), leads_to_typing=takes_text)

    def _offers_of(self, *kinds: OfferKind) -> list[Offer]:
        offers = self._participant.offers()
        return [self._as_offer(offer) for offer in offers if offer.kind in kinds]

    def describe(self, parts: Description) -> None:
        offers = self._participant.offers()
        self._describe_menu(parts.menu, offers)
        if self._seated.table.match.is_over:
            self._describe_endings(parts.endings, offers)
        self._describe_keys(parts.keys, {offer.kind for offer in offers})
        if self._outcome:
            parts.news = Line(self._outcome, GOOD)
        if note := self._participant.note:
            parts.stories.append(Chapter.of_text("My note", note))

    def _describe_menu(self, menu: MatchMenu, offers: list[TableOffer]) -> None:
        parlour = self.screen.parlour
        is_over = self._seated.table.match.is_over
        for offer in offers:
            has_a_button = is_over and offer.kind in (*_PLAYING_AGAIN, *_LOOKING_BACK)
            if offer.kind in _ANSWERS:
                menu.answers.append(self._as_offer(offer))
            elif offer.kind is OfferKind.TALK:
                menu.talk.append(self._as_offer(offer))
            elif offer.kind is OfferKind.LEAVE:
                menu.leave = self._as_offer(offer)
            elif not has_a_button:
                menu.table.append(self._as_offer(offer))
        match = self._seated.table.match
        is_mid_round = match.state.to_act is not None
        has_more_rounds = not match.rules.is_last_round(match.state.round)
        can_finish = any(offer.kind in _ABOUT_FINISHING for offer in offers)
        if is_mid_round and has_more_rounds and self._seated.seats and not can_finish:
            menu.footnote = "You can finish early between rounds."
        if self.screen.is_for_children and not self._is_watching:
            menu.table.append(Offer("Turn the child lock on", self._lock))
        menu.settings = Offer("Settings", parlour.open_settings)
        menu.quit = Offer("Quit", parlour.ask_to_quit)

    def _describe_endings(self, endings: Endings, offers: list[TableOffer]) -> None:
        for offer in offers:
            if offer.kind in _PLAYING_AGAIN:
                endings.play_again.append(self._as_offer(offer))
            elif offer.kind in _LOOKING_BACK:
                endings.look_back.append(self._as_offer(offer))
            elif offer.kind is OfferKind.LEAVE:
                endings.leave.append(self._as_offer(offer))

    def _describe_keys(self, keys: dict[str, str], offered: set[OfferKind]) -> None:
        situation = self._seated.status.situation
        is_needed = situation in (Situation.MY_MOVE, Situation.ROUND_OVER)
        if is_needed or self.screen.page == SCORES:
            return
        if self._seated.is_shared and situation is not Situation.OVER:
            keys.pop("confirm", None)
            keys.pop("history", None)
            keys |= self._keys_while_waiting(offered)
        if OfferKind.NEXT_MATCH in offered:
            keys["next_match"] = "next match"

    def _keys_while_waiting(self, offered: set[OfferKind]) -> dict[str, str]:
        if self._is_watching:
            keys = {"talk": "talk"}
            if OfferKind.ASK_FOR_SEAT in offered:
                keys["confirm"] = "join in"
            return keys
        keys = {"cheer": "cheer", "note": "note", "talk": "talk"}
        if OfferKind.NUDGE in offered:
            keys["nudge"] = "nudge"
        if self._is_offered_a_stand_in:
            keys["confirm"] = "stand-in"
        return keys
