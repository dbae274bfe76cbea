"""Small programs, run as source and linked."""

from dataclasses import replace
from textwrap import dedent

import pytest

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.linker import link
from pocketpig_tools.firmware.linker.program import Script
from support.programs import result_of

SCRIPT = Script(entries={"app.main": ["main"]}, resident=["app.main"], free_names=["spare"])
OTHER = """
    LIMIT = 2 * 3
    size = [1]

    def helper(value, scale=LIMIT):
        return value * scale

    def never_called():
        return "dead"
"""


def sources(main, other=OTHER):
    modules = {"__init__": "", "main": main, "other": other}
    return {f"lib/app/{name}.py": dedent(text).lstrip().encode() for name, text in modules.items()}


PROGRAMS = {
    "one name in two modules": """
        from app import other
        size = [2]
        def helper(): return size
        def main(): return helper(), other.helper(2), other.size
    """,
    "names that hide a constant": """
        from app.other import LIMIT
        def twice(LIMIT): return 2 * LIMIT
        def main(): return twice(1), [LIMIT for LIMIT in range(LIMIT)], (lambda LIMIT: LIMIT)(0)
    """,
    "a class's own names": """
        from app.other import LIMIT, helper
        class Box:
            LIMIT = 1
            def helper(self): return helper(LIMIT), self.LIMIT
        def main(): return Box().helper()
    """,
    "keywords and quoted names": """
        from app.other import helper
        class Box:
            def __init__(self, width): self.width = width
            def only_by_name(self): return 4
        def main():
            box = Box(**{"width": 3})
            return helper(scale=2, value=1), getattr(box, "width"), getattr(box, "only_by_name")()
    """,
    "a late import, a closure and a handler": """
        def main():
            from app.other import LIMIT, helper
            count = 0
            def add():
                nonlocal count
                count += helper(LIMIT)
            try:
                add()
                raise ValueError(count)
            except ValueError as helped:
                return helped.args
    """,
    "an import by name": """
        def main():
            return getattr(__import__("app.other", None, None, ("helper",)), "helper")(1)
    """,
    "folded values keep their meaning": """
        LOW, PAIR, HALF = -2, (1, b"x"), 1 / 2
        WIDTH = 5
        def main(): return LOW ** 2, PAIR[1], HALF, WIDTH.bit_length(), f"{{{'a'!r:>{WIDTH}}}}"
    """,
    "fields in one text, a function that is only decorated, and text like a module's name": """
        from collections import namedtuple
        Throw, SCREENS = namedtuple("Throw", "seat pips"), []
        def screen(function): SCREENS.append(function)
        @screen
        def welcome(): return "HELLO"
        class Tally:
            def __init__(self): self.pips = 0
        def main(): return Tally().pips + Throw(0, 4).pips, len(SCREENS), "app.log"
    """,
    "a lambda as a default": """
        x = [5]
        def first(pick=lambda x: x): return pick(1), x
        def main(): return first()
    """,
    "an exception's name": """
        class NoSuchDie(ValueError): pass
        class NoSuchFace(NoSuchDie): pass
        def main(): return repr(NoSuchFace(7))
    """,
    "an attribute of a built-in type": """
        import json
        class Box:
            def __init__(self, dumps): self.dumps = dumps
        def main(): return json.dumps(Box(1).dumps)
    """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_linked_program_gives_what_its_source_gives(name):
    files = sources(PROGRAMS[name])
    assert result_of(
        link(files, replace(SCRIPT, looks_up_by_name=["app.main"])).sources
    ) == result_of(files)


def test_an_entry_may_offer_a_constant():
    script = replace(SCRIPT, entries={"app.main": ["main", "SIDES"]})
    [unit] = link(sources("SIDES = 6\ndef main(): pass"), script).sources.values()
    exec(unit, names := {})
    assert names["SIDES"] == 6


def test_modules_join_constants_fold_and_unused_code_goes():
    linked = link(sources("from app.other import helper\ndef main(): return helper(1)"), SCRIPT)
    [unit] = linked.sources.values()
    assert b"=6)" in unit
    assert b"spare" in unit
    assert not any(word in unit for word in (b"dead", b"LIMIT", b"helper", b"import"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("global size", "`global`"),
        ("return globals()", "`globals` would see linked names"),
        ("return main.__name__", "`__name__` would give a linked name"),
        ("return getattr(main, input())", "`getattr` needs its name in quotes"),
        ("return __import__(input())", "`__import__` needs this module listed"),
        ("return other", "a module is used as a value"),
        ("other.size = 2", "changes another module's name"),
        ("return other.missing", "there is no `missing` in app.other"),
        ("return main is other.LIMIT", "`is` would tell copies"),
        ("return dict(**{})", "`[*][*]` may only be passed"),
        ("return 'app.other'", "could be a module to import, or just text"),
        ("return map(getattr, [], [])", "`getattr` needs its name in quotes"),
        ("return namedtuple('T', input())", "with its fields in quotes"),
        ("return type('T', (), {})", "write it with `class`"),
        ("from . import other", "must spell out"),
        ("import app.other", "write it as `from"),
    ],
)
def test_what_cannot_be_linked_safely_is_refused_by_file_and_line(line, cause):
    with pytest.raises(Refusal, match=rf"lib/app/main\.py, line 3, cannot be linked: .*{cause}"):
        link(sources(f"from app import other\ndef main():\n    {line}"), SCRIPT)


def test_imports_in_a_circle_are_refused():
    files = sources("from app import other\ndef main(): pass", "from app import main\nsize = 1")
    with pytest.raises(Refusal, match=r"lib/app/\w+\.py, line 1, .* imports form a circle"):
        link(files, SCRIPT)
