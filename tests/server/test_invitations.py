"""Personal links, and the addresses that invitations show."""

import re
from ipaddress import IPv4Address

import pytest

from parlour.play.limits import Limits
from parlour.server import address
from parlour.server.address import Addresses
from parlour.server.endings import TurnedAway
from parlour.server.folder import ServerFolder
from parlour.server.guests import GuestList
from parlour.server.links import hashed_token
from parlour.server.passwords import is_right
from tests.command_line import parlour


def last_server_had(**addresses):
    folder = ServerFolder()
    folder.prepare()
    Addresses.change(folder.address, **addresses)


def ada():
    return GuestList(ServerFolder().guest_list).find("ada")


def new_link():
    return re.search(r"http\S+#\w+", parlour("invite", "Ada", "--link").out)[0]


def new_password():
    return re.search(r"Password: (\S+)", parlour("invite", "Ada").out)[1]


def test_a_link_is_stored_as_a_hash_and_replaces_only_an_earlier_link():
    last_server_had(web_port=8080)
    password = new_password()
    first = new_link()
    page, _, token = new_link().partition("#")
    assert page == "http://127.0.0.1:8080/" and token not in first
    assert re.fullmatch("[A-Za-z0-9]{24}", token)
    assert token not in ServerFolder().guest_list.read_text() + parlour("invite", "--list").out
    assert is_right(password, ada().password)

    assert is_right(new_password(), ada().password)
    assert ada().link == hashed_token(token)
    assert "a password, a link" in parlour("invite", "--list").out
    assert parlour("invite", "--revoke", "Ada", "--link").code == 0
    assert ada().link is None and ada().password


def test_a_guest_with_only_a_link_gets_no_password_and_a_pipe_gets_no_qr_code():
    last_server_had(web_port=8080)
    said = parlour("invite", "Ada", "--link").out
    assert not ada().can_use_ssh
    assert "ssh" not in said and "█" not in said


@pytest.mark.parametrize(
    ("stored", "page"),
    [
        ({"web_host": "0.0.0.0"}, "http://192.168.1.20:8080/"),
        ({"web_host": "10.8.0.1"}, "http://10.8.0.1:8080/"),
        ({"web_host": "fd00::1"}, "http://[fd00::1]:8080/"),
        ({"public_url": "https://example.org/cards/"}, "https://example.org/cards/"),
    ],
)
def test_a_link_starts_with_an_address_that_a_guest_can_reach(stored, page, monkeypatch):
    monkeypatch.setattr(address, "addresses_of_this_machine", lambda: [IPv4Address("192.168.1.20")])
    last_server_had(web_port=8080, **stored)
    assert new_link().startswith(f"{page}#")


@pytest.mark.parametrize(
    ("given", "line"),
    [
        ("example.org", "ssh -p 2222 Ada@example.org"),
        ("example.org:22", "ssh Ada@example.org"),
        ("2001:db8::1", "ssh -p 2222 Ada@2001:db8::1"),
        ("", "ssh -p 2222 Ada@127.0.0.1"),
    ],
)
async def test_the_public_address_is_remembered_for_later_invitations(given, line):
    parlour("invite", "--public-address", "old.example.org")
    assert parlour("invite", "--public-address", given).code == 0
    assert line in parlour("invite", "Ada").out


async def test_a_server_without_browsers_keeps_the_addresses_of_earlier_ones(host):
    last_server_had(web_port=8080, public_address="example.org")
    await host.open()
    assert new_link().startswith("http://127.0.0.1:8080/#")
    assert f"ssh -p {host.port} Ada@example.org" in parlour("invite", "Ada").out


async def test_a_new_link_leaves_the_guests_ssh_open(host):
    await host.open()
    ada = await host.log_in("Ada")
    ben = await host.log_in("Ben")
    host.give_link("Ada")
    host.guest_list.revoke("Ben")
    assert "withdrawn" in await ben.last_words()
    await ada.sees("Nobody yet")
    assert not ada.is_closed


async def test_guessing_links_is_limited_but_reloading_an_old_one_is_not(host):
    await host.open(limits=Limits(failures_an_address=2))
    token = host.give_link("Ada")
    for wrong in ("old", "old", "old", "guess"):
        assert (await host.server.guest_with_link(token, "here")).name == "Ada"
        with pytest.raises(TurnedAway, match="does not work"):
            await host.server.guest_with_link(wrong, "here")
    with pytest.raises(TurnedAway, match="Try again in 10 minutes"):
        await host.server.guest_with_link(token, "here")
    assert await host.server.guest_with_link(token, "elsewhere")


def test_a_name_that_ends_in_a_dot_has_its_own_folder_and_keeps_its_old_matches():
    folder = ServerFolder()
    folder.prepare()
    assert folder.home_of("jr.").name.rstrip(". ") != folder.home_of("jr").name
    old = folder.path / "guests" / "guest-jr."
    old.mkdir()
    (old / "kept").touch()
    folder.rename_old_homes(["ada", "jr."])
    assert (folder.home_of("jr.") / "kept").exists()
