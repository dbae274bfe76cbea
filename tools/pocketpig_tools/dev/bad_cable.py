"""Plays many games while `log` collects them through real pyserial and a cable that misbehaves."""

import random
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import serial

from pocketpig.input.hands import STILL_MS
from pocketpig.records.keys import COLLECTED
from pocketpig_tools.catalogue.kinds import JUDGES, commentary_of
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.log.ports import exchange
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.records.wire import game_key
from pocketpig_tools.review.replay import Flaw, replay, start_match
from pocketpig_tools.simulator.endpoint import open_endpoint
from pocketpig_tools.simulator.simulator import Simulator, new_bench
from pocketpig_tools.simulator.staging import journal_in

STEP_SECONDS = 0.1
PAUSE_SECONDS = STILL_MS / 1000 + 0.1  # The dice change hands only once the tapping stops.


class BadCable:
    def __init__(self, path: Path, game: str, seed: int) -> None:
        self.mishaps: Counter[str] = Counter()
        self._path = path
        self._dice = random.Random(seed)
        self._simulator = Simulator(new_bench(seed, {"START": game}))
        self._journal = journal_in(self._simulator.bench.nvm)

    def play(self, games: int) -> None:
        with self._simulator:
            while self._collected() < games:
                self._unplugged(games)
                self._plugged_in(games)

    def faults(self, games: int) -> list[str]:
        found: list[str] = []
        records = read_log(self._path, lambda line: found.append(f"line {line} is damaged"))
        seen = Counter((game_key(record), record["seq"]) for record in records)
        found += [f"{key} is there {times} times" for key, times in seen.items() if times > 1]
        logged = load_log(self._path).games[:games]
        if [int(game.key[1].rpartition("-")[2]) for game in logged] != list(range(1, games + 1)):
            found.append("the games are not all there, in order")
        for game in logged:
            try:
                if any(
                    events[0]["event"] == "gap"
                    for events in replay(game, start_match(game, JUDGES))
                ):
                    found.append(f"{game.key} has a gap")
            except Flaw as flaw:
                found.append(f"{game.key}: {flaw}")
        return found

    def _unplugged(self, games: int) -> None:
        self._simulator.bench.data.connected = False
        self.mishaps["disconnects"] += 1
        for _ in range(self._dice.choice((3, 30, 3000))):
            self._step(games)
        self._simulator.bench.data.connected = True

    def _plugged_in(self, games: int) -> None:
        """Each time is a new port and a new run of the logger."""
        with ExitStack() as stack:
            endpoint = stack.enter_context(closing(open_endpoint()))
            port = stack.enter_context(serial.serial_for_url(endpoint.name, timeout=0))
            collector = Collector(
                stack.enter_context(LogFile(self._path)), commentary_of, lambda _: None
            )
            outgoing = b""
            for _ in range(self._dice.choice((5, 300, 3000))):
                self._step(games)
                from_host = endpoint.exchange(self._spoil(self._simulator.receive()))
                self._simulator.send(self._spoil(from_host))
                outgoing = collector.exchange(exchange(port, outgoing) or b"", self._simulator.now)
                if self._journal.values[COLLECTED] >= games:
                    return

    def _step(self, games: int) -> None:
        dice, simulator = self._dice, self._simulator
        if dice.random() < 0.02:
            self._collected()
        if self._journal.newest <= games:
            button = "hold" if dice.random() < 0.25 else "roll"
            simulator.set_button(button, True)
            simulator.run(STEP_SECONDS / 3)
            simulator.set_button(button, False)
        simulator.run(PAUSE_SECONDS if dice.random() < 0.2 else STEP_SECONDS)
        if dice.random() < 0.0002:
            self.mishaps["power cuts"] += 1
            simulator.power_on()

    def _collected(self) -> int:
        self._journal = journal_in(self._simulator.bench.nvm)
        return self._journal.values[COLLECTED]

    def _spoil(self, data: bytes) -> bytes:
        dice = self._dice
        if not data or dice.random() > len(data) / 10_000:
            return data
        self.mishaps["corruptions"] += 1
        at = dice.randrange(len(data))
        return (
            data[:at] + dice.randbytes(dice.choice((0, 1, 9))) + data[at + dice.choice((1, 300)) :]
        )
