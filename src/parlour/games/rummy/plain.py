"""Rummy by typed commands."""

import re

from parlour.core.cards import CardSet, card_set, in_words, members
from parlour.core.engine import Action
from parlour.core.errors import Refusal
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Undo
from parlour.games.rummy.rules.narration import spoken
from parlour.games.rummy.rules.refusals import why_it_does_not_fit
from parlour.games.rummy.rules.view import RummyView
from parlour.plain.dialect import Dialect
from parlour.plain.typed_cards import named_cards, one_card

_COUNTDOWN = 10
_COMMANDS = {
    "draw, or s": "draw from the stock",
    "take, or d": "take the top card of the discard pile",
    "meld CARDS, or m": "lay a set or a run, as in meld 4s 5s 6s, or meld sevens",
    "lay CARD, or l": "add a card to a meld; to choose which, lay 7h on 2",
    "discard CARD, or x": "end your turn",
    "undo, or u": "take back a meld, a lay-off or the discard that you took",
}


def read(verb: str, rest: str, view: RummyView, voice: Voice) -> Action | None:
    seat, rest = view.seat, rest.lower()
    assert seat is not None
    if verb in ("draw", "s", "stock", "take", "d"):
        return _draw(seat, verb, rest, view)
    if verb in ("undo", "u"):
        return Undo(seat)
    if verb not in ("meld", "m", "lay", "layoff", "l", "discard", "throw", "x"):
        return None
    if view.phase == "draw":
        raise Refusal("Draw first: type draw for the stock, or take for the discard pile.")
    if verb in ("meld", "m"):
        return _meld(seat, rest, view)
    if verb in ("lay", "layoff", "l"):
        return _lay_off(seat, rest.removeprefix("off "), view)
    return Discard(seat, one_card(rest, view.hand))


def _draw(seat: int, verb: str, rest: str, view: RummyView) -> Draw:
    if view.phase != "draw":
        raise Refusal("You have already drawn this turn. To end it, type discard and a card.")
    if "stock" in rest:
        return Draw(seat, "stock")
    if verb in ("take", "d") or "discard" in rest or "pile" in rest:
        return Draw(seat, "discard")
    if rest not in ("", "card", "a card"):
        raise Refusal("Type draw for the stock, or take for the discard pile.")
    return Draw(seat, "stock")


def _meld(seat: int, rest: str, view: RummyView) -> Meld:
    if rest:
        return Meld.of(seat, card_set(card for mention in named_cards(rest, view.hand) for card in mention))
    melds = _longest_melds(view)
    if len(melds) != 1:
        raise Refusal("You have more than one meld, so name the cards." if melds else "You have no meld to lay.")
    return Meld.of(seat, melds[0])


def _longest_melds(view: RummyView) -> list[CardSet]:
    melds = [meld.cards for meld in view.rules.melding.melds_in(view.hand)]
    return [meld for meld in melds if not any(other != meld == meld & other for other in melds)]


def _lay_off(seat: int, rest: str, view: RummyView) -> LayOff:
    placed = re.fullmatch(r"(.+?)\s+(?:(?:on|onto|to)\s+)?(?:meld\s+)?([0-9]{1,3})", rest)
    card = one_card(placed[1] if placed else rest, view.hand)
    if not view.melds:
        raise Refusal("There is no meld on the table yet.")
    if placed:
        if not 1 <= int(placed[2]) <= len(view.melds):
            raise Refusal(f"There is no meld {placed[2]}: the table has {len(view.melds)}.")
        return LayOff(seat, card, int(placed[2]) - 1)
    places = [at for at, meld in enumerate(view.melds) if view.rules.melding.fits(meld) >> card & 1]
    if len(places) > 1:
        numbers = listed(str(at + 1) for at in places)
        raise Refusal(f"The {in_words(card)} fits melds {numbers}. Say which, as in: lay {rest} on {places[0] + 1}")
    if not places and len(view.melds) == 1:
        raise Refusal(why_it_does_not_fit(card, view.melds[0], view.rules.melding))
    if not places:
        raise Refusal(f"The {in_words(card)} fits no meld on the table.")
    return LayOff(seat, card, places[0])


def table(view: RummyView, voice: Voice) -> list[str]:
    top = f"The top discard is the {voice.card(view.discards[-1])}" if view.discards else "The discard pile is empty"
    lines = [f"Meld {at}: {spoken(meld, voice)}." for at, meld in enumerate(view.melds, 1)]
    lines.append(f"{top}, and the stock has {counted(view.stock_size, 'card')}.")
    left = view.rules.blocked_after - view.idle_turns
    if left <= _COUNTDOWN and view.to_act is not None:
        lines.append(f"The round is blocked in {counted(left, 'turn')}, unless someone lays a card.")
    return lines


def prompt(view: RummyView, voice: Voice) -> list[str]:
    if view.phase == "draw":
        stock = "from the stock" if view.stock_size else "and so turn the pile over"
        return [f"Type draw to draw {stock}, or take for the {voice.card(view.discards[-1])}."]
    lines = [f"You could meld {voice.cards(meld)}." for meld in _longest_melds(view)]
    if fitting := card_set(action.card for action in view.legal if isinstance(action, LayOff)):
        lines.append(f"You could lay the {listed(map(voice.card, members(fitting)), 'or')}.")
    return [*lines, "Type meld, lay, or discard and a card." if lines else "Type discard and a card."]


DIALECT = Dialect(_COMMANDS, read, table, prompt, inspection=lambda view, voice: [])
