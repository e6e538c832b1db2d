"""Who gets in, and that they get the game and nothing else."""

import asyncio
import socket
from types import SimpleNamespace

import asyncssh
import pytest

from parlour.play.limits import Limits
from parlour.server.failed_logins import FailedLogins
from parlour.server.guests import Guest
from parlour.server.passwords import hashed
from tests.server.hosting import KEY, LOOPBACK, closes, until

UNDER_BOTH_COMMANDS = True


def invite_with_password(host, name, password="open-sesame"):
    host.guest_list.invite(Guest(name=name, password=hashed(password, iterations=10)))


async def test_a_password_admits_its_own_guest_in_any_letter_case_and_nobody_else(host):
    await host.open()
    invite_with_password(host, "Zoë")
    invite_with_password(host, "Ben", "another")
    host.invite("Cy")
    for name, password in (
        ("Zoë", "wrong"),
        ("Ben", "open-sesame"),
        ("Cy", "open-sesame"),
        ("root", "open-sesame"),
    ):
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect(name, password=password)
    await (await host.log_in("ZOË", password="open-sesame")).sees("Welcome, Zoë")


async def test_an_unknown_key_and_another_guests_key_are_refused(host):
    await host.open()
    host.invite("Ada")
    invite_with_password(host, "Ben")
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("Ada", keys=[asyncssh.generate_private_key("ssh-ed25519")])
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("Ben")
    await host.connect("Ada")


async def test_revoking_or_replacing_an_invitation_shows_the_guest_out_without_a_restart(host):
    await host.open()
    ada, ben, cy = [await host.log_in(name) for name in ("Ada", "Ben", "Cy")]
    await cy.sees("Ada, Ben")
    host.guest_list.revoke("ADA")
    invite_with_password(host, "Ben")
    for name in ("Ada", "Ben"):
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect(name)
    assert "withdrawn" in await ada.last_words()
    assert "replaced" in await ben.last_words()
    await cy.sees("Nobody yet")


async def test_a_damaged_guest_list_admits_nobody(host, caplog):
    await host.open()
    host.invite("Ada")
    host.folder.guest_list.write_text("{")
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("Ada")
    assert "not valid JSON" in caplog.text


async def test_a_command_is_refused_in_words_and_leaves_the_guests_game_alone(host, tmp_path):
    await host.open()
    playing = await host.log_in("Ada")
    await playing.sees("Welcome")
    for term, first in ((None, ""), ("xterm", "plain; ")):
        client = await host.log_in("Ada", term=term, command=f"{first}touch {tmp_path}/made")
        assert "runs no commands" in await client.last_words()
        assert client.channel.get_exit_status() == 1
    assert not list(tmp_path.iterdir()) and not playing.is_closed


@pytest.mark.parametrize("how", [{"term": None}, {"term": "dumb"}, {"command": "plain"}])
async def test_a_login_without_a_full_screen_gets_line_mode(host, how):
    await host.open()
    ada = await host.log_in("Ada", **how)
    await ada.hears("Welcome, Ada.", "open a table")
    ada.press("whx\x7fo\r")
    await ada.hears("Nobody else is here.")
    ada.channel.write_eof()
    await until(lambda: ada.is_closed)
    assert (
        "\x1b" not in ada.received
        and "Goodbye" in ada.received
        and ada.channel.get_exit_status() == 0
    )


async def test_sftp_and_a_second_session_are_refused(host):
    await host.open()
    host.invite("Ada")
    with pytest.raises(asyncssh.ChannelOpenError):
        await (await host.connect("Ada")).start_sftp_client()
    connection = (await host.log_in("Ada")).channel.get_connection()
    with pytest.raises(asyncssh.ChannelOpenError, match="One game"):
        await connection.create_session(asyncssh.SSHClientSession, term_type="xterm")


async def test_forwarding_is_refused_in_both_directions(host, tmp_path_factory):
    await host.open()
    host.invite("Ada")
    connection, reached, folder = await host.connect("Ada"), [], tmp_path_factory.mktemp("s")
    async with await asyncio.start_server(lambda *_: reached.append(True), LOOPBACK, 0) as target:
        port = target.sockets[0].getsockname()[1]
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection(LOOPBACK, port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port(LOOPBACK, 0, LOOPBACK, port)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.forward_remote_path(str(folder / "there"), str(folder / "here"))
    assert not reached and not list(folder.iterdir())


async def test_guessing_shuts_out_the_password_but_not_the_other_guests(host):
    await host.open(limits=Limits(failures_a_name=2))
    invite_with_password(host, "Ada")
    invite_with_password(host, "Ben")
    for _ in range(2):
        with pytest.raises(asyncssh.PermissionDenied):
            await host.connect("Ada", password="guess")
    with pytest.raises(
        asyncssh.DisconnectError, match=r"Too many wrong passwords\. Try again in 10 minutes"
    ):
        await host.connect("ada", password="open-sesame")
    await host.connect("Ben", password="open-sesame")


async def test_one_connection_gets_three_guesses(host):
    class Guesser(asyncssh.SSHClient):
        guesses = 0

        def password_auth_requested(self):
            Guesser.guesses += 1
            return "guess"

    await host.open()
    invite_with_password(host, "Ada")
    with pytest.raises(asyncssh.DisconnectError, match="Wrong name or password"):
        await host.connect("Ada", client_factory=Guesser)
    assert Guesser.guesses == 3


async def test_one_connection_may_offer_only_so_many_keys(host):
    await host.open(limits=Limits(keys_a_connection=2))
    host.invite("Ada")
    strangers = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(2)]
    await host.connect("Ada", keys=[strangers[0], KEY])
    with pytest.raises(asyncssh.PermissionDenied):
        await host.connect("Ada", keys=[*strangers, KEY])


def test_failures_count_by_address_and_wear_off():
    now = 0
    failures = FailedLogins(Limits(failures_a_name=2, failures_an_address=3), lambda: now)
    failures.add("here", "ada")
    failures.add("here", "ada")
    assert [
        failures.minutes_to_wait(*who) for who in (("here", "ada"), ("here", "ben"), ("far", "ada"))
    ] == [10, 0, 0]
    now = 300
    failures.add("here", "cy")
    assert failures.minutes_to_wait("here", "ben") == 5
    now = 601
    assert failures.minutes_to_wait("here", "ada") == 0


async def test_a_full_server_says_so_and_has_room_again_when_someone_leaves(host):
    await host.open(limits=Limits(connections=2))
    ada, _ = await host.log_in("Ada"), await host.log_in("Ben")
    with pytest.raises(asyncssh.DisconnectError, match="full, with 2 connections"):
        await host.log_in("Cy")
    ada.drop()
    await until(lambda: len(host.server.doors) == 1)
    await (await host.log_in("Cy")).sees("Welcome, Cy")


async def test_unfinished_logins_from_one_address_are_limited(host):
    await host.open(limits=Limits(logins_at_once=1))
    _, idle = await asyncio.open_connection(LOOPBACK, host.port)
    await until(lambda: host.server.doors)
    with pytest.raises(asyncssh.DisconnectError, match="Too many logins are under way"):
        await host.log_in("Ada")
    idle.close()


async def test_a_login_that_takes_too_long_is_closed(host):
    await host.open(limits=Limits(login_seconds=0.1))
    reader, writer = await asyncio.open_connection(LOOPBACK, host.port)
    assert b"Logging in took more than" in await asyncio.wait_for(reader.read(), 60)
    writer.close()


async def test_the_time_limit_closes_a_connection_with_no_game_and_spares_one_with(host):
    await host.open()
    ada = await host.log_in("Ada")
    await ada.sees("Welcome")
    idle = await host.connect("Ada")
    for door in list(host.server.doors):
        door._time_is_up()
    await closes(idle)
    ada.press("enter")
    await ada.sees("Players")


async def test_a_guest_whose_agent_offers_nineteen_other_keys_first_gets_in(host):
    await host.open()
    host.invite("Ada")
    others = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(19)]
    await host.connect("Ada", keys=[*others, KEY])


async def test_no_login_is_dropped_while_fewer_than_the_limit_are_under_way(host):
    await host.open(limits=Limits(logins_at_once=40))
    idle = [await asyncio.open_connection(LOOPBACK, host.port) for _ in range(39)]
    for reader, _ in idle:
        assert (await reader.readline()).startswith(b"SSH-2.0-Parlour")
    await (await host.log_in("Ada")).sees("Welcome")
    for _, writer in idle:
        writer.close()


async def test_a_listening_socket_that_the_system_closes_is_opened_again(host, caplog):
    await host.open()
    # What asyncio leaves on Windows after a failed accept: a server that lists a closed socket.
    closed = socket.socket()
    closed.close()
    host.server.ssh._acceptor.close()
    host.server.ssh._acceptor = SimpleNamespace(sockets=[closed], close=lambda: None)
    await until(lambda: "opened again" in caplog.text)
    await (await host.log_in("Ada")).sees("Welcome")
