"""Hosting from the home screen, with no ssh for the host."""

import re
import socket
from ipaddress import IPv4Address

import pytest

from parlour.server import hosting
from parlour.server.address import Address
from parlour.server.folder import only_process
from tests.server.hosting import until
from tests.tui.driving import running


async def begin(player, host):
    await player.press("ctrl+p", *"host", "enter")
    await player.sees("Who can connect")
    host.port = player.app.hosting.address.port


async def invite(player, name):
    await player.press("enter", *[letter.strip() or "space" for letter in name], "enter")


async def test_the_host_invites_sits_down_and_is_warned_before_quitting(host):
    async with running(size=(100, 30)) as player:
        await begin(player, host)
        await player.press("enter")
        await player.sees("Let other computers connect?")
        await invite(player, "Aunt Zoë")
        await player.sees(f"ssh -p {host.port} aunt-zoe@127.0.0.1")
        password = re.search(r"\w+(-\w+){5}", player.text)[0]
        await player.press("escape")
        await player.sees("Aunt Zoë not here")
        zoe = await host.log_in("aunt-zoe", password=password)
        await player.sees("Aunt Zoë ● here")
        await zoe.sees("Welcome, Aunt Zoë", "Ada")

        await player.press("escape", "ctrl+p", *"open", "enter", "enter")
        await zoe.sees("Sit down")
        zoe.press("enter")
        await player.sees("everyone is here")
        await player.press("enter")
        await zoe.sees("Scores")
        await player.sees("Scores")
        await player.press("ctrl+q")
        await player.sees("Aunt Zoë (playing)")
        await player.press("enter")
        assert player.app.is_running and not zoe.is_closed
        await player.press("ctrl+q", "down", "enter")
    assert "The host has ended the evening" in await zoe.last_words()

    await host.open()
    assert host.venue.tables[0].match.header.names == ["Ada", "Aunt Zoë"]


async def test_listening_beyond_this_machine_is_asked_first_and_changes_the_line(host, monkeypatch):
    # Stands in for every address, so that the test opens nothing to the network.
    monkeypatch.setattr(hosting, "EVERY_ADDRESS", "localhost")
    monkeypatch.setattr(
        Address, "is_loopback", property(lambda address: address.host == "127.0.0.1")
    )
    monkeypatch.setattr(hosting, "addresses_of_this_machine", lambda: [IPv4Address("192.168.1.20")])
    async with running() as player:
        await begin(player, host)
        await player.press("home", "enter")
        await player.sees("Anyone on the same network")
        await player.press("enter")
        assert player.app.hosting.address.host == "127.0.0.1"
        await player.press("enter", "down", "enter")
        await player.sees("other computers too")
        await player.press("down")
        await invite(player, "Ben")
        await player.sees(f"ssh -p {host.port} ben@192.168.1.20")
    async with running() as player:
        await player.press("ctrl+p", *"host", "enter")
        await player.sees("Let other computers connect?")
        assert player.app.hosting.address.host == "127.0.0.1"


async def test_stopping_frees_the_folder_and_the_port(host):
    async with running() as player:
        await begin(player, host)
        await player.press("end", "enter", "down", "enter")
        await player.sees("Host a night")
        with only_process(host.folder.path / "serve.lock", "busy"), pytest.raises(ConnectionError):
            socket.create_connection(("127.0.0.1", host.port))


async def test_a_folder_that_is_being_served_is_named_and_nothing_starts(host):
    with only_process(host.folder.path / "serve.lock", "busy"):
        async with running() as player:
            await player.press("ctrl+p", *"host", "enter")
            await until(lambda: "already hosting" in player.app.screen.refusal)
            assert player.app.account.presence is None
