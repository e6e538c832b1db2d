"""Puts moves and cards into words."""

from collections.abc import Sequence

from parlour.core.cards import CardSet, by_rank, card_set
from parlour.core.engine import Action
from parlour.core.text import capitalised, listed
from parlour.core.voice import Voice
from parlour.games.rummy.coach.outcome import Outcome
from parlour.games.rummy.rules.actions import Discard, Draw, Laying, LayOff, Meld, Swap
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import Table, TableMeld
from parlour.games.rummy.rules.narration import spoken
from parlour.games.rummy.rules.view import RummyView

_MOST_NAMED = 4


def group(cards: CardSet, voice: Voice) -> str:
    """Names cards that belong together: "the 4♣", or "4♣ 4♦ 4♥"."""
    return f"the {voice.cards(cards)}" if cards.bit_count() == 1 else voice.cards(cards)


def each_of(cards: CardSet, voice: Voice, joiner: str = "and") -> str:
    """Names separate cards: "the 4♣, 7♥ and 9♠". Of many, it names the first few."""
    names = [voice.card(card) for card in by_rank(cards)]
    if len(names) > _MOST_NAMED:
        shown = _MOST_NAMED - 1
        names[shown:] = [f"{len(names) - shown} other cards"]
    return f"the {listed(names, joiner)}"


def by_meld(cards: CardSet, table: Table, voice: Voice) -> str:
    """Names cards as they lie on the table: "4♣ 4♦ 4♥, 7♠ 8♠ 9♠ and the K♦"."""
    melds = [[card for card in meld.in_order() if cards >> card & 1] for meld in table]
    parts = []
    for part in sorted(filter(None, melds), key=len, reverse=True):
        names = voice.separator.join(map(voice.card, part))
        parts.append(f"the {names}" if len(part) == 1 else names)
    return listed(parts)


def decision(outcome: Outcome, view: RummyView, voice: Voice) -> str:
    """Names what is being decided: the draw alone, or the whole rest of the turn."""
    if outcome.draw:
        return _draw(outcome.draw, view, voice)
    return _turn(outcome.actions, view.holding, voice)


def follow_up(outcome: Outcome, view: RummyView, voice: Voice) -> str:
    """Names the best rest of the turn after a draw of known cards."""
    return _turn(outcome.option.then, view.holding.after_taking(outcome.taken), voice)


def in_brief(outcome: Outcome, view: RummyView, voice: Voice) -> str:
    """Names a move for a narrow table."""
    if outcome.is_from_stock:
        return "End the round" if _ends_the_round(view) else "Stock"
    if outcome.draw:
        verb = "Take" if outcome.draw.count == 1 else "Dig to"
        return f"{verb} {voice.card(outcome.taken[0])}"
    parts = []
    if outcome.laid.bit_count() == 1:
        parts.append(f"lay {voice.cards(outcome.laid)}")
    elif outcome.laid:
        parts.append(f"lay {outcome.laid.bit_count()} cards")
    if outcome.discard is not None:
        parts.append(f"throw {voice.card(outcome.discard)}")
    return capitalised(", ".join(parts))


def alternative(
    rival: Outcome, advised: Outcome, view: RummyView, voice: Voice, *, with_discard: bool
) -> str:
    """Names the rival by how it differs from the advised move, to follow "rather than"."""
    if rival.draw:
        return _draw(rival.draw, view, voice)
    thrown = 0 if rival.discard is None else 1 << rival.discard
    if frozenset(rival.after.table) == frozenset(advised.after.table) and thrown:
        return group(thrown, voice)
    laid_too = rival.laid & ~advised.laid
    held_back = advised.laid & rival.after.hand
    if rival.laid == advised.laid or (laid_too and advised.laid & ~rival.laid):
        return decision(rival, view, voice)
    lays_the_discard = advised.discard is not None and rival.laid == 1 << advised.discard
    if lays_the_discard and thrown and not advised.laid:
        return f"lay it and have to discard {group(thrown, voice)}" if with_discard else "lay it"
    parts = []
    if laid_too:
        verb = "also lay" if advised.laid else "lay"
        parts.append(f"{verb} {by_meld(laid_too, rival.after.table, voice)}")
    if held_back:
        parts.append(f"hold back {by_meld(held_back, advised.after.table, voice)}")
    if thrown and rival.discard != advised.discard and with_discard:
        parts.append(f"discard {group(thrown, voice)}")
    return listed(parts)


def _ends_the_round(view: RummyView) -> bool:
    return not view.stock_size and view.rules.empty_stock == "end"


def _draw(draw: Draw, view: RummyView, voice: Voice) -> str:
    if draw.pile == "stock":
        return "end the round" if _ends_the_round(view) else "draw from the stock"
    card = voice.card(view.discards[-draw.count])
    return f"take the {card}" if draw.count == 1 else f"dig {draw.count} deep for the {card}"


def _turn(actions: Sequence[Action], holding: Holding, voice: Voice) -> str:
    steps = []
    for action in actions:
        steps.append(_step(action, holding, voice))
        if isinstance(action, Laying):
            holding = holding.after(action)
    return listed(steps)


def _step(action: Action, holding: Holding, voice: Voice) -> str:
    if isinstance(action, Meld):
        return f"meld {spoken(TableMeld(card_set(action.cards), action.stands_for), voice)}"
    if isinstance(action, Swap):
        return f"swap the {voice.card(action.card)} for a joker"
    if isinstance(action, LayOff):
        fits = holding.rules.melding.fits
        places = [meld for meld in holding.table if fits(meld) >> action.card & 1]
        where = f" on {spoken(holding.table[action.meld], voice)}" if len(places) > 1 else ""
        return f"lay off the {voice.card(action.card)}{where}"
    assert isinstance(action, Discard)
    return f"discard the {voice.card(action.card)}"
