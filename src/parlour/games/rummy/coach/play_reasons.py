"""Why to meld, lay off or discard. Each reason states only what the seat can check."""

from collections.abc import Iterator

from parlour.core.cards import OF_RANK, Card, CardSet, card_set, members, rank_of
from parlour.core.engine import Action
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.games.rummy.bots.search import Play, goes_out
from parlour.games.rummy.bots.shapes import POINTS, completing, extending_any, fullest, lays, pips
from parlour.games.rummy.bots.sheet_values import actions_of
from parlour.games.rummy.bots.turn import lays_of, seat_of, way_out
from parlour.games.rummy.coach.wording import (
    best_pair,
    either,
    finishing,
    in_play,
    meld_taking,
    meld_with,
    next_seat,
    partners,
    sentence,
)
from parlour.games.rummy.rules.actions import Discard, LayOff, Meld
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.view import RummyView

_NEARLY_OUT = 4
_MOST_NAMED = 4


def reason_to_play(view: RummyView, play: Play, voice: Voice, played: Action | None = None) -> str:
    """About the play's first action. `played` is a worse action that was chosen in its place."""
    action = actions_of(view, play)[0]
    move = _move(action, view, voice)
    if goes_out(play):
        doubled = "" if seat_of(view) in view.laid_before else ", for double points"
        return f"{move}: you can {finishing(view)} this turn{doubled}."
    if isinstance(action, Discard):
        return sentence(_for_discarding(view, play, move, played, voice))
    return sentence((move, reason) for reason in _for_laying(view, _cards_of(action), voice))


def _move(action: Action, view: RummyView, voice: Voice) -> str:
    if isinstance(action, Meld):
        return f"Meld {voice.cards(card_set(action.cards))}"
    if isinstance(action, LayOff):
        return f"Lay off the {voice.card(action.card)} on {voice.cards(view.melds[action.meld].cards)}"
    assert isinstance(action, Discard)
    return f"Discard the {voice.card(action.card)}"


def _cards_of(action: Action) -> CardSet:
    assert isinstance(action, Meld | LayOff)
    return card_set(action.cards) if isinstance(action, Meld) else 1 << action.card


def _can_go_rummy_later(view: RummyView) -> bool:
    return seat_of(view) not in view.laid_before and not view.laid_this_turn


def _for_laying(view: RummyView, cards: CardSet, voice: Voice) -> Iterator[str]:
    sheds = f"this sheds {counted(pips(cards), 'point')}"
    size, nearest = min((size, seat) for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    if size <= _NEARLY_OUT:
        yield f"{voice.does(nearest, 'has')} only {counted(size, 'card')}, and {sheds}"
    if _can_go_rummy_later(view):
        loose = fullest(lays_of(view)).rest.bit_count()
        if loose > _NEARLY_OUT:
            yield f"with {loose} cards that cannot be laid, rummy is far off, and {sheds}"
    elif seat_of(view) in view.laid_before:
        yield f"you can no longer go rummy, and {sheds}"
    yield f"{sheds} that could be scored against you"
    yield sheds


def _for_discarding(
    view: RummyView, play: Play, move: str, played: Action | None, voice: Voice
) -> Iterator[tuple[str, str]]:
    kept = view.hand ^ 1 << play.discard
    if len(view.legal) == 1:
        yield move, "it is the only card that you may discard"
    if isinstance(played, Discard):
        yield from ((move, reason) for reason in _against(played.card, play.discard, view, voice))
    elif isinstance(played, Meld | LayOff) and _cards_of(played) >> play.discard & 1 == 0:
        held = "" if _can_go_rummy_later(view) else " more"
        yield from ((f"{move} and lay nothing{held}", why) for why in _for_holding(view, _cards_of(played), voice))
    elif layable := kept ^ fullest(lays(kept, [meld.cards for meld in view.melds], view.rules.long_runs)).rest:
        if _can_go_rummy_later(view):
            yield from ((f"{move} and lay nothing", why) for why in _waiting(view, kept, voice))
            yield f"{move} and lay nothing", "that keeps your chance of going rummy, for double points"
        else:
            yield from ((f"{move} and lay nothing more", why) for why in _for_holding(view, layable, voice))
    yield from ((move, reason) for reason in _waiting(view, kept, voice))
    yield from ((move, reason) for reason in _about_the_card(play.discard, view, voice))


def _waiting(view: RummyView, kept: CardSet, voice: Voice) -> Iterator[str]:
    table, long_runs = [meld.cards for meld in view.melds], view.rules.long_runs
    near = (completing(kept) | extending_any(table, long_runs) | _neighbours(kept)) & in_play(view)
    if fullest(lays(kept, table, long_runs)).rest == 0:
        yield "all your other cards can then be laid, whatever you draw"
    elif outs := card_set(card for card in members(near) if way_out(lays(kept | 1 << card, table, long_runs))):
        finish = "go rummy" if _can_go_rummy_later(view) else "go out"
        if outs.bit_count() <= _MOST_NAMED:
            yield f"{either(outs, voice)} would then let you {finish}"
        yield f"{counted(outs.bit_count(), 'card')} still in play would then let you {finish}"


def _neighbours(cards: CardSet) -> CardSet:
    return cards << 1 | cards >> 1


def _for_holding(view: RummyView, cards: CardSet, voice: Voice) -> Iterator[str]:
    if _can_go_rummy_later(view):
        yield "that keeps your chance of going rummy, for double points"
    left = view.hand.bit_count() - cards.bit_count() - 1
    if 0 < left < 3:
        yield f"laying {voice.cards(cards)} would leave you just {counted(left, 'card')} to build on"
    yield f"nobody else can build on {voice.cards(cards)} while you hold {'them' if cards & cards - 1 else 'it'}"


def _against(worse: Card, better: Card, view: RummyView, voice: Voice) -> Iterator[str]:
    name, following = f"the {voice.card(worse)}", next_seat(view)
    held = remember(view).held[following]
    if meld := meld_with(worse, held, view):
        yield f"{voice.does(following, 'holds')} {voice.cards(meld ^ 1 << worse)}, so could meld {name}"
    if meld := meld_taking(worse, view):
        yield f"{name} can be laid off on {voice.cards(meld)}"
    if meld := meld_with(worse, view.hand ^ 1 << better, view):
        yield f"{name} is part of your meld {voice.cards(meld)}"
    yield from _waiting(view, view.hand ^ 1 << better, voice)
    if pair := best_pair(worse, view.hand ^ 1 << better, view):
        yield f"{name} and your {voice.card(pair[0])} need only {either(pair[1], voice)}"
    if wanted := partners(worse, held):
        yield f"{voice.does(following, 'holds')} the {voice.card(members(wanted)[0])}, so may want {name}"


def _about_the_card(card: Card, view: RummyView, voice: Voice) -> Iterator[str]:
    """Why the card is of little use, with a sign that it is safe when there is one."""
    kept, following = view.hand ^ 1 << card, next_seat(view)
    memory, alike = remember(view), OF_RANK[rank_of(card)] ^ 1 << card
    asides = []
    if shunned := alike & card_set(memory.thrown[following]):
        asides.append(f", and {voice.whom(following)} discarded the {voice.card(members(shunned)[0])}")
    elif shunned := alike & memory.passed[following]:
        asides.append(f", and {voice.whom(following)} passed up the {voice.card(members(shunned)[0])}")
    if POINTS[card] > min(POINTS[other] for other in members(kept)) and POINTS[card] >= 7:
        asides.append(f", and it would cost {POINTS[card]} points if someone went out")
    gone = (alike & (view.on_table | card_set(view.discards))).bit_count()
    facts = []
    if not meld_with(card, kept, view) and not meld_taking(card, view):
        if gone >= 2:
            facts.append(f"{'two' if gone == 2 else 'all three'} other {voice.plural(rank_of(card))} are gone")
        if not partners(card, kept):
            facts.append("it goes with nothing in your hand")
        elif (pair := best_pair(card, kept, view)) is None:
            facts.append("nothing still in play would meld it with a card of yours")
        else:
            facts.append(f"with your {voice.card(pair[0])} it still needs {either(pair[1], voice)}")
    elif outs := completing(kept) & in_play(view):
        facts.append(f"{counted(outs.bit_count(), 'card')} still in play would meld with two that you keep")
    yield from (fact + aside for fact in facts for aside in [*asides, ""])
    yield f"that leaves {counted(pips(kept), 'point')} in your hand"
