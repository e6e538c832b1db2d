"""The samples stand for guest lists on hosts' disks. A new format gets a new sample."""

from pathlib import Path

from parlour.server.guests import GuestList
from parlour.server.keys import fingerprint
from parlour.server.passwords import is_right

SAMPLE = Path(__file__).with_name("version-1-guests.json")


def test_a_version_1_guest_list_admits_the_same_guests_and_is_written_back_the_same(tmp_path):
    guests = GuestList(SAMPLE).read()
    assert is_right("abcd-efgh-jkmn-pqrs", guests["zoë"].password)
    assert list(map(fingerprint, guests["ben"].keys)) == [
        "SHA256:ljPZ/SYPdeBLZoY+g3L/qIGTpHXOXMbcuYYSiU6i7ck"
    ]
    copy = GuestList(tmp_path / "guests.json")
    for guest in guests.values():
        copy.invite(guest)
    assert copy.path.read_bytes().splitlines() == SAMPLE.read_bytes().splitlines()
