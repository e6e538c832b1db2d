"""The Hosting screen's questions about who can reach the server, and at what address."""

from collections.abc import Awaitable, Callable
from functools import partial

from parlour.core.errors import ParlourError, Refusal
from parlour.server.address import (
    USUAL_WEB_PORT,
    addresses_of_this_machine,
    checked_public_address,
    checked_public_url,
)
from parlour.server.hosting.evening import Evening
from parlour.tui.kit.app_protocol import Offer
from parlour.tui.kit.dialogs import Ask
from parlour.tui.kit.page import Page

_HIGHEST_PORT = 65535


def _nothing() -> None:
    """Follows a question that leads nowhere further."""


def who_could_reach_it() -> str:
    if any(address.is_global for address in addresses_of_this_machine()):
        return "This computer has a public address, so anyone on the internet could reach it."
    return (
        "Anyone on the same network or Wi-Fi can reach it. "
        "The internet cannot, unless your router forwards the port."
    )


class AccessQuestions:
    def __init__(self, screen: Page, evening: Evening) -> None:
        self._screen = screen
        self._evening = evening

    def ask_who_can_connect(self, then: Callable[[], object] = _nothing) -> None:
        evening = self._evening
        if evening.address.is_loopback:
            heading = "Let other computers connect?"
            message = (
                f"{who_could_reach_it()} Only those whom you invite can log in, "
                "and they get nothing but the game."
            )
            offers = [
                Offer("Only this computer", then),
                Offer("Let other computers in", partial(self._change, evening.let_others_in, then)),
            ]
        else:
            heading = "Other computers can connect"
            message = "Those who are here can stay either way."
            keep_out = partial(self._change, evening.keep_others_out, then)
            offers = [
                Offer("Leave it open", then),
                Offer("Only this computer from now on", keep_out),
            ]
        self._screen.parlour.ask(heading, message, offers)

    def _change(self, change: Callable[[], Awaitable[None]], then: Callable[[], object]) -> None:
        async def work() -> None:
            await change()
            self._screen.attempt(then)

        self._screen.parlour.wait_for(work)

    def switch_browsers(self) -> None:
        server = self._evening.server
        if not self._evening.lets_browsers_in:
            self.let_browsers_in()
        elif server.browser_doors:
            message = "The pages that are open will close. Every match is saved."
            offers = [Offer("Leave them on"), Offer("Turn them off", server.close_web)]
            self._screen.parlour.ask("Turn browser links off?", message, offers)
        else:
            server.close_web()

    def let_browsers_in(self, then: Callable[[], object] = _nothing) -> None:
        """Opens the port that was used last, so that old links work, or asks for another."""
        self._open_web_port(self._evening.addresses.web_port or USUAL_WEB_PORT, then)

    def _open_web_port(self, port: int, then: Callable[[], object]) -> None:
        def read_port(text: str) -> Callable[[], None]:
            if not (text.isdecimal() and len(text) <= 5 and 0 < int(text) <= _HIGHEST_PORT):
                raise Refusal(f"A port is a number from 1 to {_HIGHEST_PORT}.")
            return partial(self._open_web_port, int(text), then)

        async def work() -> None:
            try:
                await self._evening.let_browsers_in(port)
            except ParlourError:
                message = (
                    f"Port {port} cannot be opened. Another program may have it. Type another "
                    "number. Links that you have already sent need the old one."
                )
                self._screen.parlour.push_screen(Ask("Browser links", message, read_port))
            else:
                self._screen.attempt(then)

        self._screen.parlour.wait_for(work)

    def ask_public_addresses(self) -> None:
        addresses = self._evening.addresses
        message = (
            "If relatives reach this computer through your router or a proxy, "
            "say what their invitations should show."
        )
        offers = [
            Offer(f"For ssh: {addresses.public_address or 'none'}", self._ask_public_address),
            Offer(f"For links: {addresses.public_url or 'none'}", self._ask_public_url),
        ]
        self._screen.parlour.ask("Public address", message, offers)

    def _ask_public_address(self) -> None:
        def read(text: str) -> Callable[[], None]:
            return partial(self._evening.set_public_address, checked_public_address(text))

        message = (
            "Type a name, and a port if it differs: example.org:2200. Leave it empty for none."
        )
        now = self._evening.addresses.public_address or ""
        self._screen.parlour.push_screen(Ask("Public address for ssh", message, read, now))

    def _ask_public_url(self) -> None:
        def read(text: str) -> Callable[[], None]:
            return partial(self._evening.set_public_url, checked_public_url(text))

        message = "Type the proxy's address: https://example.org/cards. Leave it empty for none."
        now = self._evening.addresses.public_url or ""
        self._screen.parlour.push_screen(Ask("Public address for links", message, read, now))
