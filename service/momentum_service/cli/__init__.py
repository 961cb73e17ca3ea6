"""The `momentum` command."""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

import momentum_service.games  # noqa: F401 (registers them)
from momentum_service import __version__
from momentum_service.app.errors import EXPECTED, as_sentence
from momentum_service.cli.common import Problem, say, warn, when_verb_ends
from momentum_service.cli.verbs import Verbs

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
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write a redirected stream in a code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with when_verb_ends:
            app(prog_name="momentum")
    except Problem as problem:
        sentence = str(problem)
    except EXPECTED as error:
        sentence = as_sentence(error)
    else:
        return
    warn(sentence)
    sys.exit(1)


def launch() -> None:
    """The `momentum-bridge` program, which on Windows opens no console."""
    sys.argv.insert(1, "launch")
    main()
