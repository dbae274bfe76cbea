"""Reading small files, and writing files whole or not at all."""

import hashlib
import os
import shutil
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO

import platformdirs

from pocketpig_tools.errors import Refusal
from pocketpig_tools.system.file_kinds import IRREPLACEABLE, PICTURES, FileKind, is_blank
from pocketpig_tools.system.text import to_text

SMALL_FILE_BYTES = 20_000_000


def cache_folder() -> Path:
    return Path(os.environ.get("POCKETPIG_CACHE") or platformdirs.user_cache_dir("pocketpig"))


def cached(name: str, key: object, make: Callable[[], bytes]) -> bytes:
    """What `make` gives, made once for each `key` that prints differently."""
    path = cache_folder() / f"{name}-{hashlib.sha256(repr(key).encode()).hexdigest()[:24]}"
    with suppress(OSError):
        digest, content = path.read_bytes().partition(b"\n")[::2]
        if digest == _digest(content):
            return content
    content = make()
    with suppress(OSError):  # Without a cache it is only slower.
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, _digest(content) + b"\n" + content)
    return content


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def data_folder() -> Path:
    return Path(os.environ.get("POCKETPIG_DATA") or platformdirs.user_data_dir("pocketpig"))


def read_text(path: Path) -> str:
    """A small text file in UTF-8, UTF-16 or Windows' own encoding, with any line ends."""
    with path.open("rb") as file:
        return to_text(read_limited(file, path))


def read_limited(file: IO[bytes], path: Path) -> bytes:
    data = file.read(SMALL_FILE_BYTES + 1)
    if len(data) > SMALL_FILE_BYTES:
        raise Refusal(f"{path}: over {SMALL_FILE_BYTES // 10**6} MB, too large to be right")
    return data


def write_through(path: Path, data: bytes) -> None:
    """Returns only once the system says that the data is on the drive."""
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def replace_file(path: Path, data: bytes) -> None:
    """Write beside `path` and rename, so that a failure leaves the old file as it was."""
    if path.exists() and not path.is_file() and not path.is_dir():
        path.write_bytes(data)  # A pipe or a device must not be renamed over.
        return
    target = Path(os.path.realpath(path))  # A symbolic link stays one.
    partial = target.with_name(f".{target.name[:32]}.{os.getpid()}.part")
    try:
        write_through(partial, data)
        with suppress(OSError):  # There is no old file, or the drive keeps no permissions.
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            partial.unlink()


def check_place(output: Path) -> None:
    """Refuse an output that could not be written."""
    if output.is_dir() or output.is_block_device():
        raise Refusal(f"{output} is a {'folder' if output.is_dir() else 'disk'}; name a file")
    folder = Path(os.path.realpath(output)).parent if output.is_symlink() else output.parent
    if not (output.exists() or folder.is_dir()):
        raise Refusal(f"cannot write {output}: there is no folder {folder}")
    try:
        # The system lets root write anything, and anyone rename over a read-only file.
        writable = output.stat().st_mode & stat.S_IWUSR and os.access(output, os.W_OK)
    except FileNotFoundError:
        writable = os.access(folder, os.W_OK)
    if not writable:
        raise Refusal(f"cannot write {output}: it or its folder is read-only")


def check_output(output: Path | None, *others: Path | None, kind: FileKind | None = None) -> None:
    """Refuse, before any work, an output that has nowhere to go or would spoil another file.

    `others` are the command's inputs and other outputs. A file that is there already must be empty
    or of the `kind` to be written; with no kind, it must only not be irreplaceable.
    """
    if output is None:
        return
    check_place(output)
    if any(other and _is_same_file(other, output) for other in others):
        raise Refusal(f"{output} is named twice, and writing it would destroy the other")
    if not output.is_file() or is_blank(output) or (kind and kind.matches(output)):
        return
    if found := next((known for known in IRREPLACEABLE if known.matches(output)), None):
        raise Refusal(f"{output} is {found.name}; choose another name")
    if kind:
        raise Refusal(f"{output} holds something other than {kind.name}; choose another name")


def check_picture(output: Path | None, suffix: str, *others: Path | None) -> None:
    check_output(output, *others, kind=PICTURES.get(suffix))
    if output and output.suffix.lower() not in {suffix, ""}:
        raise Refusal(f"{output} would be a {suffix[1:].upper()} picture; end its name in {suffix}")


def _is_same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other) and one.is_file()
    # Windows and macOS take names that differ only in case for one.
    names = {os.path.realpath(path).casefold() for path in (one, other)}
    return len(names) == 1 and one.exists() == other.exists()
