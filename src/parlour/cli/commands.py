"""The list of commands, and usage errors in plain words."""

from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from parlour import __version__
from parlour.cli.arguments import (
    AsciiOnly,
    Plain,
    ThemeName,
    WrongArgument,
    chosen_screen,
    rejoined,
)
from parlour.cli.output import say, warn
from parlour.core.errors import unknown
from parlour.core.text import quoted

COMMANDS = {
    "play": "playing:play",
    "resume": "playing:resume",
    "replay": "playing:replay",
    "list": "reading:list_saves",
    "show": "reading:show",
    "verify": "reading:verify",
    "review": "review:review",
    "export": "export:export",
    "stats": "reading:stats",
    "simulate": "simulate:simulate",
    "host": "hosting:host",
    "serve": "hosting:serve",
    "invite": "guests:invite",
    "notify": "guests:notify",
}
"""Each is imported only when it is run, so that none waits for the imports of another."""


class _Command(TyperCommand):
    allow_extra_args = True

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        positional = [each for each in self.params if isinstance(each, TyperArgument)]
        takes_one_name = len(positional) == 1 and positional[0].nargs == 1
        if extra := super().parse_args(ctx, rejoined(args, takes_one_name=takes_one_name)):
            advice = (
                "Put double quotes round a value that has spaces in it, and commas between players."
            )
            ctx.fail(f"{quoted(' '.join(extra))} is left over. {advice}")
        return extra


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        name = cmd_name.lower()
        if name not in COMMANDS:
            raise WrongArgument(unknown("command", cmd_name, COMMANDS))
        alone = typer.Typer(
            add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
        )
        alone.command(name, cls=_Command)(resolve_name(f"{__package__}.{COMMANDS[name]}"))
        return typer.main.get_command(alone)


app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


@app.callback(invoke_without_command=True)
def home(
    context: typer.Context,
    theme: ThemeName = None,
    ascii_only: AsciiOnly = False,
    plain: Plain = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Family card games in a terminal. With no command, opens the home screen."""
    if version:
        say(f"parlour {__version__}")
        raise typer.Exit
    screen = chosen_screen(context, theme, ascii_only, plain, None)
    context.obj = screen
    if context.invoked_subcommand is None:
        raise typer.Exit(screen.open(None))


def invoke(arguments: Sequence[str]) -> int:
    """Runs a command, which may return its exit code."""
    if arguments[0] == "help":
        arguments = [*arguments[1:2], "--help"]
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
    """The lines to print for one of Typer's usage errors."""
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "parlour"
    message = error.format_message()
    if context and hasattr(error, "possibilities"):
        names = [each.opts[0] for each in context.command.get_params(context)]
        options = [name for name in names if name.startswith("-")]
        message = unknown("option", error.option_name, options)
    elif getattr(error, "param", None) and not error.message:
        message += f" {error.param.help or ''}"
    return [f"{command}: {message}", f"Try '{command} --help'."]
