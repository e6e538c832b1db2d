"""The list of commands, and usage errors in plain words."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from parlour import __version__
from parlour.cli import hosting, playing, reading, review, simulate, stats
from parlour.cli.arguments import AsciiOnly, Plain, ThemeName, WrongArgument, chosen_screen
from parlour.cli.output import say, warn
from parlour.core.errors import unknown


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            raise WrongArgument(unknown("command", args[0], self.commands))
        return super().resolve_command(ctx, args)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command()(playing.play)
app.command()(playing.resume)
app.command()(playing.replay)
app.command("list")(reading.list_saves)
app.command()(reading.show)
app.command()(reading.verify)
app.command()(review.review)
app.command()(stats.stats)
app.command()(simulate.simulate)
app.command()(hosting.serve)
app.command()(hosting.invite)


@app.callback(invoke_without_command=True)
def home(
    context: typer.Context,
    theme: ThemeName = None,
    ascii_only: AsciiOnly = False,
    plain: Plain = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Family Rummy and Old Maid in a terminal. With no command, opens the home screen."""
    if version:
        say(f"parlour {__version__}")
        raise typer.Exit
    context.obj = screen = chosen_screen(context, theme, ascii_only, plain, None)
    if context.invoked_subcommand is None:
        raise typer.Exit(screen.open(None))


def invoke(arguments: Sequence[str]) -> int:
    """Runs a command, which may return its exit code."""
    try:
        return typer.main.get_command(app).main(arguments, "parlour", standalone_mode=False) or 0
    except WrongArgument as error:
        warn(f"parlour: {error}")
    except typer.TyperException as error:
        warn(*_explain(error))
    except typer.Abort:
        return 1
    return 2


def _explain(error: Any) -> list[str]:
    context, option = getattr(error, "ctx", None), getattr(error, "option_name", None)
    command = context.command_path if context else "parlour"
    message = error.format_message()
    if context and hasattr(error, "possibilities"):
        options = [each.opts[0] for each in context.command.get_params(context) if each.opts[0].startswith("-")]
        message = unknown("option", option, options)
    elif getattr(error, "param", None) and not error.message:
        message += f" {error.param.help or ''}"
    return [f"{command}: {message}", f"Try '{command} --help'."]
