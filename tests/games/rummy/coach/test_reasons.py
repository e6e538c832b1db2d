"""Reads each reason as a player would, and checks what it says against the true position by brute force."""

import re
from collections import Counter
from itertools import combinations

from parlour.core.cards import ALL_CARDS, OF_RANK, card_set, in_words, label, members, parse_card, rank_of, rank_plural
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.games.rummy.bots.shapes import extending as fits
from parlour.games.rummy.bots.shapes import melds_within as melds_in
from parlour.games.rummy.bots.shapes import pips as points
from parlour.games.rummy.rules.actions import Discard, Draw, LayOff, Meld
from parlour.games.rummy.rules.memory import remember
from parlour.play.coaching import hint, review_round
from tests.games.rummy.bots.positions import NAMES, TABLES, muddled_matches, new_match, play_on, turns

CARD = "(?:10|[2-9AJQK])[♣♦♥♠]"
SLOTS = {
    "CARDS": (f"{CARD}(?:(?: |, | or ){CARD})*", lambda text: card_set(map(parse_card, re.findall(CARD, text)))),
    "CARD": (CARD, lambda text: 1 << parse_card(text)),
    "NUMBER": (r"\d+", int),
    "NAME": ("|".join(NAMES), NAMES.index),
    "WORD": (r"\w+|all three", str),
}


def is_meld(cards, long_runs):
    return cards in melds_in(cards, long_runs)


class Scene:
    """`card` is the card or cards of the advised action."""

    def __init__(self, match, step, action):
        self.state, self.view, self.action = match.states[step], match.view(action.seat, step), action
        self.hand, self.long_runs = self.view.hand, match.rules.long_runs
        self.top = 1 << self.state.discards[-1] if self.state.discards else 0
        self.next = (action.seat + 1) % len(self.state.hands)
        self.memory = remember(self.view)
        self.card = self.top if isinstance(action, Draw) else card_set(getattr(action, "cards", 0) or [action.card])
        self.kept = self.hand & ~self.card
        self.in_play = sum(self.state.hands) + card_set(self.state.stock) - self.hand
        self.fresh = action.seat not in self.state.laid_before
        self.coming = 1 << (self.state.stock or self.state.discards)[0]

    def left(self, hand, table=None):
        table = [meld.cards for meld in self.state.melds] if table is None else table
        options = [(hand ^ meld, table) for meld in melds_in(hand, self.long_runs)]
        for place, meld in enumerate(table):
            for card in members(fits(meld, self.long_runs) & hand):
                options.append((hand ^ 1 << card, (*table[:place], meld | 1 << card, *table[place + 1 :])))
        return min([hand.bit_count(), *(self.left(*option) for option in options)])

    def winners(self, hand, among):
        return card_set(card for card in members(among) if self.left(hand | 1 << card) <= 1)

    def thirds(self, pair):
        return card_set(card for card in members(self.in_play) if is_meld(pair | 1 << card, False))

    def melds(self, card, hand):
        return any(meld & card for meld in melds_in(hand | card, self.long_runs))

    def fits(self, card, meld=None):
        return any(fits(one.cards, self.long_runs) & card for one in self.state.melds if meld in (None, one.cards))

    def makes(self, card, meld, hand):
        return is_meld(meld, self.long_runs) and meld & card and not meld & ~(hand | card)

    def goes_with(self, card, others):
        return any(is_meld(card | 1 << a | 1 << b, False) for a in members(others & ~card) for b in range(52))

    def needs(self, card, other, thirds):
        return other & self.hand and thirds == self.thirds(card | other)

    def finish(self, word, later=False):
        return word == ("rummy" if self.fresh and not (later and self.view.laid_this_turn) else "out")

    def gone(self):
        return OF_RANK[rank_of(members(self.card)[0])] & ALL_CARDS & ~self.in_play & ~self.hand


CLAIMS = {
    "it lets you go WORD": lambda s, how: s.left(s.hand | s.card) <= 1 and s.finish(how),
    "it makes the meld CARDS": lambda s, meld: s.makes(s.card, meld, s.hand),
    "it can be laid off on CARDS": lambda s, meld: s.fits(s.card, meld),
    "it goes with your CARD": lambda s, other: other & s.hand and s.goes_with(s.card, other),
    "with your CARD it (?:needs only|still needs) the CARDS": lambda s, other, thirds: s.needs(s.card, other, thirds),
    "the CARD comes next": lambda s, card: card == s.coming,
    "that leaves the CARD, next in the stock, to NAME": lambda s, card, seat: card == s.coming and seat == s.next,
    "swapping it for your CARD leaves NUMBER points? less in your hand": lambda s, card, saved: (
        card & s.hand and points(card) - points(s.top) == saved
    ),
    "you can spare the CARD for it": lambda s, card: card & s.hand,
    "the CARD makes no meld with your cards": lambda s, card: card == s.top and not s.melds(card, s.hand),
    "the CARD makes no meld with your cards and fits none on the table": lambda s, card: (
        card == s.top and not s.melds(card, s.hand) and not s.fits(card)
    ),
    "the CARD would not let you lay any more cards than you can now": lambda s, card: (
        card == s.top and s.left(s.hand | card) > s.left(s.hand)
    ),
    "NUMBER unseen cards? would let you go WORD": lambda s, count, how: (
        s.winners(s.hand, s.memory.unseen).bit_count() == count and s.finish(how)
    ),
    "taking the CARD would cost you a card such as the CARD": lambda s, top, card: top == s.top and card & s.hand,
    "you can go out this turn": lambda s: s.left(s.hand) <= 1 and not s.fresh,
    "you can go rummy this turn, for double points": lambda s: s.left(s.hand) <= 1 and s.fresh,
    "NAME has only NUMBER cards?": lambda s, seat, size: s.state.hands[seat].bit_count() == size,
    "this sheds NUMBER points?(?: that could be scored against you)?": lambda s, shed: points(s.card) == shed,
    "with NUMBER cards that cannot be laid, rummy is far off": lambda s, loose: s.left(s.hand) == loose and s.fresh,
    "you can no longer go rummy": lambda s: not s.fresh,
    "it is the only card that you may discard": lambda s: sum(isinstance(a, Discard) for a in s.view.legal) == 1,
    "that keeps your chance of going rummy, for double points": lambda s: s.finish("rummy", later=True),
    "all your other cards can then be laid, whatever you draw": lambda s: s.left(s.kept) == 0,
    "the CARDS would then let you go WORD": lambda s, outs, how: (
        s.winners(s.kept, s.in_play) == outs and s.finish(how, later=True)
    ),
    "NUMBER cards? still in play would then let you go WORD": lambda s, count, how: (
        s.winners(s.kept, s.in_play).bit_count() == count and s.finish(how, later=True)
    ),
    "laying CARDS would leave you just NUMBER cards? to build on": lambda s, laid, size: (
        laid & s.kept == laid and s.left(laid) == 0 and (s.kept ^ laid).bit_count() == size
    ),
    "nobody else can build on CARDS while you hold (?:it|them)": lambda s, held: held & s.kept == held,
    "NAME holds CARDS, so could meld the CARD": lambda s, seat, held, card: (
        s.makes(card, held | card, s.memory.held[seat] & s.state.hands[seat]) and card & s.kept
    ),
    "NAME holds the CARD, so may want the CARD": lambda s, seat, held, card: (
        held & s.memory.held[seat] & s.state.hands[seat] and s.goes_with(card, held) and card & s.kept
    ),
    "the CARD can be laid off on CARDS": lambda s, card, meld: card & s.kept and s.fits(card, meld),
    "the CARD is part of your meld CARDS": lambda s, card, meld: card & s.kept and s.makes(card, meld, s.kept),
    "the CARD and your CARD need only the CARDS": lambda s, card, other, thirds: (
        card & s.kept and s.needs(card, other, thirds)
    ),
    "WORD other WORD are gone": lambda s, count, ranks: (
        s.gone().bit_count() == {"two": 2, "all three": 3}[count] and ranks == rank_plural(rank_of(s.action.card))
    ),
    "it goes with nothing in your hand": lambda s: not s.goes_with(s.card, s.kept),
    "nothing still in play would meld it with a card of yours": lambda s: (
        not any(s.thirds(s.card | 1 << other) for other in members(s.kept))
    ),
    "NUMBER cards? still in play would meld with two that you keep": lambda s, count: (
        len({third for pair in combinations(members(s.kept), 2) for third in members(s.thirds(card_set(pair)))})
        == count
    ),
    "NAME discarded the CARD": lambda s, seat, card: (
        Discard(seat, members(card)[0]) in [e.action for e in s.view.history]
    ),
    "NAME passed up the CARD": lambda s, seat, card: s.memory.passed[seat] & card,
    "it would cost NUMBER points if someone went out": lambda s, cost: points(s.card) == cost,
    "that leaves NUMBER points? in your hand": lambda s, total: points(s.kept) == total,
}


def check_claim(scene, claim):
    for template, holds in CLAIMS.items():
        slots = re.findall("|".join(SLOTS), template)
        if found := re.fullmatch(re.sub("|".join(SLOTS), lambda slot: f"({SLOTS[slot[0]][0]})", template), claim):
            assert holds(scene, *(SLOTS[slot][1](text) for slot, text in zip(slots, found.groups(), strict=True))), (
                claim
            )
            return template
    raise AssertionError(f"nothing checks {claim!r}")


def opening(scene):
    action, voice = scene.action, Voice(NAMES)
    if isinstance(action, Draw):
        return "Draw from the stock" if action.pile == "stock" else f"Take the {voice.cards(scene.top)}"
    if isinstance(action, LayOff):
        return f"Lay off the {label(action.card)} on {voice.cards(scene.state.melds[action.meld].cards)}"
    return f"Meld {voice.cards(scene.card)}" if isinstance(action, Meld) else f"Discard the {label(action.card)}"


def advice():
    played = [
        play_on(new_match(players, rules, "advice"), GAMES["rummy"].bot("expert"), 1) for players, rules in TABLES
    ]
    for match, step, view in turns(played):
        found = hint(GAMES["rummy"], view, Voice(NAMES))
        yield Scene(match, step, found.action), found.reason
    for match in muddled_matches():
        for number in (1, 2):
            for one in review_round(match, number).judgements:
                yield Scene(match, one.step - 1, one.instead), one.reason


def test_every_reason_starts_with_its_move_and_states_only_facts():
    used = Counter()
    for scene, reason in advice():
        move, claims = reason.removesuffix(".").split(": ")
        assert re.sub(" and lay nothing( more)?$", "", move) == opening(scene)
        assert len(reason) <= 100
        for claim in claims.split(", and "):
            used[check_claim(scene, claim)] += 1
            if claim.endswith("comes next"):
                scene.card = scene.coming
    assert len(used) > 30


def test_cards_are_named_only_through_the_voice():
    voice = Voice(NAMES, card=in_words, separator=", ")
    for _, _, view in turns(muddled_matches(), every=9):
        assert not re.search("[♣♦♥♠]", hint(GAMES["rummy"], view, voice).reason)
