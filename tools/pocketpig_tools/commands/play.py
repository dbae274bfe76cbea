"""pocketpig play"""

import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from pocketpig.games import registry
from pocketpig.games.pig.rules import Rules
from pocketpig.menu import entries
from pocketpig.rules.seats import parse_seats
from pocketpig_tools.catalogue import kinds
from pocketpig_tools.catalogue.house_games import house_files, load_house_games
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle, frames
from pocketpig_tools.games.pig.rules_file import SHORT_GAMES, built_in_name, game_name
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.play.memory import Memory
from pocketpig_tools.play.script import Step, play_script, read_script
from pocketpig_tools.play.unfinished import first_game_to_begin, make_way
from pocketpig_tools.records.names import checked_people
from pocketpig_tools.simulator.endpoint import SharedPort, open_endpoint
from pocketpig_tools.simulator.simulator import Simulator, new_bench
from pocketpig_tools.system.file_kinds import LOG
from pocketpig_tools.system.files import check_output, check_picture, data_folder, replace_file
from pocketpig_tools.system.terminal import say

OTHER_MODES = [mode.name for mode in entries.OTHER_MODES]
GAME_FOR_SEATS = "pig"

Tap = Callable[[bytes], bytes]


def add_arguments(parser: ArgumentParser) -> None:
    games = ", ".join(kinds.game_names() + OTHER_MODES)
    parser.add_argument("--game", metavar="NAME", help=f"start in {games}, or a house game")
    parser.add_argument(
        "--seats",
        metavar="LIST",
        help="who plays, such as you,you+20,best,easy; +20 is a head start",
    )
    parser.add_argument(
        "--fresh", action="store_true", help="a new gadget, which is not remembered"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="make the dice repeat")
    parser.add_argument("--script", type=Path, metavar="FILE", help="play these inputs, headless")
    parser.add_argument("--gif", type=Path, metavar="OUT", help="with --script: record the LEDs")
    parser.add_argument(
        "--rules", action="append", default=[], metavar="FILE", help="put a house game in the menu"
    )
    listener = parser.add_mutually_exclusive_group()
    listener.add_argument("--log", type=Path, metavar="FILE", help="add the games to this log")
    listener.add_argument("--serial", action="store_true", help="offer a port for `pocketpig log`")
    parser.add_argument(
        "--player",
        action="append",
        default=[],
        metavar="NAME",
        help="with --log: who plays; give it once for each person, in the order of their seats",
    )


def run(arguments: Namespace) -> None:
    if arguments.gif and not arguments.script:
        raise Refusal("--gif needs --script FILE")
    people = checked_people(arguments.player)
    if people and not arguments.log:
        raise Refusal("--player needs --log FILE")
    if not (arguments.script or _has_terminal()):
        raise Refusal(
            "there is no terminal to play in; use --script FILE, with lines such as "
            "'shake', 'press hold' and 'wait 5'"
        )
    inputs = [
        arguments.script,
        *(Path(name) for name in arguments.rules if not built_in_name(name)),
    ]
    check_picture(arguments.gif, ".gif", *inputs, arguments.log)
    check_output(arguments.log, *inputs, kind=LOG)
    steps = read_script(arguments.script) if arguments.script else []
    house_games = load_house_games(arguments.rules)
    settings = _settings(arguments.game, arguments.seats, house_games)
    bench = new_bench(arguments.seed, settings)
    bench.drive |= house_files(house_games)
    with ExitStack() as stack:
        log = stack.enter_context(LogFile(arguments.log, people)) if arguments.log else None
        tap, note = _listener(log, arguments.serial, stack)
        if log:
            bench.uid = os.urandom(8)  # Or two runs with one seed would pass for the same games.
        memory, abandoned = None, ""
        if not (arguments.fresh or arguments.script or arguments.seed is not None):
            memory = stack.enter_context(Memory(data_folder() / "terminal", bench))
            abandoned = make_way(bench, settings.get("START", ""), settings.get("SEATS", ""))
            if log:
                log.name_only_games_from(*first_game_to_begin(bench))
        simulator = stack.enter_context(Simulator(bench))
        if arguments.script:
            _play_headless(simulator, steps, tap, arguments.gif, note)
        else:
            from pocketpig_tools.play.terminal_gadget import TerminalGadget

            gadget = TerminalGadget(simulator, tap, note, memory, abandoned)
            gadget.play()
            for line in gadget.how_it_went():
                print(line)


def _has_terminal() -> bool:
    """Textual draws on standard error, except on Windows."""
    screens = [sys.stdout] if sys.platform == "win32" else [sys.stdout, sys.stderr]
    return all(stream.isatty() for stream in (sys.stdin, *screens))


def _settings(
    game: str | None, seats: str | None, house_games: Mapping[str, Rules]
) -> dict[str, str]:
    if seats is None:
        return {} if game is None else {"START": _start(game, list(house_games))}
    start = _start(GAME_FOR_SEATS if game is None else game, list(house_games))
    if start in OTHER_MODES and start not in house_games:
        raise Refusal(f"--seats is for a game, which {start} is not")
    kind = house_games[start].kind if start in house_games else kinds.of_game(start).name
    try:
        head_starts = [
            seat.head_start for seat in parse_seats(seats, registry.by_name(kind).rules_class())
        ]
    except ValueError as problem:
        raise Refusal(f"--seats: {problem}") from None
    if start in house_games and (why_not := house_games[start].why_not_from(head_starts)):
        raise Refusal(f"--seats: {why_not}")
    return {"START": start, "SEATS": "".join(seats.lower().split())}


def _start(game: str, house_games: list[str]) -> str:
    names = [*kinds.game_names(), *SHORT_GAMES, *OTHER_MODES, *house_games]
    wanted = bundle.slug(game_name(game) if game.lower().endswith(".toml") else game)
    start = wanted if wanted in names else built_in_name(game)
    if start is None:
        raise Refusal(f"unknown game {game!r}; the games are {', '.join(names)}")
    return start


def _listener(log: LogFile | None, offers_a_port: bool, stack: ExitStack) -> tuple[Tap, str]:
    """Who else hears the gadget, and what to tell the user about that."""
    if offers_a_port:
        endpoint = stack.enter_context(closing(open_endpoint()))
        return SharedPort(endpoint).exchange, f"Try: pocketpig log --port {endpoint.name}"
    if log:
        stack.callback(log.sync)
        collector = Collector(log, commentary_of, lambda _: None)
        # Nothing is lost on this line, so the collector's timers need never fire.
        return lambda data: collector.exchange(data, 0.0), ""
    return lambda _: b"", ""


def _play_headless(
    simulator: Simulator, steps: list[Step], tap: Tap, gif: Path | None, serial_note: str
) -> None:
    timed: list[tuple[int, frames.Frame]] = []
    if gif:
        simulator.on_frame = lambda: timed.append((simulator.bench.now_ms, simulator.frame))

    unfinished_line = b""

    def exchange() -> None:
        nonlocal unfinished_line
        data = simulator.receive()
        simulator.send(tap(data))
        *lines, unfinished_line = (unfinished_line + data).split(b"\n")
        for line in filter(None, lines):
            print(line.decode(), flush=True)

    play_script(simulator, steps, exchange)
    if gif:
        replace_file(gif, frames.animation(timed, simulator.bench.now_ms))
    if serial_note:
        say(f"{serial_note} (Ctrl-C to stop)")
    while serial_note:
        simulator.run(0.02)
        simulator.send(tap(simulator.receive()))
        time.sleep(0.02)
