"""A link as a QR code, in text."""

from io import StringIO

import segno

_MARGIN = 2


def qr_rows(link: str) -> list[str]:
    """Rows of half blocks, which stand for the light squares: show them white on black."""
    drawn = StringIO()
    segno.make_qr(link).terminal(drawn, border=_MARGIN, compact=True)
    *rows, last = drawn.getvalue().splitlines()
    # A code has an odd number of rows, so the last line is half margin and half nothing.
    return [*rows, "█" * len(last)]
