from parlour.cards import OF_RANK, CardSet, card_set, members


def split_into_pairs(cards: CardSet) -> tuple[list[CardSet], CardSet]:
    """The pairs among the cards, lowest first, and what is left over."""
    pairs = []
    for rank in OF_RANK:
        alike = members(cards & rank)
        pairs += [card_set(alike[at : at + 2]) for at in range(0, len(alike) - 1, 2)]
    return pairs, cards - sum(pairs)


def holds_a_pair(cards: CardSet) -> bool:
    clubs, diamonds, hearts, spades = cards & 0x1FFF, cards >> 13 & 0x1FFF, cards >> 26 & 0x1FFF, cards >> 39
    return bool(clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades))
