"""Old Maid in words: a sentence for each action, and the rules in force."""

from parlour.core.cards import card_set, rank_of, rank_plural
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.old_maid.rules.actions import Pair
from parlour.games.old_maid.rules.house_rules import OldMaidRules
from parlour.games.old_maid.rules.moves import MISPLAY, OldMaidEvent, old_maid_of

_ODD_CARDS = {
    "queen": ("One queen", "Ruling: the queen of clubs is left out."),
    "joker": ("The joker", "A joker is added to the pack."),
    "secret": (
        "One card",
        "A card is set aside, face down, and nobody sees it until the round is over.",
    ),
}


def narrate(event: OldMaidEvent, voice: Voice) -> str:
    who = voice.who(event.seat)
    if event.giver is not None:
        card = (
            "a card"
            if event.card is None
            else "the Old Maid"
            if event.is_old_maid
            else f"the {voice.card(event.card)}"
        )
        uh_oh = " Uh-oh!" * (event.is_old_maid and event.seat == voice.you)
        return f"{who} took {card} from {voice.whom(event.giver)}.{uh_oh}"
    if not isinstance(event.action, Pair):
        return f"{who} dealt all the cards."
    if event.unpaired:
        fault = "which has no partner" if len(event.action.cards) == 1 else "which do not pair up"
        return f"{who} put down {voice.cards(card_set(event.action.cards))}, {fault}."
    ranks = [voice.plural(rank_of(pair.bit_length() - 1)) for pair in event.pairs]
    if len(ranks) == 1:
        return f"{who} paired two {ranks[0]}."
    return f"{who} made {len(ranks)} pairs: {listed(ranks)}."


def verdict(event: OldMaidEvent, voice: Voice) -> str:
    result = event.result
    assert result is not None
    loser = voice.does(old_maid_of(result), "is", "are")
    ending = (
        f"That was a misplay. {loser} the Old Maid."
        if result.how == MISPLAY
        else f"{loser} the Old Maid!"
    )
    return (
        ending
        if event.secret is None
        else f"{ending} The secret card was the {voice.card(event.secret)}."
    )


def explain(rules: OldMaidRules) -> list[tuple[str, str]]:
    misplay = (
        "If you put down cards that are not pairs, the round stops, every pair is checked, and you are the Old Maid."
        if rules.misplays == "forfeit"
        else "If you put down cards that are not pairs, they come back to you and it costs nothing."
    )
    odd_one, made_odd = _ODD_CARDS[rules.odd_card]
    small_pack = (
        f"The pack is the queens, and the aces up to the {rank_plural(rules.ranks - 2)}. "
        * (rules.ranks < 13)
    )
    pair = (
        "Two red cards of one rank are a pair, and so are two black ones."
        if rules.pairs == "colour"
        else "Two cards of one rank are a pair, whatever their suits. Of three alike, two go and one stays."
        + " Any two of the three queens are a pair too." * (rules.odd_card == "queen")
    )
    return [
        (
            "The aim",
            f"Pair up all your cards. {odd_one} has no partner: whoever is left with it is the Old Maid.",
        ),
        (
            "The deal",
            f"{small_pack}{made_odd} Ruling: the highest card in a cut deals all the cards. "
            "A tie cuts again, and the deal then passes to the left.",
        ),
        (
            "Pairs come first",
            f"{pair} Ruling: players put their pairs down in order "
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
