"""These files stand for those on hosts' disks. Never regenerate them."""

import shutil
from pathlib import Path

from parlour.server.address import Addresses
from parlour.server.passwords import is_right
from tests.server.conftest import host  # noqa: F401

SAMPLES = Path(__file__).parent


async def test_a_guest_list_with_links_admits_the_same_guests_and_keeps_their_notices(host):  # noqa: F811
    shutil.copy(SAMPLES / "version-1-guests-with-links.json", host.folder.guest_list)
    await host.open()
    gran = await host.server.guest_with_link("aLinkThatGranWasSent1x2b", "here")
    zoe = await host.server.guest_with_link("aLinkThatZoeWasSentIn1x2", "here")
    assert gran.name == "Gran" and not gran.can_use_ssh
    assert zoe.display_name == "Aunt Zoë" and is_right("abcd-efgh-jkmn-pqrs", zoe.password)
    assert zoe.notify == "json://127.0.0.1:9/zoe" and zoe.muted


def test_stored_addresses_give_the_same_invitations():
    addresses = Addresses.read(SAMPLES / "version-1-address-with-links.json")
    assert addresses.ssh.ssh_line("Ada") == "ssh -p 2200 Ada@example.org"
    assert addresses.page == "https://example.org/cards/"
    assert addresses.web_port == 8222
