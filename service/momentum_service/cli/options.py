"""The arguments and options that several verbs take."""

from typing import Annotated

import typer

from momentum_service.store.disk.data_folder import default_database

Db = Annotated[
    str,
    typer.Option(
        "--db",
        envvar="MOMENTUM_DB",
        default_factory=lambda: str(default_database()),
        show_default="momentum.db in your data folder",
        metavar="PATH|URL",
        help="A SQLite file or a postgresql:// URL.",
    ),
]
CampaignName = Annotated[str, typer.Argument(metavar="CAMPAIGN", help="The campaign's name.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for a script.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Preview = Annotated[bool, typer.Option("--preview", help="Show the effect and store nothing.")]
UnusedDb = Annotated[str, typer.Option(hidden=True)]  # a script may give `--db` to every verb
Character = Annotated[str, typer.Argument(help="A name, or the start of one.")]
OnlyCharacter = Annotated[str | None, typer.Option(metavar="NAME", help="Only this character's.")]
SetRules = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="RULE=VALUE", help="A house rule, such as default_dc=15. Repeat it."),
]
