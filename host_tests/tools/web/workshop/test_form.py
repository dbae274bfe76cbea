"""The workshop's form says all that a rules file can, and no more."""

import pytest

from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.games.pig.rules_keys import KEYS
from pocketpig_tools.games.pig.solvable import BadRules
from pocketpig_tools.web.workshop import form
from pocketpig_tools.web.workshop.form import rules_of
from support.random_rules import allowed_file


def test_it_has_every_key():
    assert sorted(field.key for field in form.FIELDS) == sorted(KEYS)


@pytest.mark.parametrize("seed", range(40))
def test_any_rules_come_through_the_form_and_its_file_unchanged(seed, tmp_path):
    path, rules = allowed_file(seed, tmp_path)
    rules.name = 'A "Pig", \\ é 🐷'
    rules.labels = tuple(f'{label},"x' for label in rules.labels)
    typed = form.typed_for(rules)
    path.write_text(form.as_a_rules_file(typed), "utf-8")
    assert rules_of(typed).to_record() == load_rules(str(path)).to_record() == rules.to_record()


@pytest.mark.parametrize("faces", ["-5 2 3", "[-5, 2, 3]", "−5;2;3,", " -5,2,+3 "])
def test_faces_as_people_type_them(faces):
    assert list(rules_of({"faces": faces, "goal": " 20"}).faces) == [-5, 2, 3]


@pytest.mark.parametrize(
    ("key", "text"), [("faces", "0 two"), ("faces", "0 1.5"), ("goal", "ten"), ("goal", "9" * 5000)]
)
def test_what_is_no_number_is_refused_at_its_field(key, text):
    with pytest.raises(BadRules) as refused:
        rules_of({"faces": "0 1", "goal": "9", key: text})
    assert refused.value.key == key
