"""Every verb, by job. A verb's module is imported only when it runs, so none pays for the others."""

from importlib import import_module
from inspect import cleandoc
from typing import Any

from typer.core import TyperGroup
from typer.main import get_group

# A heading of `momentum --help`, then its verbs, each with the module of this package that defines it.
JOBS = {
    "Start and set up": {
        "serve": "serve",
        "demo": "demo",
        "shim": "shim",
        "launcher": "launcher",
        "launch": "launcher",
        "link": "serve",
        "doctor": "doctor",
    },
    "Look back": dict.fromkeys(("status", "log", "why", "whatif"), "history"),
    "Correct": {"review": "review"}
    | dict.fromkeys(("amend", "undo", "redo", "contest", "replay"), "corrections"),
    "Import, export and back up": {
        "import": "imports",
        "explain": "explain",
        "export": "exports",
        **dict.fromkeys(("backup", "backups", "revert", "restore"), "backups"),
        "verify": "exports",
    },
    "Campaigns and access": {
        **dict.fromkeys(("campaigns", "rename", "archive", "unarchive", "delete", "undelete"), "campaigns"),
        **dict.fromkeys(("erase", "token", "tokens", "revoke"), "campaigns"),
        "overlay": "serve",
        "retire": "corrections",
        "rules": "rules",
    },
    "Scripts and reference": {"apply": "play", "schema": "schema", "odds": "odds"},
}
MODULES = {verb: module for verbs in JOBS.values() for verb, module in verbs.items()}


class Verbs(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            # A mistyped verb loads them all, so that Typer can suggest the nearest.
            for module in [MODULES[cmd_name]] if cmd_name in MODULES else set(MODULES.values()):
                self.commands.update(get_group(import_module(f"{__package__}.{module}").app).commands)
        return self.commands.get(cmd_name)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, MODULES))
        for job, verbs in JOBS.items():
            commands = {verb: self.get_command(ctx, verb) for verb in verbs}
            rows = [
                (verb.ljust(width), cleandoc(command.help).partition("\n\n")[0])
                for verb, command in commands.items()
                if not command.hidden
            ]
            with formatter.section(job):
                formatter.write_dl(rows)
