"""The rules of Rummy that are in force at a table, in a player's words."""

from parlour.core.text import counted
from parlour.games.rummy.rules.house_rules import RummyRules

_DIGGING = (
    "You may take any card of the discard pile along with all the cards above it, if you lay that "
    "deepest card straight away, in a new meld or on one that is down. You may discard any of the "
    "others."
)
_UNDO = (
    "Ruling: during your turn you may take back melds, lay-offs and a draw from the discard pile. "
    "A draw from the stock, a discard and going out are final."
)
_TIP = "Watch what is picked up and thrown. When others collect runs, go for sets."


def explain(rules: RummyRules) -> list[tuple[str, str]]:
    """The rules as headings and paragraphs."""
    sections = {"The aim": _aim(rules), "The deal": _deal(rules), "Your turn": _turn(rules)}
    if rules.deep_draw:
        sections["Digging"] = _DIGGING
    sections["Melds"] = _melds(rules)
    if rules.jokers:
        sections["Jokers"] = _jokers(rules)
    sections["Undo"] = _UNDO
    sections["Scoring"] = _scoring(rules)
    sections["Blocked rounds"] = _blocked_rounds(rules)
    sections["A tip"] = _TIP
    return list(sections.items())


def _aim(rules: RummyRules) -> str:
    aim = {
        "hands": "Be the first to get rid of your cards, by laying them on the table in melds.",
        "melds": (
            "Score by laying cards on the table in melds, and hold few when somebody goes out."
        ),
    }[rules.scoring]
    ending = f"when someone reaches {rules.target:,} points"
    if rules.rounds:
        ending = f"after {counted(rules.rounds, 'round')}, or sooner {ending}"
    return f"{aim} The match ends {ending}, and the highest total wins."


def _deal(rules: RummyRules) -> str:
    return (
        "The highest card in a cut deals first; ruling: a tie cuts again. "
        f"The deal then passes to the left. Ruling: each player gets {rules.hand_size} cards. "
        "One more is turned up to start the discard pile."
    )


def _turn(rules: RummyRules) -> str:
    fresh = "a card taken from the discard pile" if rules.throw_back else "the card that you drew"
    sentences = [
        "Ruling: it has three parts, in order.",
        "Draw the top card of the stock or of the discard pile.",
        "Lay as many cards as you like, or none. Then discard one card.",
        f"You may not discard {fresh} in the same turn; ruling: unless it is your last card.",
    ]
    if rules.last_discard:
        sentences.append("To go out you must discard your last card: it cannot go on the table.")
    if rules.empty_stock == "end":
        sentences.append(
            "When the stock is empty you may still take from the discard pile; "
            "choosing the stock ends the round."
        )
    else:
        turned = "shuffled" if rules.reshuffle else "turned over, unshuffled,"
        sentences.append(
            f"When you draw from an empty stock, the discard pile is {turned} to make a new one."
        )
    return " ".join(sentences)


def _melds(rules: RummyRules) -> str:
    run = "three or more" if rules.long_runs else "three or four"
    aces = {
        "low": "Aces are low: A-2-3 is a run and Q-K-A is not.",
        "high": "Aces are high or low: A-2-3 and Q-K-A are runs, and K-A-2 is not.",
        "round": "Runs go round the corner: A-2-3, Q-K-A and K-A-2 are all runs.",
    }[rules.aces]
    when = "even before you have melded"
    if rules.meld_first:
        when = "once you have put down a meld of your own"
    growth = "A run grows at either end" if rules.long_runs else "A meld is full at four cards"
    return (
        "A set is three or four cards of one rank. "
        f"A run is {run} cards in sequence in one suit. {aces} "
        f"You may lay off single cards on anyone's melds, {when}. {growth}. "
        "Ruling: melds are never joined, split or rearranged."
    )


def _jokers(rules: RummyRules) -> str:
    jokers = "one joker" if rules.jokers == 1 else "two jokers"
    afterwards = "Once laid, it stays there."
    if rules.joker_swap:
        afterwards = (
            "While you are laying, you may put the real card in a joker's place and take the joker "
            "into your hand. That counts as a lay-off."
        )
    return (
        f"The pack has {jokers}. A joker stands for any card, but a new meld needs two real cards, "
        "and a set holds four at most. In a run you say which card it is, and that never changes. "
        f"{afterwards}"
    )


def _card_values(rules: RummyRules) -> str:
    values = [f"aces {rules.melding.worth[0]}"]
    if rules.values == "face":
        values += ["numbers their value", "J, Q and K 10"]
    else:
        values += ["2 to 9 five each", "10 to K ten"]
    if rules.jokers:
        values.append("jokers 15")
    return ", ".join(values)


def _scoring(rules: RummyRules) -> str:
    if rules.scoring == "hands":
        return (
            f"Whoever goes out scores every card left in the other hands: {_card_values(rules)}. "
            "Going rummy doubles that: go out in one turn, having laid nothing earlier "
            "in the round. Ruling: a last discard still counts as going rummy."
        )
    sentences = [
        "However a round ends, everyone scores the cards that they put on the table, "
        f"less the cards in their hand: {_card_values(rules)}."
    ]
    if rules.aces != "low":
        low_ace = rules.melding.low_ace
        sentences.append(f"An ace laid low, in a run with a 2 and no king, counts {low_ace}.")
    sentences.append("Going out earns nothing extra, and a total can fall below zero.")
    return " ".join(sentences)


def _blocked_rounds(rules: RummyRules) -> str:
    outcome = "with no score" if rules.scoring == "hands" else "and is scored"
    when = f"after {rules.blocked_after} turns in a row with nothing laid"
    if not rules.deep_draw:
        when += ", or when everyone has one card and no card off the table fits a meld"
    return f"Ruling: a round ends {outcome} {when}."
