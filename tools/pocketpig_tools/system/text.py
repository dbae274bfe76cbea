"""Bytes as text, however people saved them."""

import json
import logging
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4.dammit import UnicodeDammit

# It would complain on stderr of every empty or binary file that is only glanced at.
logging.getLogger("bs4.dammit").disabled = True


def to_text(data: bytes) -> str:
    """With plain line ends."""
    return (_guess(data).unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes) -> str:
    return _guess(data).original_encoding or "utf-8"


def _guess(data: bytes) -> "UnicodeDammit":
    from bs4.dammit import UnicodeDammit  # It is slow to import.

    unicode = json.detect_encoding(data)  # UTF-8, or UTF-16 even with no byte-order mark.
    return UnicodeDammit(data, user_encodings=[unicode, "windows-1252"])
