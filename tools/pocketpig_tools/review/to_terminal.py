"""The review as tables in the terminal."""

import shutil
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from textwrap import fill

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pocketpig_tools.games.api.verdict import Verdict
from pocketpig_tools.records.wire import Record
from pocketpig_tools.review.report import Report
from pocketpig_tools.review.review import table
from pocketpig_tools.system.terminal import printable

LATEST_SHOWN = 20
NUMBERS_LISTED = 10
PIPE_WIDTH = 160
COLUMNS_OF_WORDS = ("#", "Player", "Game", "Opponent", "Result")


def print_report(report: Report) -> None:
    overview = report.overview()
    people = [
        [person[key] for key in ("name", "head_to_head", "games", "wins", "mistakes")]
        for person in overview["people"]
    ]
    _table("People", table(("Name", "Head to head"), ("Games", "Wins", "Mistakes"), people))
    if any(person["mistakes"] for person in overview["people"]):
        print(fill(overview["explanation"], _width()))
    verdicts = report.kept or report.verdicts[-1:]
    latest = verdicts[-LATEST_SHOWN:]
    shown = f"the latest {LATEST_SHOWN} of " if len(verdicts) > LATEST_SHOWN else ""
    _games_table(f"Games ({shown}{len(verdicts):,})", latest, report.names_owners)
    _list("Flagged", overview["flagged"])
    _list("Notes", _first_few(_notes(verdicts)))
    for name, *_ in people:
        is_named = report.names_owners or len(people) > 1
        _print_person(report.person(name), f"{name} – " if is_named else "")
    _table("The gadget's own record, with the games that it no longer has", overview["own_record"])
    _list("The dice", report.dice())
    last = verdicts[-1]
    story = [] if last.split else report.story(last.number, with_decisions=False)
    _list("The latest game", [report.row(last.number, 0)["verdict"], *story])
    print(
        "\nAdd --game NUMBER to go through one game move by move, or --html FILE to explore them."
    )


def print_game(report: Report, number: int) -> None:
    verdict = report.verdicts[number - 1]
    _games_table(f"Game {number} {verdict.date}", [verdict], report.names_owners)
    rows = [report.row(number, seat) for seat in verdict.people]
    whose = [f"{row['person']}: " if len(rows) > 1 and row["verdict"] else "" for row in rows]
    _list("The verdict", [its + row["verdict"] for its, row in zip(whose, rows, strict=True)])
    _list("Flagged", [] if verdict.is_in_progress else [verdict.flaw])
    _list("Notes", [verdict.note])
    _list("Move by move", report.story(number))


def _print_person(person: Record, whose: str) -> None:
    _table(f"{whose}Record", person["record"])
    _table(f"{whose}Accuracy over time", person["accuracy"])
    _list(f"{whose}Progress", [*(trend["words"] for trend in person["trends"]), person["luck"]])
    _list(f"{whose}Worst mistakes", [retry["mistake"] for retry in person["retries"]])
    _list(f"{whose}Costliest habit", [person["habit"]])
    if person["hints"]:
        print(f"\n{printable(whose)}{person['hints']}")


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
    words = sum(column in COLUMNS_OF_WORDS for column in columns)
    cells = [[row[column] for column in columns] for row in rows]
    _table(title, table(columns[:words], columns[words:], cells))
    if "Start" in columns:
        print("Start, luck and skill, in percentage points of your chance, add up to 100 or 0.")
    if any(len(game.people) > 1 for game in verdicts):
        print("Where people play each other, the row is player 1's.")


def _game_row(game: Verdict, names_owner: bool) -> dict[str, str]:
    part, split = game.part(0), game.part(0).rounded_split(1)
    return {
        "#": str(game.number),
        "Player": game.person(0) if names_owner else "",
        "Game": game.name,
        "Opponent": part.rivals(),
        "Result": part.outcome(),
        "Score": game.score,
        "Optimal": f"{part.optimal}/{part.decisions}" if part.decisions else "",
        "Start": f"{split[0]:.1f}" if split else "",
        "Luck": f"{split[1]:+.1f}" if split else "",
        "Skill": f"{split[2]:+.1f}" if split else "",
    }


def _table(title: str, data: Record) -> None:
    if not data["rows"]:
        return
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for place, heading in enumerate(data["headings"]):
        is_words = place < data["words"] and heading != "#"
        drawn.add_column(heading, justify="left" if is_words else "right", overflow="fold")
    for row in data["rows"]:
        drawn.add_row(*(Text(printable(cell)) for cell in row))
    print(f"\n{printable(title)}")
    Console(width=_width()).print(drawn)


def _list(title: str, lines: Iterable[str]) -> None:
    """Blank lines are left out, and so is a list of nothing else."""
    if shown := [f"  {printable(line)}" for line in lines if line]:
        print(f"\n{printable(title)}", *shown, sep="\n")


def _width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else PIPE_WIDTH
