"""The game that a remembered gadget was left in, and making way for another."""

from contextlib import suppress

from pocketpig.games.pig import rules as pig
from pocketpig.menu.entries import entries, find
from pocketpig.modes.catalogue import path_of, rules_at
from pocketpig.platform.files import Files
from pocketpig.records.keys import JOURNAL_ID
from pocketpig.records.resending import events_of
from pocketpig.rules import OPTIMAL, against, short_of
from pocketpig.rules.match import ABANDON, Match
from pocketpig.rules.seats import parse_seats
from pocketpig_tools.catalogue.house_games import house_files
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.firmware.drive_files import DriveFiles
from pocketpig_tools.games.pig.solvable import BadRules, check_solvable
from pocketpig_tools.records.wire import Record
from pocketpig_tools.simulator.bench import Bench
from pocketpig_tools.simulator.staging import Stage, journal_in
from pocketpig_tools.wording.words import Narrator


def records_so_far(bench: Bench) -> list[Record]:
    """The unfinished game as the gadget told it, or nothing."""
    journal = journal_in(bench.nvm, bench.own_archive)
    if not journal.unfinished:
        return []
    game = f"{journal.values[JOURNAL_ID]:06x}-{journal.newest}"
    *events, _ = filter(None, events_of(journal.whole_game(journal.newest), 0, finished=False))
    return [event | {"game": game, "seq": seq} for event, seq in events]


def first_game_to_begin(bench: Bench) -> tuple[int, bool]:
    """Its number, and whether it has been dealt already. A game begins with its first move."""
    awaits_a_move = len(records_so_far(bench)) == 1
    return journal_in(bench.nvm, bench.own_archive).newest + (not awaits_a_move), awaits_a_move


def make_way(bench: Bench, start: str, seats: str) -> str:
    """Readies the bench to open `start` with these `seats`, or else to resume.

    Returns the game in words if one with moves in it had to be abandoned.
    """
    stage, files = Stage(bench.nvm, bench.own_archive), DriveFiles(bench.drive)
    match = stage.recorder.unfinished()
    abandoned = ""
    if match and _is_in_the_way(match, files, start, seats):
        abandoned = _in_words(records_so_far(bench)) if match.events > 1 else ""
        stage.recorder.play(match, ABANDON)
    elif match and isinstance(match.rules, pig.Rules) and not path_of(match.rules, files):
        # A stored house game has its rules with it, but not its opponent.
        with suppress(BadRules):  # They may be beyond a later limit, and then FAIR stands in.
            check_solvable(match.rules)
            bench.drive |= house_files({"unfinished.game": match.rules})
    return abandoned


def _is_in_the_way(match: Match, files: Files, start: str, seats: str) -> bool:
    entry = find(start, entries(files)) if start else None
    if entry is None or entry.kind is None:
        return False
    rules = rules_at(entry.path, files)  # None for a game that draws its rules as it begins.
    wanted = parse_seats(seats, entry.kind.rules_class()) if seats else against(OPTIMAL)
    wanted = short_of(rules.goal, wanted) if rules else wanted
    return not (
        entry.kind.name == match.rules.kind
        and (rules is None or rules.to_record() == match.rules.to_record())
        and wanted == match.seats
    )


def _in_words(records: list[Record]) -> str:
    narrator = Narrator(commentary_of)
    for record in records:
        narrator.tell(record)
    return "; ".join(narrator.standing())
