"""Other people: those at a shared table, and the talk and the invitations that reach any table in the house."""

from collections.abc import Mapping
from functools import partial
from time import monotonic

from parlour.core.errors import Refusal
from parlour.core.text import listed
from parlour.play.account import Presence
from parlour.play.fair_play import account_of_the_shuffle
from parlour.play.shared_table import Nudge, SharedTable
from parlour.play.standings import tally
from parlour.play.visitor import Said
from parlour.tui.kit.page import Chapter, Offer, Page
from parlour.tui.look import ACCENT, BAD, GOOD, QUIET, STRONG
from parlour.tui.match.furniture import Line
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import SCORES, Mode, Offered, Talk
from parlour.tui.paint.canvas import Spot

_SECONDS_ON_SHOW = 12


class Talking(Mode):
    """On every match screen of someone who is in a house."""

    def __init__(self, presence: Presence) -> None:
        self._venue, self._visitor = presence
        self._latest: Said | None = None

    def _heard(self) -> list[Said]:
        return (
            list(self._venue.talk_for(self._visitor))
            if self.screen.parlour.profile.settings.chat
            else []
        )

    def aside(self, below: Line | None) -> Line | None:
        key = self.screen.keymap.shown("agree")
        if gathering := self._venue.invitation_for(self._visitor):
            return (
                f"Press {key} to join {gathering.guests[0].name} at {gathering.game.title}.",
                ACCENT,
            )
        said = next(reversed(self._heard()), None)
        if said is None or (left := said.at + _SECONDS_ON_SHOW - monotonic()) <= 0:
            return below
        if said is not self._latest:
            self._latest = said
            self.screen.set_timer(left + 0.05, self.screen.redraw)
        return below or (str(said), GOOD)

    def commands(self, below: list[str]) -> list[str]:
        return [*below, "talk", "cheer", "agree"]

    def do_agree(self) -> None:
        self._venue.answer(self._visitor, agreed=True)
        self.screen.parlour.show_place()

    def clicked(self, spot: Spot) -> bool:
        """A tap on a remark shows all the talk. On a question, it shows the answers, which are in the menu."""
        if spot[0] != "aside":
            return False
        place = self._visitor.place
        if self._venue.invitation_for(self._visitor) or (
            isinstance(place, SharedTable) and place.request
        ):
            self.screen.do_back() if self.screen.offers() else self.do_agree()
        else:
            self.screen.parlour.read("Talk", self.history([]))
        return True

    def offers(self, below: list[Offer]) -> list[Offer]:
        parlour = self.screen.parlour
        is_on, gathering = parlour.profile.settings.chat, self._venue.invitation_for(self._visitor)
        answers: list[Offer] = [
            (f"Join {gathering.guests[0].name}" if gathering else "", self.do_agree),
            ("Sit this one out", partial(self._venue.answer, self._visitor, agreed=False)),
        ]
        talk: list[Offer] = [
            ("Say something", parlour.open_talk),
            (
                "Mute the talk" if is_on else "Hear the talk again",
                partial(parlour.change_settings, chat=not is_on),
            ),
        ]
        return below and [*answers * bool(gathering), *below[:-3], *talk, *below[-3:]]

    def history(self, below: list[Chapter]) -> list[Chapter]:
        return [
            *below,
            Chapter(
                "Talk", [("", "\n".join(map(str, self._heard())) or "Nothing has been said.")], True
            ),
        ]


class Company(Mode):
    """At a shared table, from a guest's seat or from a watcher's place behind it."""

    def __init__(self, seated: Seated, table: SharedTable, presence: Presence) -> None:
        self._seated, self._table, self._seat = seated, table, seated.seat
        self._venue, self._visitor = presence
        self._rung: Nudge | None = None

    @property
    def _nudge(self) -> Nudge | None:
        return None if self._seat is None else self._table.nudges.get(self._seat)

    @property
    def _is_playing(self) -> bool:
        return self._seat is not None and not self._table.match.is_over

    @property
    def _missed(self) -> int | None:
        """Someone else who is holding the table up, being away or idle."""
        table = self._table
        missed = (seat for seat in table.awaited if seat in table.away or table.is_idle(seat))
        return next((seat for seat in missed if seat != self._seat), None)

    @property
    def _is_waiting(self) -> bool:
        """Whether Enter has nothing else to do."""
        return (
            self._is_playing
            and self._seat not in self._table.awaited
            and self.screen.page != SCORES
        )

    def follow(self) -> None:
        if self._nudge and self._nudge is not self._rung:
            self._rung = self._nudge
            self.screen.app.bell()
        if isinstance(top := self.screen.app.screen, Page) and top is not self.screen:
            top.call_later(top.venue_changed)

    def uses_up(self, key: str) -> bool:
        if self._is_playing and self._seat in self._table.stand_ins:
            self._table.attend(self._visitor)
            return True
        keys = self.screen.keymap.keys
        if key in keys["hint"] and self._seat is not None and len(self._table.match.people) > 1:
            raise Refusal("There are no hints against other people.")
        if key not in keys["confirm"] or self._table.match.is_over:
            return False
        if self._seat is None:
            self._ask_for_a_seat()
        elif self._is_waiting and (missed := self._missed) is not None:
            self._ask_about(missed)
        else:
            return False
        return True

    def do_nudge(self) -> None:
        self._table.nudge(self._visitor)

    def _ask_about(self, seat: int) -> None:
        table, name = self._table, self._table.name(seat)
        is_away = seat in table.away
        nudge: list[Offer] = [(f"Ring {name}'s bell", self.do_nudge)]
        stand_in = [self._stand_in_offer(seat)] * table.may_stand_in_for(seat)
        offers: list[Offer] = [
            (f"Wait for {name}", lambda: None),
            *nudge * (not is_away),
            *stand_in,
            self._leaving(),
        ]
        message = f"The seat stays {name}'s, and {'logging in again' if is_away else 'any key'} takes it back."
        if not stand_in:
            message = f"If {name} stays idle a little longer, a bot can stand in."
        heading = f"{name} is {'away' if is_away else 'idle'}"

        def situation() -> object:
            return self._missed, seat in table.away, table.may_stand_in_for(seat)

        asked_in = situation()
        self.screen.parlour.ask(heading, message, offers, lambda: situation() == asked_in)

    def _stand_in_offer(self, seat: int) -> Offer:
        wanted, name = seat not in self._table.stand_ins, self._table.name(seat)
        title = f"Let a bot stand in for {name}" if wanted else f"Stop the bot, and wait for {name}"
        return title, partial(self._table.set_stand_in, seat, wanted=wanted)

    def _ask_for_a_seat(self) -> None:
        table, visitor = self._table, self._visitor
        self._venue.check_room_for_a_table(visitor)
        seats: list[Offer] = [
            (f"Ask for {table.name(seat)}'s seat", partial(table.ask_for_seat, visitor, seat))
            for seat in table.seats_open_to(visitor)
        ]
        message = (
            "You would take over a bot's cards and its score, if everyone at the table agrees."
        )
        self.screen.parlour.ask("Join in?", message, [*seats, ("Just watch", lambda: None)])

    def _leaving(self) -> Offer:
        return "Leave it for another day" if self._is_playing else "Lobby", partial(
            self.screen.parlour.go_to, None
        )

    def _fair_play(self) -> Offer:
        account = partial(account_of_the_shuffle, self._table.match)
        return "Fair play", lambda: self.screen.parlour.ask(
            "Fair play", account(), [("Close", lambda: None)]
        )

    def offers(self, below: list[Offer]) -> list[Offer]:
        table, (settings, _, quitting) = self._table, below
        if not self._is_playing:
            join: list[Offer] = [("Join in", self._ask_for_a_seat)]
            return [
                *join * (not table.match.is_over),
                self._fair_play(),
                settings,
                self._leaving(),
                quitting,
            ]
        others = [seat for seat in table.owners.values() if seat != self._seat]
        answer, asking = partial(self._venue.answer, self._visitor), table.request
        answers: list[Offer] = [
            (f"Let {asking.visitor.name} join" if asking else "", partial(answer, agreed=True)),
            ("Say no, not this match", partial(answer, agreed=False)),
        ]
        return [
            *answers * bool(asking),
            *(
                self._stand_in_offer(seat)
                for seat in others
                if seat in table.stand_ins or table.may_stand_in_for(seat)
            ),
            ("Replay so far", lambda: self._seated.look_back(table.match.step)),
            self._fair_play(),
            ("Give up my seat", self._ask_to_give_up),
            *(settings, self._leaving(), quitting),
        ]

    def _ask_to_give_up(self) -> None:
        def give_up() -> None:
            self._venue.give_up(self._visitor, self._table)
            self.screen.parlour.show_place()

        is_last = len(self._table.owners) == 1
        fate = (
            "Nobody else has a seat, so the match is deleted."
            if is_last
            else "A bot plays it from now on."
        )
        offers: list[Offer] = [("Keep my seat", lambda: None), ("Give it up", give_up)]
        self.screen.parlour.ask("Give up your seat?", f"{fate} This cannot be undone.", offers)

    def endings(self, below: list[Offer]) -> list[Offer]:
        parlour, table = self.screen.parlour, self._table
        if gathering := self._venue.invitation_for(self._visitor):
            first: list[Offer] = [
                (f"Join {gathering.guests[0].name}", partial(self.screen.run, "agree"))
            ]
        else:
            first = [
                ("Rematch", self._rematch),
                ("Another game", partial(parlour.new_game, shared=True, after=table)),
            ]
        return [*first, *below * (self._seat is not None), self._leaving()]

    def _rematch(self) -> None:
        self._venue.rematch(self._visitor, self._table)
        self.screen.parlour.show_place()

    def tags(self, below: Mapping[int, str]) -> Mapping[int, str]:
        table = self._table
        idle = dict.fromkeys(filter(table.is_idle, table.awaited), "idle")
        return {
            **below,
            **idle,
            **dict.fromkeys(table.away, "away"),
            **dict.fromkeys(table.stand_ins, "stand-in"),
        }

    def status(self, below: str) -> str:
        return "watching" if self._seat is None else below

    def aside(self, below: Line | None) -> Line | None:
        table, request = self._table, self._table.request
        if self._nudge:
            return f"{self._nudge.by} is ringing for you!", ACCENT
        if request is None:
            return below
        if self._seat is None or self._seat in request.agreed:
            slow = listed(map(table.name, sorted(table.present - request.agreed)))
            return (
                f"{request.visitor.name} can join once {slow} agree{'s' * (len(table.present - request.agreed) == 1)}.",
                GOOD,
            )
        key = self.screen.keymap.shown("agree")
        return (
            f"Press {key} to let {request.visitor.name} take {table.name(request.seat)}'s seat.",
            ACCENT,
        )

    def talk(self, below: Talk) -> Talk:
        table, screen = self._table, self.screen
        rung = [
            table.name(seat)
            for seat, nudge in table.nudges.items()
            if nudge.by == self._visitor.name
        ]
        news, key = (
            (f"You rang for {listed(rung)}." if rung else screen.news(), QUIET),
            screen.keymap.shown,
        )
        if table.trouble:
            return below
        if table.has_failed:
            return [
                ("The bots stopped on a fault. Leave the table and come back to try again.", BAD)
            ]
        if table.match.is_over:
            return (
                [(tally(self._venue.finished), GOOD)]
                if screen.beats >= screen.board.summary_beats()
                else below
            )
        if self._seat is None and not table.present:
            return [news, ("The players have all left the table.", STRONG)]
        if self._seat in table.stand_ins:
            return [
                news,
                ("A bot is playing for you. Press any key to take your seat back.", ACCENT),
            ]
        if (missed := self._missed) is not None and self._seat not in table.awaited:
            choice = (
                f"Wait, or press {key('confirm')} for a stand-in."
                if table.may_stand_in_for(missed)
                else ""
            )
            choice = choice or f"Press {key('nudge')} to ring their bell."
            state = "away" if missed in table.away else "idle"
            return [news, (f"{table.name(missed)} is {state}. {choice * self._is_playing}", ACCENT)]
        if screen.scene.view.to_act is None and self._seat not in table.awaited:
            slow = listed(map(table.name, table.awaited))
            return [news, (f"Waiting for {slow} to go on." if slow else "Dealing…", STRONG)]
        return [news, below[-1]] if rung else below

    def offered(self, below: Offered) -> Offered:
        if (
            self._table.match.is_over
            or self.screen.page == SCORES
            or self._seat in self._table.awaited
        ):
            return below
        rest = [offer for offer in below if offer[0] not in ("confirm", "history")]
        if self._seat is None:
            return [*rest, ("talk", "talk"), ("confirm", "join in")]
        missed = self._missed
        stand_in = [("confirm", "stand-in")] * (
            missed is not None and self._table.may_stand_in_for(missed)
        )
        return [*rest, ("cheer", "cheer"), ("talk", "talk"), ("nudge", "nudge"), *stand_in]
