"""`retire`."""

from typing import Annotated

import typer

from momentum_service.cli.common import CampaignName, Db, Yes
from momentum_service.cli.corrections import Correction, Preview

app = typer.Typer()


@app.command()
def retire(
    campaign: CampaignName,
    character: Annotated[str, typer.Argument(help="A name, or the start of one.")],
    db: Db,
    back: Annotated[bool, typer.Option("--back", help="Bring them back into the party.")] = False,
    yes: Yes = False,
    preview: Preview = False,
) -> None:
    """Take a character out of the party from now on. They keep their history."""
    correction = Correction(db, campaign, None, yes, preview)
    correction.make(
        {"type": "character", "character": correction.history.character(character), "retired": not back}
    )
