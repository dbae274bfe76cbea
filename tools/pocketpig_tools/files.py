"""Reading text as people save it, and writing files whole or not at all."""

import codecs
import os
from pathlib import Path

import platformdirs

from pocketpig_tools.errors import Refusal

SMALL_FILE_BYTES = 20_000_000


def cache_folder() -> Path:
    return Path(os.environ.get("POCKETPIG_CACHE") or platformdirs.user_cache_dir("pocketpig"))


def encoding_of(start: bytes) -> str:
    """The encoding of a text that begins with these bytes."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[1:2] == b"\0" and start[:1] != b"\0":
        return "utf-16-le"
    if start[:1] == b"\0" and start[1:2] != b"\0":
        return "utf-16-be"
    return "utf-8-sig"


def read_text(path: Path) -> str:
    """A small text file in UTF-8, UTF-16 or Windows' own encoding, with any line ends."""
    with path.open("rb") as file:
        data = file.read(SMALL_FILE_BYTES + 1)
    if len(data) > SMALL_FILE_BYTES:
        raise Refusal(f"{path}: over {SMALL_FILE_BYTES // 10**6} MB, too large to be right")
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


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
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        write_through(partial, data)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from error


def check_place(output: Path) -> None:
    if output.is_dir():
        raise Refusal(f"{output} is a folder; name a file")
    if not output.parent.is_dir():
        raise Refusal(f"cannot write {output}: there is no folder {output.parent}")


def check_output(output: Path | None, *others: Path | None) -> None:
    """Refuse, before any work, an output that has nowhere to go or would replace what matters."""
    if output is None:
        return
    check_place(output)
    if any(other and other.resolve() == output.resolve() for other in others):
        raise Refusal(f"{output} is named twice, and writing it would destroy the other")
    if output.is_file():
        with output.open("rb") as file:
            is_log = b'"crc"' in file.read(4096).replace(b"\0", b"")
        if is_log or output.suffix.lower() == ".toml":
            raise Refusal(f"{output} is a {'log' if is_log else 'rules file'}; choose another name")


def check_picture(output: Path | None, suffix: str, *others: Path | None) -> None:
    check_output(output, *others)
    if output and output.suffix.lower() not in {suffix, ""}:
        raise Refusal(f"{output} would be a {suffix[1:].upper()} picture; end its name in {suffix}")
