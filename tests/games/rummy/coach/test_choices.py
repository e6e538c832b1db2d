"""Reads each sentence and table as a player would, and checks them by playing the true position through the engine."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from parlour.core.cards import ANY_JOKER, DECK, card_set, in_words, members, parse_card
from parlour.core.voice import Voice
from parlour.games import GAMES
from parlour.games.rummy.bots.expert import Option, options
from parlour.games.rummy.coach.choice import Choice
from parlour.games.rummy.coach.facts import OUT
from parlour.games.rummy.rules.actions import Discard, Draw
from parlour.games.rummy.rules.memory import remember
from parlour.games.rummy.rules.moves import apply
from parlour.play.coaching import hint, review_round, shown
from tests.games.rummy.bots.positions import NAMES, muddler, new_match, play_on, set_out

RUMMY, VOICE = GAMES["rummy"], Voice(NAMES)
FACE = "(?:10|[2-9AJQK])[♣♦♥♠]"
CARD = rf"(?:{FACE}|Jo[★☆](?: \(as {FACE}\))?)"
CARDS = f"{CARD}(?:(?: |, | and ){CARD})*"
MORE_IS_BETTER = {"finishing_cards", "helping_cards", "points_laid", "points_to_lay", "cards_taken"}
COUNTS = {
    rf"(?:with {CARDS} )?that leaves (\d+) loose cards?": "loose_cards",
    r"(\d+) live cards? would then let you go out": "finishing_cards",
    r"(\d+) live cards? would then help you": "helping_cards",
    r"(\d+) live cards? would then fit the table for others": "openings",
    r"that leaves (\d+) points? in your hand": "points_held",
    r"that scores (\d+) points? now": "points_laid",
    r"your loose cards then count (\d+) points?": "loose_points",
    r"that gives you (\d+) points? to lay": "points_to_lay",
    r"it is early, and that throws away (\d+) points?": "points_thrown",
    r"it is early, and that brings (\d+) cards? to score with": "cards_taken",
    r"(\d+) unseen cards? would then meld with your discard and the pile": "pile_openers",
}
MIXABLE = {
    "long_runs": (False, True),
    "throw_back": (False, True),
    "reshuffle": (False, True),
    "aces": ("low", "high", "round"),
    "jokers": (0, 1, 2),
    "joker_swap": (False, True),
    "deep_draw": (False, True),
    "meld_first": (False, True),
    "last_discard": (False, True),
    "empty_stock": ("turn", "end"),
    "scoring": ("hands", "melds"),
    "values": ("face", "fives"),
}


def named(text):
    return card_set(parse_card(card.split()[0]) for card in re.findall(CARD, text))


@cache
def tables():
    chance = Random(16)
    mixes = [
        {rule: chance.choice(some) for rule, some in MIXABLE.items()} | {"hand_size": 6}
        for _ in range(5)
    ]
    presets = [dict(preset.sets(2)) for preset in RUMMY.presets.values()]
    return [
        play_on(
            new_match(2 + number % 3 * (number > 3), rules.items(), f"facts-{number}"),
            muddler(number),
            1,
        )
        for number, rules in enumerate([*presets, *presets[::3], *mixes])
    ]


def reachable(holding):
    """By every order of legal lays."""
    seen, waiting = {}, [holding]
    while waiting:
        held = waiting.pop()
        if seen.setdefault((held.hand, frozenset(held.table)), held) is held:
            waiting += map(held.after, held.lays())
    return seen.values()


def fewest(holding):
    return min(held.hand.bit_count() for held in reachable(holding))


class Truth:
    """What an option comes to."""

    def __init__(self, match, step, actions):
        self.before = state = match.states[step]
        self.seat, melding = state.to_act, state.rules.melding
        view, following = match.view(self.seat, step), (self.seat + 1) % len(state.hands)
        memory, self.first = remember(view), actions[0]
        is_draw = isinstance(self.first, Draw)
        then = next(one.then for one in options(view) if one.actions == actions) if is_draw else ()
        self.drawn = 0
        for action in (*actions, *then) if then or not is_draw else ():
            was, state = state, apply(state, action)[0]
            self.drawn |= (
                state.hands[self.seat] & ~was.hands[self.seat]
                if action is self.first and is_draw
                else 0
            )
        self.discard = 1 << actions[-1].card if isinstance(actions[-1], Discard) else 0
        self.laid = state.laid[self.seat] & ~self.before.laid[self.seat]
        self.next_holds = memory.held[following] & self.before.hands[following]
        self.next_holds |= card_set(self.before.discards) if state.rules.deep_draw else 0
        hidden = sum(hand & ~memory.held[at] for at, hand in enumerate(self.before.hands))
        live = (card_set(self.before.stock) | hidden) & ~self.drawn
        self.after = after = state.holding(self.seat)
        free = after._replace(rules=state.rules.model_copy(update={"last_discard": False}))
        best = min(
            reachable(free), key=lambda held: (held.hand.bit_count(), melding.points(held.hand))
        )
        self.free, loose = free, best.hand.bit_count()
        self.sets = {
            "helping_cards": card_set(
                it for it in members(live) if fewest(self.plus(free, 1 << it)) <= loose
            ),
            "finishing_cards": card_set(
                it for it in members(live) if loose < 9 and fewest(self.plus(after, 1 << it)) <= 1
            ),
        }
        pile = [it for it in self.before.discards if not self.drawn >> it & 1] + members(
            self.discard
        )
        rivals = self.before.holding(following)._replace(
            hand=memory.held[following] & self.before.hands[following]
        )
        self.theirs_to_dig = self.diggable(rivals, pile)
        self.sets["can_dig_for"] = self.diggable(after, pile) & ~(self.theirs_to_dig * is_draw)
        pairs = (
            self.discard | 1 << it
            for it in pile[:-1]
            if it in DECK and not self.discard & ANY_JOKER
        )
        unseen = members(memory.unseen & ~ANY_JOKER)
        thirds = {it for pair in pairs for it in unseen if melding.readings(pair | 1 << it)}
        theirs = state.holding(following)._replace(
            hand=self.next_holds | self.discard, rules=free.rules
        )
        self.picked = card_set(memory.taken[following]) & memory.held[following] & ~ANY_JOKER
        start = self.before.holding(self.seat)._replace(rules=free.rules)
        self.coming = card_set(state.stock[len(state.hands) - 1 :][:1]) if state.turn_overs else 0
        can_draw = bool(state.stock) or state.rules.empty_stock == "turn"
        self.figures = {name: some.bit_count() for name, some in self.sets.items()} | {
            "points_thrown": melding.points(self.discard),
            "cards_taken": self.drawn.bit_count() or 1,
            "next_can_dig": bool(self.theirs_to_dig),
            "pile_openers": len(thirds),
            "goes_out": not after.hand or (is_draw and not then and not loose and can_draw),
            "room_to_build": after.hand.bit_count() > 2,
            "next_draw_helps": bool(self.coming & self.sets["helping_cards"]),
            "rummy_open": self.seat not in state.laid_before,
            "loose_cards": loose,
            "loose_points": melding.points(best.hand),
            "points_held": melding.points(after.hand),
            "points_laid": melding.points_on(state.melds, self.laid),
            "points_to_lay": melding.points(best.laid & ~start.laid),
            "openings": sum(
                bool(self.anyone(after, 1 << it).additions(1 << it)) for it in members(live)
            ),
            "next_can_lay": any(not theirs.after(it).hand & self.discard for it in theirs.lays()),
            "next_may_want": any(self.goes_with(1 << it) for it in members(self.picked)),
            "draw_helps": 100
            * (fewest(self.plus(start, self.drawn)) < fewest(start) + self.drawn.bit_count())
            if self.drawn
            else round(100 * self.sets["helping_cards"].bit_count() / max(live.bit_count(), 1)),
        }

    def plus(self, holding, more):
        return holding._replace(hand=holding.hand | more)

    def diggable(self, holding, pile):
        digs = {
            it: self.plus(holding, card_set(pile[at:]))._replace(must_lay=it)
            for at, it in enumerate(pile)
        }
        return card_set(it for it, dig in digs.items() if dig.lays())

    def anyone(self, holding, hand):
        return holding._replace(hand=hand, laid=1, rules=self.free.rules)

    def goes_with(self, other):
        pair = self.discard | other
        return any(
            self.before.rules.melding.readings(pair | 1 << third)
            for third in DECK
            if not pair >> third & 1
        )

    def can_make(self, meld):
        return any(meld == one.cards for held in reachable(self.free) for one in held.table)

    def is_called(self, words, advised):
        if isinstance(self.first, Draw):
            deepest = (
                1 << self.before.discards[-self.first.count] if self.first.pile == "discard" else 0
            )
            return named(words) == deepest
        if words.startswith("the"):
            return named(words) == self.discard and self.laid == advised.laid
        meant = self.laid & ~advised.laid if words.startswith("lay") else advised.laid & ~self.laid
        return named(words) == meant or words.endswith(f" {meant.bit_count()} cards")


def fact_stated(why, advised, rival):
    """The fact, if it is true and favours the advised move."""
    mine, theirs = advised.figures, rival.figures
    for pattern, fact in COUNTS.items():
        if found := re.fullmatch(
            rf"{pattern}, against (\d+)(?: now)?(?: \(you gain the ({CARDS})\))?", why
        ):
            one, other, gained = int(found[1]), int(found[2]), found[3]
            holds = (one, other) == (mine[fact], theirs[fact]) and one != other
            holds &= (one > other) == (fact in MORE_IS_BETTER)
            holds &= not gained or named(gained) == advised.sets[fact] & ~rival.sets[fact]
            return holds and (not why.startswith("with") or advised.can_make(named(why))) and fact
    if why == "that keeps your chance of going rummy, for double points":
        return (
            mine["rummy_open"] > theirs["rummy_open"]
            and advised.before.rules.scoring == "hands"
            and "rummy_open"
        )
    if found := re.fullmatch(r"that keeps (\d+) cards to build a meld with, against ([12])", why):
        sizes = [it.after.hand.bit_count() for it in (advised, rival)]
        return sizes == [int(found[1]), int(found[2])] and sizes[0] > 2 and "room_to_build"
    if why.endswith("is your next card if nobody picks up, and would then help"):
        return (
            named(why) == advised.coming
            and mine["next_draw_helps"] > theirs["next_draw_helps"]
            and "coming"
        )
    following = NAMES[(advised.seat + 1) % len(advised.before.hands)]
    if why.endswith("would then wait in the pile for you to dig"):
        only = advised.sets["can_dig_for"] & ~rival.sets["can_dig_for"]
        return named(why) == only and mine["can_dig_for"] > theirs["can_dig_for"] and "can_dig_for"
    if why.startswith(f"that stops {following} digging for"):
        return named(why) == rival.theirs_to_dig and not advised.theirs_to_dig and "next_can_dig"
    if found := re.fullmatch(f"{following} could lay the ({CARD}) with ({CARDS})", why):
        seen = (
            named(found[2]) in [meld.cards for meld in rival.after.table]
            or not named(found[2]) & ~rival.next_holds
        )
        return (
            seen
            and named(found[1]) == rival.discard
            and theirs["next_can_lay"] > mine["next_can_lay"]
            and "feeds"
        )
    if found := re.fullmatch(f"{following} picked up the ({CARDS}), so may want the ({CARD})", why):
        seen = not named(found[1]) & ~rival.picked and named(found[2]) == rival.discard
        return seen and theirs["next_may_want"] > mine["next_may_want"] and "next_may_want"
    chances = []
    for words, truth in zip(re.split(", and ", why), (advised, rival), strict=True):
        percent = re.fullmatch(r"(\d+)% of the live cards would help", words)
        assert percent or (re.search("would (not )?help$", words) and named(words) & truth.drawn), (
            why
        )
        chances.append(int(percent[1]) if percent else 100 * ("would help" in words))
    return (
        chances == [mine["draw_helps"], theirs["draw_helps"]]
        and chances[0] > chances[1]
        and "draw_helps"
    )


def check(match, step, comparison):
    truths = [Truth(match, step, row.actions) for row in comparison.rows]
    for row, truth in zip(comparison.rows, truths, strict=True):
        assert {
            fact.id: figure for fact, figure in row.figures.items()
        }.items() <= truth.figures.items(), row.move
    costs = [row.cost for row in comparison.rows]
    assert costs == sorted(costs) and costs[0] == 0
    advised, (sentence, _, aside) = truths[0], comparison.sentence.removesuffix(".").partition(". ")
    if aside:
        card, meld = map(
            named, re.fullmatch(f"The ({CARD}) is wanted for ({CARDS})", aside).groups()
        )
        assert card & meld and advised.can_make(meld)
    moves, why = sentence.split(": ")
    move, _, other = moves.partition(" rather than ")
    assert move == comparison.rows[0].move
    if why.startswith("you go"):
        is_rummy = (
            advised.before.rules.scoring == "hands"
            and advised.seat not in advised.before.laid_before
        )
        assert not advised.after.hand and ("rummy" in why) == is_rummy
        return "goes_out"
    if not other:
        assert len(truths) == 1
        return "forced"
    rivals = [
        (it, cost)
        for it, cost in zip(truths[1:], costs[1:], strict=True)
        if it.is_called(other, advised)
    ]
    if why in ("it is close", "the reason is not simple") or why.endswith("suits the match score"):
        assert any((cost < 1) != why.endswith("not simple") for _, cost in rivals), sentence
        return why
    fact = next(filter(None, (fact_stated(why, advised, rival) for rival, _ in rivals)), None)
    assert fact, sentence
    return fact


def test_every_stated_fact_is_true_and_favours_the_advised_move():
    stated = Counter()
    for match in tables():
        judgements = review_round(match, 1).judgements
        for one in sorted(judgements, key=lambda one: -one.loss)[:9]:
            comparison = shown(one, VOICE)
            assert [row.cost for row in comparison.rows if row.was_played] == [one.loss]
            stated[check(match, one.start, comparison)] += 1
        for step in [step for step, state in enumerate(match.states) if state.to_act is not None][
            ::-4
        ][:9]:
            found = hint(RUMMY, match.view(match.states[step].to_act, step), VOICE)
            stated[check(match, step, found.comparison)] += 1
    assert stated.total() > 150
    assert len(stated) >= 15, stated


def advice(match, *actions):
    for action in actions:
        match.play(action)
    return hint(RUMMY, match.view(0), VOICE)


def test_breaking_a_set_says_where_its_card_is_wanted():
    match = set_out(
        "Jc Jd Jh Qc Kc 4d 5d 6d 2s 2h", "9h", stock="7d", melds=["8c 8d 8h"], laid_before=[0, 1]
    )
    match.play(Draw(0, "stock"))
    view = match.view(0)
    lines = [(Discard(0, parse_card(card)),) for card in ("Jd", "2s")]
    ranked = [Option(line, value, value) for line, value in zip(lines, (9, 5), strict=True)]
    assert Choice(view, ranked).shown(VOICE).sentence.endswith(" The J♣ is wanted for J♣ Q♣ K♣.")


def test_a_hint_to_hold_back_shows_what_laying_would_cost():
    found = advice(set_out("5h 6h 7h 8h 9c 9d 9s 2c 3c Kd", "Qs", stock="Js"), Draw(0, "stock"))
    assert found.reason.startswith("Discard the K♦ rather than lay")
    assert found.reason.endswith("keeps your chance of going rummy, for double points.")
    assert [row.cost > 5 for row in found.comparison.rows if row.move.startswith("Meld")][:1] == [
        True
    ]


@pytest.mark.parametrize(
    "rules", [{}, RUMMY.presets["five-hundred"].sets(2)], ids=["family", "five-hundred"]
)
def test_with_a_whole_hand_to_lay_the_stock_is_as_good_a_way_out_as_the_pile(rules):
    rows = advice(set_out("Ac 2c 3c", "9s", stock="Js Kd 7h 5d", **rules)).comparison.rows
    assert [(row.cost, row.figures[OUT]) for row in rows] == [(0, True), (0, True)]


def test_only_a_mix_that_was_not_measured_is_rough():
    rough = [
        hint(RUMMY, match.view(match.states[1].to_act, 1), VOICE).comparison.is_rough
        for match in tables()
    ]
    assert rough == [False] * 6 + [True] * 5


def test_cards_are_named_only_through_the_voice():
    voice = Voice(NAMES, card=in_words, separator=", ")
    for match in tables()[1::5]:
        for one in review_round(match, 1).judgements[::3]:
            comparison = shown(one, voice)
            assert not re.search(
                CARD, " ".join([comparison.sentence, *(row.move for row in comparison.rows)])
            )
