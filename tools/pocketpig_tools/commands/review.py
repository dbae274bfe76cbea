"""pocketpig review"""

import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path

from pocketpig_tools.errors import Refusal
from pocketpig_tools.records import archive_copy
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.review.report import Report
from pocketpig_tools.review.to_csv import csv_bytes
from pocketpig_tools.review.to_terminal import print_game, print_report
from pocketpig_tools.system.file_kinds import REVIEW_CSV, REVIEW_PAGE
from pocketpig_tools.system.files import check_output, replace_file
from pocketpig_tools.system.terminal import progress_bar, say
from pocketpig_tools.web.review_file import html_bytes

GAMES_WORTH_A_BAR = 500
OBJECTS_BETWEEN_COLLECTIONS = 100_000
NOT_IN_THE_ARCHIVE = (
    "GAMES.PIG gets games about 35 at a time, so the newest may be on the gadget still. "
    "`pocketpig log` collects those."
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="a log, or a copy of GAMES.PIG"
    )
    parser.add_argument("--html", type=Path, metavar="OUT", help="write a page to explore")
    parser.add_argument("--csv", type=Path, metavar="OUT", help="write a row for each game")
    parser.add_argument("--game", type=int, metavar="NUMBER", help="one game, move by move")


def run(arguments: Namespace) -> None:
    # A long log is millions of objects that all stay, so searching them for garbage is wasted.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    check_output(arguments.html, *arguments.files, arguments.csv, kind=REVIEW_PAGE)
    check_output(arguments.csv, *arguments.files, kind=REVIEW_CSV)
    log = load_log(*arguments.files)
    title = ", ".join(path.name for path in arguments.files)
    count = len(log.games)
    if any(map(archive_copy.is_one, arguments.files)):
        say(NOT_IN_THE_ARCHIVE)
    if not count:
        damaged = f"; lines that fail their checksum: {len(log.damaged_lines)}"
        raise Refusal(f"{title} holds no games{damaged if log.damaged_lines else ''}")
    if arguments.game is not None and not 1 <= arguments.game <= count:
        raise Refusal(f"there is no game {arguments.game}; the log has games 1 to {count}")
    with progress_bar("Reviewing", shown=count >= GAMES_WORTH_A_BAR) as progress:
        report = Report(log, progress)
    if arguments.html:
        replace_file(arguments.html, html_bytes(report, title, arguments.game))
    if arguments.csv:
        replace_file(arguments.csv, csv_bytes(report))
    if arguments.game:
        print_game(report, arguments.game)
    else:
        print_report(report)
