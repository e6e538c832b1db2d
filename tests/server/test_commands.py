"""`invite`, and `serve` as a real process."""

import asyncio
import re
import shutil
import signal
import socket
import stat
import sys

import asyncssh
import pytest

from parlour.server.address import Addresses
from parlour.server.folder import ServerFolder, only_process
from parlour.server.guests import GuestList
from parlour.server.passwords import is_right
from parlour.store.log.reader import read_log
from tests.command_line import PROGRAM, parlour
from tests.server.hosting import KEY, LOOPBACK, PATIENCE, until
from tests.server.processes import serving, start


def guests():
    return GuestList(ServerFolder().guest_list).read()


def password_in(invitation):
    return re.search(r"Password: (\S+)", invitation.out)[1]


def test_an_invitation_prints_a_fresh_password_and_stores_only_its_hash():
    first, second = parlour("invite", "Ada"), parlour("invite", "ADA")
    assert "ssh -p 2222 Ada@127.0.0.1" in first.out and "in place of the earlier" in second.out
    assert (
        password_in(second)
        not in ServerFolder().guest_list.read_text() + parlour("invite", "--list").out
    )
    assert [is_right(password_in(each), guests()["ada"].password) for each in (first, second)] == [
        False,
        True,
    ]


def test_a_key_is_admitted_listed_and_revoked(tmp_path):
    KEY.write_public_key(tmp_path / "ben.pub")
    assert "Password" not in parlour("invite", "Ben", "--key", tmp_path / "ben.pub").out
    assert guests()["ben"].password is None
    assert re.search(
        f"Ben .* key {re.escape(KEY.get_fingerprint())}", parlour("invite", "--list").out
    )
    assert parlour("invite", "--revoke", "ben").code == 0
    assert parlour("invite", "--list").out == "Nobody has been invited yet.\n"


@pytest.mark.parametrize(
    ("arguments", "code", "reason"),
    [
        (["invite"], 2, "say whom"),
        (["invite", "Ada", "--list"], 2, "only one of"),
        (["invite", "../Ada"], 2, "cannot be an SSH user name"),
        (["invite", "bot:easy"], 2, "cannot be an SSH user name"),
        (["invite", "A\x1b[2Jda"], 2, "control character"),
        (["invite", "A" * 25], 2, "longer than 24"),
        (["invite", "--revoke", "Ada"], 1, "Nobody has been invited"),
        (["invite", "Ada", "--key", "missing"], 1, "no such file"),
        (["invite", "Ada", "--key", "private"], 1, "is a private key"),
        (["invite", "Ada", "--key", "letter"], 1, "not an SSH public key"),
        (["serve", "--port", "70000"], 2, "from 0 to 65535"),
        (["serve", "--host", ""], 2, "--host is empty"),
        (["host", "--host", " "], 2, "--host is empty"),
        (["serve", "--web", "-1"], 2, "--web should be a number"),
        (["serve", "--web", "2222"], 2, "a port of its own"),
        (["serve", "--public-url", "https://example.org"], 2, "needs --web"),
        (["serve", "--web", "0", "--public-url", "example.org"], 2, "not a plain web address"),
        (["host", "--public-url", "https://example.org/#a"], 2, "not a plain web address"),
        (["serve", "--notify-after", "nan"], 2, "number of seconds"),
        (["invite", "Ada", "--public-address", "example.org:port"], 2, "with or without a port"),
        (["invite", "Ada", "--link"], 1, "no server has run here with --web"),
        (["invite", "--list", "--link"], 2, "only one of"),
    ],
)
def test_bad_input_is_refused_by_its_cause(arguments, code, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    KEY.write_private_key("private")
    (tmp_path / "letter").write_text("Dear Ada")
    ran = parlour(*arguments)
    assert (ran.code, reason in ran.err, guests()) == (code, True, {}), ran.err


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("{", "not valid JSON"),
        ("[]", "not a guest list"),
        ('{"format":"parlour-guests","version":2}', "version 2"),
        (
            '{"format":"parlour-guests","version":1,"guests":[{"name":"Ada","password":"plain"}]}',
            "password",
        ),
    ],
)
def test_a_damaged_guest_list_is_named_and_never_overwritten(content, reason):
    folder = ServerFolder()
    folder.prepare()
    folder.guest_list.write_text(content)
    ran = parlour("invite", "Ben")
    assert ran.code == 1 and reason in ran.err and str(folder.guest_list) in ran.err
    assert folder.guest_list.read_text() == content


async def take_a_turn(path, clients):
    match = read_log(path).match
    clients[match.state.to_act].press("s", "right", "enter")
    await until(
        lambda: read_log(path).match.step == match.step + 2,
        lambda: clients[match.state.to_act].text,
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and file modes")
async def test_a_match_goes_on_after_the_server_is_killed(host):
    password = password_in(parlour("invite", "Ada"))
    host.folder.settings_of("ada").write_text('pace = "instant"')
    async with serving(host) as first:
        assert f"ssh -p {host.port} Di@127.0.0.1" in parlour("invite", "Di").out
        ada, ben = await host.log_in("Ada", password=password), await host.log_in("Ben")
        ada.press("enter", "enter")
        await ben.sees("Sit down")
        ben.press("enter")
        await ada.sees("everyone is here")
        ada.press("enter")
        await ada.sees("Scores")
        await ben.sees("Scores")
        [path] = host.folder.matches.iterdir()
        await take_a_turn(path, [ada, ben])
        first.kill()
    with path.open("ab") as log:
        log.write(b'{"do":"dr')

    async with serving(host) as second:
        fingerprint = asyncssh.read_private_key(host.folder.host_key).get_fingerprint()
        assert (
            fingerprint in first.said
            and fingerprint in second.said
            and "1 unfinished match" in second.said
        )
        ada, ben = await host.at_table("Ada", password=password), await host.at_table("Ben")
        await take_a_turn(path, [ada, ben])
        await take_a_turn(path, [ada, ben])
        second.send_signal(signal.SIGTERM)
        assert "The server is stopping" in await ada.last_words()
        assert await asyncio.wait_for(second.wait(), PATIENCE) == 0
        journal = (await second.stderr.read()).decode()
    assert "Ada came in from 127.0.0.1" in journal and not re.search("Traceback|Warning", journal)
    assert parlour("verify", path).code == 0
    for each in (host.folder.path, *host.folder.path.rglob("*")):
        assert stat.S_IMODE(each.stat().st_mode) == (0o700 if each.is_dir() else 0o600), each


async def test_a_port_that_is_taken_is_named():
    with socket.create_server((LOOPBACK, 0)) as taken:
        process = await start(*PROGRAM, "serve", "--port", str(taken.getsockname()[1]))
        _, errors = await asyncio.wait_for(process.communicate(), PATIENCE)
    assert process.returncode == 1 and b"another program has that port" in errors


@pytest.mark.skipif(not shutil.which("ssh"), reason="needs OpenSSH")
async def test_openssh_reaches_the_lobby_and_leaves_cleanly(host, tmp_path, monkeypatch):
    monkeypatch.setenv("TERM", "xterm-256color")
    await host.open()
    host.invite("Ada")
    KEY.write_private_key(tmp_path / "key")
    (tmp_path / "key").chmod(0o600)
    (tmp_path / "known").write_bytes(
        f"[{LOOPBACK}]:{host.port} ".encode() + host.server.key.export_public_key()
    )
    options = (
        f"UserKnownHostsFile={tmp_path / 'known'}",
        "IdentitiesOnly=yes",
        "IdentityAgent=none",
        "BatchMode=yes",
    )
    command = [
        "ssh",
        "-tt",
        "-F",
        "none",
        "-i",
        tmp_path / "key",
        *(f"-o{option}" for option in options),
    ]
    ssh = await start(
        *command, "-p", str(host.port), f"ada@{LOOPBACK}", stdin=asyncio.subprocess.PIPE
    )
    await asyncio.wait_for(ssh.stdout.readuntil(b"Welcome, Ada"), PATIENCE)
    ssh.stdin.write(b"\x11")
    assert b"Goodbye" in await asyncio.wait_for(ssh.stdout.read(), PATIENCE)
    assert await ssh.wait() == 0


def test_host_says_how_to_join_the_server_that_has_the_folder():
    folder = ServerFolder()
    folder.prepare()
    Addresses.change(folder.address, host="0.0.0.0", port=2200)
    with only_process(folder.lock, "busy"):
        ran = parlour("host")
    assert ran.code == 1
    assert "parlour invite NAME" in ran.err and "ssh -p 2200 NAME@127.0.0.1" in ran.err
