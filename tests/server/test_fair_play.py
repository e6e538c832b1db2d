"""No guest is sent anything that their seat may not know."""

import re
from itertools import pairwise

import pytest

from parlour.core.cards import ALL_CARDS, DECK, card_set, in_words, label, members
from parlour.core.engine import Deal
from parlour.games.old_maid.rules.actions import Pair
from tests.server.hosting import dealt, until
from tests.server.playing import play_on, played_by_bots, round_is_over, turn_of

SEED = "a-seed-to-keep-secret"
RANK, SUIT = "(?:10|[2-9AJQK])", "[♣♦♥♠]"
TABLES = [
    ("rummy", {}),
    ("old-maid", {"rounds": 2, "odd_card": "secret", "ranks": 8}),
    ("go-fish", {"rounds": 2, "ranks": 7, "hand_size": 4, "book": 2}),
]
SUIT_ALONE = re.compile(f"(?<![0-9AJQK]){SUIT}")


def cards_in(frame, rows):
    """Named in the bytes or on the screen, with the suit beside the rank or, on a narrow card, below it."""
    found = set(re.findall(RANK + SUIT, "\n".join([re.sub("\x1b\\[[0-9;]*m", "", frame), *rows])))
    for row, below in pairwise(rows):
        for rank in re.finditer(f"(?<![0-9A-Za-z]){RANK}(?![0-9a-z♣♦♥♠])", row):
            if suit := SUIT_ALONE.match(below, rank.end() - 1):
                found.add(rank[0] + suit[0])
    return found


def may_know(match, seat):
    """Worked out from the true positions, and not by the filter that is being tested."""
    known = 0
    for state in match.states[1:]:
        known |= 0 if seat is None else state.hands[seat]
        known |= card_set(getattr(state, "discards", ())) | sum(
            meld.cards for meld in getattr(state, "melds", ())
        )
    for event in match.events:
        known |= card_set(event.action.cards) if isinstance(event.action, Pair) else 0
        known |= getattr(event, "got", 0) | sum(book.cards for book in getattr(event, "books", ()))
        known |= 1 << event.card if getattr(event, "is_catch", False) else 0
    if match.state.to_act is None:
        known |= sum(match.state.hands) | ALL_CARDS * (
            match.game.name == "old-maid"
        )  # The secret card is turned up.
    return set(map(label, members(known)))


class Inspector:
    def __init__(self, client, match, seat):
        self.seen, self.leaked, self.frames = set(), set(), 0
        self._client, self._match, self._seat = client, match, seat
        client.on_frame = self._inspect

    def _inspect(self, frame):
        cards = cards_in(frame, self._client.rows)
        self.frames += 1
        self.seen |= cards
        self.leaked |= cards - may_know(self._match, self._seat)


async def inspected_table(host, game, **rules):
    for name, pace in (
        ("Ada", "instant"),
        ("Ben", "instant"),
        ("Cy", "fast"),
    ):  # Cy sees cards in flight too.
        host.invite(name, f'pace = "{pace}"\nchildrens_deck = "standard"')
    await host.open(dealt(game, ["Ada", "Ben", "bot:steady"], SEED, **rules))
    [table], clients, inspectors = host.venue.tables, [], []
    for name, seat, size in (("Ada", 0, (80, 24)), ("Ben", 1, (45, 30)), ("Cy", None, (120, 30))):
        clients.append(client := await host.log_in(name, size=size))
        inspectors.append(Inspector(client, table.match, seat))
        client.press(*["down"] * (seat is None), "enter")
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
    client, pages = await host.log_in(name, size=(120, 36)), []
    await client.sees("Scores")
    for at, key in enumerate(["c", "tab", "tab"]):
        client.press(key)
        if key == "c":
            await client.sees("Card tracker")
            pages.append(client.text)
            client.press("x")
        client.press("xwz"[at])
        await client.sees(f"The key {'xwz'[at]} does nothing")
        pages.append(client.text)
    return pages


async def said_by_groups(client):
    start = len(client.received)
    client.type("hand by groups", "fair")
    await client.hears("The seed is shown")
    return client.received[start:].rpartition("The seed is shown")[0]


@pytest.mark.parametrize("game", ["rummy", "old-maid"])
async def test_pages_that_name_unseen_cards_do_not_depend_on_where_those_are(host, game):
    """The tracker and the Hand page list cards that the guest lacks, so they are compared across two truths."""
    await host.open(played_by_bots(dealt(game, ["Ada", "Ben", "Di"]), lambda match: match.step > 3))
    match = host.venue.tables[0].match
    await host.at_table("Ada")
    watcher = await host.log_in("Cy")
    watcher.press("down", "enter")
    await watcher.sees("watching", "≡")

    async def everything_told():
        pages = [await every_page(host, name) for name in ("Ada", "Cy")]
        return pages, await said_by_groups(await host.log_in("Ada", term=None))

    before = await everything_told()

    state, known = match.state, may_know(match, 0)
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
    [table], ben = host.venue.tables, await host.at_table("Ben")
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
    [table], ada, ben = host.venue.tables, await host.at_table("Ada"), await host.in_lines("Ben")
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
    await ada.sees("let Cy take")
    await ada.choose("replay so far")
    ada.press("v", "down", "enter")
    await ada.sees("all hands")
    ada.press("y")
    await cy.no_longer_sees("can join once")
    cy.press("enter")
    await cy.sees("has seen the bots' hidden cards")
    assert list(host.venue.tables[0].owners) == ["ada"]
