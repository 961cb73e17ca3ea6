"""Files that the dashboard sends in pieces, kept in a temporary folder until they are read."""

from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from momentum_service.protocol.reading import quoted
from momentum_service.protocol.replies import Refusal

MAX_BYTES = 2**30
MAX_FILES = 2000


class Upload:
    """The files of one drop on the page. `close` deletes them."""

    def __init__(self) -> None:
        self._folder: TemporaryDirectory[str] | None = None  # made on first use
        self._sizes: Counter[Path] = Counter()

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def append(self, name: str, offset: int, piece: bytes) -> None:
        """Adds a piece to the end of a file. Refuses one that is out of order, or past the limits."""
        path = self.path(name)
        if offset != self._sizes[path]:
            raise Refusal("invalid", "A piece of that file went missing; drop it again.")
        if self._sizes.total() + len(piece) > MAX_BYTES or (not offset and len(self._sizes) >= MAX_FILES):
            raise Refusal("too_large", f"What you drop can be {MAX_BYTES >> 30} GB, in {MAX_FILES} files.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(piece)
        except OSError as error:
            raise Refusal("invalid", f"{quoted(name)} cannot be kept: {error.strerror}.") from None
        self._sizes[path] += len(piece)

    def existing(self, name: str) -> Path:
        """As `path`, but refuses a name that was not uploaded, without a word of the temporary folder."""
        if not (path := self.path(name)).exists():
            raise Refusal("invalid", f"There is no file or folder at {name}.")
        return path

    def path(self, name: str) -> Path:
        """Where the file of this name is kept. Refuses a name that leads out of the folder."""
        self._folder = self._folder or TemporaryDirectory(prefix="momentum-")
        root = Path(self._folder.name)
        if "\0" in name or root.resolve() not in (root / name).resolve().parents:
            raise Refusal("invalid", f"{quoted(name)} cannot name a file.")
        return root / name
