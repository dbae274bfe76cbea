"""pocketpig compare"""

import csv
import glob
import io
from argparse import ArgumentParser, Namespace
from pathlib import Path

from pocketpig_tools.catalogue import kinds
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.comparison import Comparison
from pocketpig_tools.games.race.players import Players, is_a_file
from pocketpig_tools.games.race.why import OF_DRAWS
from pocketpig_tools.system.file_kinds import FileKind, starting_with
from pocketpig_tools.system.files import check_output, check_picture, replace_file
from pocketpig_tools.system.terminal import printable, progress_bar, say
from pocketpig_tools.wording.commentary import counted

COLUMNS = ("player", "against", "going_first", "going_second", "tossed_for")
SPREADSHEET = FileKind("a comparison's spreadsheet", starting_with(r'"?player"?[,;\t]"?against\b'))
STANDARD_OUTPUT = Path("-")
MOST_UNRANKED = 3
MOST_PAIRS_SHOWN = 10

Row = tuple[str, ...]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rules", metavar="RULES", help="a built-in game or a rules file")
    parser.add_argument(
        "players",
        metavar="PLAYER",
        nargs="+",
        help="two or more of best, fair, easy, optimal, hold-at-N, rolls-N, keep-pace (Pig), "
        "dice-N (Hog), rule-21-8-71, a range such as hold-at-10..30, CLASS.csv with a row for "
        "each pupil, and FILE.py, which is run as code",
    )
    parser.add_argument(
        "--plot", type=Path, metavar="PNG", help="draw the ranking, or a range's chances"
    )
    parser.add_argument(
        "--csv",
        type=Path,
        nargs="?",
        const=STANDARD_OUTPUT,
        metavar="FILE",
        help="also write a spreadsheet; with no FILE, print that in place of the table",
    )


def run(arguments: Namespace) -> None:
    players = kinds.of_game(arguments.rules).players(arguments.rules)
    file = None if arguments.csv == STANDARD_OUTPUT else arguments.csv
    # Windows leaves a * to the program.
    typed = [name for text in arguments.players for name in _files_like(text) or [text]]
    check_output(file, *map(Path, typed), kind=SPREADSHEET)
    check_picture(arguments.plot, ".png", file)
    comparison = Comparison(players, [group for text in typed for group in players.groups_in(text)])
    with progress_bar("Comparing", shown=len(comparison.pairs) > 1) as progress:
        comparison.work_out(progress)
    rows = _rows(comparison)
    if file:
        replace_file(file, _csv(rows, "\r\n").encode())
    if arguments.plot:
        replace_file(arguments.plot, comparison.png())
    if arguments.csv == STANDARD_OUTPUT:
        print(_csv(rows, "\n"), end="")
    else:
        _print_results(players, comparison, rows)
    for fault in comparison.faults:
        say(fault)
    if comparison.faults:
        raise Refusal(f"the results leave out {counted(len(comparison.faults), 'fault')}, as above")


def _files_like(text: str) -> list[str]:
    return sorted(glob.glob(text)) if "*" in text else []


def _print_results(players: Players, comparison: Comparison, rows: list[Row]) -> None:
    game = printable(players.race.rules.name)
    if players.race.rules.rounds:
        print(OF_DRAWS)
    if len(comparison.names) > MOST_UNRANKED or players.pupils:
        _print_ranking(game, players, comparison)
    if len(comparison.pairs) > MOST_PAIRS_SHOWN:
        print("--csv gives each pair's chances.")
        return
    print(f"{game}: each player's chance of winning")
    print(_table([tuple(column.replace("_", " ") for column in COLUMNS), *rows]))
    for name in dict.fromkeys(comparison.names):
        if costs := players.costs(name):
            print(f"\nWhat costs {printable(name)} most against best:", *costs, sep="\n  ")


def _print_ranking(game: str, players: Players, comparison: Comparison) -> None:
    is_everyone = len(comparison.field) == len(set(comparison.names))
    rivals = "the others" if is_everyone else printable(", ".join(comparison.field))
    print(f"{game}: ranked by the average chance of beating {rivals}")
    rows: list[Row] = [
        (
            str(place),
            printable(name),
            f"{mean:.6f}",
            f"{its:6.1%} against best",
            players.rule_of(name),
        )
        for place, name, mean, its in comparison.ranking()
    ]
    print(_table(rows), *filter(None, [printable(comparison.why_orders_differ())]), "", sep="\n")


def _rows(comparison: Comparison) -> list[Row]:
    names, found = comparison.names, comparison.chances.items()
    return [
        (
            *map(_shown, pair),
            *(f"{chance:.6f}" for chance in (its.going_first, its.going_second, its.tossed_for)),
        )
        for pair, its in sorted(found, key=lambda row: [*map(names.index, row[0])])
    ]


def _shown(name: str) -> str:
    """A spreadsheet would take some names for formulas."""
    mark = "./" if is_a_file(name) else "'"
    return printable(mark + name if name.lstrip().startswith(tuple("=+-@")) else name)


def _table(lines: list[Row]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


def _csv(rows: list[Row], line_end: str) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator=line_end).writerows([COLUMNS, *rows])
    return text.getvalue()
