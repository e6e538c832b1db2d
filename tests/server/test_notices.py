"""Telling a guest that it is their move."""

import asyncio
from math import ceil

import pytest

from parlour.server import messenger
from parlour.server.messenger import Message
from tests.command_line import parlour
from tests.server.hosting import dealt, until
from tests.server.playing import hosts_turn, play_on, played_by_bots, round_is_over, turn_of
from tests.server.service import SECRET, running_service
from tests.tui.driving import running

URL = f"json://127.0.0.1:9/{SECRET}"


@pytest.fixture
async def service(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    async with running_service() as service:
        yield service


@pytest.fixture
def sent(monkeypatch):
    """The notices that would have gone to Apprise, which is slow to start."""
    messages = []

    async def send(url, message):
        messages.append(message)

    monkeypatch.setattr(messenger, "send", send)
    return messages


def invite_with_url(host, name, url=URL):
    host.invite(name)
    host.guest_list.set_notify_url(name, url)


async def after(host, seconds, *, until_sent=True):
    """Moves the notifier's clock on, and lets it do what has become due."""
    await host.server.invited()
    notifier = host.server.notifier
    now = ceil(notifier.clock())  # Whole seconds add up with no rounding.
    notifier.clock = lambda: now
    notifier.check()
    notifier.clock = lambda: now + seconds
    notifier.check()
    if until_sent:
        await asyncio.gather(*notifier._senders.values())


async def command(*arguments):
    return await asyncio.to_thread(parlour, *arguments)


async def test_the_host_is_told_too_and_a_guest_can_be_named_as_they_are_called(host, sent):
    assert (await command("invite", "mum", "--me", "--called", "Mum Zoë")).code == 0
    assert (await command("notify", "mum zoë", URL)).code == 0
    await host.open(hosts_turn())
    await after(host, 120)
    assert [message.title for message in sent] == ["Parlour: your turn in Rummy"]


async def test_a_turn_is_told_after_the_wait_and_only_once_across_restarts(host, sent):
    match = played_by_bots(dealt("rummy", ["Ada", "Ben", "bot:steady"]), lambda one: one.step > 6)
    played_by_bots(match, lambda match: match.state.to_act == 2)
    played_by_bots(match, lambda match: match.state.to_act == 0)
    for name in ("Ada", "Ben"):
        invite_with_url(host, name)
    await host.open(match)
    await after(host, 110)
    assert sent == []
    await after(host, 10)
    body = "Ben and Bot2 moved. It is your turn in Rummy with Ben and Bot2 (round 1)."
    assert sent == [Message("Parlour: your turn in Rummy", body)]

    await host.close()
    await host.open()
    await after(host, 1000)
    ada = await host.at_table("Ada")
    [table] = host.venue.tables
    await play_on(host, table, [ada], stop=lambda: table.match.step > match.step)
    ada.drop()
    await until(lambda: not table.visitors)
    await after(host, 1000)
    assert len(sent) == 1

    ada = await host.log_in("Ada")
    await ada.sees("Scores")
    await play_on(host, table, [ada], stop=lambda: table.match.state.to_act == 1)
    await after(host, 120)
    assert len(sent) == 2 and "Ada moved. It is your turn in Rummy with Ada" in sent[1].body


async def test_the_wait_starts_when_the_player_leaves_the_table(host, sent):
    invite_with_url(host, "Ada")
    await host.open(turn_of("Ada"))
    ada = await host.at_table("Ada")
    await after(host, 1000)
    ada.drop()
    await until(lambda: not host.venue.visitors)
    await after(host, 110)
    assert sent == []
    await after(host, 10)
    assert len(sent) == 1


@pytest.mark.parametrize("game", ["rummy", "old-maid", "go-fish"])
async def test_everyone_is_told_when_a_table_for_tonight_waits_for_a_deal(host, sent, game):
    for name in ("Ada", "Ben"):
        invite_with_url(host, name)
    await host.open(played_by_bots(dealt(game, ["Ada", "Ben"], rounds=2), round_is_over))
    await after(host, 120)
    assert len(sent) == 2 and all("The round is over." in message.body for message in sent)


async def test_a_guest_mutes_in_line_mode_and_unmutes_in_settings(host, sent):
    invite_with_url(host, "Ada")
    await host.open(turn_of("Ada"))
    ada = await host.in_lines("Ada")
    ada.type("notify off")
    await until(lambda: host.guest_list.find("Ada").muted, lambda: ada.received)
    await after(host, 1000)
    assert sent == [] and "muted" in parlour("invite", "--list").out

    ada = await host.log_in("Ada")
    await ada.sees("Welcome")
    await ada.choose("settings")
    await until(lambda: hasattr(host.app_of("Ada").screen, "fields"))
    await ada.no_longer_sees("Welcome")
    labels = [field.label for field in host.app_of("Ada").screen.fields]
    row = next(at for at, label in enumerate(labels) if "Tell me" in label)
    ada.press(*["down"] * row, "right")
    await until(lambda: not host.guest_list.find("Ada").muted, lambda: ada.text)
    await after(host, 120)
    assert len(sent) == 1 and SECRET not in ada.received


async def test_a_slow_and_failing_service_delays_no_table_and_its_url_stays_secret(
    host, service, caplog
):
    service.may_answer.clear()
    service.status = 500
    invite_with_url(host, "Ada", service.url)
    await host.open(turn_of("Ada"))
    await after(host, 120, until_sent=False)
    await until(lambda: service.received)
    assert "your turn in Rummy with Ben" in service.received[0]["message"]
    ada = await host.at_table("Ada")
    ada.press("s")
    await ada.sees("You drew")
    service.may_answer.set()
    await until(lambda: "Ada could not be told" in caplog.text)
    assert SECRET not in caplog.text + parlour("invite", "--list").out


async def test_the_command_sets_tests_and_stops_notices(host, service):
    host.invite("Ada")
    ran = await command("notify", "ada", service.url, "--test")
    assert ran.code == 0 and "accepted" in ran.out and len(service.received) == 1
    assert SECRET not in ran.out + parlour("notify", "Ada").out
    parlour("invite", "Ada")
    service.status = 403
    ran = await command("notify", "Ada", "--test")
    assert ran.code == 1 and "not sent" in ran.err and "403" in ran.err
    assert "is not told" in parlour("notify", "Ada", "--off").out
    assert host.guest_list.find("Ada").notify is None


@pytest.mark.parametrize(
    ("arguments", "code", "reason"),
    [
        (["Adda", URL], 1, "Ada"),
        ([URL], 2, "name first"),
        (["Ada", "--test"], 1, "no URL yet"),
        (["Ada", URL, "--off"], 2, "--off alone"),
        (["Ada", f"nonsense://{SECRET}"], 2, "cannot read that URL"),
    ],
)
async def test_bad_input_is_refused_by_its_cause(host, arguments, code, reason):
    host.invite("Ada")
    ran = await command("notify", *arguments)
    assert ran.code == code and reason in ran.err and SECRET not in ran.err
    assert host.guest_list.find("Ada").notify is None


async def test_without_apprise_the_extra_is_named(host, monkeypatch):
    monkeypatch.setattr(messenger, "find_spec", lambda name: None)
    host.invite("Ada")
    ran = await command("notify", "Ada", URL)
    assert ran.code == 1 and "parlour[notify]" in ran.err


async def test_the_host_sets_and_tests_a_url_on_the_hosting_screen(host, service):
    host.invite("Ben")
    async with running(name="Ada") as player:
        await player.press("ctrl+p", *"host", "enter")
        await player.sees("Ben not here")
        await player.press("down", "enter", "down", "enter", *service.url, "enter", apart=1)
        await player.sees("They get a message")
        await player.press("down", "enter", apart=1)
        await player.sees("The test for Ben was sent")
        assert SECRET not in player.text
    assert len(service.received) == 1
