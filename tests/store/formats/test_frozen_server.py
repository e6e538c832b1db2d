"""The sample folder stands for those on hosts' disks, and must never be remade.

Its host key is made here, to keep none in git.
"""

import shutil
from pathlib import Path

import asyncssh

from tests.server.conftest import host  # noqa: F401


async def test_a_version_1_server_folder_opens_with_its_guests_key_settings_and_matches(host):  # noqa: F811
    shutil.copytree(
        Path(__file__).with_name("version-1-server"), host.folder.path, dirs_exist_ok=True
    )
    key = asyncssh.generate_private_key("ssh-ed25519")
    host.folder.host_key.write_bytes(key.export_private_key())
    await host.open()
    ada = await host.log_in("Ada", password="abcd-efgh-jkmn-pqrs")
    await ada.choose("saved")
    await ada.sees("2 matches", "Old Maid", "Rummy")
    [table] = host.venue.tables
    assert (table.owners, list(table.stand_ins)) == ({"ada": 0, "ben": 1}, [2])
    assert host.server.key.get_fingerprint() == key.get_fingerprint()
    assert host.app_of("Ada").look.theme.name == "midnight"
