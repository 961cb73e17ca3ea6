"""The `momentum` command."""

import gc
import io
import sys
from typing import Annotated

import typer
from eventsourcing.persistence import PersistenceError

import momentum_service.games  # noqa: F401 (registers them)
from momentum_adapters.readings import Unreadable
from momentum_service import __version__
from momentum_service.cli.common import Problem, err, safe, say, when_verb_ends
from momentum_service.cli.verbs import Verbs
from momentum_service.protocol.replies import Refusal
from momentum_service.store.errors import StoreError

app = typer.Typer(
    cls=Verbs,
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _show_version(asked: bool) -> None:
    if asked:
        say(f"Momentum Bridge {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Automatic momentum for Foundry VTT and Roll20. Start with: momentum serve"""


def main() -> None:
    # A long log is many objects and no cycles, and the collector would walk them again and again.
    gc.freeze()
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a redirected stream in a code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with when_verb_ends:
            app(prog_name="momentum")
    except (Problem, Refusal, StoreError, Unreadable) as error:
        sentence = str(error)
    except PersistenceError as error:
        sentence = f"The database cannot be used just now: {str(error).splitlines()[0]}."
    except OSError as error:
        sentence = f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
    else:
        return
    err.print(safe(sentence))
    sys.exit(1)


def launch() -> None:
    """The `momentum-bridge` program, which on Windows opens no console."""
    sys.argv.insert(1, "launch")
    main()
