"""Waiting at a table while it fills, inviting people to it, and dealing."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from textual.geometry import Region

from parlour.core.errors import Refusal
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.text import counted, listed
from parlour.play import new_tables
from parlour.play.account import Presence
from parlour.play.fair_play import sealed
from parlour.play.gathering import KIND_MEANINGS, KIND_TITLES, Gathering
from parlour.play.visitor import Visitor
from parlour.store.notes import TableKind
from parlour.tui.kit.app_protocol import Chapter, Offer
from parlour.tui.kit.help import keys_chapter, rules_chapter
from parlour.tui.kit.listing import Listing
from parlour.tui.look import TEXT
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, Spot, band, centred, wrapped
from parlour.tui.paint.place_cards import PLACE_CARD, PlaceCard, paint_place_cards
from parlour.tui.screens.lobby import Lobby

_TALK_ROWS = 2


class _TableRow(Enum):
    """The rows under the seats."""

    START = auto()
    INVITE = auto()
    KIND = auto()


class GatheringScreen(Listing):
    widths = (9,)
    works_under_lock = True

    def __init__(self, gathering: Gathering, presence: Presence) -> None:
        super().__init__()
        self.gathering = gathering
        self.heading = f"{gathering.game.title} table"
        self._presence = presence
        self._venue = presence.venue
        self._visitor = presence.visitor
        self._rows = self._list_rows()
        self.cursor.at = self._rows.index(_TableRow.START)

    def _list_rows(self) -> list[int | _TableRow]:
        """Each seat's number, and then the other rows."""
        others = list(_TableRow) if self._is_in_charge else [_TableRow.START, _TableRow.KIND]
        return [*range(len(self.gathering.chairs)), *others]

    def venue_changed(self) -> None:
        """Keeps the cursor on its row, which a new chair may have pushed down."""
        chosen = self._chosen
        self._rows = self._list_rows()
        self.cursor.at = self._rows.index(chosen if chosen in self._rows else _TableRow.START)
        super().venue_changed()

    @property
    def _chosen(self) -> int | _TableRow:
        return self._rows[self.cursor.at]

    @property
    def _is_in_charge(self) -> bool:
        return self._visitor in self.gathering.guests[:1]

    @property
    def _is_by_turns(self) -> bool:
        return self.gathering.kind is TableKind.BY_TURNS

    # What the rows say

    def status(self) -> str:
        return "locked" if self.parlour.is_locked else self._goal()

    def _goal(self) -> str:
        return self.gathering.game.engine.goal(self.gathering.rules)

    def length(self) -> int:
        return len(self._rows)

    def cells(self, row: int) -> Sequence[str]:
        match self._rows[row]:
            case _TableRow.START:
                return "Start", self._how_it_starts()
            case _TableRow.INVITE:
                return "Invite", "anyone, here or not"
            case _TableRow.KIND:
                return "Played", self._as_choice(row, KIND_TITLES[self.gathering.kind].lower())
            case seat:
                return f"Seat {seat + 1}", self._who_sits_in(seat)

    def _as_choice(self, row: int, value: str) -> str:
        return f"‹ {value} ›" if self._is_in_charge and row == self.cursor.at else value

    def _who_sits_in(self, seat: int) -> str:
        chair = self.gathering.chairs[seat]
        if isinstance(chair, Visitor):
            return f"{chair.name} (you)" if chair is self._visitor else chair.name
        if name := self.gathering.kept_for.get(seat):
            return f"kept for {name}"
        return self._as_choice(seat, f"{chair} bot" if chair else "free")

    def _how_it_starts(self) -> str:
        gathering = self.gathering
        if gathering.is_starting or not gathering.guests:
            return "dealing…"
        if not self._is_in_charge:
            return f"when {gathering.guests[0].name} says"
        if gathering.invited and not self._is_by_turns:
            return f"waiting for {listed(gathering.invited.values())}"
        if gathering.free_seats:
            return f"now, with {counted(gathering.free_seats, f'{DEFAULT_LEVEL} bot')}"
        return "now" if gathering.invited else "everyone is here"

    def about(self, row: int) -> str:
        chosen = self._rows[row]
        if chosen is _TableRow.KIND:
            return KIND_MEANINGS[self.gathering.kind]
        if not self._is_in_charge:
            return "You have a seat. The match opens here by itself."
        if chosen is _TableRow.INVITE:
            return "Keep a seat for someone. If they are not connected, you can play by turns."
        if chosen is _TableRow.START:
            return self._about_starting()
        if isinstance(self.gathering.chairs[chosen], Visitor):
            return "This seat is taken."
        if chosen in self.gathering.kept_for:
            return "Press enter to take the invitation back."
        return "Leave it free for a guest, or choose a bot with ← →."

    def _about_starting(self) -> str:
        gathering = self.gathering
        if gathering.invited and self._is_by_turns:
            names = listed(gathering.invited.values())
            return f"Press enter to deal. {names} will find the invitation, and can decline it."
        if gathering.invited:
            return f"{gathering.missing} They have been asked."
        if not gathering.free_seats:
            return "Every seat is taken. Press enter to deal."
        idle = [visitor.name for visitor in self._venue.at_leisure(self._visitor)]
        who = f"In the lobby: {listed(idle)}." if idle else "Nobody else is in the lobby."
        return f"Wait for guests to sit down, or press enter to deal. {who}"

    def hints(self) -> list[KeyHint]:
        hints = [KeyHint("f", "fair play", "f"), self.key_hint("talk", "talk")]
        chosen = self._chosen
        if not self._is_in_charge:
            return hints
        if chosen is _TableRow.START:
            hints.append(KeyHint("enter", "deal", "enter"))
        elif chosen is _TableRow.INVITE:
            hints.append(KeyHint("enter", "invite", "enter"))
        elif chosen is _TableRow.KIND:
            hints.append(KeyHint("←→", "change", "right"))
        elif chosen in self.gathering.kept_for:
            hints.append(KeyHint("enter", "uninvite", "enter"))
        elif not isinstance(self.gathering.chairs[chosen], Visitor):
            hints.append(KeyHint("←→", "bot", "right"))
        return hints

    # Keys and taps

    def commands(self) -> list[str]:
        return ["talk", "cheer", *super().commands()]

    def press(self, key: str) -> None:
        chosen = self._chosen
        is_a_change = key in ("left", "right", "space")
        if self.parlour.is_locked:
            self._press_under_lock(key)
        elif is_a_change and chosen is _TableRow.KIND:
            self._change_kind()
        elif is_a_change and isinstance(chosen, int):
            self._change_seat(chosen, -1 if key == "left" else 1)
        elif key == "f":
            self.parlour.ask("Fair play", sealed(self.gathering.seed_hash), [Offer("Close")])
        else:
            super().press(key)

    def _press_under_lock(self, key: str) -> None:
        """A child who has asked for a rematch can deal it once everyone is back, and no more."""
        if key in self.keymap.keys["back"]:
            self.parlour.ask_to_unlock()
        elif key == "enter" and self._is_in_charge and not self.gathering.missing:
            self._deal()

    def clicked(self, spot: Spot) -> None:
        if self.parlour.is_locked:
            self._press_under_lock("enter")
        else:
            super().clicked(spot)

    def choose(self, row: int) -> None:
        match self._rows[row]:
            case _TableRow.START:
                self.refuse_a_second_enter()
                self._start()
            case _TableRow.INVITE:
                self._ask_whom_to_invite()
            case _TableRow.KIND:
                self._change_kind()
            case seat:
                self._change_seat(seat, 1)

    def _change_seat(self, seat: int, steps: int) -> None:
        gathering = self.gathering
        name = gathering.kept_for.get(seat)
        if name is None:
            gathering.change_bot(self._visitor, seat, steps)
            return
        login = next(login for login, invited in gathering.invited.items() if invited == name)
        gathering.uninvite(self._visitor, login)

    def _change_kind(self) -> None:
        other = TableKind.TONIGHT if self._is_by_turns else TableKind.BY_TURNS
        self.gathering.set_kind(self._visitor, other)

    def _ask_whom_to_invite(self) -> None:
        gathering = self.gathering
        asked = {*gathering.invited, *(guest.login for guest in gathering.guests)}
        offers = []
        for login, name in self._venue.invitable(self._visitor).items():
            if login not in asked:
                guest = self._venue.visitors.get(login)
                title = self._venue.doing(guest) if guest else f"{name} (not connected)"
                offers.append(Offer(title, partial(self._invite, login)))
        if not offers:
            raise Refusal("There is nobody else to invite. The host can add guests.")
        self.parlour.ask("Invite whom?", "", offers)

    def _invite(self, login: str) -> None:
        new_tables.invite(self._venue, self._visitor, self.gathering, login)
        if login not in self._venue.visitors:
            self.gathering.set_kind(self._visitor, TableKind.BY_TURNS)
        self.venue_changed()
        next_step = _TableRow.INVITE if self.gathering.free_seats else _TableRow.START
        self.cursor.at = self._rows.index(next_step)

    def _start(self) -> None:
        gathering = self.gathering
        gathering.check_in_charge(self._visitor)
        missing = gathering.missing
        if missing is None:
            self._deal()
            return
        offers = [Offer("Wait"), Offer("Deal now, and let bots take the free seats", self._deal)]
        heading = "Deal without them?"
        self.parlour.ask(heading, missing, offers, lambda: gathering.missing == missing)

    def _deal(self) -> None:
        new_tables.deal_first_round(self._venue, self._visitor, self.gathering, self.parlour.tell)

    def do_back(self) -> None:
        self.parlour.go_to(None)

    def run(self, command: str) -> None:
        if self.parlour.is_locked:
            self.parlour.ask_to_unlock()
        else:
            super().run(command)

    def help(self) -> list[Chapter]:
        gathering = self.gathering
        game = gathering.game
        players = len(gathering.chairs)
        in_pictures = self.parlour.profile.deck_for(game, gathering.rules) is not None
        rules = rules_chapter("Rules", game, gathering.rules, players, in_pictures=in_pictures)
        return [rules, keys_chapter(self.keymap, self.commands())]

    # Painting

    def _place_cards(self) -> list[PlaceCard]:
        kept_for = self.gathering.kept_for
        cards = []
        for seat, chair in enumerate(self.gathering.chairs):
            name = chair.name if isinstance(chair, Visitor) else kept_for.get(seat, "")
            cards.append(PlaceCard(name, is_here=chair is not None))
        return cards

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        """Paints place cards if there is room, and then the rows, the rules and the talk."""
        gathering = self.gathering
        width = min(area.width, 70)
        rules = gathering.rules.told(len(gathering.chairs)) or "The usual rules."
        rule_rows = min(len(wrapped(rules, width - 2)), 3)
        list_rows = min(self.length() + 2, area.height - rule_rows - _TALK_ROWS)
        needed = list_rows + rule_rows + _TALK_ROWS
        gap = 1 if area.height >= needed + 2 + PLACE_CARD.height else 0
        needed += 2 * gap

        room = centred(area, area.width, needed + PLACE_CARD.height + 1)
        under_cards = paint_place_cards(canvas, room, self._place_cards(), room.height - needed)
        box = centred(under_cards, width, needed)
        super().paint_list(canvas, band(box, box.y, list_rows))
        words = box.shrink((list_rows + gap, 1, 0, 1))
        canvas.paragraph(band(words, words.y, rule_rows), rules, TEXT, centred=True)
        talk = band(words, words.bottom - _TALK_ROWS, _TALK_ROWS)
        Lobby(self.parlour, self._presence).paint_talk(canvas, talk)
