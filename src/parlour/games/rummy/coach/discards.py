"""Says why the advised discard is the one, when the main reason is about something else."""

from parlour.core.cards import Card, CardSet, card_set, members
from parlour.core.text import capitalised, counted
from parlour.core.voice import Voice
from parlour.games.rummy.bots.lays import lays
from parlour.games.rummy.coach import facts
from parlour.games.rummy.coach.contrast import Contrast
from parlour.games.rummy.coach.counting import could_be_laid
from parlour.games.rummy.coach.knowledge import Knowledge
from parlour.games.rummy.coach.naming import each_of, group
from parlour.games.rummy.coach.outcome import Outcome, lay_everything, with_cards
from parlour.games.rummy.coach.reasons import digging_later, reason
from parlour.games.rummy.coach.weighing import CLOSE, best_reason
from parlour.games.rummy.rules.laying import Holding
from parlour.games.rummy.rules.melds import cards_on
from parlour.games.rummy.rules.narration import spoken


def why_this_discard(
    advised: Outcome, other: Outcome | None, gap: float, known: Knowledge, voice: Voice
) -> str:
    """Returns a sentence, or nothing if there is no other discard to compare with.

    The other move lays the same cards and throws another, and `gap` is the points that it loses.
    """
    discard = advised.discard
    assert discard is not None
    name = voice.card(discard)
    if advised.cards.get(facts.WAITING, 0) >> discard & 1:
        return f"{capitalised(digging_later(discard, advised, known, voice))}."
    spare = _spare_cards(advised, discard, known)
    is_spare = bool(spare >> discard & 1)
    if is_spare and (sentence := _among_the_spare_cards(discard, spare, advised, known, voice)):
        return sentence
    about_it = f"No single draw would put the {name} in a meld." if is_spare else ""
    if other is None or other.discard is None:
        return about_it
    other_name = voice.card(other.discard)
    fact = best_reason(advised, other, max(gap, CLOSE), known)
    if gap < CLOSE:
        return about_it or _a_close_call(advised, other, known, voice)
    if fact is not None:
        why = reason(fact, Contrast(advised, other, known, voice))
        return f"The {name} is a better discard than the {other_name}: {why}."
    lead = counted(round(gap), "point")
    return about_it or f"The coach rates the {name} about {lead} better than the {other_name}."


def _a_close_call(advised: Outcome, other: Outcome, known: Knowledge, voice: Voice) -> str:
    assert advised.discard is not None and other.discard is not None
    name = voice.card(advised.discard)
    other_name = voice.card(other.discard)
    loose = lay_everything(with_cards(advised.after, advised.discard)).hand
    if loose >> advised.discard & 1 and loose >> other.discard & 1:
        return f"The {name} and the {other_name} are in no meld, and it hardly matters which goes."
    return f"The {other_name} would be about as good a discard."


def why_it_is_no_slip(advised: Outcome, known: Knowledge, voice: Voice) -> str:
    """Explains a discard that breaks up a meld or a pair. Returns nothing for any other."""
    discard = advised.discard
    assert discard is not None
    dead_pair = _dead_pair(discard, advised, known, voice)
    if dead_pair and _spare_cards(advised, discard, known) >> discard & 1:
        return dead_pair
    if advised.cards.get(facts.WAITING, 0) >> discard & 1:
        return ""
    kept = [meld for meld in advised.fully_laid.table if meld not in known.view.melds]
    for broken in known.melding.melds_with(discard, known.view.hand):
        for meld in kept:
            shared = meld.cards & broken.cards
            if shared.bit_count() == 1:
                return (
                    f"It breaks up {spoken(broken, voice)}, but the {voice.cards(shared)} "
                    f"is wanted for {spoken(meld, voice)}."
                )
    return ""


def _spare_cards(advised: Outcome, discard: Card, known: Knowledge) -> CardSet:
    """Returns the cards of the hand, the discard included, that no single draw would meld.

    None are returned if a card in the pile could soon meld the discard, since it would mislead
    to call that spare.
    """
    holding = with_cards(advised.after, discard).unbound()
    # A card that fits the table is not spare merely because its player has yet to meld.
    holding = holding._replace(laid=holding.laid or holding.hand)
    from_the_pile = known.due_soon
    if known.view.rules.deep_draw:
        from_the_pile |= card_set(known.view.discards)
    if not _never_laid(holding, from_the_pile) >> discard & 1:
        return 0
    return _never_laid(holding, known.drawable)


def _never_laid(holding: Holding, draws: CardSet) -> CardSet:
    left = holding.hand
    draws &= could_be_laid(holding)
    for hand in (holding, *(with_cards(holding, card) for card in members(draws))):
        for lay in lays(hand):
            left &= lay.rest
    return left


def _among_the_spare_cards(
    discard: Card, spare: CardSet, advised: Outcome, known: Knowledge, voice: Voice
) -> str:
    """Says what sets the discard apart from the other spare cards, if anything does."""
    if dead_pair := _dead_pair(discard, advised, known, voice):
        return dead_pair
    name = voice.card(discard)
    others = members(spare & ~(1 << discard))
    if not others:
        return f"The {name} is your only card that no single draw would put in a meld."
    worth = known.melding.worth
    highest_other = max(worth[card] for card in others)
    if known.has_time_to_score or highest_other > worth[discard]:
        return ""
    which = "the highest of them" if worth[discard] > highest_other else "one of the highest"
    return (
        f"No single draw would put {each_of(spare, voice, 'or')} in a meld, "
        f"so throw {which}, the {name}."
    )


def _dead_pair(discard: Card, advised: Outcome, known: Knowledge, voice: Voice) -> str:
    """Says where the cards are that the discard and a partner lack. Only for a spare card."""
    for partner in members(advised.loose):
        pair = 1 << discard | 1 << partner
        if thirds := known.melding.completions(pair):
            where = _where_they_are(thirds, advised, known, voice)
            return f"There is little point in keeping {group(pair, voice)}: {where}."
    return ""


def _where_they_are(cards: CardSet, advised: Outcome, known: Knowledge, voice: Voice) -> str:
    places = {
        "in the pile": card_set(known.view.discards),
        "on the table": cards_on(advised.after.table),
    }
    for seat, held in enumerate(known.memory.held):
        if seat != known.seat:
            places[f"in {voice.whose(seat)} hand"] = held
    clauses = []
    for place, there in places.items():
        if found := cards & there:
            verb = "is" if found.bit_count() == 1 else "are"
            clauses.append(f"{each_of(found, voice)} {verb} {place}")
    return ", and ".join(clauses)
