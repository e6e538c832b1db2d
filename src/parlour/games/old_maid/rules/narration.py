"""Old Maid in words: a sentence for each action, and the rules in force."""

from parlour.core.cards import card_set, rank_of
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.old_maid.rules.actions import Pair
from parlour.games.old_maid.rules.house_rules import OldMaidRules
from parlour.games.old_maid.rules.moves import MISPLAY, OldMaidEvent, old_maid_of
from parlour.games.old_maid.rules.pairs import split_into_pairs


def narrate(event: OldMaidEvent, voice: Voice) -> str:
    who = voice.who(event.seat)
    if event.giver is not None:
        card = "a card" if event.card is None else f"the {voice.card(event.card)}"
        return f"{who} took {card} from {voice.whom(event.giver)}."
    if not isinstance(event.action, Pair):
        return f"{who} dealt all the cards."
    cards = card_set(event.action.cards)
    pairs, odd = split_into_pairs(cards)
    if odd:
        fault = "which has no partner" if len(event.action.cards) == 1 else "which do not pair up"
        return f"{who} put down {voice.cards(cards)}, {fault}."
    ranks = [voice.plural(rank_of(pair.bit_length() - 1)) for pair in pairs]
    if len(ranks) == 1:
        return f"{who} paired two {ranks[0]}."
    return f"{who} made {len(ranks)} pairs: {listed(ranks)}."


def verdict(event: OldMaidEvent, voice: Voice) -> str:
    result = event.result
    assert result is not None
    loser = voice.does(old_maid_of(result), "is", "are")
    return f"That was a misplay. {loser} the Old Maid." if result.how == MISPLAY else f"{loser} the Old Maid!"


def explain(rules: OldMaidRules) -> list[tuple[str, str]]:
    misplay = (
        "If you put down cards that are not pairs, the round stops, every pair is checked, and you are the Old Maid."
        if rules.misplays == "forfeit"
        else "If you put down cards that are not pairs, they come back to you and it costs nothing."
    )
    return [
        (
            "The aim",
            "Pair up all your cards. One queen has no partner: whoever is left with her is the Old Maid.",
        ),
        (
            "The deal",
            "Ruling: the queen of clubs is left out, and the highest card in a cut deals the other 51. "
            "A tie cuts again, and the deal then passes to the left.",
        ),
        (
            "Pairs come first",
            "Two cards of one rank are a pair, whatever their suits. Of three alike, two go and one stays. "
            "Any two of the three queens are a pair too. Ruling: players put their pairs down in order "
            "from the dealer's left, one pair or several at a time.",
        ),
        (
            "Offer and take",
            "The dealer offers their cards, face down, to the left; ruling: they are mixed first. That player "
            "takes one, puts down the pair if it makes one, and offers to their own left. "
            "Ruling: a player with no cards is safe, and is skipped.",
        ),
        ("Misplays", misplay),
        (
            "The match",
            f"Ruling: the match lasts {counted(rules.rounds, 'round')}. "
            "Everyone who was the Old Maid least often wins.",
        ),
    ]
