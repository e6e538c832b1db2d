"""The Hosting screen's questions about one guest: inviting them, their notices, and withdrawing."""

from collections.abc import Callable
from functools import partial

from parlour.core.errors import Refusal
from parlour.core.text import person, quoted
from parlour.core.validation import checked_name
from parlour.server import messenger
from parlour.server.guests import Guest
from parlour.server.hosting.access import AccessQuestions
from parlour.server.hosting.evening import Evening
from parlour.server.hosting.invitation_screen import InvitationScreen
from parlour.server.invitations import Invitation, invitation_for, login_for
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.dialogs import Ask
from parlour.tui.kit.page import Page


def checked_new_name(text: str, taken: list[str]) -> str:
    """Raises a Refusal for a name that is empty, cannot be shown or is somebody else's."""
    if not text:
        raise Refusal("Type a name first.")
    try:
        name = checked_name(text)
    except ValueError as error:
        raise Refusal(str(error)) from None
    if person(name) in map(person, taken):
        raise Refusal(f"Someone is already called {quoted(name)}.")
    return name


class GuestQuestions:
    def __init__(self, screen: Page, evening: Evening, access: AccessQuestions) -> None:
        self._screen = screen
        self._evening = evening
        self._access = access
        self._guest_list = evening.server.guest_list

    def invite_someone(self) -> None:
        """Before the first invitation, asks who can connect, since its address depends on it."""
        if not self._guest_list.read() and self._evening.address.is_loopback:
            self._access.ask_who_can_connect(self._ask_whom)
        else:
            self._ask_whom()

    def _ask_whom(self) -> None:
        def read(text: str) -> Callable[[], None]:
            guests = self._guest_list.read()
            names = [guest.display_name for guest in guests.values()]
            called = checked_new_name(text, [self._evening.host.name, *names])
            return partial(self._ask_how, login_for(called, guests), called)

        message = "What are they called? Such as Aunt Zoë."
        self._screen.parlour.push_screen(Ask("Invite someone", message, read))

    def _ask_how(self, name: str, called: str) -> None:
        by_ssh = Offer("With ssh, in a terminal", partial(self._give_password, name, called))
        by_link = Offer("With a link, in a browser", partial(self._give_link, name, called))
        message = "A link suits a phone or a tablet."
        if self._evening.lets_browsers_in:
            offers = [by_link, by_ssh]
        else:
            offers = [by_ssh, by_link]
            message += " Choosing it turns browser links on."
        self._screen.parlour.ask(f"How will {called} join?", message, offers)

    def _give_password(self, name: str, called: str | None, keys: list[str] | None = None) -> None:
        invitation = invitation_for(name, called)
        guest = invitation.guest.model_copy(update={"keys": keys or []})
        self._invite(invitation._replace(guest=guest))

    def _give_link(self, name: str, called: str | None) -> None:
        invite = partial(self._invite, invitation_for(name, called, with_link=True))
        if self._evening.lets_browsers_in:
            invite()
        else:
            self._access.let_browsers_in(invite)

    def _invite(self, invitation: Invitation) -> None:
        self._guest_list.invite(invitation.guest)
        self._show(invitation)

    def _show(self, invitation: Invitation) -> None:
        self._screen.parlour.push_screen(InvitationScreen(self._evening, invitation))

    def ask_about(self, guest: Guest) -> None:
        name = guest.display_name
        give_link = partial(self._give_link, guest.name, guest.called)
        give_password = partial(self._give_password, guest.name, guest.called, guest.keys)
        withdraw = partial(self._guest_list.revoke, guest.name)

        offers = []
        if guest.can_use_ssh:
            offers.append(Offer("Show how to join by ssh", partial(self._show, Invitation(guest))))
        notices = partial(self._ask_about_notices, guest)
        offers.append(Offer("Tell them when it is their move", notices))
        if guest.link:
            warning = f"The link that {name} has now will stop working."
            offers.append(self._after_a_warning("Give them a new link", warning, give_link))
        else:
            offers.append(Offer("Give them a link, for a browser", give_link))
        if guest.password:
            warning = f"The password that {name} has now will stop working."
            offers.append(self._after_a_warning("Give them a new password", warning, give_password))
        else:
            offers.append(Offer("Give them a password, for ssh", give_password))
        warning = f"{name} will not be able to come in. Their matches are kept."
        offers.append(self._after_a_warning("Withdraw the invitation", warning, withdraw))
        self._screen.parlour.ask(name, "", offers)

    def _after_a_warning(self, title: str, warning: str, do: Callable[[], object]) -> Offer:
        offers = [Offer("Leave it as it is"), Offer(title, do)]
        return Offer(title, partial(self._screen.parlour.ask, f"{title}?", warning, offers))

    def _ask_about_notices(self, guest: Guest) -> None:
        if guest.notify is None:
            self._ask_for_url(guest)
            return
        if guest.muted:
            message = "They have a URL, but have muted it in their Settings."
        else:
            message = "They get a message when a match waits for them."
        offers = [
            Offer("Done"),
            Offer("Send a test now", partial(self._send_test, guest, guest.notify)),
            Offer("Change the URL", partial(self._ask_for_url, guest)),
            Offer("Stop telling them", partial(self._guest_list.set_notify_url, guest.name, None)),
        ]
        self._screen.parlour.ask(f"Telling {guest.display_name}", message, offers)

    def _ask_for_url(self, guest: Guest, fault: str = "", typed: str = "") -> None:
        async def store(url: str) -> None:
            try:
                await messenger.check_url(url)
            except messenger.NotSent as error:
                self._ask_for_url(guest, str(error), url)
            else:
                self._ask_about_notices(self._guest_list.set_notify_url(guest.name, url))

        def read(url: str) -> Callable[[], None]:
            if not url:
                raise Refusal("Type or paste a URL first.")
            return partial(self._screen.parlour.wait_for, partial(store, url))

        message = fault or (
            "Type or paste an Apprise URL for their phone or email. "
            "For the ntfy app, it is ntfys://ntfy.sh/TOPIC"
        )
        self._screen.parlour.push_screen(Ask(f"Telling {guest.display_name}", message, read, typed))

    def _send_test(self, guest: Guest, url: str) -> None:
        parlour = self._screen.parlour

        async def send() -> None:
            try:
                await messenger.send(url, messenger.TEST_NOTICE)
            except messenger.NotSent as error:
                parlour.tell(f"The test for {guest.display_name} was not sent. {error}")
            else:
                parlour.tell(f"The test for {guest.display_name} was sent.")

        parlour.tell("Sending a test…")
        self._screen.in_background(send)
