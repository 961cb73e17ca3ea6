"""Writing files whole and privately, and telling a network drive from a local one."""

import os
import shutil
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory

import psutil

UNFINISHED = ".momentum-backup-"  # starts the name of a folder in which a file is being written
NETWORK_FILE_SYSTEMS = {"afpfs", "cifs", "davfs", "fuse.sshfs", "nfs", "nfs4", "smb3", "smbfs", "webdav"}


def make_private_folder(folder: Path) -> None:
    """Makes the folder and any missing parents, each for its owner alone. Existing ones keep their modes."""
    for each in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        each.mkdir(0o700, exist_ok=True)


def make_private(path: Path) -> None:
    """Takes away all access but the owner's, if the path exists and is ours to change."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & stat.S_IRWXU)


@contextmanager
def written_whole(target: Path, private: bool = True) -> Iterator[Path]:
    """Yields an empty file to fill, which is synced and takes `target`'s place when the block ends.

    After an error or a kill, `target` is as it was. The next write in the same folder removes what a kill
    left there. A `private` file is for its owner alone. Raises `OSError`.
    """
    from filelock import FileLock  # slow to load, and most verbs write no file

    target = target.resolve()
    remove_unfinished(target.parent)
    with (
        TemporaryDirectory(dir=target.parent, prefix=UNFINISHED, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, "lock")),
    ):
        unfinished = Path(folder, "file")
        unfinished.touch(0o600 if private else 0o666)
        yield unfinished
        with unfinished.open("r+b") as file:
            os.fsync(file.fileno())
        unfinished.replace(target)
    _sync_folder(target.parent)


def remove_unfinished(folder: Path) -> None:
    """Removes what killed writers left in a folder. One that still runs holds its lock and is spared."""
    for unfinished in folder.glob(f"{UNFINISHED}*/"):
        from filelock import FileLock

        with suppress(OSError):
            if any(unfinished.iterdir()) or not _is_new(unfinished):
                with FileLock(unfinished / "lock", blocking=False):
                    pass
                shutil.rmtree(unfinished)


def _is_new(folder: Path) -> bool:
    """Whether its writer may be just about to take the lock."""
    return time.time() - folder.stat().st_mtime < 60


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def is_on_network(path: PurePath) -> bool:
    """Whether a resolved path is on another computer. On Windows, resolving turns a mapped drive into UNC."""
    if path.drive:
        return not path.drive.endswith(":")
    mounts = [each for each in psutil.disk_partitions(all=True) if path.is_relative_to(each.mountpoint)]
    # Of two mounts at one place, the later hides the earlier.
    innermost = max(reversed(mounts), key=lambda each: len(each.mountpoint), default=None)
    return innermost is not None and innermost.fstype in NETWORK_FILE_SYSTEMS
