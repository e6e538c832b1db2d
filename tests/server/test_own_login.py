"""The host's own login, which has the seats that they take under `parlour host`."""

import asyncio

import pytest

from parlour.server.keys import key_text
from parlour.store.log.reader import read_log
from tests.browser.sockets import Visit, address_of
from tests.command_line import parlour
from tests.server.by_turns import status
from tests.server.hosting import KEY, dealt, until
from tests.server.playing import hosts_turn
from tests.tui.driving import settings_path


async def invite(*arguments):
    return await asyncio.to_thread(parlour, "invite", *arguments, "--key", key_text(KEY))


async def test_under_serve_the_host_goes_on_with_a_match_that_they_began_under_host(host):
    path = host.save(hosts_turn())
    await invite("Mum", "--me")
    await invite("Mum")  # A later invitation leaves the login theirs.
    await host.open()
    [line] = await status(host, "Mum")
    assert "with Ben: your turn" in line
    mum = await host.at_table("Mum")
    mum.press("s")
    await mum.sees("You drew")
    assert read_log(path).match.state.phase == "play"


@pytest.mark.parametrize("host", ["host"], indirect=True)
async def test_under_host_that_login_answers_status_but_cannot_take_the_seats(host):
    await invite("Mum", "--me")
    token = host.give_link("Mum")
    await host.open(hosts_turn(), web_port=0)
    assert len(await status(host, "Mum")) == 1
    mum = await host.log_in("Mum")
    await mum.hears("being played at the computer that is hosting")
    page = await Visit.begin(address_of(host), token)
    await until(lambda: page.is_closed)
    assert "being played at the computer that is hosting" in page.received


async def test_it_is_refused_where_a_seat_would_be_lost_or_the_host_has_a_login(host):
    host.save(dealt("rummy", ["Ada", "Ben"]))
    refused = await invite("Ada", "--me")
    assert refused.code == 1 and "would lose that seat" in refused.err
    assert (await invite("Mum", "--me")).code == 0
    refused = await invite("Mother", "--me")
    assert refused.code == 1 and "You already log in as Mum" in refused.err
    assert list(host.guest_list.read()) == ["mum"]


async def test_a_host_who_invites_their_own_name_is_told_of_it(host):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text('name = "Mum"')
    assert "add --me" in (await invite("Mum")).out
    assert "add --me" not in (await invite("Ben")).out
