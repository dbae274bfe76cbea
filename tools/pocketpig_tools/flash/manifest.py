"""installed.json: what the last install put on a drive, so that an owner's edits can be told.

Version 1 lists whole paths under "files". Version 2 lists names by folder, with shorter digests.
"""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from pocketpig import VERSION
from pocketpig_tools.firmware.bundle import SUMS, Files

MANIFEST = "lib/pocketpig/installed.json"
DIGEST_LENGTH = 8


@dataclass(frozen=True)
class Installed:
    release: str | None = None
    digests: dict[str, str] = field(default_factory=dict)

    @property
    def has_modules(self) -> bool:
        """Beside the linked firmware, where only --modules puts them."""
        return {"lib/pocketpig/__init__.mpy", SUMS} <= self.digests.keys()

    def is_unchanged(self, path: str, content: bytes) -> bool:
        digest = self.digests.get(path, "")
        return len(digest) >= DIGEST_LENGTH and _digest(content).startswith(digest)


def manifest_of(firmware: Files) -> bytes:
    folders: dict[str, dict[str, str]] = {}
    for path, content in firmware.items():
        folder, slash, name = path.rpartition("/")
        folders.setdefault(folder + slash, {})[name] = _digest(content)[:DIGEST_LENGTH]
    record = {"v": 2, "version": VERSION, "folders": folders}
    return json.dumps(record, separators=(",", ":"), sort_keys=True).encode()


def read_installed(drive: Path) -> Installed:
    """Without a readable list, everything on the drive is the owner's."""
    try:
        record = json.loads((drive / MANIFEST).read_bytes())
        folders = record["folders"] if "folders" in record else {"": record["files"]}
        digests = {
            folder + name: str(digest)
            for folder, names in folders.items()
            for name, digest in names.items()
        }
        return Installed(str(record["version"]), digests)
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return Installed()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
