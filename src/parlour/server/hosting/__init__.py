"""Hosting from the home screen: a server beside the host's own app, and the screens that run it."""

from functools import partial

from parlour.server.hosting.evening import Evening
from parlour.server.hosting.screen import HostScreen
from parlour.server.options import HostingOptions
from parlour.tui.app import ParlourApp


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
    await evening.open()
    app.push_screen(HostScreen(evening, is_first_visit=True))
