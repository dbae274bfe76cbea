"""pocketpig log"""

import time
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing
from pathlib import Path

import serial

from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.errors import Refusal
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.log.ports import connections, exchange, refuse_if_console
from pocketpig_tools.records.names import checked_people
from pocketpig_tools.records.wire import command
from pocketpig_tools.system.terminal import printable, progress_bar, say

PATIENCE_SECONDS = 5
MANY_GAMES = 20
FIRST_THAT_ERASES = (1, 4)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--port", help="the data port, if it is not found by itself")
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("pocketpig-games.jsonl"),
        metavar="FILE",
        help="the log to add to (%(default)s)",
    )
    parser.add_argument("--once", action="store_true", help="stop when the stored games are in")
    parser.add_argument(
        "--all", action="store_true", help="also fetch stored games that were collected before"
    )
    parser.add_argument(
        "--erase",
        action="store_true",
        help="collect every stored game, and then clear the gadget's games and record",
    )
    parser.add_argument(
        "--player",
        action="append",
        default=[],
        metavar="NAME",
        help="who played; give it once for each person, in the order of their seats",
    )


def run(arguments: Namespace) -> None:
    everything = arguments.all or arguments.erase
    with LogFile(arguments.out, checked_people(arguments.player), everything) as log:
        try:
            _collect(log, arguments)
        except KeyboardInterrupt:
            _sum_up(log)
            if arguments.once or arguments.erase:
                raise  # It was cut short. Otherwise this is how it is meant to end.
        else:
            _sum_up(log)


def _collect(log: LogFile, arguments: Namespace) -> None:
    board = None
    with closing(connections(arguments.port, lambda: board)) as ports:
        for port in ports:
            collector = Collector(log, commentary_of, _tell)
            is_collected = _follow(port, collector, log, arguments.once or arguments.erase)
            if is_collected and (not arguments.erase or _erase(port, collector)):
                return
            board = collector.hello.get("board", board)
            say("The gadget was unplugged.")


def _sum_up(log: LogFile) -> None:
    log.sync()
    say(f"Finished games added to {log.path}: {log.games_added}.")
    if log.games_lost:
        say(f"Games that the gadget no longer had: {log.games_lost}.")


def _tell(words: str) -> None:
    print(printable(words), flush=True)


def _follow(port: serial.Serial, collector: Collector, log: LogFile, once: bool) -> bool:
    """Returns True when there is nothing more to do, and False when the port goes away."""
    impatient_at: float | None = time.monotonic() + PATIENCE_SECONDS
    outgoing, has_reported = b"", log.wants_everything
    with _Progress() as progress:
        while (data := exchange(port, outgoing)) is not None:
            if once and collector.may_hang_up() and not outgoing:
                return True
            outgoing = collector.exchange(data, time.monotonic())
            progress.show(collector.left_to_collect())
            if collector.caught_up and data:
                collector.log_the_record()
            if collector.caught_up and not (has_reported or log.games_added):
                _explain_nothing_new(*collector.stored_before(), log.path)
                has_reported = True
            if not collector.hello:
                refuse_if_console(port.name, collector.reader.noise)
                if impatient_at and time.monotonic() > impatient_at:
                    say(f"No answer on {port.name} yet. Is it the data port, not the console?")
                    impatient_at = None
    return False


def _erase(port: serial.Serial, collector: Collector) -> bool:
    """Returns False if the port goes away first. A game that ends meanwhile is collected too."""
    firmware, journal = collector.hello["firmware"], collector.hello["journal"]
    if tuple(map(int, firmware.split(".")[:2])) < FIRST_THAT_ERASES:
        raise Refusal(
            f"every game is in the log, but firmware {firmware} cannot erase. "
            "Run `pocketpig flash`, and then this again"
        )
    say("Erasing. This can take half a minute.")
    outgoing, asked_after = b"", None
    while (data := exchange(port, outgoing)) is not None:
        outgoing = collector.exchange(data, time.monotonic())
        if collector.erasing_problem:
            raise Refusal(f"every game is in the log, but {collector.erasing_problem}")
        if collector.hello["journal"] != journal:
            say("The gadget's games and record are erased. Its settings are as they were.")
            return True
        if collector.caught_up and collector.hello is not asked_after:
            asked_after = collector.hello
            outgoing += command("erase", journal=journal, number=collector.hello["newest"])
    return False


class _Progress(ExitStack):
    """A bar, for as long as many games are left to collect."""

    _games = 0

    def show(self, left: int) -> None:
        if left >= MANY_GAMES and not self._games:
            self._games, self._report = left, self.enter_context(progress_bar("Collecting"))
        if self._games:
            self._report(1 - left / self._games)
            if not left:
                self._games = 0
                self.close()


def _explain_nothing_new(stored: int, elsewhere: int, path: Path) -> None:
    if not stored:
        say("The gadget holds no finished games.")
        return
    where = f"{path} lacks {elsewhere} of them" if elsewhere else f"They are in {path}"
    say(
        f"Nothing new: the gadget's finished games ({stored}) were collected before. {where}. "
        "`pocketpig log --all` fetches them again into any log that lacks them."
    )
