"""Seeded programs of several modules, in which few names mean many things, linked and not."""

import re
from random import Random
from string import Template
from textwrap import dedent

import pytest

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.linker import link
from pocketpig_tools.firmware.linker.program import Script
from support.programs import result_of

SCRIPT = Script(entries={"app.main": ["main"]}, resident=["app.main"], free_names=["spare", "pips"])
NAMES = ("seat", "pips", "total", "size", "step", "LIMIT", "max", "spare")
MODULES = ("first", "second", "third")
# Each defines `$part()`. `$a`, `$b` and `$c` are different names, and `$other` is an earlier part.
PARTS = (
    "$a = $n * 2\ndef $part(): return $a, [$a for $a in range(2)], (lambda $a=$a: $a)()",
    "$a = [$n]\ndef $part():\n    $a.append($other())\n    return len($a)",
    "$a = $n\n$a += 1\ndef $part($b=$a): return $b",
    "$a = max\ndef $part(): return $a([1, $n])",
    'T$part = namedtuple("T", "$a, $b")\ndef $part(): return T$part(1, $n).$b',
    'T$part = namedtuple("T", ["$a", "$b"])\ndef $part(): return T$part($b=1, $a=$n).$a',
    'T$part = namedtuple("T", "$a $b".split())\ndef $part(): return T$part(1, $n).$b',
    "@noted\ndef $a(): return $n\ndef $part(): return [each() for each in NOTES]",
    "class $a:\n    $b = noted(lambda: $n)\ndef $part(): return len(NOTES)",
    "class C$part:\n    @noted\n    def $a($b=$n): return $b\ndef $part(): return len(NOTES)",
    "NOTES.append(lambda: $n)\ndef $part(): return [each() for each in NOTES]",
    """
    class C$part:
        $c = $n
        def __init__(self, $a): self.$a = $a
        @property
        def $b(self): return self.$a + self.$c
    def $part(): return "{0.$b}".format(C$part($n)), f"{C$part(1).$a}"
    """,
    """
    class B$part:
        def __init__(self, $a, $b=2): self.$c = $a - $b
    class C$part(B$part): pass
    def $part(): return C$part(**{"$a": $n, "$b": 1}).$c
    """,
    """
    def inner$part($a, $b): return $a - $b
    def outer$part($c=0, **more): return $c + inner$part(**more)
    def $part(): return outer$part(**dict(zip("$a $b $c".split(), (9, $n, 1))))
    """,
    """
    def wrap$part(function): return lambda $b: function($b + 1)
    @wrap$part
    def inner$part($a): return $a
    def $part(): return inner$part(**{"$b": $n})
    """,
    """
    class C$part:
        def $a(self): return $n
    def $part(): return getattr(C$part(), "$a")(), hasattr(C$part, "$b")
    """,
    """
    def $part():
        $a = 0
        def $b($c):
            nonlocal $a
            $a += $c
            yield $a
        return [*$b($n), $a, $other()]
    """,
    """
    class E$part(ValueError): pass
    def $part():
        try:
            raise E$part($n)
        except ValueError as $a:
            return repr($a)
    """,
    "$a = $n\nclass C$part:\n    $b = $a\n    $a = 0\ndef $part(): return C$part.$b",
    'def $part(): return "app.$a", "app.", "$a"',
    'def $part(): return "app.first"',
    "def $part(): return [$a for $b in range(3) if ($a := $b)], $a",
)
SHARED = "NOTES = []\ndef noted(function):\n    NOTES.append(function)\n    return function\n"
HEAD = "from collections import namedtuple\nfrom app.shared import NOTES, noted\n"


def program(seed):
    random, files, parts = Random(seed), {"__init__": "", "shared": SHARED}, {}
    for module in MODULES:
        imports, bodies = [], []
        for _ in range(random.randint(1, 2)):
            part, other = f"part{len(parts)}", random.choice([*parts, "int"])
            if parts.get(other, module) != module:
                imports.append(f"from app.{parts[other]} import {other}\n")
            names = dict(zip("abc", random.sample(NAMES, 3), strict=True))
            template = Template(dedent(random.choice(PARTS)).strip() + "\n")
            bodies.append(
                template.substitute(names, part=part, other=other, n=random.randint(1, 9))
            )
            parts[part] = module
        files[module] = "".join([HEAD, *imports, *bodies])
    at_the_top, in_main = [], []
    for part in random.sample([*parts], len(parts)):
        line = f"from app.{parts[part]} import {part}\n"
        is_late = random.random() < 0.15
        at_the_top += [] if is_late else [line]
        in_main += [f"    {line}"] * is_late + [f"    found.append({part}())\n"]
    files["main"] = "".join(
        [*at_the_top, "def main():\n    found = []\n", *in_main, "    return found"]
    )
    return {f"lib/app/{name}.py": text.encode() for name, text in files.items()}


def outcome_of(files):
    try:
        return result_of(files)
    except (TypeError, NameError, AttributeError):  # Names that clash, which the messages give.
        return "it fails"


@pytest.mark.parametrize("first_seed", [0, 100, 200])
def test_each_does_the_same_linked_or_is_refused_by_file_and_line(first_seed):
    compared, refusals = 0, []
    for seed in range(first_seed, first_seed + 100):
        files = program(seed)
        try:
            linked = link(files, SCRIPT).sources
        except Refusal as refusal:
            refusals.append(str(refusal))
        else:
            expected = outcome_of(files)
            assert outcome_of(linked) == expected, seed
            compared += expected != "it fails"
    assert compared > 20
    assert all(re.match(r"lib/app/\w+\.py, line \d+, cannot be linked: ", it) for it in refusals)
