"""What the command line asks of a server."""

from typing import NamedTuple

from parlour.play.limits import Limits


class HostingOptions(NamedTuple):
    """None stands for an option that was not given."""

    host: str | None = None
    port: int | None = None
    web_port: int | None = None
    public_url: str | None = None
    limits: Limits = Limits()
