"""Roll20's chat, live from its feed or its page, or saved as an archive."""

from momentum_adapters.roll20.archive import SUFFIXES, is_archive, read_archive, read_pages
from momentum_adapters.roll20.live import read

__all__ = ["SUFFIXES", "is_archive", "read", "read_archive", "read_pages"]
