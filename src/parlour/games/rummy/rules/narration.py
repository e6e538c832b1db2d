"""Rummy in words: a sentence for each action, and the rules in force."""

from parlour.core.cards import card_set
from parlour.core.engine import Action
from parlour.core.text import counted
from parlour.core.voice import Voice
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.moves import BLOCKED, DEAD, RUMMY, RummyEvent


def narrate(event: RummyEvent, voice: Voice) -> str:
    return f"{voice.who(event.seat)} {_deed(event, voice)}."


def _deed(event: RummyEvent, voice: Voice) -> str:
    match event.action:
        case Draw(pile="discard") if event.card is not None:
            return f"took the {voice.card(event.card)} from the discard pile"
        case Draw():
            card = "a card" if event.card is None else f"the {voice.card(event.card)}"
            return f"turned the pile over and drew {card}" if event.turned_over else f"drew {card} from the stock"
        case Meld(cards=cards):
            return f"melded {voice.cards(card_set(cards))}"
        case LayOff(card=laid):
            return f"laid off the {voice.card(laid)} on {voice.cards(event.onto)}"
        case Discard(card=thrown):
            return f"discarded the {voice.card(thrown)}"
    if event.upcard is not None:
        return f"dealt, and turned up the {voice.card(event.upcard)}"
    return _taken_back(event.undone, voice)


def _taken_back(undone: Action | None, voice: Voice) -> str:
    match undone:
        case Meld(cards=cards):
            return f"took back the meld {voice.cards(card_set(cards))}"
        case LayOff(card=card):
            return f"took back the {voice.card(card)}"
    return "put the card back on the discard pile"


def verdict(event: RummyEvent, voice: Voice) -> str:
    result = event.result
    assert result is not None
    if result.how == BLOCKED:
        return "The round is blocked: nobody has laid a card for too long. No score."
    if result.how == DEAD:
        return "The round is blocked: no card that is left can ever be laid. No score."
    gained = counted(result.points[event.seat], "point")
    return f"{voice.who(event.seat)} went {'rummy' if result.how == RUMMY else 'out'} and scored {gained}."


def explain(rules: RummyRules) -> list[tuple[str, str]]:
    run = "three or more" if rules.long_runs else "three or four"
    growth = "A run grows at either end" if rules.long_runs else "A meld is full at four cards"
    fresh = "a card taken from the discard pile" if rules.throw_back else "the card that you drew"
    turned = "shuffled" if rules.reshuffle else "turned over, unshuffled,"
    return [
        (
            "The aim",
            "Be the first to get rid of your cards, by laying them on the table in melds. "
            f"The match ends when someone reaches {rules.target:,} points, and the highest total wins.",
        ),
        (
            "The deal",
            "The highest card in a cut deals first; ruling: a tie cuts again. The deal then passes to the left. "
            f"Ruling: each player gets {rules.hand_size} cards. One more is turned up to start the discard pile.",
        ),
        (
            "Your turn",
            "Ruling: it has three parts, in order. Draw the top card of the stock or of the discard pile. "
            f"Lay as many cards as you like, or none. Then discard one card. You may not discard {fresh} "
            "in the same turn; ruling: unless it is your last card. "
            f"When you draw from an empty stock, the discard pile is {turned} to make a new one.",
        ),
        (
            "Melds",
            f"A set is three or four cards of one rank. A run is {run} cards in sequence in one suit. "
            "Aces are low: A-2-3 is a run and Q-K-A is not. You may lay off single cards on anyone's melds, "
            f"even before you have melded. {growth}. Ruling: melds are never joined, split or rearranged.",
        ),
        (
            "Undo",
            "Ruling: during your turn you may take back melds, lay-offs and a draw from the discard pile. "
            "A draw from the stock, a discard and going out are final.",
        ),
        (
            "Scoring",
            "Whoever goes out scores every card left in the other hands: aces 1, numbers their value, "
            "J, Q and K 10. Going rummy doubles that: go out in one turn, having laid nothing earlier "
            "in the round. Ruling: a last discard still counts as going rummy.",
        ),
        (
            "Blocked rounds",
            f"Ruling: a round ends with no score after {rules.blocked_after} turns in a row with nothing laid, "
            "or when everyone has one card and no card off the table fits a meld.",
        ),
        ("A tip", "Watch what is picked up and thrown. When others collect runs, go for sets."),
    ]
