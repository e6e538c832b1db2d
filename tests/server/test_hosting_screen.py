"""Hosting from the home screen, with no ssh for the host."""

import re
import socket
from ipaddress import IPv4Address

import pytest

from parlour.server import address
from parlour.server.address import Address, Addresses
from parlour.server.folder import only_process
from parlour.server.hosting import access, evening
from parlour.server.links import hashed_token
from parlour.server.qr_code import qr_rows
from tests.command_line import parlour
from tests.tui.driving import running, settings_path


async def begin(player, host):
    await player.press("ctrl+p", *"host", "enter")
    await player.sees("Who can connect")
    host.port = player.app.hosting.address.port


async def answer(player, text):
    await player.press(*[letter.strip() or "space" for letter in text], "enter")


async def invite(player, name):
    """By the first way that is offered: ssh, unless browser links are on."""
    await player.press("enter")
    await answer(player, name)
    await player.press("enter")


async def test_the_host_invites_sits_down_and_is_warned_before_quitting(host):
    async with running(size=(100, 30), name="Ada") as player:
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
    for module in (address, evening):
        monkeypatch.setattr(module, "EVERY_ADDRESS", "localhost")
    monkeypatch.setattr(
        Address, "is_loopback", property(lambda address: address.host == "127.0.0.1")
    )
    own = [IPv4Address("192.168.1.20")]
    for module in (address, access):
        monkeypatch.setattr(module, "addresses_of_this_machine", lambda: own)
    async with running(name="Ada") as player:
        await begin(player, host)
        await player.press("home", "enter")
        await player.sees("Anyone on the same network")
        await player.press("enter")
        assert player.app.hosting.address.host == "127.0.0.1"
        await player.press("enter", "down", "enter")
        await player.sees("Who can connect other computers")
        await player.press("down", "down", "down")
        await invite(player, "Ben")
        await player.sees(f"ssh -p {host.port} ben@192.168.1.20")
    async with running(name="Ada") as player:
        await player.press("ctrl+p", *"host", "enter")
        await player.sees("Let other computers connect?")
        assert player.app.hosting.address.host == "127.0.0.1"


async def test_stopping_frees_the_folder_and_the_port(host):
    async with running(name="Ada") as player:
        await begin(player, host)
        await player.press("end", "enter", "down", "enter")
        await player.sees("Host a night")
        with only_process(host.folder.path / "serve.lock", "busy"), pytest.raises(ConnectionError):
            socket.create_connection(("127.0.0.1", host.port))


async def test_a_folder_that_is_being_served_is_named_and_nothing_starts(host):
    with only_process(host.folder.path / "serve.lock", "busy"):
        async with running(name="Ada") as player:
            await player.press("ctrl+p", *"host", "enter")
            await player.sees("already hosting")
            await player.sees("NAME@127.0.0.1")
            assert player.app.account.presence is None


async def test_a_host_with_no_name_is_asked_for_one_that_no_guest_has(host, monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: "root")
    host.invite("Ben")
    async with running() as player:
        await player.press("ctrl+p", *"host", "enter")
        await player.sees("What should your guests call you?")
        await answer(player, "ben")
        await player.sees("already called")
        await answer(player, "jamin")
        host.port = player.app.hosting.address.port
        await (await host.log_in("Ben")).sees("benjamin")
    assert 'name = "benjamin"' in settings_path().read_text()


async def test_a_guest_invited_from_another_terminal_appears_and_the_cursor_stays(host):
    async with running(name="Ada") as player:
        await begin(player, host)
        await player.press("end")
        parlour("invite", "Ben")
        await player.sees("Ben not here")
        await player.sees("▶ Stop hosting")


async def test_the_switch_lets_browsers_in_and_a_link_comes_with_its_qr_code(host, monkeypatch):
    monkeypatch.setattr(access, "USUAL_WEB_PORT", 0)
    host.invite("Ben")
    async with running(name="Ada") as player:
        await begin(player, host)
        await player.sees("Browser links off")
        await player.press("home", "down", "enter")
        await player.sees("on, port")
        port = Addresses.read(host.folder.address).web_port
        await player.press("down", "down")
        await invite(player, "Gran")
        await player.sees(f"http://127.0.0.1:{port}/#")
        link = re.search(r"http://\S+#(\w+)", player.text)
        assert all(row in player.text for row in qr_rows(link[0]))
        assert host.guest_list.find("gran").link == hashed_token(link[1])

        await player.press("escape", "home", "down", "enter")
        await player.sees("do not work now")
        with pytest.raises(ConnectionError):
            socket.create_connection(("127.0.0.1", port))


async def test_the_public_address_goes_into_invitations(host):
    host.invite("Ben")
    async with running(name="Ada") as player:
        await begin(player, host)
        await player.press("up", "enter", "enter")
        await answer(player, "example.org:x")
        await player.sees("is not a name")
        await player.press("backspace")
        await answer(player, "2200")
        await player.press("down")
        await invite(player, "Cy")
        await player.sees("ssh -p 2200 cy@example.org")
