"""Old Maid in words: a sentence for each action, and the rules in force."""

from parlour.core.cards import card_set, members, rank_of, rank_plural
from parlour.core.engine import FINISH_SENTENCE, Finish
from parlour.core.text import counted, listed
from parlour.core.voice import Voice
from parlour.games.old_maid.rules.actions import Pair
from parlour.games.old_maid.rules.house_rules import OldMaidRules
from parlour.games.old_maid.rules.moves import MISPLAY, OldMaidEvent, old_maid_of

_SECRET_CARD = "A card is set aside, face down, and nobody sees it until the round is over."
_ODD_ONES = {"queen": "One queen", "joker": "The joker", "secret": "One card"}
_HOW_IT_IS_ODD = {
    "queen": "Ruling: the queen of clubs is left out.",
    "joker": "A joker is added to the pack.",
    "secret": _SECRET_CARD,
}
_HOW_IT_IS_ODD_IN_PICTURES = {
    "queen": "One card is left out, so another will have no partner.",
    "joker": "The Old Maid is added to the pack.",
    "secret": _SECRET_CARD,
}


def narrate(event: OldMaidEvent, voice: Voice) -> str:
    if isinstance(event.action, Finish):
        return FINISH_SENTENCE
    who = voice.who(event.seat)
    if event.giver is not None:
        took = f"{who} took {_card_taken(event, voice)} from {voice.whom(event.giver)}."
        return f"{took} Uh-oh!" if event.is_old_maid and event.seat == voice.you else took
    if not isinstance(event.action, Pair):
        return f"{who} dealt all the cards."
    if event.unpaired:
        fault = "which has no partner" if len(event.action.cards) == 1 else "which do not pair up"
        return f"{who} put down {voice.cards(card_set(event.action.cards))}, {fault}."
    ranks = [voice.plural(rank_of(members(pair)[0])) for pair in event.pairs]
    if len(ranks) == 1:
        return f"{who} paired two {ranks[0]}."
    return f"{who} made {len(ranks)} pairs: {listed(ranks)}."


def _card_taken(event: OldMaidEvent, voice: Voice) -> str:
    if event.card is None:
        return "a card"
    if event.is_old_maid:
        return "the Old Maid"
    return voice.the(event.card)


def verdict(event: OldMaidEvent, voice: Voice) -> str:
    result = event.result
    assert result is not None
    loser = voice.does(old_maid_of(result), "is", "are")
    if result.how == MISPLAY:
        ending = f"That was a misplay. {loser} the Old Maid."
    else:
        ending = f"{loser} the Old Maid!"
    if event.secret is not None:
        ending += f" The secret card was {voice.the(event.secret)}."
    return ending


def explain(rules: OldMaidRules) -> list[tuple[str, str]]:
    return _explain(rules, in_pictures=rules.are_for_children)


def explain_in_pictures(rules: OldMaidRules) -> list[tuple[str, str]]:
    return _explain(rules, in_pictures=True)


def _explain(rules: OldMaidRules, *, in_pictures: bool) -> list[tuple[str, str]]:
    odd_one = "One card" if in_pictures else _ODD_ONES[rules.odd_card]
    if rules.misplays == "forfeit":
        misplay = "the round stops, every pair is checked, and you are the Old Maid."
    else:
        misplay = "they come back to you and it costs nothing."
    what_pairs = _what_pairs(rules, in_pictures=in_pictures)
    return [
        (
            "The aim",
            f"Pair up all your cards. {odd_one} has no partner: "
            "whoever is left with it is the Old Maid.",
        ),
        ("The deal", _the_deal(rules, in_pictures=in_pictures)),
        (
            "Pairs come first",
            f"{what_pairs} Ruling: players put their pairs down in order "
            "from the dealer's left, one pair or several at a time.",
        ),
        (
            "Offer and take",
            "The dealer offers their cards, face down, to the left; ruling: they are mixed first. "
            "That player takes one, puts down the pair if it makes one, and offers to their own "
            "left. Ruling: a player with no cards is safe, and is skipped.",
        ),
        ("Misplays", f"If you put down cards that are not pairs, {misplay}"),
        (
            "The match",
            f"Ruling: the match lasts {counted(rules.rounds, 'round')}. "
            "Everyone who was the Old Maid least often wins.",
        ),
    ]


def _the_deal(rules: OldMaidRules, *, in_pictures: bool) -> str:
    if in_pictures:
        copies = "two" if rules.copies == 2 else "four"
        return (
            f"There are {rules.ranks} kinds of card, {copies} of each. "
            f"{_HOW_IT_IS_ODD_IN_PICTURES[rules.odd_card]} All the cards are dealt."
        )
    sentences = []
    if rules.ranks < 13:
        highest = rank_plural(rules.pack_ranks()[-1])
        sentences.append(f"The pack is the queens, and the aces up to the {highest}.")
    if rules.copies == 2:
        sentences.append("Only the clubs and the spades are used.")
    sentences += [
        _HOW_IT_IS_ODD[rules.odd_card],
        "Ruling: the highest card in a cut deals all the cards.",
        "A tie cuts again, and the deal then passes to the left.",
    ]
    return " ".join(sentences)


def _what_pairs(rules: OldMaidRules, *, in_pictures: bool) -> str:
    if rules.copies == 2:
        return "Two cards that are alike are a pair."
    of_a_kind = "that are alike" if in_pictures else "of one rank"
    if rules.pairs == "colour":
        return f"Two red cards {of_a_kind} are a pair, and so are two black ones."
    three_alike = "Of three alike, two go and one stays."
    if in_pictures:
        return f"Two cards that are alike are a pair. {three_alike}"
    pair = f"Two cards of one rank are a pair, whatever their suits. {three_alike}"
    if rules.odd_card == "queen":
        pair += " Any two of the three queens are a pair too."
    return pair
