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
from parlour.tui.match.description import BLANK, Controls, Description, Line, Menu
from parlour.tui.match.modes.seated import Seated
from parlour.tui.match.screen import SCORES, Mode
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

    def _aside(self, below: Line | None) -> Line | None:
        key = self.screen.keymap.shown("agree")
        if gathering := self._venue.invitation_for(self._visitor):
            return Line(
                f"Press {key} to join {gathering.guests[0].name} at {gathering.game.title}.",
                ACCENT,
            )
        said = next(reversed(self._heard()), None)
        if said is None or (left := said.at + _SECONDS_ON_SHOW - monotonic()) <= 0:
            return below
        if said is not self._latest:
            self._latest = said
            self.screen.set_timer(left + 0.05, self.screen.redraw)
        return below or Line(str(said), GOOD)

    def bind(self, controls: Controls) -> None:
        controls.commands["talk"] = self.screen.do_talk
        controls.commands["cheer"] = self.screen.do_cheer
        controls.commands["agree"] = self.do_agree
        controls.taps["aside"] = self._tap_aside

    def do_agree(self) -> None:
        self._venue.answer(self._visitor, agreed=True)
        self.screen.parlour.show_place()

    def _tap_aside(self, spot: Spot) -> None:
        """A tap on a remark shows all the talk. On a question, it shows the answers, which are in the menu."""
        place = self._visitor.place
        if self._venue.invitation_for(self._visitor) or (
            isinstance(place, SharedTable) and place.request
        ):
            self.screen.do_back() if self.screen.offers() else self.do_agree()
        else:
            self.screen.parlour.read("Talk", [self._story()])

    def describe(self, parts: Description) -> None:
        parlour = self.screen.parlour
        parts.aside = self._aside(parts.aside)
        parts.stories.append(self._story())
        if gathering := self._venue.invitation_for(self._visitor):
            decline = partial(self._venue.answer, self._visitor, agreed=False)
            parts.menu.answers.append(Offer(f"Join {gathering.guests[0].name}", self.do_agree))
            parts.menu.answers.append(Offer("Sit this one out", decline))
        is_on = parlour.profile.settings.chat
        toggle = partial(parlour.change_settings, chat=not is_on)
        parts.menu.talk.append(Offer("Say something", parlour.open_talk))
        parts.menu.talk.append(Offer("Mute the talk" if is_on else "Hear the talk again", toggle))

    def _story(self) -> Chapter:
        said = "\n".join(map(str, self._heard()))
        return Chapter("Talk", [("", said or "Nothing has been said.")], True)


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

    def bind(self, controls: Controls) -> None:
        controls.commands["nudge"] = self.do_nudge

    def follow(self) -> None:
        self.screen.seat_tags = self._tags()
        if self._nudge and self._nudge is not self._rung:
            self._rung = self._nudge
            self.screen.app.bell()
        if isinstance(top := self.screen.app.screen, Page) and top is not self.screen:
            top.call_later(top.venue_changed)

    def intercept(self, key: str) -> bool:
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
        title = "Leave it for another day" if self._is_playing else "Lobby"
        return Offer(title, partial(self.screen.parlour.go_to, None))

    def _fair_play(self) -> Offer:
        account = partial(account_of_the_shuffle, self._table.match)
        return "Fair play", lambda: self.screen.parlour.ask(
            "Fair play", account(), [("Close", lambda: None)]
        )

    def _describe_menu(self, menu: Menu) -> None:
        table = self._table
        menu.leave = self._leaving()
        if not self._is_playing:
            if not table.match.is_over:
                menu.table.append(Offer("Join in", self._ask_for_a_seat))
            menu.table.append(self._fair_play())
            return
        if table.request:
            answer = partial(self._venue.answer, self._visitor)
            menu.answers += [
                Offer(f"Let {table.request.visitor.name} join", partial(answer, agreed=True)),
                Offer("Say no, not this match", partial(answer, agreed=False)),
            ]
        for seat in table.owners.values():
            if seat != self._seat and (seat in table.stand_ins or table.may_stand_in_for(seat)):
                menu.table.append(self._stand_in_offer(seat))
        menu.table += [
            Offer("Replay so far", lambda: self._seated.look_back(table.match.step)),
            self._fair_play(),
            Offer("Give up my seat", self._ask_to_give_up),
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

    def _describe_endings(self, parts: Description) -> None:
        endings = parts.endings
        if gathering := self._venue.invitation_for(self._visitor):
            join = partial(self.screen.run, "agree")
            endings.play_again = [Offer(f"Join {gathering.guests[0].name}", join)]
        else:
            another = partial(self.screen.parlour.new_game, shared=True, after=self._table)
            endings.play_again = [Offer("Rematch", self._rematch), Offer("Another game", another)]
        if self._seat is None:
            endings.look_back = []
        endings.leave = [self._leaving()]

    def _rematch(self) -> None:
        self._venue.rematch(self._visitor, self._table)
        self.screen.parlour.show_place()

    def _tags(self) -> Mapping[int, str]:
        table = self._table
        idle = dict.fromkeys(filter(table.is_idle, table.awaited), "idle")
        return {
            **idle,
            **dict.fromkeys(table.away, "away"),
            **dict.fromkeys(table.stand_ins, "stand-in"),
        }

    def describe(self, parts: Description) -> None:
        if self._seat is None:
            parts.status = "watching"
        parts.aside = self._aside(parts.aside)
        self._describe_wait(parts)
        self._describe_keys(parts)
        self._describe_menu(parts.menu)
        self._describe_endings(parts)

    def _aside(self, below: Line | None) -> Line | None:
        table, request = self._table, self._table.request
        if self._nudge:
            return Line(f"{self._nudge.by} is ringing for you!", ACCENT)
        if request is None:
            return below
        if self._seat is None or self._seat in request.agreed:
            slow = listed(map(table.name, sorted(table.present - request.agreed)))
            return Line(
                f"{request.visitor.name} can join once {slow} agree{'s' * (len(table.present - request.agreed) == 1)}.",
                GOOD,
            )
        key = self.screen.keymap.shown("agree")
        return Line(
            f"Press {key} to let {request.visitor.name} take {table.name(request.seat)}'s seat.",
            ACCENT,
        )

    def _describe_wait(self, parts: Description) -> None:
        table = self._table
        screen = self.screen
        if table.trouble:
            return
        if table.has_failed:
            parts.news = BLANK
            fault = "The bots stopped on a fault. Leave the table and come back to try again."
            parts.prompt = Line(fault, BAD)
        elif table.match.is_over:
            if screen.beats >= screen.board.summary_beats():
                parts.prompt = Line(tally(self._venue.finished), GOOD)
        else:
            if prompt := self._waiting_prompt():
                parts.stress_news(QUIET)
                parts.prompt = prompt
            rung = [seat for seat, nudge in table.nudges.items() if nudge.by == self._visitor.name]
            if rung:
                parts.news = Line(f"You rang for {listed(map(table.name, rung))}.")

    def _waiting_prompt(self) -> Line | None:
        table = self._table
        key = self.screen.keymap.shown
        if self._seat is None and not table.present:
            return Line("The players have all left the table.", STRONG)
        if self._seat in table.stand_ins:
            return Line("A bot is playing for you. Press any key to take your seat back.", ACCENT)
        if self._seat in table.awaited:
            return None
        if (missed := self._missed) is not None:
            choice = f"Press {key('nudge')} to ring their bell."
            if table.may_stand_in_for(missed):
                choice = f"Wait, or press {key('confirm')} for a stand-in."
            state = "away" if missed in table.away else "idle"
            return Line(
                f"{table.name(missed)} is {state}. {choice if self._is_playing else ''}", ACCENT
            )
        if self.screen.scene.view.to_act is None:
            slow = listed(map(table.name, table.awaited))
            return Line(f"Waiting for {slow} to go on." if slow else "Dealing…", STRONG)
        return None

    def _describe_keys(self, parts: Description) -> None:
        table = self._table
        if table.match.is_over or self.screen.page == SCORES or self._seat in table.awaited:
            return
        parts.keys.pop("confirm", None)
        parts.keys.pop("history", None)
        if self._seat is None:
            parts.keys |= {"talk": "talk", "confirm": "join in"}
            return
        parts.keys |= {"cheer": "cheer", "talk": "talk", "nudge": "nudge"}
        if self._missed is not None and table.may_stand_in_for(self._missed):
            parts.keys["confirm"] = "stand-in"
