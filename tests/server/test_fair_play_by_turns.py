"""Nothing hidden leaks through a recap, the kept talk, a notice, `status` or `log`."""

import re

import pytest

from parlour.core.cards import DECK, code, label, members
from parlour.core.engine import Deal
from parlour.server.notifier import message_for
from tests.server.hosting import dealt, until
from tests.server.playing import played_by_bots, round_is_over
from tests.server.test_fair_play import SEED, TABLES, Inspector, cards_in, may_know, named_in_words

PLAYERS = ["Ada", "Ben", "Cy", "bot:steady"]
BEN = 1
NOTE = "Mina wants sevens"
REMARK = "Put the kettle on"


def waiting_for_ben(game, rules):
    """Ben has had a turn, and everyone else has moved since."""
    match = dealt(game, PLAYERS, SEED, **rules)
    for seat in (BEN, 3, BEN):
        played_by_bots(match, lambda match, seat=seat: match.state.to_act == seat)
    return match


def any_cards_in(text):
    """Written as signs, in words, or as a log writes them."""
    words = re.findall(r"\w+", text)
    coded = {label(card) for card in DECK if code(card) in words}
    return cards_in(text, []) | named_in_words(text) | coded


async def step_through_the_recap(client):
    client.press("w")
    await client.sees("recap 1/")
    steps = int(re.search(r"recap 1/(\d+)", client.text)[1])
    for step in range(2, steps + 1):
        client.press("right")
        await client.sees(f"recap {step}/")
    return steps


async def recap_in_lines(host):
    ben = await host.in_lines("Ben")
    ben.type("continue")
    await ben.hears("Since you last looked")
    ben.type("recap", "all", "fair")
    await ben.hears("The seed is shown")
    return ben.received


@pytest.mark.parametrize(("game", "rules"), TABLES)
async def test_no_frame_of_a_recap_shows_a_hidden_card(host, game, rules):
    host.invite("Ben", 'pace = "instant"\nchildrens_deck = "standard"')
    await host.open(match := waiting_for_ben(game, rules))
    ben = await host.log_in("Ben")
    inspector = Inspector(ben, match, BEN)
    ben.press("enter")
    await ben.sees("Since you last looked")
    assert await step_through_the_recap(ben) >= 2
    assert inspector.seen and inspector.leaked == set()
    assert SEED not in ben.received


async def test_a_missed_summary_shows_that_rounds_hands_and_none_of_the_next(host):
    match = played_by_bots(dealt("rummy", ["Ada", "Ben"], SEED, hand_size=4), round_is_over)
    summary = set(map(label, members(sum(match.state.hands))))
    match.play(Deal())
    assert set(map(label, members(match.state.hands[0]))) - may_know(match, BEN)
    await host.open(match)
    ben = await host.log_in("Ben")
    inspector = Inspector(ben, match, BEN)
    ben.press("enter")
    await ben.sees("ended while you were away")
    ben.press("enter")
    await ben.sees("Since you last looked")
    await step_through_the_recap(ben)
    assert summary <= inspector.seen and inspector.leaked == set()


@pytest.mark.parametrize(("game", "rules"), TABLES)
async def test_a_recap_in_line_mode_tells_no_hidden_card(host, game, rules):
    await host.open(match := waiting_for_ben(game, rules))
    told = await recap_in_lines(host)
    assert any_cards_in(told) - may_know(match, BEN) == set()
    assert SEED not in told


async def test_the_inspection_would_notice_a_recap_that_leaks(host, monkeypatch):
    await host.open(match := waiting_for_ben("rummy", {}))
    monkeypatch.setattr(match.engine, "hide", lambda event, seat: event)
    assert any_cards_in(await recap_in_lines(host)) - may_know(match, BEN)


@pytest.mark.parametrize(("game", "rules"), TABLES)
async def test_a_notice_and_the_commands_name_no_card_and_no_seed(host, game, rules):
    host.invite("Ben")
    await host.open(waiting_for_ben(game, rules))
    [table] = host.venue.tables
    said = " ".join(message_for(host.venue, table, "ben"))
    for command in ("status", "log", "log 1", f"log {table.path.name}"):
        ran = await host.run("Ben", command)
        said += ran.stdout + ran.stderr
    assert said.count("your turn") == 3
    assert any_cards_in(said) == set() and SEED not in said


async def test_talk_stays_at_its_table_and_a_note_with_its_writer(host):
    await host.open(waiting_for_ben("rummy", {}))
    ada = await host.in_lines("Ada")
    ada.type("continue", f"note {NOTE}", f"say {REMARK}", "note")
    await ada.hears("to replace it")
    await host.close()
    await host.open()
    [table] = host.venue.tables

    stranger = await host.in_lines("Di")
    stranger.type("talk", "note", "who", "family")
    await stranger.hears("No match has been finished")
    outside = stranger.received + table.path.read_text("utf-8")
    ben = await host.at_table("Ben")
    outside += " ".join(message_for(host.venue, table, "ben"))
    outside += (await host.run("Ben", "status")).stdout
    assert REMARK not in outside and NOTE not in outside

    await ben.sees(REMARK)
    ben.press("e")
    await until(lambda: "note" in ben.text.lower())
    stranger.type("watch ben", "talk", "note", "recap", "fair")
    await stranger.hears("The seed is shown")
    assert NOTE not in ben.received + stranger.received
    assert any_cards_in(stranger.received) - may_know(table.match, None) == set()
    await (await host.at_table("Ada")).sees(NOTE)
