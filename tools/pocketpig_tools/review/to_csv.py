"""The review as a spreadsheet, a row for each game."""

import csv
import io

from pocketpig_tools.games.api.verdict import Verdict
from pocketpig_tools.review.people import habits_in
from pocketpig_tools.review.report import Report
from pocketpig_tools.system.terminal import printable

# People's sheets refer to columns by place, so a new one goes at the end.
COLUMNS = (
    *("number", "date", "board", "id", "game", "opponent", "result", "flaw", "score"),
    *("decisions", "optimal", "hints", "start", "luck", "skill", "worst_mistake", "note"),
    *("player", "file", "seats", "head_starts", "winning_seat", "given_up", "habit"),
    *("player_2", "decisions_2", "optimal_2", "hints_2", "worst_mistake_2", "given_up_2"),
    *("habit_2", "player_3", "hints_3", "player_4", "hints_4"),
)


def csv_bytes(report: Report) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for game in report.verdicts:
        row = _game_cells(game)
        for seat in game.people:
            suffix = f"_{seat + 1}" if seat else ""
            row |= {column + suffix: cell for column, cell in _seat_cells(game, seat).items()}
        writer.writerow(row)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8.


def _game_cells(game: Verdict) -> dict[str, object]:
    words = {
        "date": game.date,
        "board": game.board,
        "id": game.id,
        "game": game.name,
        "opponent": game.opponent,
        "result": game.result,
        "flaw": game.flaw,
        "note": game.note,
        "file": game.file,
    }
    split = zip(("start", "luck", "skill"), game.part(0).rounded_split(6), strict=False)
    return {
        "number": game.number,
        "score": game.score.replace("–", " to "),  # A spreadsheet takes 6-4 for a date.
        "seats": ", ".join(game.seats),
        "head_starts": " and ".join(map(str, game.head_starts)),
        "winning_seat": "" if game.winner is None else game.winner + 1,
        **{column: _as_text(cell) for column, cell in words.items()},
        **{column: f"{share:.6f}" for column, share in split},
    }


def _seat_cells(game: Verdict, seat: int) -> dict[str, object]:
    part = game.part(seat)
    return {
        "player": _as_text(game.person(seat)),
        "decisions": part.decisions,
        "optimal": part.optimal,
        "hints": part.hints,
        "worst_mistake": _as_text(part.mistakes[0].in_words()) if part.mistakes else "",
        "given_up": f"{100 * part.given_up:.6f}" if part.decisions else "",
        "habit": _as_text(max(habits_in([part]))[2]) if part.mistakes else "",
    }


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running what looks like a formula."""
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
