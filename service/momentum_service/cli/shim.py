"""Installs the Foundry module and the Roll20 extension."""

from pathlib import Path
from typing import Annotated

import typer

from momentum_service.admin import shims
from momentum_service.cli.common import Problem, say
from momentum_service.vtts import Vtt

app = typer.Typer()
verbs = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
app.add_typer(verbs, name="shim", help="Install the Foundry module or the Roll20 extension.")
_MAKE_A_PAIRING = "3. Run `momentum serve`, and make a pairing string on its dashboard's Set-up page."

_LOAD_IN_CHROME = (
    "1. In Chrome or Edge, open chrome://extensions and turn on Developer mode.",
    "2. Press Load unpacked and choose that folder. If it is loaded already, press its reload arrow.",
)
_LOAD_IN_FIREFOX = (
    "1. In Firefox, open about:debugging and choose This Firefox.",
    "2. Press Load Temporary Add-on and choose manifest.json in that folder. It lasts until Firefox closes.",
)


@verbs.command()
def foundry(
    to: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Foundry's user data folder, if it is not found.")
    ] = None,
    as_zip: Annotated[
        bool, typer.Option("--zip", help="Write a zip for a hosted Foundry, here or into --to.")
    ] = False,
) -> None:
    """Put the module into Foundry's data folder, or write a zip for a hosted Foundry."""
    to = to and to.expanduser().absolute()
    if as_zip or (to and to.suffix == ".zip"):
        folder = to or Path.cwd()
        path = folder if folder.suffix == ".zip" else folder / shims.zip_name("foundry")
        path.write_bytes(shims.zipped("foundry"))
        done = f"Wrote {path}"
        first = "Upload it to your host as a custom module, or unpack it as Data/modules/momentum-bridge."
    elif module := shims.module_folder(to):
        done = f"Installed the module in {shims.install('foundry', module)}"
        first = "Restart Foundry if it is running."
    elif to and to.is_dir():
        done = f"Wrote the module to {shims.install('foundry', to / shims.MODULE_ID)}"
        first = "That is not Foundry's data folder, so move it into Data/modules there."
    elif to:
        raise Problem(f"There is no folder {to}.")
    else:
        raise Problem(
            "Foundry's data folder was not found: give its User Data Path with --to, "
            "or use --zip for a hosted Foundry."
        )
    say(done, "", f"1. {first}")
    say(
        "2. In your world, open Manage Modules and turn on Momentum Bridge.",
        _MAKE_A_PAIRING,
        "4. Paste it into the Momentum panel in Foundry.",
    )


def _add_extension_verb(vtt: Vtt) -> None:
    @verbs.command(vtt.name, help=f"Write the browser extension for {vtt.title}, and say how to load it.")
    def extension(
        to: Annotated[
            Path | None, typer.Option(metavar="FOLDER", help="A new or empty folder to keep it in.")
        ] = None,
        firefox: Annotated[bool, typer.Option("--firefox", help="Write the build for Firefox.")] = False,
    ) -> None:
        build = f"{vtt.name}-firefox" if firefox else vtt.name
        folder = shims.install(build, to.expanduser().absolute() if to else shims.extension_folder(build))
        say(
            f"Wrote the extension to {folder}",
            "",
            *(_LOAD_IN_FIREFOX if firefox else _LOAD_IN_CHROME),
            _MAKE_A_PAIRING,
            f"4. In your {vtt.title} game, click the toolbar's puzzle piece, then Momentum Bridge, "
            "and paste it there.",
            "Only the GM needs it. Leave the folder where it is.",
        )


for each in shims.EXTENSIONS:
    _add_extension_verb(each)
