"""The file that says what went wrong, since the app has no standard error."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from momentum_service.store.disk.backups import folder_of
from momentum_service.store.disk.files import make_private, make_private_folder
from momentum_service.store.errors import LOG_FILE

MOST_BYTES = 2**18  # in the file, and again in the one before it
_LOGGERS = ("momentum", "asyncio")


def path_of(db: str) -> Path:
    """The path of a database's `momentum.log`, beside its folder of backups. It may not exist."""
    return folder_of(db).with_name(LOG_FILE)


@contextmanager
def logging_to_file(db: str) -> Iterator[None]:
    """While the block lasts, what is logged goes to the file as well as to standard error.

    The file is made when there is something to say.
    """
    file = _Handler(path_of(db), maxBytes=MOST_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(_WithoutValues())
    pairs = [
        (logging.getLogger(name), each) for name in _LOGGERS for each in (file, logging.lastResort) if each
    ]
    with closing(file):
        for logger, handler in pairs:
            logger.addHandler(handler)
        try:
            yield
        finally:
            for logger, handler in pairs:
                logger.removeHandler(handler)


class _Handler(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        path = Path(self.baseFilename)
        with suppress(OSError):
            make_private_folder(path.parent)
            super().emit(record)
            make_private(path)

    def handleError(self, record: logging.LogRecord) -> None:
        """Ignores a failure to log, since a full disk is often the very thing that is being reported."""


class _WithoutValues(logging.Formatter):
    """Gives a fault's kind and place, but not its words, which may quote a token or a secret roll."""

    def format(self, record: logging.LogRecord) -> str:
        first_line = record.getMessage().partition("\n")[0]  # asyncio's further ones quote the fault
        lines = [f"{self.formatTime(record)} {first_line}\n"]
        if record.exc_info and (error := record.exc_info[1]):
            lines += [*traceback.format_tb(error.__traceback__), type(error).__name__]
        return "".join(lines).rstrip()
