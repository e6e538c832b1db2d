from parlour.core.cards import OF_RANK, CardSet, card_set, members


def split_into_pairs(cards: CardSet) -> tuple[list[CardSet], CardSet]:
    """The pairs among the cards, lowest first, and what is left over."""
    pairs = []
    for rank in paired_ranks(cards):
        alike = members(cards & OF_RANK[rank])
        pairs += [card_set(alike[at : at + 2]) for at in range(0, len(alike) - 1, 2)]
    return pairs, cards - sum(pairs)


def paired_ranks(cards: CardSet) -> list[int]:
    return members(_ranks_held_twice(cards))


def holds_a_pair(cards: CardSet) -> bool:
    return bool(_ranks_held_twice(cards))


def _ranks_held_twice(cards: CardSet) -> int:
    clubs, diamonds, hearts, spades = cards & 0x1FFF, cards >> 13 & 0x1FFF, cards >> 26 & 0x1FFF, cards >> 39
    return clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
