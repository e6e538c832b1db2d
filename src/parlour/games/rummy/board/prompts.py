"""The line that says what to do next. Each fits two rows of a phone."""

from collections.abc import Callable
from typing import NamedTuple

from parlour.core.cards import Card, CardSet, card_set, label
from parlour.core.text import capitalised, listed
from parlour.core.voice import Voice
from parlour.games.rummy.board.melds import named
from parlour.games.rummy.grouping import Part, meld_with, rival_meld
from parlour.games.rummy.rules.actions import Discard, Draw, Laying, Meld, Swap
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.refusals import why_not_a_meld
from parlour.games.rummy.rules.view import RummyView
from parlour.games.rummy.ways import proposal, way_after


def _proposal(way: Laying) -> str:
    if isinstance(way, Meld):
        return f"meld {named(TableMeld(card_set(way.cards), way.stands_for))}"
    return proposal(way, Voice(()))


class Prompter(NamedTuple):
    """Words the prompt for each thing that the player may be doing."""

    view: RummyView
    parts: list[Part]
    key: Callable[[str], str]
    """Gives the key of a command, as it is shown."""

    def to_draw(self) -> str:
        view = self.view
        key = self.key
        empty = "End the round" if view.rules.empty_stock == "end" else "Turn the pile over"
        stock = f"{'Draw from the stock' if view.stock_size else empty} ({key('draw_stock')})"
        take = f"take the {label(view.discards[-1])} ({key('take_discard')})"
        if any(isinstance(move, Draw) and move.count > 1 for move in view.legal):
            return f"{stock}, {take}, or dig to a ● ({key('up')})."
        return f"{stock}, or {take}."

    def to_choose(self, choice: Draw | Laying) -> str:
        if not isinstance(choice, Draw):
            return f"{capitalised(_proposal(choice))}? Arrows choose another."
        cards = self.view.discards[-choice.count :]
        if choice.count == 1:
            return f"Take just the {label(cards[0])}?"
        worth = self.view.rules.melding.points(card_set(cards))
        way = way_after(self.view.holding.after_taking(cards))
        return f"Take {choice.count} cards, worth {worth}, and {_proposal(way)}?"

    def on_marks(self, marks: CardSet) -> str:
        melding = self.view.rules.melding
        if not melding.readings(marks):
            if marks.bit_count() < 3:
                return "Mark the rest of the meld."
            return why_not_a_meld(marks, melding)
        lay = self.key("meld")
        for meld in (part.meld for part in self.parts if part.meld):
            overlaps_in_part = meld.cards & marks and marks & ~meld.cards and meld.cards & ~marks
            if overlaps_in_part:
                cancel = self.key("back")
                return f"That meld breaks up {named(meld)}. Lay it ({lay}), or not ({cancel})."
        return f"That is a meld. Lay it with {lay}."

    def on_card(self, card: Card) -> str:
        view = self.view
        key = self.key
        held = view.holding
        the_card = f"The {label(card)}"
        meld = meld_with(card, self.parts)
        additions = held.additions(1 << card)
        lay_off = key("lay_off")
        if view.must_lay is not None and meld:
            return f"{the_card} goes down first: meld {named(meld)} ({key('meld')})."
        if view.must_lay is not None:
            return f"{the_card} goes down first: {_proposal(additions[0])} ({lay_off})."
        if swap := next((way for way in additions if isinstance(way, Swap)), None):
            prize = f"the joker in meld {swap.meld + 1}"
            return f"{the_card} wins {prize}. Swap it ({lay_off}), or discard."
        if places := sorted({way.meld + 1 for way in additions}):
            noun = "meld" if len(places) == 1 else "melds"
            fits = f"fits {noun} {listed(map(str, places))}"
            return f"{the_card} {fits}. Lay it off ({lay_off}), or discard."
        if meld and not held.may_part_with(meld.cards):
            return "You must keep a card to discard, so not all of these can be laid."
        if meld:
            return f"{the_card} is in a meld. Lay it ({key('meld')}), or hold it and discard."
        if rival := rival_meld(card, held):
            borrowed = rival.cards & sum(part.meld.cards for part in self.parts if part.meld)
            return f"{the_card} melds only by taking {Voice(()).cards(borrowed)} from another meld."
        if Discard(held.seat, card) not in view.legal:
            return f"{the_card} is new, so choose another card to discard."
        if not held.may_lay_off and view.rules.melding.fits_any(view.melds) >> card & 1:
            return f"{the_card} can be laid off once you have a meld of your own."
        return f"Discard the {label(card)} ({key('confirm')}) to end your turn."
