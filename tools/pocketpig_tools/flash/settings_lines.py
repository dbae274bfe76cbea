"""Finds the lines of settings.toml that do not do what their writer meant, and words each mend."""

import difflib
import re
from collections.abc import Mapping

from pocketpig.hardware.wiring import PREFIX
from pocketpig.hardware.wiring_rules import (
    BYTES_THAT_SHOW_THE_ENCODING,
    PIN_ROLES,
    SETTINGS,
    encoding_problem,
)
from pocketpig_tools.firmware.settings_toml import getenv, written_value
from pocketpig_tools.system.text import to_text

KEYS = (
    *(PREFIX + setting.key for setting in SETTINGS),
    *(f"{PREFIX}{role.name}_PIN" for role in PIN_ROLES),
)
QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
ASSIGNMENT = re.compile(rf"\s*[{QUOTES}]?(?P<key>\w[\w. -]*(?=\s*[=:{QUOTES}])|\w+)(?P<rest>.*)")
LONGEST_SHOWN = 60


class SettingsLines:
    def __init__(self, content: bytes, version: tuple[int, ...]) -> None:
        self._content, self._version = content, version
        text = to_text(content)
        self._lines = re.split(r"\r\n|\r|\n", text)

    def faults(self, rejected: Mapping[str, str]) -> list[str]:
        """`rejected` has the firmware's message for each key whose value it will not take."""
        found = []
        if problem := encoding_problem(self._content[:BYTES_THAT_SHOW_THE_ENCODING]):
            found.append(problem.message.replace("settings.toml", "settings.toml, line 1: it", 1))
        if re.search(rb"\r\s*" + PREFIX.encode(), self._content.replace(b"\r\n", b"\n")):
            found.append("settings.toml ends its lines with CR alone; save it with LF or CRLF")
        unexplained = dict(rejected)
        first_lines: dict[str, int] = {}
        section = None
        for number, line in enumerate(self._lines, 1):
            if line.lstrip().startswith("["):
                section = section or number
            if not (written := ASSIGNMENT.match(line[:1000])):
                continue
            key = written["key"].strip()
            if key not in KEYS:
                mend = _mend_for_a_key(key)
            elif section:
                mend = f"nothing below a [section] is read; move {key} above line {section}"
            elif first_lines.setdefault(key, number) != number:
                mend = f"only line {first_lines[key]} sets {key}; remove one of the two"
            else:
                message = unexplained.pop(key, None)
                mend = self._mend_for_the_form(key, line, written["rest"]) or message
                mend = mend and mend + _likely_choice(mend, written["rest"])
            if mend:
                found.append(f"settings.toml, line {number}: {mend}")
        return found + list(unexplained.values())

    def _mend_for_the_form(self, key: str, line: str, rest: str) -> str | None:
        value = rest.partition("#")[0].strip().lstrip(QUOTES).strip().lstrip("=:").strip()
        meant = value.rstrip(",;").strip(QUOTES + " ")
        try:
            read = getenv(line.encode(), key, self._version)
        except ValueError:
            read = None
        # From 10.2, wrong quotes and odd spaces are taken for part of a bare value.
        is_quoted = (written_value(line.encode(), key) or b"").startswith(b'"')
        if read is not None and (is_quoted or str(read) == meant or isinstance(read, int)):
            return None
        if not meant:
            return f"{key} has no value; give it one in double quotes, or remove the line"
        return f'write it as {key} = "{meant[:LONGEST_SHOWN]}", with straight double quotes'


def _likely_choice(message: str, rest: str) -> str:
    """Such as 32x8 for 8x32."""
    given = "".join(re.findall(r"[\w-]", rest.partition("#")[0].lower()))
    choices = message.partition("one of: ")[2].split()
    likely = [choice for choice in choices if sorted(choice) == sorted(given)]
    return f'; did you mean "{likely[0]}"?' if likely else ""


def _mend_for_a_key(written: str) -> str | None:
    """None for a key that looks like another program's."""
    key = re.sub(r"[. -]+", "_", written.upper())
    shown = written[:LONGEST_SHOWN]
    names = [known.removeprefix(PREFIX) for known in KEYS]
    if key in names:
        return f"{shown} is not read; did you mean {PREFIX}{key}?"
    start, _, name = key.replace("POCKET_", "POCKET", 1).partition("_")
    if not difflib.get_close_matches(start, [PREFIX.rstrip("_")], cutoff=0.85):
        return None
    if close := difflib.get_close_matches(name, names, n=1):
        return f"{shown} is not a setting; did you mean {PREFIX}{close[0]}?"
    return f"{shown} is not a setting; after {PREFIX} come {', '.join(names)}"
