"""Appends to a file that other programs may replace, rename, rewrite or delete at any time.

It is open only for the moment of each write. A file held open would go on being written after it
had lost its name, and on Windows could not be saved by an editor at all.
"""

import errno
import hashlib
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

from filelock import FileLock, Timeout

from pocketpig_tools.errors import Refusal
from pocketpig_tools.system.disk import patiently, sync_folder
from pocketpig_tools.system.files import cache_folder


class SharedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._known: tuple[int, int, int] | None = None

    def has_changed(self) -> bool:
        """Whether another program has been at it since `accept`."""
        return self._known is None or self._known != self._state()

    def accept(self) -> None:
        """Take the file as it now is, making it if there is none."""
        self._open().close()
        self._known = self._state()

    def append(self, data: bytes) -> None:
        """All of the data or none."""
        with self._open() as file:
            size = file.seek(0, os.SEEK_END)
            expected = None if self.has_changed() else size + len(data)
            try:
                while data:
                    data = data[file.write(data) :]
            except OSError:
                with suppress(OSError):
                    file.truncate(size)
                raise
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                raise OSError(errno.EINVAL, "it is not an ordinary file")
        state = self._state()  # Windows may set the time only as the file is closed.
        self._known = state if state and state[0] == expected else None

    def sync(self) -> None:
        """Returns once the data, and the name that leads to it, are on the disk."""
        with self._open() as file:
            os.fsync(file.fileno())
            if sys.platform == "darwin":
                import fcntl

                with suppress(OSError):  # There fsync stops at the drive's own cache.
                    fcntl.fcntl(file, fcntl.F_FULLFSYNC)
        sync_folder(Path(os.path.realpath(self._path)).parent)

    def _state(self) -> tuple[int, int, int] | None:
        try:
            status = self._path.stat()
        except (FileNotFoundError, PermissionError):  # Windows denies a file that is being deleted.
            return None
        return status.st_size, status.st_ino, status.st_mtime_ns

    def _open(self) -> FileIO:
        return patiently(lambda: FileIO(self._path, "a+"))


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """The lock is on the name. One on the file would stay with it when an editor replaces it."""
    name = hashlib.sha256(os.fsencode(os.path.normcase(os.path.realpath(path)))).hexdigest()
    locks = cache_folder() / "locks"
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(locks / name, blocking=False))
        except Timeout:
            raise Refusal(f"{path} is being written by another pocketpig") from None
        except OSError as error:
            raise Refusal(
                f"cannot lock {path}, since {locks} cannot be written: {error.strerror}. "
                "Set POCKETPIG_CACHE to a folder that can"
            ) from None
        yield
