"""Hosting from the home screen: a server beside the host's own app, and the screens that run it."""

from functools import partial

from parlour.core.errors import ParlourError
from parlour.server.hosting.evening import Evening
from parlour.server.hosting.screen import HostScreen
from parlour.server.options import HostingOptions
from parlour.tui.app import ParlourApp
from parlour.tui.kit.app_protocol import Offer


def host_from(
    app: ParlourApp, port: int | None = None, options: HostingOptions | None = None
) -> None:
    """Opens the Hosting screen, and first the server if it is not running."""
    if isinstance(app.hosting, Evening):
        app.push_screen(HostScreen(app.hosting))
    else:
        app.wait_for(partial(_begin, app, options or HostingOptions(port=port)))


async def _begin(app: ParlourApp, options: HostingOptions) -> None:
    evening = Evening(app, options)
    try:
        await evening.open()
    except ParlourError as error:
        # The home screen has one line for a refusal, and this one may hold a command to copy.
        app.ask("Cannot host", str(error), [Offer("Close")])
    else:
        app.push_screen(HostScreen(evening, is_first_visit=True))
