"""Every kind's wording keeps to what MicroPython has, because the browser runs it."""

import pytest

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.pig.commentary import PigCommentary
from pocketpig_tools.web import wording
from support.in_micropython import faults
from support.player import BIG_PIG, PIG, TWO_DICE


@pytest.mark.parametrize("module", wording.modules())
def test_micropython_can_run(module):
    sources = wording.sources([module])
    assert module.replace(".", "/") + ".py" in sources
    assert [fault for path, source in sources.items() for fault in faults(path, source)] == []


@pytest.mark.parametrize(
    "source", [b"import abc", b"zip(a, b, strict=True)", b"[*a, b]", b"a.title()", b"a[::-1]"]
)
def test_the_check_catches(source):
    assert list(faults("module.py", source))


def test_words_kept_beside_their_kind_are_refused_by_name(monkeypatch):
    monkeypatch.setattr(PigCommentary, "__module__", "pocketpig_tools.games.pig.kind")
    with pytest.raises(Refusal, match=r"games\.pig\.kind.*a module of its own"):
        wording.check_commentaries()


def test_what_a_module_imports_is_held_to_the_same():
    assert "pocketpig_tools/errors.py" in wording.sources(["pocketpig_tools.records.wire"])


@pytest.mark.parametrize(
    ("rules", "extras"),
    [(PIG, []), (TWO_DICE, ["wipe your score"]), (BIG_PIG, ["2 times over", "score 25"])],
)
def test_a_lesson_in_pig_is_about_these_rules(rules, extras):
    start = {"rules": rules.to_record(), "first": 0, "opponent": "optimal"}
    lesson = " ".join(PigCommentary(start).lesson())
    assert [x for x in ("wipe your score", "2 times over", "score 25") if x in lesson] == extras
