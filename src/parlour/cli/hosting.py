"""`host`, `serve` and `invite`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from parlour.cli.arguments import (
    AsciiOnly,
    ThemeName,
    WrongArgument,
    checking_arguments,
    chosen_screen,
    user_path,
)
from parlour.cli.output import say, say_table
from parlour.core.errors import ParlourError
from parlour.core.text import counted
from parlour.play.limits import Limits
from parlour.server.address import THIS_MACHINE, USUAL_PORT, Address
from parlour.server.folder import ServerFolder
from parlour.server.guests import Guest, GuestList
from parlour.server.invitations import invitation_for
from parlour.server.keys import KEY_START, PublicKeys, fingerprint, host_key, public_keys
from parlour.store.files import read_text

if TYPE_CHECKING:
    from parlour.server.server import Server

_OPTIONS_DROPPED = "The options in front of the key are not kept, and limit nothing here."
_LOOPBACK_ONLY = "Only this machine can connect. To let others in, run parlour serve --host 0.0.0.0"


def _check_port(port: int) -> None:
    if not 0 <= port <= 65535:
        raise WrongArgument("--port should be a number from 0 to 65535")


def host(
    context: typer.Context,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="Default: the last one used, or 2222.")
    ] = None,
    theme: ThemeName = None,
    ascii_only: AsciiOnly = False,
) -> int:
    """Host an evening, and play in it, from one screen."""
    _check_port(port or 0)
    screen = chosen_screen(context, theme, ascii_only, False, None)
    if screen.plain or not screen.is_usable:
        raise WrongArgument(
            "host needs the full screen. Without one, run parlour serve and log in as a guest"
        )
    return screen.open(None, to_host=True, port=port)


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = THIS_MACHINE,
    port: Annotated[int, typer.Option(metavar="N", help="0 picks a free one.")] = USUAL_PORT,
) -> None:
    """Host shared tables, which invited guests join with ssh."""
    _check_port(port)
    if not host.strip():
        # To a socket, an empty address means every address.
        raise WrongArgument(
            "--host is empty; give an address such as 127.0.0.1, or 0.0.0.0 for all of them"
        )
    from parlour.server.launch import (
        run,  # The whole app, which `invite` and --help can do without.
    )

    run(ServerFolder(), Address(host.strip(), port), Limits(), _announce)


def _announce(server: "Server", address: Address) -> None:
    guests, tables = len(server.guest_list.read()), len(server.venue.tables)
    waiting = counted(tables, "unfinished match", "unfinished matches")
    waiting += f", with {server.venue.unread:,} logs still to read" * bool(server.venue.unread)
    say(
        f"Parlour is listening on {address}. Ctrl+C stops it.",
        f"Guests join with  {address.ssh_line('NAME')}",
        f"Its fingerprint is {server.key.get_fingerprint()}",
        f"Its files are in {server.folder.path}",
        f"It has {counted(guests, 'guest')} and {waiting}."
        if guests
        else "To invite someone: parlour invite NAME",
        *[_LOOPBACK_ONLY] * address.is_loopback,
    )
    sys.stdout.flush()


def invite(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Also their SSH user name.")
    ] = None,
    key: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE.pub",
            help="Admit this public key, or its text, with no password. Repeatable.",
        ),
    ] = None,
    called: Annotated[
        str | None, typer.Option(metavar="TEXT", help='What the others see, such as "Aunt Zoë".')
    ] = None,
    show_list: Annotated[bool, typer.Option("--list", help="List the guests.")] = False,
    revoke: Annotated[bool, typer.Option("--revoke", help="Withdraw NAME's invitation.")] = False,
) -> None:
    """Invite a guest to the shared tables, or manage the guests."""
    if show_list + revoke + bool(key or called) > 1 or (show_list and name is not None):
        raise WrongArgument("give only one of: NAME, NAME --key FILE.pub, --revoke NAME or --list")
    if name is None and not show_list:
        raise WrongArgument(f"say whom, as in: parlour invite {'--revoke ' * revoke}Ada")
    folder = ServerFolder()
    if name is None:
        _list_guests(list(GuestList(folder.guest_list).read().values()))
    elif revoke:
        folder.prepare()
        say(
            f"{GuestList(folder.guest_list).revoke(name).name} is no longer invited. Their matches are kept."
        )
    else:
        _invite(folder, name, called, key or [])


def _list_guests(guests: list[Guest]) -> None:
    if not guests:
        say("Nobody has been invited yet.")
        return
    rows = [["Guest", "Invited", "Logs in with", "Called"]]
    for guest in sorted(guests, key=lambda guest: guest.login):
        ways = ["a password"] * bool(guest.password) + [
            f"key {fingerprint(key)}" for key in guest.keys
        ]
        rows.append([guest.name, guest.invited, ", ".join(ways), guest.called or ""])
    say_table(rows, "<<<<")


def _read_keys(source: str) -> PublicKeys:
    if KEY_START.search(source):
        return public_keys(source, "The text after --key")
    try:
        text = read_text(user_path(source))
    except ParlourError as error:
        raise ParlourError(f"{source}: {error}") from None
    return public_keys(text, source)


def _invite(folder: ServerFolder, name: str, called: str | None, key_sources: list[str]) -> None:
    given = [_read_keys(source) for source in key_sources]
    keys = list(dict.fromkeys(key for each in given for key in each.texts))
    with checking_arguments():
        guest, password = invitation = invitation_for(name, called, keys)
    folder.prepare()
    own_key = host_key(folder.host_key)
    replaced = GuestList(folder.guest_list).invite(guest) is not None
    address = Address.last_used(folder.address, Address(THIS_MACHINE, USUAL_PORT))
    say(
        f"{guest.name} is invited{', in place of the earlier invitation' * replaced}. Send them this:",
        "",
        *(f"  {line}" for line in invitation.lines(address, own_key.get_fingerprint())),
        "",
        *["The password is not shown again. They can change it in Settings."] * bool(password),
        *[f"{len(keys)} keys will let them in."] * (len(keys) > 1),
        *[_OPTIONS_DROPPED] * any(each.had_options for each in given),
        *[_LOOPBACK_ONLY] * address.is_loopback,
    )
