"""Why a database cannot be used, in a sentence for the GM."""

from pathlib import Path

from eventsourcing.persistence import PersistenceError

LOG_FILE = "momentum.log"


class StoreError(Exception):
    """Trying again will not help. The message is a whole sentence."""


class Unavailable(PersistenceError):
    """Nothing can be read or stored just now. The message is a clause that names the cause."""


class LogReplaced(Unavailable):
    def __init__(self) -> None:
        super().__init__("the campaign has just gone back to a backup")


class NoDatabase(StoreError):
    def __init__(self, name: Path | str) -> None:
        super().__init__(f"There is no database at {name}; check --db, or start with: momentum serve")


class Foreign(StoreError):
    def __init__(self) -> None:
        super().__init__("This database belongs to another program; choose another with --db.")


class NewerFormat(StoreError):
    def __init__(self) -> None:
        super().__init__("This database was written by a newer Momentum Bridge; upgrade to open it.")


class OnNetwork(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is on a network drive, where SQLite's locks are not safe and a database in use can be "
            "corrupted. Keep it on this computer, and send backups to that drive."
        )
