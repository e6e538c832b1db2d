"""Public keys as people really send them, and names in any script."""

import textwrap

import asyncssh
import pytest
from asyncssh.saslprep import saslprep

from parlour.server.folder import ServerFolder
from parlour.server.guests import GuestList, login_of
from tests.command_line import parlour

KEY, OTHER = (
    asyncssh.generate_private_key("ecdsa-sha2-nistp521"),
    asyncssh.generate_private_key("ssh-ed25519"),
)
LINE, OTHER_LINE = (key.export_public_key().decode().strip() for key in (KEY, OTHER))
QUOTED = textwrap.indent(textwrap.fill(LINE, 60), "> ")
PUTTY = KEY.export_public_key("rfc4716").decode()
SENT = {
    "a comment that is not ASCII": f"{LINE} zoë@pc",
    "wrapped": textwrap.fill(f"{LINE} zoe at home", 72),
    "quoted in a reply": f"Here it is:\n\n{QUOTED}\n\nLove Zoë",
    "under comment lines": f"# Zoë's laptop\n# {OTHER_LINE}\n{LINE}\n",
    "with options": f'from="10.0.0.1",no-pty {LINE} zoe@pc',
    "as PuTTY saves it": PUTTY.replace("\n", '\nComment: "zoë"\n', 1),
    "as PEM": KEY.export_public_key("pkcs8-pem").decode(),
}
BAD = {"cut short": LINE[:-9], "private": KEY.export_private_key().decode()}


def guests():
    return GuestList(ServerFolder().guest_list).read()


@pytest.mark.parametrize("how", SENT)
def test_a_key_is_read_from_a_file_or_from_its_text(how, home):
    (home / "zoe.pub").write_text(SENT[how], encoding="utf-8", newline="\r\n")
    for name, given in (("file", "~/zoe.pub"), ("text", SENT[how])):
        ran = parlour("invite", name, "--key", given)
        assert (ran.err, "options in front" in ran.out) == ("", how == "with options")
        assert guests()[name].keys == [LINE]


def test_a_key_pasted_without_quotes_and_a_file_of_several(tmp_path):
    (tmp_path / "keys").write_text(f"{LINE}\n{OTHER_LINE} a\n{LINE} again\n")
    assert "2 keys" in parlour("invite", "Ben", "--key", tmp_path / "keys").out
    assert parlour("invite", "Ada", "--key", *LINE.split(), "ada@pc").code == 0
    assert (guests()["ben"].keys, guests()["ada"].keys) == ([LINE, OTHER_LINE], [LINE])


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_key_is_refused_by_its_cause_and_never_echoed(cause):
    ran = parlour("invite", "Ada", "--key", BAD[cause])
    assert (ran.code, cause in ran.err, "AAAA" in ran.err, guests()) == (1, True, False, {})


@pytest.mark.parametrize("name", ["सीता", "Zoe\u0308", "Straße", "李小龍", "น้ำ", "שרה"])
def test_a_name_that_is_invited_is_the_one_that_ssh_asks_for(name):
    assert parlour("invite", name).code == 0
    assert list(guests()) == [login_of(saslprep(name))]


@pytest.mark.parametrize(
    ("name", "advice"), [("STRAẞE", '"strasse"'), ("שרהa", "one script"), ("a\ufe0f", "simpler")]
)
def test_a_name_that_ssh_would_never_let_in_is_refused(name, advice):
    ran = parlour("invite", name)
    assert (ran.code, advice in ran.err, guests()) == (2, True, {})


def test_such_a_name_already_on_the_list_does_not_stop_it_opening():
    parlour("invite", "Ada")
    path = ServerFolder().guest_list
    path.write_bytes(path.read_bytes().replace(b"Ada", "STRAẞE".encode()))
    assert list(guests()) == ["strasse"]
