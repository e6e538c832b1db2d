"""The commands. Nothing slow is imported here, so that the home screen starts quickly."""

import gc
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from parlour.cli.output import drop_unwritable_output, tolerate_any_locale, warn
from parlour.cli.screen import Screen
from parlour.core.errors import ParlourError
from parlour.store.files import cause, is_closed_pipe


def main() -> NoReturn:
    _skip_the_first_collection()
    # Otherwise pydantic reads the metadata of every installed package, in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    tolerate_any_locale()
    code = run(sys.argv[1:])
    drop_unwritable_output()
    sys.exit(code)


def _skip_the_first_collection() -> None:
    """Puts off the garbage collector until the imports are done.

    They make many objects and next to no garbage, so a sweep would waste a tenth of the start.
    """
    usual = gc.get_threshold()

    def as_usual(*_: object) -> None:
        gc.freeze()
        gc.set_threshold(*usual)
        gc.callbacks.remove(as_usual)

    gc.set_threshold(200_000)
    gc.callbacks.append(as_usual)


def run(arguments: Sequence[str]) -> int:
    """Runs a command line and returns its exit code. No fault is shown as a traceback."""
    try:
        code = _dispatch(arguments)
        if sys.stdout is not None:
            sys.stdout.flush()
    except ParlourError as error:
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        if not is_closed_pipe(error):
            warn(f"{error.filename or 'parlour'}: {cause(error)}")
        return 1
    except Exception as error:
        from parlour.store.crash import report

        warn(*report(error, None).split("\n"))
        return 1
    return code


def _dispatch(arguments: Sequence[str]) -> int:
    """Picks the command. The ways back to a game skip Typer, which adds a tenth to a start."""
    match arguments:
        case []:
            return Screen().open(None)
        case ["resume"]:
            return Screen().resume(None)
        case ["resume", file] if os.path.isfile(file) and not file.startswith("-"):
            return Screen().resume(Path(file))
    from parlour.cli.commands import invoke

    return invoke(arguments)
