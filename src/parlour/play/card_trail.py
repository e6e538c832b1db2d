"""Where one card went during a round, as far as the viewer of a replay may know."""

from dataclasses import replace
from typing import NamedTuple

from parlour.core.cards import Card, CardSet, card_set, members
from parlour.core.match import Match
from parlour.core.voice import Voice
from parlour.play.playhead import Hands, Playhead


class Sighting(NamedTuple):
    step: int
    text: str


def trail_of(head: Playhead, card: Card, voice: Voice) -> list[Sighting]:
    """The steps of the playhead's round at which the card is seen to move, or is named."""
    found = []
    for step in _steps_of_the_round(head):
        if text := _seen_at(head, step, card, voice):
            found.append(Sighting(step, text))
    return found


def cards_to_follow(head: Playhead, voice: Voice) -> list[Card]:
    """The cards that have a trail in the playhead's round."""
    seen: CardSet = 0
    for step in _steps_of_the_round(head):
        seen |= card_set(cards_named_at(head, step, voice)) | _cards_seen_to_move(head, step)
        seen |= _cards_shown_at_the_end(head.match, step)
    return members(seen)


def cards_named_at(head: Playhead, step: int, voice: Voice) -> list[Card]:
    """The cards that the sentence for a step names, in the order in which it does."""
    named: list[Card] = []

    def name_and_note(card: Card) -> str:
        named.append(card)
        return voice.card(card)

    head.sentence(replace(voice, card=name_and_note), step)
    return named


def _steps_of_the_round(head: Playhead) -> range:
    number = head.match.states[head.step].round
    return head.match.round_steps(number) if number else range(0)


def _seen_at(head: Playhead, step: int, card: Card, voice: Voice) -> str:
    """What the viewer learns of the card at that step, or nothing."""
    match = head.match
    holder = _holder(match, step, card)
    the_card = f"the {voice.card(card)}"
    if card in cards_named_at(head, step, voice):
        return head.sentence(voice, step)
    if _cards_seen_to_move(head, step) >> card & 1:
        if step in match.deals and holder is not None:
            return f"{voice.does(holder, 'is', 'are')} dealt {the_card}."
        told = head.sentence(voice, step)
        return told if holder is None else f"{told} {voice.does(holder, 'holds')} {the_card}."
    if holder is not None and _cards_shown_at_the_end(match, step) >> card & 1:
        return f"The round ends with {the_card} in {voice.whose(holder)} hand."
    return ""


def _holder(match: Match, step: int, card: Card) -> int | None:
    hands = match.states[step].hands
    return next((seat for seat, hand in enumerate(hands) if hand >> card & 1), None)


def _cards_seen_to_move(head: Playhead, step: int) -> CardSet:
    """The cards that entered or left a hand at that step, in the viewer's sight."""
    match = head.match
    event = match.events[step - 1]
    is_deal = step in match.deals
    own_seat = head.viewpoint if isinstance(head.viewpoint, int) else None
    was_in_the_open = not is_deal and match.engine.hide(event, own_seat) == event
    moved: CardSet = 0
    for seat, hand in enumerate(match.states[step].hands):
        if head.viewpoint is Hands.ALL or seat == own_seat or was_in_the_open:
            moved |= hand if is_deal else hand ^ match.states[step - 1].hands[seat]
    return moved


def _cards_shown_at_the_end(match: Match, step: int) -> CardSet:
    """The cards still held, if the round ended at that step. Everyone sees those."""
    return sum(match.states[step].hands) if match.events[step - 1].result else 0
