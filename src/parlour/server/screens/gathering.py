"""Waiting at a table while it fills."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region, Size

from parlour.core.cards import SUIT_SIGNS
from parlour.core.manifest import DEFAULT_LEVEL
from parlour.core.text import counted, listed
from parlour.server.gathering import Gathering
from parlour.server.visit import Visit
from parlour.tui.look import QUIET, TEXT
from parlour.tui.paint.bars import KeyHint
from parlour.tui.paint.canvas import SUIT_INKS, Canvas, band, centred, clipped, wrapped
from parlour.tui.paint.cards import paint_card, paint_space
from parlour.tui.screens.help import keys_chapter, rules_chapter
from parlour.tui.screens.listing import Listing
from parlour.tui.screens.reader import Chapter

if TYPE_CHECKING:
    from parlour.server.app import GuestApp


_CHAIR = Size(10, 5)


def _paint_place_card(canvas: Canvas, card: Region, name: str, suit: str) -> None:
    ink = SUIT_INKS[suit]
    canvas.fill(card, "face")
    if canvas.look.outlined:
        canvas.box(card, ink)
    canvas.write(card.x + 1, card.y, suit, ink)
    canvas.write(card.right - 2, card.bottom - 1, suit, ink)
    canvas.centre(card, card.y + card.height // 2, clipped(name, card.width - 2), ink)


class GatheringScreen(Listing):
    widths = (9,)

    def __init__(self, gathering: Gathering, guest: "GuestApp") -> None:
        super().__init__()
        self.gathering, self.guest = gathering, guest
        self.heading = f"{gathering.game.title} table"
        self.cursor.at = len(gathering.chairs)

    @property
    def _is_in_charge(self) -> bool:
        return self.guest.visit in self.gathering.guests[:1]

    def status(self) -> str:
        return self.gathering.game.engine.goal(self.gathering.rules)

    def length(self) -> int:
        return len(self.gathering.chairs) + 1

    def cells(self, row: int) -> Sequence[str]:
        if row == len(self.gathering.chairs):
            return "Start", self._how_it_starts()
        chair = self.gathering.chairs[row]
        if isinstance(chair, Visit):
            return f"Seat {row + 1}", chair.name + " (you)" * (chair is self.guest.visit)
        filling = f"{chair} bot" if chair else "free"
        return f"Seat {row + 1}", f"‹ {filling} ›" if self._is_in_charge and row == self.cursor.at else filling

    def _how_it_starts(self) -> str:
        gathering, free = self.gathering, self.gathering.free_seats
        if gathering.is_starting or not gathering.guests:
            return "dealing…"
        if not self._is_in_charge:
            return f"when {gathering.guests[0].name} says"
        return f"now, with {counted(free, f'{DEFAULT_LEVEL} bot')}" if free else "everyone is here"

    def about(self, row: int) -> str:
        if not self._is_in_charge:
            return "You have a seat. The match opens here by itself."
        if row < len(self.gathering.chairs):
            taken = isinstance(self.gathering.chairs[row], Visit)
            return "This seat is taken." if taken else "Leave it free for a guest, or choose a bot with ← →."
        if not self.gathering.free_seats:
            return "Every seat is taken. Press enter to deal."
        idle = [visit.name for visit in self.guest.house.visits.values() if visit.place is None]
        who = f"In the lobby: {listed(idle)}." if idle else "Nobody else is in the lobby."
        return f"Wait for guests to sit down, or press enter to deal. {who}"

    def hints(self) -> list[KeyHint]:
        if not self._is_in_charge:
            return []
        if self.cursor.at == len(self.gathering.chairs):
            return [KeyHint("enter", "deal", "enter")]
        return [] if isinstance(self.gathering.chairs[self.cursor.at], Visit) else [KeyHint("←→", "bot", "right")]

    def press(self, key: str) -> None:
        if key in ("left", "right", "space") and self.cursor.at < len(self.gathering.chairs):
            self.gathering.change_bot(self.guest.visit, self.cursor.at, -1 if key == "left" else 1)
        else:
            super().press(key)

    def choose(self, row: int) -> None:
        if row < len(self.gathering.chairs):
            self.gathering.change_bot(self.guest.visit, row, 1)
        else:
            self.guest.house.start(self.guest.visit, self.gathering, partial(self.guest.tell, severity="error"))

    def back(self) -> None:
        self.guest.go_to(None)

    def help(self) -> list[Chapter]:
        rules = rules_chapter("Rules", self.gathering.game, self.gathering.rules)
        return [rules, keys_chapter(self.keymap, self.commands())]

    def _house_rules(self) -> str:
        game, rules = self.gathering.game, self.gathering.rules.model_dump()
        usual = game.rules_for({}, len(self.gathering.chairs)).model_dump()
        words = {name: ("off", "on")[value] if isinstance(value, bool) else value for name, value in rules.items()}
        described = game.engine.house_rules.described().items()
        changed = [f"{rule.title.lower()} {words[name]}" for name, rule in described if rules[name] != usual[name]]
        return f"House rules: {', '.join(changed)}." if changed else "The usual rules."

    def _paint_chairs(self, canvas: Canvas, area: Region) -> None:
        """A place card for each guest, a card's back for each bot, and a space for each seat that is free."""
        chairs = self.gathering.chairs
        each = min(area.width // len(chairs), _CHAIR.width + 2)
        left = area.x + (area.width + 2 - each * len(chairs)) // 2
        for seat, chair in enumerate(chairs):
            card = Region(left + seat * each, area.y, each - 2, area.height)
            if isinstance(chair, Visit):
                _paint_place_card(canvas, card, chair.name, SUIT_SIGNS[seat % 4])
            elif chair:
                paint_card(canvas, card, None)
            else:
                paint_space(canvas, card)

    def paint_list(self, canvas: Canvas, area: Region) -> None:
        width, digest = min(area.width, 70), self.gathering.seed_hash
        hash_lines = [digest] if width >= len(digest) else [digest[:32], digest[32:]]
        rules = self._house_rules()
        seats, rule_rows = self.length() + 2, min(len(wrapped(rules, width - 2)), 2)
        needed = seats + rule_rows + 1 + len(hash_lines)
        gap = int(area.height >= needed + 2)
        needed += 2 * gap
        chairs = _CHAIR.height + 1 if area.height - needed > _CHAIR.height else 0
        box = centred(area, width, chairs + needed)
        if chairs:
            self._paint_chairs(canvas, band(area, box.y, _CHAIR.height))
        box = box.shrink((chairs, 0, 0, 0))
        super().paint_list(canvas, band(box, box.y, seats))
        y = box.y + seats + gap
        canvas.paragraph(band(box.shrink((0, 1, 0, 1)), y, rule_rows), rules, TEXT, centred=True)
        for row, line in enumerate(
            ["The shuffle is sealed. The SHA-256 of its seed:", *hash_lines], y + rule_rows + gap
        ):
            canvas.centre(box, row, line, QUIET)
