"""No guest is sent anything that their seat may not know."""

import re
from itertools import pairwise

import pytest

from parlour.core.cards import ALL_CARDS, DECK, card_set, in_words, label, members
from parlour.core.engine import Deal
from parlour.games.old_maid.rules.actions import Pair
from parlour.play.coaching import seats_in_review
from parlour.play.playhead import playhead_for
from tests.server.hosting import dealt, until
from tests.server.playing import play_on, played_by_bots, round_is_over, turn_of

SEED = "a-seed-to-keep-secret"
RANK = "(?:10|[2-9AJQK])"
SUIT = "[♣♦♥♠]"
TABLES = [
    ("rummy", {}),
    ("old-maid", {"rounds": 2, "odd_card": "secret", "ranks": 8}),
    ("go-fish", {"rounds": 2, "ranks": 7, "hand_size": 4, "book": 2}),
]
SUIT_ALONE = re.compile(f"(?<![0-9AJQK]){SUIT}")


def cards_in(frame, rows):
    """The cards in a frame's bytes or on the screen. A narrow card has its suit below its rank."""
    uncoloured = re.sub("\x1b\\[[0-9;]*m", "", frame)
    found = set(re.findall(RANK + SUIT, "\n".join([uncoloured, *rows])))
    for row, below in pairwise(rows):
        for rank in re.finditer(f"(?<![0-9A-Za-z]){RANK}(?![0-9a-z♣♦♥♠])", row):
            if suit := SUIT_ALONE.match(below, rank.end() - 1):
                found.add(rank[0] + suit[0])
    return found


def may_know(match, seat):
    """Worked out from the true positions, and not by the filter that is being tested."""
    known = 0
    for state in match.states[1:]:
        if seat is not None:
            known |= state.hands[seat]
        known |= card_set(getattr(state, "discards", ()))
        for meld in getattr(state, "melds", ()):
            known |= meld.cards
        if state.to_act is None:
            # A summary turns up every hand, and Old Maid's secret card.
            known |= ALL_CARDS if match.game.name == "old-maid" else sum(state.hands)
    for event in match.events:
        if isinstance(event.action, Pair):
            known |= card_set(event.action.cards)
        known |= getattr(event, "got", 0)
        for book in getattr(event, "books", ()):
            known |= book.cards
        if getattr(event, "is_catch", False):
            known |= card_set([event.card])
    return set(map(label, members(known)))


class Inspector:
    def __init__(self, client, match, seat):
        self.seen = set()
        self.leaked = set()
        self.frames = 0
        self._client = client
        self._match = match
        self._seat = seat
        client.on_frame = self._inspect

    def _inspect(self, frame):
        cards = cards_in(frame, self._client.rows)
        self.frames += 1
        self.seen |= cards
        self.leaked |= cards - may_know(self._match, self._seat)


async def inspected_table(host, game, **rules):
    # Cy sees cards in flight too.
    for name, pace in (("Ada", "instant"), ("Ben", "instant"), ("Cy", "fast")):
        host.invite(name, f'pace = "{pace}"\nchildrens_deck = "standard"')
    await host.open(dealt(game, ["Ada", "Ben", "bot:steady"], SEED, **rules))
    [table] = host.venue.tables
    clients = []
    inspectors = []
    for name, seat, size in (("Ada", 0, (80, 24)), ("Ben", 1, (45, 30)), ("Cy", None, (120, 30))):
        clients.append(client := await host.log_in(name, size=size))
        inspectors.append(Inspector(client, table.match, seat))
        if seat is None:
            await client.choose("watch")
        else:
            client.press("enter")
        await client.sees("Table")
    return table, clients, inspectors


@pytest.mark.parametrize(("game", "rules"), TABLES)
async def test_no_frame_of_a_round_shows_a_guest_or_a_watcher_a_hidden_card(host, game, rules):
    table, clients, inspectors = await inspected_table(host, game, **rules)
    match = table.match
    await play_on(host, table, clients[:2], stop=lambda: match.step > 8)
    for client in clients:
        client.press("i")
        await client.sees("History")
        client.press("enter")
        await client.no_longer_sees("History")
    await play_on(host, table, clients[:2])

    summary = set(map(label, members(sum(match.state.hands))))
    for client, inspector in zip(clients, inspectors, strict=True):
        await until(
            lambda inspector=inspector: summary <= inspector.seen, lambda client=client: client.text
        )
        assert inspector.leaked == set()
        assert inspector.frames > 5 and SEED not in client.received
    for seat in (0, 1):
        assert set(map(label, members(match.states[1].hands[seat]))) <= inspectors[seat].seen


async def test_the_inspection_would_notice_a_leak(host, monkeypatch):
    monkeypatch.setattr("parlour.tui.match.modes.seated.Seated.shows_all_hands", True)
    _, _, inspectors = await inspected_table(host, "rummy")
    assert all(inspector.leaked for inspector in inspectors)


async def every_page(host, name):
    """Each is read once the key after it has been refused, which shows that it is fully painted."""
    client = await host.log_in(name, size=(120, 36))
    pages = []
    await client.sees("Scores")
    for key, unused in (("c", "x"), ("tab", "%"), ("tab", "z")):
        client.press(key)
        if key == "c":
            await client.sees("Card tracker")
            pages.append(client.text)
            client.press("x")
        client.press(unused)
        await client.sees(f"The key {unused} does nothing")
        pages.append(client.text)
    return pages


async def said_by_groups(client):
    start = len(client.received)
    client.type("hand by groups", "fair")
    await client.hears("The seed is shown")
    return client.received[start:].rpartition("The seed is shown")[0]


@pytest.mark.parametrize("game", ["rummy", "old-maid"])
async def test_pages_that_name_unseen_cards_do_not_depend_on_where_those_are(host, game):
    """The tracker and the Hand page name unseen cards, so two different truths are compared."""
    await host.open(played_by_bots(dealt(game, ["Ada", "Ben", "Di"]), lambda match: match.step > 3))
    match = host.venue.tables[0].match
    await host.at_table("Ada")
    await host.watching("Cy")

    async def everything_told():
        pages = [await every_page(host, name) for name in ("Ada", "Cy")]
        return pages, await said_by_groups(await host.log_in("Ada", term=None))

    before = await everything_told()

    state = match.state
    known = may_know(match, 0)
    hidden = [card for card in DECK if label(card) not in known and sum(state.hands) >> card & 1]
    swapped = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    hands = tuple(
        card_set(swapped.get(card, card) for card in members(hand)) for hand in state.hands
    )
    assert hands[0] == state.hands[0] and hands[1] != state.hands[1]
    match.states[-1] = state._replace(hands=hands)
    assert await everything_told() == before


async def test_an_unfinished_match_offers_no_hint_review_look_branch_or_seed(host):
    await host.open(dealt("rummy", ["Ada", "Ben"], SEED))
    [table] = host.venue.tables
    ben = await host.at_table("Ben")
    ada = await host.at_table("Ada")
    player = (ada, ben)[table.match.state.to_act]
    player.press("h", "h")
    await player.sees("There are no hints against other people.")
    player.press("palette")
    await player.sees("Commands")
    offered = " ".join(offer.title.lower() for offer in host.app_of(player.name).screen.choices)
    assert "history" in offered
    assert not re.search("hint|from here|same deals|take back|screenshot|file", offered)
    player.press("fair", "enter")
    await player.sees("The seed is shown when the match is over.")
    player.press("enter")
    await player.choose("replay so far")
    for key, refusal in (
        ("v", "stay hidden"),
        ("p", "must wait"),
        ("r", "once it is over"),
        ("s", "must wait"),
    ):
        player.press(key)
        await player.sees(refusal)
    assert table.match.step == 1 and SEED not in player.received


def named_in_words(text):
    return {label(card) for card in DECK if in_words(card) in " ".join(text.split())}


@pytest.mark.parametrize(("game", "rules"), TABLES)
async def test_line_mode_tells_a_player_and_a_watcher_no_hidden_card(host, game, rules):
    await host.open(dealt(game, ["Ada", "Ben", "bot:steady"], SEED, **rules))
    [table] = host.venue.tables
    ada = await host.at_table("Ada")
    ben = await host.in_lines("Ben")
    ben.type("continue")
    await ben.hears("House rules", "No house rules", any_one=True)
    cy = await host.in_lines("Cy")
    cy.type("watch ada")
    await cy.hears("Round 1")
    await play_on(host, table, [ada, ben], stop=lambda: table.match.step > 14)
    for client, seat in ((ben, 1), (cy, None)):
        client.type("hand", "table", "history", "hint", "hint", "fair", "who", "family")
        await client.hears("No match has been finished")
        assert named_in_words(client.received) - may_know(table.match, seat) == set()
        assert SEED not in client.received
    assert set(map(label, members(table.match.state.hands[1]))) <= named_in_words(ben.received)
    assert not any(table.match.remark(step).by for step in range(table.match.step + 1))


async def test_a_replay_of_an_unfinished_match_against_guests_shows_one_seats_view_of_every_round(
    host,
):
    match = played_by_bots(dealt("rummy", ["Ada", "Ben"], SEED, hand_size=4), round_is_over)
    match.play(Deal())
    await host.open(match)
    ada = await host.log_in("Ada")
    await ada.choose("saved")
    await ada.sees("1 match")
    ada.press("r", "right", "v")
    await ada.sees("as Ada", "stay hidden until the match is over")
    assert not cards_in("", ada.rows) & set(map(label, members(match.states[1].hands[1])))


async def test_a_player_who_has_looked_at_the_bots_cards_gets_no_latecomer(host):
    await host.open(turn_of("Ada", "Ada", "bot:steady"))
    ada, cy = await host.at_table("Ada"), await host.watching("Cy")
    ada.press("h")
    await ada.sees("play the hint")
    cy.press("enter", "enter")
    await ada.sees("Cy would like")
    await ada.choose("replay so far")
    ada.press("v", "down", "enter")
    await until(lambda: host.venue.tables[0].notes.has_looked, lambda: ada.text)
    ada.press("y")
    await cy.no_longer_sees("can join once")
    cy.press("enter")
    await cy.sees("has seen the bots' hidden cards")
    assert list(host.venue.tables[0].owners) == ["ada"]


async def test_in_mid_match_a_player_reviews_only_their_own_finished_rounds(host):
    match = played_by_bots(dealt("rummy", ["Ada", "Ben"], SEED, hand_size=4), round_is_over)
    match.play(Deal())
    await host.open(match)
    ada = await host.log_in("Ada")
    inspector = Inspector(ada, match, 0)
    await ada.choose("saved")
    await ada.sees("1 match")
    ada.press("r", "r")
    await ada.sees("Review")
    await ada.no_longer_sees("reviewing")
    assert inspector.leaked == set()
    app = host.app_of("Ada")
    playhead = playhead_for(app.account, host.venue.tables[0].match)
    assert seats_in_review(playhead) == [0] and list(playhead.rounds_to_review) == [1]
