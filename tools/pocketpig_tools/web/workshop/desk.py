"""What the workshop's page can ask. Every figure and sentence comes from the commands' own code.

Questions and answers are JSON, with any bytes in base64. Most begin with what is in the form.
"""

import csv
import io
import json
import re
import zipfile
from argparse import Namespace
from base64 import b64decode, b64encode
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any

from pocketpig.games.pig.rules import Rules
from pocketpig.menu.entries import entries
from pocketpig_tools.catalogue.house_games import descriptions, house_files, lessons
from pocketpig_tools.catalogue.kinds import KINDS
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.drive_files import DriveFiles
from pocketpig_tools.games.pig.advising import advice
from pocketpig_tools.games.pig.answers import PigAnswers, against_best
from pocketpig_tools.games.pig.kind import Pig
from pocketpig_tools.games.pig.rules_file import rules_in
from pocketpig_tools.games.pig.solvable import BadRules
from pocketpig_tools.games.race.pupils import COLUMNS, Pupil, pupils_in
from pocketpig_tools.records.wire import Record
from pocketpig_tools.system.terminal import PROGRESS_GOES_TO, progress_bar
from pocketpig_tools.system.text import to_text
from pocketpig_tools.web.workshop import form
from pocketpig_tools.web.workshop.form import Typed, rules_of
from pocketpig_tools.web.workshop.picture import strategy_map

if TYPE_CHECKING:
    from pocketpig_tools.games.race.players import Players

BOXES = {
    "ME": "“My score”",
    "OPPONENT": "“Their score”",
    "TURN": "“In my hand”",
    "--rolls": "“Rolls so far”",
    "--round": "“Round”",
    "--nudges": "A number of nudges",
}
"""What the page calls each argument of `advise`."""
TYPED_HEADINGS = ", ".join([*COLUMNS][:-1])
"""The last column is for few games, so it goes without saying."""
ENDS_IN_A_FIGURE = re.compile(r": [01]\.\d+$")


class Desk:
    def __init__(self, tell: Callable[[str], None] | None = None) -> None:
        """`tell` takes news of the work so far, as JSON."""
        if tell:
            PROGRESS_GOES_TO.set(lambda doing, done: tell(json.dumps([doing, done])))
        self._latest: tuple[Typed, PigAnswers] | None = None

    def ask(self, question: str) -> str:
        name, arguments = json.loads(question)
        try:
            return json.dumps({"answer": getattr(self, name)(*arguments)})
        except BadRules as fault:
            return json.dumps({"refusal": str(fault), "key": fault.key.partition(",")[0]})
        except (Refusal, ArithmeticError) as refusal:
            return json.dumps({"refusal": str(refusal)})

    def check(self, typed: Typed) -> None:
        rules_of(typed)

    def opened(self, name: str, content: str) -> Typed:
        return form.typed_for(rules_in(to_text(b64decode(content)), Path(name)))

    def saved(self, typed: Typed) -> Record:
        name = bundle.slug(rules_of(typed).name)
        return {"name": f"{name}.toml", "text": form.as_a_rules_file(typed)}

    def spreadsheet(self, name: str, content: str) -> str:
        """As if it had been typed, so that more rows can be. Each row keeps its number."""
        pupils = {pupil.row: pupil for pupil in pupils_in(to_text(b64decode(content)), name)}
        rows = (_as_typed(pupils.get(row)) for row in range(2, max(pupils) + 1))
        return "\n".join([TYPED_HEADINGS, *rows, ""])

    def solved(self, typed: Typed) -> Record:
        """What needs no rule of thumb, and so comes first."""
        answers = self._answers(typed)
        solution, (svg, caption) = answers.solution, strategy_map(answers.solution)
        rules, race = solution.rules, solution.race
        has = {"turn": not race.most_dice, "nudges": race.nudges}
        has |= {"rolls": rules.most_rolls, "round": rules.rounds}
        return {
            "name": rules.name,
            "who_wins": answers.who_wins(),
            "first": solution.first_player_wins,
            "remarks": [*answers.remarks()],
            "picture": svg,
            "caption": caption,
            "has": [part for part, is_there in has.items() if is_there],
        }

    def rule_of_thumb(self, typed: Typed) -> Record:
        answers = self._answers(typed)
        _, rule, does = answers.in_words()
        thumb, chance = answers.fits[0]
        return {"rule": rule, "does": does, "name": thumb.name, "chance": chance}

    def card(self, typed: Typed) -> str:
        return self._answers(typed).card().svg()

    def advised(self, typed: Typed, position: dict[str, int]) -> Record:
        nudges = [position.pop(whose) for whose in ("mine", "theirs") if whose in position]
        asked = Namespace(**{"turn": 0, "rolls": None, "round": None} | position, nudges=nudges)
        try:
            lines = [*filter(None, advice(rules_of(typed), asked))]
        except Refusal as refusal:
            words = re.sub("|".join(BOXES), lambda it: BOXES[it[0]], str(refusal))
            raise Refusal(words) from None
        return {"words": [it for it in lines if not ENDS_IN_A_FIGURE.search(it)], "lines": lines}

    def for_the_page(self, typed: Typed) -> Record:
        """As `house.js` stores a game."""
        from pocketpig_tools.web.in_browser.companion import values_key
        from pocketpig_tools.web.values import values_of

        rules = rules_of(typed)
        files, values = _files_for_a_gadget(rules), values_of(rules)
        [label] = lines = descriptions(files)
        if label in (entry.label for entry in entries(DriveFiles({}))):
            raise BadRules("name", "the gadget's menu has that already; choose another")
        return {
            "slug": bundle.slug(rules.name),
            "name": rules.name,
            "typed": typed,
            "files": _encoded(files),
            "inMenu": {"house": lines, "lessons": {label: lessons(files)[label]}},
            "values": {values_key(rules): values.entry},
            "solved": _encoded(values.files),
        }

    def for_a_gadget(self, typed: Typed) -> Record:
        """The zip has no folders, since a Mac replaces one that is dragged over its namesake."""
        rules, packed = rules_of(typed), io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for path, content in _files_for_a_gadget(rules).items():
                archive.writestr(PurePosixPath(path).name, content)
        name, content = f"{bundle.slug(rules.name)}.zip", packed.getvalue()
        return {"name": name, "zip": b64encode(content).decode(), "folder": bundle.HOUSE}

    def tried(self, typed: Typed, cells: list[str]) -> Record:
        players = _players(typed, {})
        thumb = players.thumb_of(Pupil(0, "mine", [cell.strip() for cell in cells]))
        return _against_best(players, thumb.name) | {"rule": thumb.in_words(players.race)}

    def tried_code(self, typed: Typed, files: dict[str, Record]) -> Record:
        players = _players(typed, files)
        for fault in players.faults:
            raise Refusal(fault)
        return _against_best(players, *files) | {"rule": ""}

    def ranked(self, typed: Typed, rows: str, files: dict[str, Record]) -> Record:
        """`files` has what `interviewer.py` made of each."""
        from pocketpig_tools.games.race.comparison import Comparison

        players = _players(typed, files)
        names = [name for name, its in files.items() if "answer" in its]
        if rows.strip().count("\n") or not files:
            names += players.in_spreadsheet(_as_one_sheet(rows), "the class")
        comparison = Comparison(players, [[name] for name in ("best", *names)])
        with progress_bar("Comparing") as progress:
            comparison.work_out(progress)
        ranking = [
            its._asdict()
            | {"rule": players.rule_of(its.name)}
            | {"shown": [f"{its.mean:.1%}", f"{its.against_best:.1%}"]}
            for its in comparison.ranking()
        ]
        why = comparison.why_orders_differ()
        return {"ranking": ranking, "why": why, "faults": comparison.faults}

    def _answers(self, typed: Typed) -> PigAnswers:
        if not self._latest or self._latest[0] != typed:
            rules = rules_of(typed)
            self._latest = typed, _kind_of(rules).answers(rules)
        return self._latest[1]


def _kind_of(rules: Rules) -> Pig:
    kind = KINDS[rules.kind]
    assert isinstance(kind, Pig)
    return kind


def _files_for_a_gadget(rules: Rules) -> bundle.Files:
    return house_files({bundle.slug(rules.name): rules})


def _players(typed: Typed, files: dict[str, Record]) -> "Players":
    from pocketpig_tools.games.race.players import Players
    from pocketpig_tools.web.workshop.interviewer import policies_from

    players = Players(rules_of(typed), is_pig_itself=False)
    for name, reply in files.items():
        try:
            players.policies[name] = policies_from(name, reply)
        except Refusal as refusal:
            players.faults.append(str(refusal))
    return players


def _as_typed(pupil: Pupil | None) -> str:
    if not pupil:
        return ""
    cells = [pupil.name, *pupil.cells, "?" * pupil.is_out_of_line]  # So it stays out of line.
    quoted = ('"' + it.replace('"', '""') + '"' if re.search('[,"]', it) else it for it in cells)
    return ", ".join(quoted).rstrip(", ") or "?"


def _as_one_sheet(rows: str) -> str:
    """What is pasted under the form's own headings has tabs, and may have headings of its own."""
    ours, _, below = rows.partition("\n")
    if not ours.startswith("name, "):
        return rows
    with suppress(Refusal):
        pupils_in(below, "")
        return f"\n{below}"
    sheet = io.StringIO()
    headings = ", ".join(COLUMNS) if ours == TYPED_HEADINGS else ours
    for line in (headings, *below.splitlines()):
        if "\t" in line:
            csv.writer(sheet, lineterminator="\n").writerow(line.split("\t"))
        else:
            sheet.write(f"{line}\n")
    return sheet.getvalue()


def _against_best(players: "Players", name: str) -> dict[str, Any]:
    from pocketpig_tools.games.race.matchup import chances_of

    chance = chances_of(players.race, players.named(name), players.named("best")).tossed_for
    return {"does": f"It {against_best(chance)}", "chance": chance, "costs": players.costs(name)}


def _encoded(files: bundle.Files) -> dict[str, str]:
    return {path: b64encode(content).decode() for path, content in files.items()}
