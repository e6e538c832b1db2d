"""`export`, which writes a match as one web page."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from parlour.cli.arguments import user_path
from parlour.cli.output import say
from parlour.cli.playing import log_or_example, read_match
from parlour.play.account import Account
from parlour.store.notes import Notes
from parlour.tui.export.document import check_exportable, deck_for, document
from parlour.tui.export.film import film_round, rounds_to_film
from parlour.tui.export.writing import check_free, write_page
from parlour.tui.profile import Profile
from parlour.tui.terminal.abilities import Terminal


def export(
    context: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A log, or an example such as going-rummy.")
    ],
    output: Annotated[
        str | None,
        typer.Option(
            "--output",
            "-o",
            metavar="PAGE",
            help="The page to write. Default: the log's name with .html, in this folder.",
        ),
    ] = None,
) -> None:
    """Write a match as one page that opens in any browser."""
    log = log_or_example(file)
    match = read_match(log)
    check_exportable(match)
    path = Path(f"{log.stem}.html") if output is None else user_path(output)
    check_free(path)

    account = Account()
    profile = Profile(account, Terminal(), theme=context.obj.theme)
    theme = profile.look().theme
    jobs = track(
        rounds_to_film(match, theme, deck_for(match, profile)),
        description="Painting the rounds",
        total=len(match.deals),
        console=Console(stderr=True),
        transient=True,
        disable=sys.stderr is None or not sys.stderr.isatty(),
    )
    films = [film_round(job) for job in jobs]
    content = document(match, films, theme, Notes(account.saves, match).bookmarks)
    write_page(path, content)
    say(f"Wrote {path} ({len(content) // 1000:,} KB).")
    if not match.is_over:
        say("The match is not over, so the page holds no hidden card, no seed and no log.")
