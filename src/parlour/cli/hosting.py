"""`host` and `serve`, which open a server."""

import math
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from parlour.cli.arguments import (
    AsciiOnly,
    ThemeName,
    WrongArgument,
    checking_arguments,
    chosen_screen,
)
from parlour.cli.guests import LOOPBACK_ONLY, PublicAddress, store_public_address
from parlour.cli.output import say
from parlour.core.text import counted
from parlour.play.limits import Limits
from parlour.server.address import THIS_MACHINE, USUAL_PORT, Address, Addresses, checked_public_url
from parlour.server.folder import ServerFolder
from parlour.server.options import HostingOptions

if TYPE_CHECKING:
    from parlour.server.server import Server

WebPort = Annotated[
    int | None,
    typer.Option("--web", metavar="PORT", help="Also let guests in from a browser, on this port."),
]
PublicUrl = Annotated[
    str | None,
    typer.Option(metavar="URL", help="What links start with, when a proxy stands in front."),
]
NotifyAfter = Annotated[
    float,
    typer.Option(metavar="SECONDS", help="How long a match waits before its player is told."),
]
_USUAL_WAIT = Limits().notify_seconds


def host(
    context: typer.Context,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="Default: the last one used, or 2222.")
    ] = None,
    web: WebPort = None,
    public_url: PublicUrl = None,
    public_address: PublicAddress = None,
    notify_after: NotifyAfter = _USUAL_WAIT,
    theme: ThemeName = None,
    ascii_only: AsciiOnly = False,
) -> int:
    """Host an evening, and play in it, from one screen."""
    options = _checked_options(host, port, web, public_url, notify_after)
    screen = chosen_screen(context, theme, ascii_only, False, None)
    # This loads the whole app, which --help can do without.
    from parlour.server.launch import check_nobody_is_hosting

    folder = ServerFolder()
    check_nobody_is_hosting(folder)
    if screen.plain or not screen.is_usable:
        advice = "Without one, run parlour serve and log in as a guest"
        raise WrongArgument(f"host needs the full screen. {advice}")
    store_public_address(folder, public_address)
    return screen.open(None, hosting_options=options)


def serve(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")
    ] = THIS_MACHINE,
    port: Annotated[int, typer.Option(metavar="N", help="0 picks a free one.")] = USUAL_PORT,
    web: WebPort = None,
    public_url: PublicUrl = None,
    public_address: PublicAddress = None,
    notify_after: NotifyAfter = _USUAL_WAIT,
) -> None:
    """Host shared tables, which invited guests join with ssh or a link."""
    options = _checked_options(host, port, web, public_url, notify_after)
    if options.public_url and web is None:
        raise WrongArgument("--public-url is for links, so it needs --web PORT as well")
    from parlour.server.launch import run

    folder = ServerFolder()
    store_public_address(folder, public_address)
    run(folder, options, _announce)


def _checked_options(
    host: str | None, port: int | None, web: int | None, public_url: str | None, notify_after: float
) -> HostingOptions:
    for option, number in (("--port", port), ("--web", web)):
        if number is not None and not 0 <= number <= 65535:
            raise WrongArgument(f"{option} should be a number from 0 to 65535")
    if web and web == port:
        raise WrongArgument(f"--web needs a port of its own: ssh has {port}")
    if host is not None:
        host = host.strip()
    if host == "":
        # To a socket, an empty address means every address.
        advice = "give an address such as 127.0.0.1, or 0.0.0.0 for all of them"
        raise WrongArgument(f"--host is empty; {advice}")
    if not 0 <= notify_after < math.inf:
        raise WrongArgument("--notify-after should be a number of seconds, 0 or more")
    with checking_arguments():
        public_url = checked_public_url(public_url or "")
    return HostingOptions(host, port, web, public_url, Limits(notify_seconds=notify_after))


def _announce(server: "Server", address: Address) -> None:
    addresses = Addresses.read(server.folder.address)
    say(f"Parlour is listening on {address}. Ctrl+C stops it.")
    say(f"Guests join with  {addresses.ssh.ssh_line('NAME')}")
    if server.web.address:
        say(f"Browsers come in on {server.web.address}, at {addresses.page}")
        say("To make someone a link: parlour invite NAME --link")
    say(f"Its fingerprint is {server.key.get_fingerprint()}")
    say(f"Its files are in {server.folder.path}")
    say(_guests_and_matches(server))
    if address.is_loopback:
        say(LOOPBACK_ONLY)
    sys.stdout.flush()


def _guests_and_matches(server: "Server") -> str:
    guests = server.guest_list.read()
    if not guests:
        return "To invite someone: parlour invite NAME"
    matches = counted(len(server.venue.tables), "unfinished match", "unfinished matches")
    if server.venue.unread:
        matches += f", with {server.venue.unread:,} logs still to read"
    return f"It has {counted(len(guests), 'guest')} and {matches}."
