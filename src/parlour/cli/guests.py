"""`invite` and `notify`, which change the guest list. A running server follows at once."""

import asyncio
import os
import sys
from typing import Annotated

import typer

from parlour.cli.arguments import WrongArgument, checking_arguments, user_path
from parlour.cli.output import say, say_table
from parlour.core.errors import ParlourError
from parlour.core.text import person
from parlour.play.account import Account
from parlour.server import messenger
from parlour.server.address import Addresses, checked_public_address
from parlour.server.folder import ServerFolder
from parlour.server.guests import Guest, GuestList
from parlour.server.invitations import Invitation, invitation_for
from parlour.server.keys import KEY_START, PublicKeys, fingerprint, host_key, public_keys
from parlour.store.files import read_text

LOOPBACK_ONLY = "Only this machine can connect. To let others in: parlour serve --host 0.0.0.0"
_NO_PAGE_YET = (
    "There is no address for a link, because no server has run here with --web. "
    "Start one first, as in: parlour serve --web 8222"
)
_WHITE_ON_BLACK = "\x1b[97;40m"
_USUAL_COLOURS = "\x1b[0m"

PublicAddress = Annotated[
    str | None,
    typer.Option(
        metavar="HOST[:PORT]",
        help='Where invitations tell ssh to go. It is remembered, until you give "".',
    ),
]


def store_public_address(folder: ServerFolder, text: str | None) -> None:
    """Stores what --public-address said, if it was given."""
    if text is None:
        return
    with checking_arguments():
        address = checked_public_address(text)
    folder.prepare()
    Addresses.change(folder.address, public_address=address)


def invite(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="Also their SSH user name.")
    ] = None,
    link: Annotated[
        bool, typer.Option("--link", help="Print a personal link, for a browser.")
    ] = False,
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
    me: Annotated[
        bool, typer.Option("--me", help="This is you, the host: you keep your own seats.")
    ] = False,
    public_address: PublicAddress = None,
    show_list: Annotated[bool, typer.Option("--list", help="List the guests.")] = False,
    revoke: Annotated[
        bool,
        typer.Option("--revoke", help="Withdraw NAME's invitation, or with --link their link."),
    ] = False,
) -> None:
    """Invite a guest to the shared tables, or manage the guests."""
    has_details = bool(key or called or me)
    asks_more_than_a_list = name is not None or revoke or link or has_details
    if (show_list and asks_more_than_a_list) or (revoke and has_details):
        raise WrongArgument("give only one of: NAME, NAME --key FILE.pub, --revoke NAME or --list")
    if name is None and revoke:
        raise WrongArgument("say whom, as in: parlour invite --revoke Ada")
    is_only_an_address = public_address is not None and not (link or has_details)
    if name is None and not (show_list or is_only_an_address):
        raise WrongArgument("say whom, as in: parlour invite Ada")

    folder = ServerFolder()
    store_public_address(folder, public_address)
    if show_list:
        _list_guests(list(GuestList(folder.guest_list).read().values()))
    elif name is None:
        say(f"Invitations now say: {Addresses.read(folder.address).ssh.ssh_line('NAME')}")
    elif revoke:
        _revoke(folder, name, only_the_link=link)
    else:
        _invite(folder, name, called, key or [], with_link=link, is_host=me)


def _list_guests(guests: list[Guest]) -> None:
    if not guests:
        say("Nobody has been invited yet.")
        return
    rows = [["Guest", "Invited", "Logs in with", "Called", "Notices"]]
    for guest in sorted(guests, key=lambda guest: guest.login):
        name = f"{guest.name} (you)" if guest.is_host else guest.name
        rows.append([name, guest.invited, _ways_in(guest), guest.called or "", _told(guest)])
    say_table(rows, "<<<<<")


def _ways_in(guest: Guest) -> str:
    ways = []
    if guest.password:
        ways.append("a password")
    ways += [f"key {fingerprint(key)}" for key in guest.keys]
    if guest.link:
        ways.append("a link")
    return ", ".join(ways) or "nothing"


def _told(guest: Guest) -> str:
    if guest.notify is None:
        return ""
    return "muted" if guest.muted else "on"


def _revoke(folder: ServerFolder, name: str, *, only_the_link: bool) -> None:
    folder.prepare()
    guest_list = GuestList(folder.guest_list)
    guest = guest_list.find(name)
    if not only_the_link:
        guest_list.revoke(guest.name)
        say(f"{guest.name} is no longer invited. Their matches are kept.")
        return
    if guest.link is None:
        raise ParlourError(f"{guest.name} has no link.")
    guest = guest_list.change(guest.name, lambda guest: guest.model_copy(update={"link": None}))
    say(f"{guest.name}'s link no longer works. They now log in with {_ways_in(guest)}.")


def _read_keys(source: str) -> PublicKeys:
    if KEY_START.search(source):
        return public_keys(source, "The text after --key")
    try:
        text = read_text(user_path(source))
    except ParlourError as error:
        raise ParlourError(f"{source}: {error}") from None
    return public_keys(text, source)


def _invite(
    folder: ServerFolder,
    name: str,
    called: str | None,
    key_sources: list[str],
    *,
    with_link: bool,
    is_host: bool,
) -> None:
    given = [_read_keys(source) for source in key_sources]
    keys = list(dict.fromkeys(key for each in given for key in each.texts))
    guest_list = GuestList(folder.guest_list)
    with checking_arguments():
        invitation = invitation_for(name, called, keys, with_link=with_link, is_host=is_host)
    if is_host:
        _check_no_seat_is_lost(folder, invitation.guest)
    addresses = Addresses.read(folder.address)
    if with_link and addresses.page is None:
        raise ParlourError(_NO_PAGE_YET)
    folder.prepare()
    own_key = host_key(folder.host_key)
    earlier = guest_list.invite(invitation.guest)
    listed = guest_list.find(name)
    names = {"name": listed.name, "called": listed.called}
    invitation = invitation._replace(guest=invitation.guest.model_copy(update=names))

    say(f"{_what_changed(invitation.guest, earlier)} Send them this:", "")
    for paragraph in invitation.message(addresses, own_key.get_fingerprint()):
        say(f"  {paragraph}", "")
    if sys.stdout.isatty() and (link := invitation.link(addresses)):
        _print_qr_code(link)
    if len(keys) > 1:
        say(f"{len(keys)} keys will let them in.")
    if any(each.had_options for each in given):
        say("The options in front of the key are not kept, and limit nothing here.")
    say(*_footnotes(invitation, earlier, addresses))
    if not listed.is_host and person(listed.display_name) == person(Account().name):
        say("If this is you, add --me, so that you keep the seats that you take as the host.")


def _check_no_seat_is_lost(folder: ServerFolder, guest: Guest) -> None:
    """Raises a ParlourError if the guest is in the middle of a match under their own login."""
    for saved in folder.saves().summaries():
        logins = [seat.guest for seat in saved.summary.seats]
        if saved.summary.is_unfinished and guest.login in logins:
            raise ParlourError(
                f"{guest.name} has an unfinished match as a guest, and would lose that seat. "
                "Finish it first, or give yourself another name with --me."
            )


def _what_changed(guest: Guest, earlier: Guest | None) -> str:
    if earlier and earlier.can_use_ssh and guest.can_use_ssh:
        return f"{guest.name} is invited, in place of the earlier invitation."
    if earlier and earlier.link and guest.link:
        return f"{guest.name} has a new link, and the earlier one no longer works."
    return f"{guest.name} is invited."


def _footnotes(invitation: Invitation, earlier: Guest | None, addresses: Addresses) -> list[str]:
    notes = []
    if invitation.password:
        notes.append("The password is not shown again. They can change it in Settings.")
    if earlier and earlier.link and not invitation.token:
        notes.append("Their link still works. To end it, add --revoke --link.")
    link = invitation.link(addresses)
    if link:
        notes.append("The link is not shown again. It works while the server runs with --web.")
    is_local = addresses.is_page_local if link else addresses.listening.is_loopback
    if is_local:
        notes.append(LOOPBACK_ONLY)
    elif link and link.startswith("http:"):
        notes.append("A plain http link is not encrypted, so it is for the home network.")
    return notes


def _print_qr_code(link: str) -> None:
    """Prints nothing on a terminal that has no half blocks."""
    from parlour.server.qr_code import qr_rows

    if "utf" not in sys.stdout.encoding.lower():
        return
    for row in qr_rows(link):
        if os.environ.get("NO_COLOR") or sys.platform == "win32":
            print(f"  {row}")
        else:
            print(f"  {_WHITE_ON_BLACK}{row}{_USUAL_COLOURS}")


def notify(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A guest.", show_default=False)],
    url: Annotated[
        str | None,
        typer.Argument(metavar="URL", help="An Apprise URL, such as ntfys://ntfy.sh/TOPIC."),
    ] = None,
    test: Annotated[bool, typer.Option("--test", help="Send one now, and report.")] = False,
    off: Annotated[bool, typer.Option("--off", help="Stop telling them.")] = False,
) -> None:
    """Have the server tell a guest when it is their move."""
    if off and (test or url is not None):
        raise WrongArgument("give --off alone, as in: parlour notify Ada --off")
    if "://" in name:
        raise WrongArgument("give the guest's name first, as in: parlour notify Ada URL")
    guest_list = GuestList(ServerFolder().guest_list)
    guest = guest_list.find(name)
    if off:
        guest = guest_list.set_notify_url(guest.name, None)
    elif url is not None:
        _check_url(url)
        guest = guest_list.set_notify_url(guest.name, url)
    if url is not None or not test:
        say(_how_they_are_told(guest))
    if test:
        _send_test(guest)


def _check_url(url: str) -> None:
    try:
        asyncio.run(messenger.check_url(url))
    except messenger.BadUrl as error:
        raise WrongArgument(str(error)) from None


def _how_they_are_told(guest: Guest) -> str:
    if guest.notify is None:
        return f"{guest.name} is not told when it is their move."
    if guest.muted:
        return f"{guest.name} has a URL, but has muted it. They can undo that in Settings."
    return f"{guest.name} is told when it is their move."


def _send_test(guest: Guest) -> None:
    if guest.notify is None:
        raise ParlourError(f"{guest.name} has no URL yet. Run: parlour notify {guest.name} URL")
    try:
        asyncio.run(messenger.send(guest.notify, messenger.TEST_NOTICE))
    except messenger.NotSent as error:
        raise ParlourError(f"The test was not sent. {error} {error.details}".strip()) from None
    say(f"A test was sent to {guest.name}, and the service accepted it.")
