import errno
import os
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from parlour.store import files


@pytest.mark.parametrize("fault", [None, errno.ENOTSUP, errno.EIO])
def test_on_macos_the_drive_is_asked_to_flush_and_only_a_real_failure_is_one(
    fault, tmp_path, monkeypatch
):
    asked = []

    def fcntl(descriptor, command):
        asked.append(command)
        if fault:
            raise OSError(fault, os.strerror(fault))

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(files, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51), raising=False)
    with pytest.raises(OSError) if fault == errno.EIO else nullcontext():
        files.write_whole(tmp_path / "a", b"kept")
    assert asked[0] == 51 and (tmp_path / "a").exists() == (fault != errno.EIO)


@pytest.mark.parametrize("winerror", [5, None], ids=["windows", "elsewhere"])
def test_only_on_windows_does_replacing_a_file_wait_for_its_reader(winerror, tmp_path, monkeypatch):
    refusals = [PermissionError(errno.EACCES, "Access is denied")]
    refusals[0].winerror = winerror
    replace = os.replace

    def replace_once_it_is_closed(draft, path):
        if refusals:
            raise refusals.pop()
        replace(draft, path)

    path = tmp_path / "guests.json"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "replace", replace_once_it_is_closed)
    with nullcontext() if winerror else pytest.raises(PermissionError):
        files.write_whole(path, b"new", replace=True)
    assert path.read_bytes() == (b"new" if winerror else b"old")
