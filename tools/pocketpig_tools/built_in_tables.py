"""Writes the committed tables and rules records: python -m pocketpig_tools.built_in_tables"""

from pocketpig.hardware.drive import BUILT_IN
from pocketpig.opponents.boolean_table import table_name
from pocketpig_tools import bundle
from pocketpig_tools.pig import packing
from pocketpig_tools.pig.rules_file import load_rules
from pocketpig_tools.pig.solution import solve

FOLDER = bundle.GAMES


def pig_files() -> bundle.Files:
    files = {}
    for name in BUILT_IN:
        rules = load_rules(name)
        files[f"{name}.json"] = bundle.rules_record(rules)
        files[f"{name}.table"] = packing.pack(solve(rules))
    return files


def boolean_files() -> bundle.Files:
    from pocketpig_tools.boolean.packing import fair_games, pack
    from pocketpig_tools.boolean.solver import solve_deal

    return {table_name(deal): pack(deal, solve_deal(deal)) for deal in fair_games()}


if __name__ == "__main__":
    for file_name, content in (pig_files() | boolean_files()).items():
        (FOLDER / file_name).write_bytes(content)
        print(f"{len(content):6} {file_name}")
