"""The part of the standard library that CircuitPython has, over the virtual clock and drive."""

import array
import binascii
import collections
import errno
import json
import math
import random
import struct
import traceback
import zlib
from types import SimpleNamespace
from typing import Any

from pocketpig_tools.firmware import settings_toml
from pocketpig_tools.simulator.bench import Bench


def modules(bench: Bench) -> dict[str, Any]:
    return {
        "__future__": SimpleNamespace(annotations=True),
        "array": _only(array, "array"),
        "binascii": _only(binascii, "crc32", "hexlify", "unhexlify"),
        "collections": _only(collections, "namedtuple", "OrderedDict"),
        # The PC's heap says nothing about the chip's, so none is reported.
        "gc": SimpleNamespace(collect=lambda: None, mem_alloc=lambda: None, mem_free=lambda: 0),
        "json": _only(json, "dumps", "loads"),
        "math": math,
        "micropython": SimpleNamespace(const=lambda value: value),
        "os": SimpleNamespace(
            getenv=lambda key, default=None: _setting(bench, key, default),
            listdir=lambda folder: _list_folder(bench, folder),
            statvfs=lambda _: (512, 512, bench.drive_bytes // 512, _free_bytes(bench) // 512),
            urandom=lambda size: bench.urandom(size),
        ),
        "random": _only(
            random.Random(bench.uid.hex()),
            *("choice", "getrandbits", "randint", "random", "randrange", "seed", "uniform"),
        ),
        "struct": _only(struct, "calcsize", "pack", "pack_into", "unpack", "unpack_from"),
        "time": SimpleNamespace(sleep=lambda seconds: bench.pass_time(round(1000 * seconds))),
        "traceback": SimpleNamespace(
            format_exception=traceback.format_exception,
            print_exception=lambda error: bench.console.accept(str(error).encode()),
        ),
        "zlib": _only(zlib, "decompress"),
    }


def _only(module: object, *names: str) -> SimpleNamespace:
    return SimpleNamespace(**{name: getattr(module, name) for name in names})


def _free_bytes(bench: Bench) -> int:
    return bench.drive_bytes - sum(map(len, bench.drive.values())) - len(bench.archive.content)


def _list_folder(bench: Bench, folder: str) -> list[str]:
    prefix = folder.strip("/") + "/"
    names = {path[len(prefix) :].split("/")[0] for path in bench.drive if path.startswith(prefix)}
    if not names:
        raise OSError(errno.ENOENT, "No such file/directory", folder)
    return sorted(names, reverse=True)  # FAT promises no order.


def _setting(bench: Bench, key: str, default: object) -> object:
    value = settings_toml.getenv(bench.drive.get("settings.toml", b""), key, bench.version)
    return default if value is None else value
