"""Rummy in words: a sentence for each action, and the rules in force."""

from parlour.core.cards import Card, card_set
from parlour.core.engine import FINISH_SENTENCE, Action, Finish
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld, Swap
from parlour.games.rummy.rules.house_rules import RummyRules
from parlour.games.rummy.rules.melds import StandIns, TableMeld
from parlour.games.rummy.rules.moves import BLOCKED, DEAD, NO_STOCK, RUMMY, RummyEvent

_STOPPED = {
    BLOCKED: "The round is blocked: nobody has laid a card for too long.",
    DEAD: "The round is blocked: no card that is left can ever be laid.",
    NO_STOCK: "The stock has run out, and the round is over.",
}


def spoken(meld: TableMeld, voice: Voice) -> str:
    """A meld's cards in order, each joker in a run with the card that it stands for."""
    return voice.separator.join(_card_as(card, meld.stands_for, voice) for card in meld.in_order())


def _card_as(card: Card, stands_for: StandIns, voice: Voice) -> str:
    return voice.card(card) + "".join(
        f" (as {voice.card(face)})" for joker, face in stands_for if joker == card
    )


def narrate(event: RummyEvent, voice: Voice) -> str:
    if isinstance(event.action, Finish):
        return FINISH_SENTENCE
    return f"{voice.who(event.seat)} {_deed(event, voice)}."


def _deed(event: RummyEvent, voice: Voice) -> str:
    match event.action:
        case Draw(pile="discard", count=1):
            return f"took the {voice.card(event.taken[0])} from the discard pile"
        case Draw(pile="discard", count=count):
            return f"took {count} cards from the discard pile, down to the {voice.card(event.taken[0])}"
        case Draw() if event.result:
            return "found the stock empty"
        case Draw():
            card = "a card" if event.card is None else f"the {voice.card(event.card)}"
            return (
                f"turned the pile over and drew {card}"
                if event.turned_over
                else f"drew {card} from the stock"
            )
        case Meld(cards=cards, stands_for=stands_for):
            return f"melded {spoken(TableMeld(card_set(cards), stands_for), voice)}"
        case LayOff(card=laid, stands_for=stands_for) if event.onto:
            return (
                f"laid off the {_card_as(laid, stands_for, voice)} on {spoken(event.onto, voice)}"
            )
        case Swap(card=laid, joker=joker):
            return f"swapped the {voice.card(laid)} for the {voice.card(joker)}"
        case Discard(card=thrown):
            return f"discarded the {voice.card(thrown)}"
    if event.upcard is not None:
        return f"dealt, and turned up the {voice.card(event.upcard)}"
    return _taken_back(event.undone, voice)


def _taken_back(undone: Action | None, voice: Voice) -> str:
    match undone:
        case Meld(cards=cards, stands_for=stands_for):
            return f"took back the meld {spoken(TableMeld(card_set(cards), stands_for), voice)}"
        case LayOff(card=card):
            return f"took back the {voice.card(card)}"
        case Swap(card=card, joker=joker):
            return f"took back the {voice.card(card)}, and put the {voice.card(joker)} back"
        case Draw(count=count) if count > 1:
            return f"put the {count} cards back on the discard pile"
    return "put the card back on the discard pile"


def verdict(event: RummyEvent, voice: Voice) -> str:
    result = event.result
    assert result is not None
    if event.everyone_scores:
        ending = _STOPPED.get(result.how) or f"{voice.who(event.seat)} went out."
        first, *others = [
            (event.seat + later) % len(result.points) for later in range(len(result.points))
        ]
        sums = [f"{voice.whom(seat)} {result.points[seat]}" for seat in others]
        return f"{ending} {listed([f'{voice.who(first)} scored {result.points[first]}', *sums])}."
    if result.how in _STOPPED:
        return f"{_STOPPED[result.how]} No score."
    gained = counted(result.points[event.seat], "point")
    return f"{voice.who(event.seat)} went {'rummy' if result.how == RUMMY else 'out'} and scored {gained}."


def goal(rules: RummyRules) -> str:
    if not rules.rounds:
        return f"first to {rules.target:,}"
    return f"{counted(rules.rounds, 'round')} or {rules.target:,}"


def explain(rules: RummyRules) -> list[tuple[str, str]]:
    sections = {
        "The aim": _aim(rules),
        "The deal": "The highest card in a cut deals first; ruling: a tie cuts again. "
        "The deal then passes to the left. "
        f"Ruling: each player gets {rules.hand_size} cards. One more is turned up to start the discard pile.",
        "Your turn": _turn(rules),
        "Digging": rules.deep_draw
        * (
            "You may take any card of the discard pile along with all the cards above it, if you lay that deepest "
            "card straight away, in a new meld or on one that is down. You may discard any of the others."
        ),
        "Melds": _melds(rules),
        "Jokers": _jokers(rules) if rules.jokers else "",
        "Undo": "Ruling: during your turn you may take back melds, lay-offs and a draw from the discard pile. "
        "A draw from the stock, a discard and going out are final.",
        "Scoring": _scoring(rules),
        "Blocked rounds": f"Ruling: a round ends {'with no score' if rules.scoring == 'hands' else 'and is scored'} "
        f"after {rules.blocked_after} turns in a row with nothing laid"
        + (
            "."
            if rules.deep_draw
            else ", or when everyone has one card and no card off the table fits a meld."
        ),
        "A tip": "Watch what is picked up and thrown. When others collect runs, go for sets.",
    }
    return [(heading, text) for heading, text in sections.items() if text]


def _aim(rules: RummyRules) -> str:
    aim = {
        "hands": "Be the first to get rid of your cards, by laying them on the table in melds.",
        "melds": "Score by laying cards on the table in melds, and hold few when somebody goes out.",
    }[rules.scoring]
    limit = f"after {counted(rules.rounds, 'round')}, or sooner " if rules.rounds else ""
    return f"{aim} The match ends {limit}when someone reaches {rules.target:,} points, and the highest total wins."


def _turn(rules: RummyRules) -> str:
    fresh = "a card taken from the discard pile" if rules.throw_back else "the card that you drew"
    turned = "shuffled" if rules.reshuffle else "turned over, unshuffled,"
    no_stock = {
        "turn": f"When you draw from an empty stock, the discard pile is {turned} to make a new one.",
        "end": "When the stock is empty you may still take from the discard pile; choosing the stock ends the round.",
    }[rules.empty_stock]
    last = (
        " To go out you must discard your last card: it cannot go on the table."
        * rules.last_discard
    )
    return (
        "Ruling: it has three parts, in order. Draw the top card of the stock or of the discard pile. "
        f"Lay as many cards as you like, or none. Then discard one card. You may not discard {fresh} "
        f"in the same turn; ruling: unless it is your last card.{last} {no_stock}"
    )


def _melds(rules: RummyRules) -> str:
    run = "three or more" if rules.long_runs else "three or four"
    aces = {
        "low": "Aces are low: A-2-3 is a run and Q-K-A is not.",
        "high": "Aces are high or low: A-2-3 and Q-K-A are runs, and K-A-2 is not.",
        "round": "Runs go round the corner: A-2-3, Q-K-A and K-A-2 are all runs.",
    }[rules.aces]
    when = (
        "once you have put down a meld of your own"
        if rules.meld_first
        else "even before you have melded"
    )
    growth = "A run grows at either end" if rules.long_runs else "A meld is full at four cards"
    return (
        f"A set is three or four cards of one rank. A run is {run} cards in sequence in one suit. {aces} "
        f"You may lay off single cards on anyone's melds, {when}. {growth}. "
        "Ruling: melds are never joined, split or rearranged."
    )


def _jokers(rules: RummyRules) -> str:
    swap = (
        "While you are laying, you may put the real card in a joker's place and take the joker into your hand. "
        "That counts as a lay-off."
    )
    return (
        f"The pack has {'one joker' if rules.jokers == 1 else 'two jokers'}. A joker stands for any card, but a new "
        "meld needs two real cards, and a set holds four at most. In a run you say which card it is, and that never "
        f"changes. {swap if rules.joker_swap else 'Once laid, it stays there.'}"
    )


def _scoring(rules: RummyRules) -> str:
    worth = [
        f"aces {rules.melding.worth[0]}",
        *(
            ["numbers their value", "J, Q and K 10"]
            if rules.values == "face"
            else ["2 to 9 five each", "10 to K ten"]
        ),
        *["jokers 15"] * bool(rules.jokers),
    ]
    if rules.scoring == "hands":
        return (
            f"Whoever goes out scores every card left in the other hands: {', '.join(worth)}. "
            "Going rummy doubles that: go out in one turn, having laid nothing earlier "
            "in the round. Ruling: a last discard still counts as going rummy."
        )
    low_ace = (
        f" An ace laid low, in a run with a 2 and no king, counts {rules.melding.low_ace}."
        * (rules.aces != "low")
    )
    return (
        "However a round ends, everyone scores the cards that they put on the table, less the cards in their hand: "
        f"{', '.join(worth)}.{low_ace} Going out earns nothing extra, and a total can fall below zero."
    )
