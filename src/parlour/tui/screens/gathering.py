"""Waiting at a table while it fills."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.text import counted, listed
from parlour.play.account import Presence
from parlour.play.fair_play import sealed
from parlour.play.gathering import Gathering
from parlour.play.visitor import Visitor
from parlour.tui.kit.help import keys_chapter, rules_chapter
from parlour.tui.kit.listing import Listing
from parlour.tui.kit.page import Chapter, Offer
from parlour.tui.look import TEXT
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import Canvas, band, centred, wrapped
from parlour.tui.paint.place_cards import PLACE_CARD, PlaceCard, paint_place_cards
from parlour.tui.screens.lobby import Lobby


class GatheringScreen(Listing):
    widths = (9,)

    def __init__(self, gathering: Gathering, presence: Presence) -> None:
        super().__init__()
        self.gathering, self._presence = gathering, presence
        self.heading = f"{gathering.game.title} table"
        self.cursor.at = self._start_row = len(gathering.chairs)

    def venue_changed(self) -> None:
        """A chair that is added pushes Start down, and the cursor goes with it."""
        was_on_start, self._start_row = (
            self.cursor.at == self._start_row,
            len(self.gathering.chairs),
        )
        self.cursor.at = self._start_row if was_on_start else self.cursor.at
        super().venue_changed()

    @property
    def _is_in_charge(self) -> bool:
        return self._presence.visitor in self.gathering.guests[:1]

    def status(self) -> str:
        return self.gathering.game.engine.goal(self.gathering.rules)

    def length(self) -> int:
        return len(self.gathering.chairs) + 1

    def cells(self, row: int) -> Sequence[str]:
        if row == len(self.gathering.chairs):
            return "Start", self._how_it_starts()
        chair = self.gathering.chairs[row]
        if isinstance(chair, Visitor):
            return f"Seat {row + 1}", chair.name + " (you)" * (chair is self._presence.visitor)
        kept_for = self.gathering.kept_for
        filling = (
            f"{chair} bot" if chair else f"kept for {kept_for[row]}" if row in kept_for else "free"
        )
        return (
            f"Seat {row + 1}",
            f"‹ {filling} ›" if self._is_in_charge and row == self.cursor.at else filling,
        )

    def _how_it_starts(self) -> str:
        gathering, free = self.gathering, self.gathering.free_seats
        if gathering.is_starting or not gathering.guests:
            return "dealing…"
        if not self._is_in_charge:
            return f"when {gathering.guests[0].name} says"
        if gathering.invited:
            return f"waiting for {listed(gathering.invited.values())}"
        return f"now, with {counted(free, f'{DEFAULT_LEVEL} bot')}" if free else "everyone is here"

    def about(self, row: int) -> str:
        if not self._is_in_charge:
            return "You have a seat. The match opens here by itself."
        if row < len(self.gathering.chairs):
            taken = isinstance(self.gathering.chairs[row], Visitor)
            return (
                "This seat is taken."
                if taken
                else "Leave it free for a guest, or choose a bot with ← →."
            )
        if self.gathering.invited:
            return f"{self.gathering.missing} They have been asked."
        if not self.gathering.free_seats:
            return "Every seat is taken. Press enter to deal."
        idle = [visitor.name for visitor in self._presence.venue.at_leisure(self._presence.visitor)]
        who = f"In the lobby: {listed(idle)}." if idle else "Nobody else is in the lobby."
        return f"Wait for guests to sit down, or press enter to deal. {who}"

    def hints(self) -> list[KeyHint]:
        chairs, at = self.gathering.chairs, self.cursor.at
        always = [KeyHint("f", "fair play", "f"), self.key_hint("talk", "talk")]
        if not self._is_in_charge or (at < len(chairs) and isinstance(chairs[at], Visitor)):
            return always
        return [
            *always,
            KeyHint("enter", "deal", "enter")
            if at == len(chairs)
            else KeyHint("←→", "bot", "right"),
        ]

    def commands(self) -> list[str]:
        return ["talk", "cheer", *super().commands()]

    def press(self, key: str) -> None:
        if key in ("left", "right", "space") and self.cursor.at < len(self.gathering.chairs):
            self.gathering.change_bot(
                self._presence.visitor, self.cursor.at, -1 if key == "left" else 1
            )
        elif key == "f":
            self.parlour.ask(
                "Fair play", sealed(self.gathering.seed_hash), [("Close", lambda: None)]
            )
        else:
            super().press(key)

    def choose(self, row: int) -> None:
        if row < len(self.gathering.chairs):
            self.gathering.change_bot(self._presence.visitor, row, 1)
            return
        gathering = self.gathering
        gathering.check_in_charge(self._presence.visitor)
        deal = partial(
            self._presence.venue.start, self._presence.visitor, gathering, self.parlour.tell
        )
        if missing := gathering.missing:
            offers: list[Offer] = [
                ("Wait", lambda: None),
                ("Deal now, and let bots take the free seats", deal),
            ]
            self.parlour.ask(
                "Deal without them?", missing, offers, lambda: gathering.missing == missing
            )
        else:
            deal()

    def do_back(self) -> None:
        self.parlour.go_to(None)

    def help(self) -> list[Chapter]:
        rules = rules_chapter(
            "Rules", self.gathering.game, self.gathering.rules, len(self.gathering.chairs)
        )
        return [rules, keys_chapter(self.keymap, self.commands())]

    def _house_rules(self) -> str:
        return self.gathering.rules.told(len(self.gathering.chairs)) or "The usual rules."

    def _place_cards(self) -> list[PlaceCard]:
        kept_for = self.gathering.kept_for
        return [
            PlaceCard(
                chair.name if isinstance(chair, Visitor) else kept_for.get(at, ""),
                chair is not None,
            )
            for at, chair in enumerate(self.gathering.chairs)
        ]

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        width, rules = min(area.width, 70), self._house_rules()
        rule_rows, talk_rows = min(len(wrapped(rules, width - 2)), 3), 2
        seats = min(self.length() + 2, area.height - rule_rows - talk_rows)
        needed = seats + rule_rows + talk_rows
        gap = int(area.height >= needed + 2)
        needed += 2 * gap
        room = centred(area, area.width, needed + PLACE_CARD.height + 1)
        box = centred(
            paint_place_cards(canvas, room, self._place_cards(), room.height - needed),
            width,
            needed,
        )
        super().paint_list(canvas, band(box, box.y, seats))
        words = box.shrink((seats + gap, 1, 0, 1))
        canvas.paragraph(band(words, words.y, rule_rows), rules, TEXT, centred=True)
        Lobby(self.parlour, self._presence).paint_talk(
            canvas, band(words, words.bottom - talk_rows, talk_rows)
        )
