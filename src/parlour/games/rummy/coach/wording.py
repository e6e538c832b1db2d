"""Puts moves, and the fact that separates two of them, into words."""

from enum import Enum

from parlour.core.cards import CardSet, by_rank, card_set
from parlour.core.findings import Fact
from parlour.core.text import capitalised, counted, listed
from parlour.core.voice import Voice
from parlour.games.rummy.coach import facts
from parlour.games.rummy.coach.facts import Outcome, next_seat
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Swap
from parlour.games.rummy.rules.melds import TableMeld
from parlour.games.rummy.rules.narration import spoken
from parlour.games.rummy.rules.view import RummyView

_MOST_NAMED = 3

_COUNTS = {
    facts.LOOSE: ("that leaves {}", "loose card"),
    facts.FINISHING: ("{} would then let you go out", "live card"),
    facts.HELPING: ("{} would then help you", "live card"),
    facts.OPENINGS: ("{} would then fit the table for others", "live card"),
    facts.HELD: ("that leaves {} in your hand", "point"),
    facts.SCORED: ("that scores {} now", "point"),
    facts.LOOSE_POINTS: ("your loose cards then count {}", "point"),
    facts.MELDABLE: ("that gives you {} to lay", "point"),
    facts.THROWN: ("it is early, and that throws away {}", "point"),
    facts.TAKEN: ("it is early, and that brings {} to score with", "card"),
    facts.BAIT: ("{} would then meld with your discard and the pile", "unseen card"),
}


class NoFact(Enum):
    CLOSE = "it is close"
    FOR_THE_MATCH = "it gains little in this round, but suits the match score"
    NOT_SIMPLE = "the reason is not simple"


def names(outcome: Outcome, view: RummyView, voice: Voice) -> tuple[str, str]:
    """In full, and in brief."""
    first = outcome.actions[0]
    if isinstance(first, Draw):
        brief = (
            "Stock"
            if first.pile == "stock"
            else f"Take {voice.card(outcome.taken[0])}{'+' * (first.count > 1)}"
        )
        return capitalised(_draw(first, view, voice)), brief
    steps, holding = [], view.holding
    for action in outcome.actions:
        match action:
            case Meld():
                steps.append(
                    f"meld {spoken(TableMeld(card_set(action.cards), action.stands_for), voice)}"
                )
            case LayOff():
                places = sum(
                    view.rules.melding.fits(meld) >> action.card & 1 for meld in holding.table
                )
                onto = f" on {spoken(holding.table[action.meld], voice)}" * (places > 1)
                steps.append(f"lay off the {voice.card(action.card)}{onto}")
            case Swap():
                steps.append(f"swap the {voice.card(action.card)} for a joker")
            case Discard():
                steps.append(f"discard the {voice.card(action.card)}")
        holding = holding.after(action) if isinstance(action, Meld | LayOff | Swap) else holding
    parts = [f"lay {outcome.laid.bit_count()}"] * bool(outcome.laid)
    parts += [] if outcome.discard is None else [f"throw {voice.card(outcome.discard)}"]
    return capitalised(listed(steps)), capitalised(", ".join(parts))


def _draw(draw: Draw, view: RummyView, voice: Voice) -> str:
    if draw.pile == "stock":
        return (
            "end the round"
            if not view.stock_size and view.rules.empty_stock == "end"
            else "draw from the stock"
        )
    card = voice.card(view.discards[-draw.count])
    return f"take the {card}" if draw.count == 1 else f"dig {draw.count} deep for the {card}"


def sentence(
    advised: Outcome, rival: Outcome | None, fact: Fact | NoFact, view: RummyView, voice: Voice
) -> str:
    move = names(advised, view, voice)[0]
    if fact == facts.OUT:
        is_rummy = view.rules.scoring == "hands" and view.seat not in view.laid_before
        return f"{move}: you go {'rummy, for double points' if is_rummy else 'out'}."
    if rival is None:
        return f"{move}: there is no other sensible move."
    why = fact.value if isinstance(fact, NoFact) else _reason(advised, rival, fact, view, voice)
    return f"{move} rather than {_contrast(advised, rival, view, voice)}: {why}.{_broken_up(advised, view, voice)}"


def _contrast(advised: Outcome, rival: Outcome, view: RummyView, voice: Voice) -> str:
    if isinstance(rival.actions[0], Draw):
        return _draw(rival.actions[0], view, voice)
    if more := rival.laid & ~advised.laid:
        return f"lay {_some(more, voice)}"
    if less := advised.laid & ~rival.laid:
        return f"hold back {_some(less, voice)}" if rival.laid else "lay nothing"
    if rival.discard is None or rival.discard == advised.discard:
        return "lay them another way"
    return f"the {voice.card(rival.discard)}"


def _some(cards: CardSet, voice: Voice) -> str:
    count = cards.bit_count()
    return (
        f"{count} cards" if count > _MOST_NAMED + 1 else "the " * (count == 1) + voice.cards(cards)
    )


def _reason(advised: Outcome, rival: Outcome, fact: Fact, view: RummyView, voice: Voice) -> str:
    if fact == facts.RUMMY:
        return "that keeps your chance of going rummy, for double points"
    if fact == facts.ROOM:
        kept, too_few = (it.after.hand.bit_count() for it in (advised, rival))
        return f"that keeps {kept} cards to build a meld with, against {too_few}"
    if fact == facts.COMING:
        return f"{_these(advised.cards[fact], voice)} is your next card if nobody picks up, and would then help"
    if fact == facts.WAITING:
        return f"{_these(advised.cards[fact] & ~rival.cards[fact], voice)} would then wait in the pile for you to dig"
    if fact == facts.LEFT:
        return f"that stops {voice.whom(next_seat(view))} digging for {_these(rival.cards[fact], voice)}"
    if fact == facts.ODDS:
        return f"{_odds(advised, voice)}, and {_odds(rival, voice)}"
    if fact in (facts.FEEDS, facts.WANTED):
        assert rival.discard is not None
        name, card, others = (
            voice.whom(next_seat(view)),
            voice.card(rival.discard),
            rival.cards[fact],
        )
        if fact == facts.FEEDS:
            return f"{name} could lay the {card} with {voice.cards(others)}"
        return f"{name} picked up {_these(others, voice)}, so may want the {card}"
    frame, noun = _COUNTS[fact]
    words = frame.format(counted(advised.figures[fact], noun))
    if fact == facts.LOOSE and (
        gained := [meld for meld in advised.melds if meld not in rival.melds]
    ):
        words = f"with {spoken(gained[0], voice)} {words}"
    is_as_it_stands = view.phase == "draw" and not rival.taken and fact != facts.TAKEN
    words += f", against {rival.figures[fact]}" + " now" * is_as_it_stands
    only = (
        advised.cards[fact] & ~rival.cards[fact] if fact in (facts.FINISHING, facts.HELPING) else 0
    )
    if 0 < only.bit_count() <= _MOST_NAMED:
        words += f" (you gain {_these(only, voice)})"
    return words


def _these(cards: CardSet, voice: Voice) -> str:
    return "the " + listed(map(voice.card, by_rank(cards)))


def _odds(outcome: Outcome, voice: Voice) -> str:
    chance, draw = outcome.figures[facts.ODDS], outcome.actions[0]
    if not outcome.taken:
        return f"{chance}% of the live cards would help"
    is_next = isinstance(draw, Draw) and draw.pile == "stock"
    return f"the {voice.card(outcome.taken[0])}{', which comes next,' * is_next} would{' not' * (not chance)} help"


def _broken_up(advised: Outcome, view: RummyView, voice: Voice) -> str:
    """A discard out of a meld looks like a slip, unless one sees where the meld's other cards are going."""
    if view.phase == "play" and advised.discard is not None:
        for broken in view.rules.melding.melds_with(advised.discard, view.hand):
            for meld in advised.melds:
                if (shared := meld.cards & broken.cards).bit_count() == 1:
                    return f" The {voice.cards(shared)} is wanted for {spoken(meld, voice)}."
    return ""
