"""House games on their way to a drive, real or simulated."""

import json
from collections.abc import Mapping, Sequence

from pocketpig.games.pig.rules import Rules
from pocketpig.menu.entries import entries
from pocketpig.modes.catalogue import rules_at
from pocketpig_tools.catalogue.kinds import KINDS
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.drive_files import DriveFiles
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.records.wire import Record


def load_house_games(paths: Sequence[str]) -> dict[str, Rules]:
    """By the name that their files get."""
    games: dict[str, Rules] = {}
    for path in paths:
        rules = load_rules(path)
        if games.setdefault(bundle.slug(rules.name), rules).to_record() != rules.to_record():
            raise Refusal(
                f"{path}: name: {rules.name!r} is too like that of another of these files"
            )
    return games


def house_files(games: Mapping[str, Rules]) -> bundle.Files:
    files: bundle.Files = {}
    for slug, rules in games.items():
        files |= game_files(bundle.HOUSE + slug, rules)
    return files


def game_files(path: str, rules: Rules) -> bundle.Files:
    return KINDS[rules.kind].files_of(path, rules)


def lessons(drive: bundle.Files) -> dict[str, Record]:
    """How to play each game in the menu, by its label."""
    files, found = DriveFiles(drive), {}
    for entry in entries(files):
        if entry.kind:
            rules = rules_at(entry.path, files) or KINDS[entry.kind.name].usual_rules()
            if rules:
                start = {"rules": rules.to_record(), "first": 0, "opponent": ""}
                lines = KINDS[entry.kind.name].commentary(start).lesson()
                found[entry.label] = {"game": rules.name, "lines": lines}
    return found


def descriptions(drive: bundle.Files) -> dict[str, str]:
    """A line on each house game, by its label in the menu."""
    paths = (path for path in drive if path.startswith(bundle.HOUSE) and path.endswith(".json"))
    records = [json.loads(drive[path]) for path in paths]
    return {
        its["label"]: KINDS[its.get("kind", "pig")].commentary.in_one_line(its["rules"])
        for its in records
    }
