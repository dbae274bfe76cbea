"""The review as tables in the terminal."""

import shutil
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pocketpig_tools.games.api.verdict import Verdict
from pocketpig_tools.review.people import Person
from pocketpig_tools.review.replay import DROPPED
from pocketpig_tools.review.report import Report
from pocketpig_tools.system.terminal import printable

LATEST_SHOWN = 20
NUMBERS_LISTED = 10
PIPE_WIDTH = 160
WORD_COLUMNS = {"Gadget", "Player", "Game", "Opponent", "Result", "Games"}


def print_report(report: Report) -> None:
    verdicts = report.kept or report.verdicts[-1:]
    latest = verdicts[-LATEST_SHOWN:]
    shown = f"the latest {LATEST_SHOWN} of " if len(verdicts) > LATEST_SHOWN else ""
    _games_table(f"Games ({shown}{len(verdicts):,})", latest, report.names_owners)
    flaws = [f"Game {v.number} is {v.result}: {v.flaw}" for v in report.flawed if v.flaw != DROPPED]
    _list("Flagged", filter(None, [*_first_few(flaws), report.dropped(), report.damage()]))
    _list("Notes", _first_few(_notes(verdicts)))
    for person in report.people:
        _print_person(person, is_named=report.names_owners or len(report.people) > 1)
    _table(
        "The gadget's own record, with the games that it no longer has",
        ("Gadget", "Game", "Opponent", "Won", "Lost", "Drawn"),
        report.own_record,
    )
    _list("The dice", report.fairness)
    _list("The latest game", verdicts[-1].story)
    print("\nAdd --game NUMBER to go through one game move by move.")


def print_game(verdict: Verdict, names_owner: bool = False) -> None:
    _games_table(f"Game {verdict.number} {verdict.date}", [verdict], names_owner)
    _list("Flagged", [verdict.flaw] if verdict.flaw and not verdict.is_in_progress else [])
    _list("Notes", filter(None, [verdict.note]))
    _list("Move by move", verdict.story)


def _print_person(person: Person, is_named: bool) -> None:
    whose = f"{person.name} – " if is_named else ""
    _table(f"{whose}Record", ("Game", "Opponent", "Won", "Lost", "Drawn"), person.record())
    _table(
        f"{whose}Accuracy over time",
        ("Games", "Decisions", "Optimal", "Percentage points given up a game"),
        [
            (run.games, run.decisions, f"{run.accuracy:.1%}", f"{run.given_up:.2f}")
            for run in person.accuracy_over_time()
        ],
    )
    if (progress := person.progress()).games:
        _list(f"{whose}Progress", filter(None, [progress.in_words(), person.luck_and_skill()]))
    _list(f"{whose}Worst mistakes", person.worst_mistakes())
    _list(f"{whose}Costliest habit", filter(None, [person.costliest_habit()]))
    if person.hints:
        print(f"\n{printable(whose)}Hints asked for: {person.hints:,}")


def _notes(verdicts: Sequence[Verdict]) -> list[str]:
    """Each once, with the games that it is true of."""
    numbers: defaultdict[str, list[str]] = defaultdict(list)
    for verdict in verdicts:
        if verdict.note:
            numbers[verdict.note].append(str(verdict.number))
    lines = []
    for note, games in numbers.items():
        more = f" and {len(games) - NUMBERS_LISTED:,} more" if len(games) > NUMBERS_LISTED else ""
        noun = "Games" if len(games) > 1 else "Game"
        lines.append(f"{noun} {', '.join(games[:NUMBERS_LISTED])}{more}: {note}")
    return lines


def _first_few(lines: list[str]) -> list[str]:
    more = len(lines) - LATEST_SHOWN
    return [*lines[:LATEST_SHOWN], f"and {more:,} more, which --csv lists"] if more > 0 else lines


def _games_table(title: str, verdicts: Sequence[Verdict], names_owners: bool) -> None:
    """A column with nothing in it is left out."""
    rows = [_game_row(game, names_owners) for game in verdicts]
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    _table(title, columns, [[row[column] for column in columns] for row in rows])
    if "Start" in columns:
        print("Start, luck and skill, in percentage points of your chance, add up to 100 or 0.")
    if any(len(game.people) > 1 for game in verdicts):
        print("Where people play each other, the row is player 1's.")


def _game_row(game: Verdict, names_owner: bool) -> dict[str, str]:
    part, split = game.part(0), game.rounded_split(1)
    return {
        "#": str(game.number),
        "Player": game.person(0) if names_owner else "",
        "Game": game.name,
        "Opponent": game.rivals(),
        "Result": game.outcome(),
        "Score": game.score,
        "Optimal": f"{part.optimal}/{part.decisions}" if part.decisions else "",
        "Start": f"{split[0]:.1f}" if split else "",
        "Luck": f"{split[1]:+.1f}" if split else "",
        "Skill": f"{split[2]:+.1f}" if split else "",
    }


def _table(title: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if not rows:
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for column in columns:
        table.add_column(
            column, justify="left" if column in WORD_COLUMNS else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    print(f"\n{printable(title)}")
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPE_WIDTH
    Console(width=width).print(table)


def _list(title: str, lines: Iterable[str]) -> None:
    if shown := [f"  {printable(line)}" for line in lines]:
        print(f"\n{printable(title)}", *shown, sep="\n")
