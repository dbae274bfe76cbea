"""A seeded random owner, to test the promise that every game comes back or is said to be lost.

The owner plays by the buttons, cuts the power, meddles with the flash and runs `log` now and then.
Meanwhile every event that the gadget sends live is noted. In the end the log must have them all.
"""

import random
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from pocketpig.games.registry import KINDS
from pocketpig.platform import STORE_SIZE
from pocketpig_tools.catalogue.house_games import house_files
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.records.merging import LoggedGame, bare
from pocketpig_tools.records.wire import Record, game_key, number_of
from pocketpig_tools.simulator.bench import ArchiveFile, PowerCut
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.simulator import Simulator, new_bench

SLOTS = 6
"""So few that games are pushed out of the archive too."""
BLANK = b"\xff" * STORE_SIZE
LARGEST_RULES = f"""name = "L{"🐷" * 39}"
dice = 2
goal = 60
weights = {[9999 - side for side in range(12)]}
labels = {[f"{'🐷' * 8}{side:02}" for side in range(12)]}
pairs = {[[0 if a == b else 21 + a + b for a in range(12)] for b in range(12)]}
"""
BUILT_IN = [game.label for kind in KINDS for game in kind.games]
WAITING_SCENES = ("", "busy", "opponent", "handover", "warning", "slip", "undo", "message")
MEDDLINGS = ("wipe nvm", "delete the file", "copy the file", "restore a copy", "wipe and restore")


@dataclass
class Played:
    """What was sent live of one game."""

    events: dict[int, Record] = field(default_factory=dict)
    is_in_nvm: bool = True
    is_archived: bool = False
    may_have_gaps: bool = False
    """The owner removed its page, or was warned that it would go."""
    may_be_gone: bool = False
    """It was only in nvm when that was wiped, and the gadget said so."""

    @property
    def names(self) -> set[str]:
        return {event["event"] for event in self.events.values()}


class Owner(Driver):
    def __init__(self, seed: int, folder: Path, meddles: bool = True) -> None:
        """One who does not meddle still cuts the power, and then nothing at all may be lost."""
        (folder / "largest.toml").write_text(LARGEST_RULES, encoding="utf-8")
        self._bench = bench = new_bench(seed)
        bench.drive |= house_files({"largest": load_rules(str(folder / "largest.toml"))})
        bench.archive = ArchiveFile(SLOTS * STORE_SIZE)
        bench.nvm.before_write, bench.archive.before_write = self._on_nvm, self._on_slot
        self._simulator = Simulator(bench)
        super().__init__(self._simulator)
        self._dice, self._meddles, self._log_path = random.Random(seed), meddles, folder / "log"
        self._collector: Collector | None = None
        self._copies: list[bytes] = []
        self._is_cut = self._has_wiped = False
        self._played: dict[str, Played] = {}
        self._faults: list[str] = []
        self.done: Counter[str] = Counter()

    def play(self, games: int) -> None:
        with self._simulator:
            for _ in range(games):
                self._play_a_game()
                if self._meddles and self._dice.random() < 0.25:
                    self._meddle(self._dice.choice(MEDDLINGS))
                if self._dice.random() < 0.1:
                    self._collect()
            self._collect()

    def faults(self) -> list[str]:
        logged = load_log(self._log_path).games
        found = [fault for game in self._played for fault in self._faults_of(game, logged)]
        ids = Counter(game.key for game in logged)
        found += [f"{key[1]} is in the log twice" for key, count in ids.items() if count > 1]
        return self._faults + found

    def hear(self, data: bytes) -> None:
        super().hear(data)
        if self._collector:
            self.machine.send(self._collector.exchange(data, self.machine.now))
        records, self.records = self.records, []
        for record in records:
            if record["event"] == "error":
                self._faults.append(record["text"])
            elif record["event"] == "notice":
                self._heed(record["text"])
            elif game_key(record) and not self._collector:
                self._note(record)
        if self._is_cut:
            self._switch_on()

    def _note(self, record: Record) -> None:
        played, event = self._played.setdefault(record["game"], Played()), bare(record)
        played.may_have_gaps |= not self._bench.archive.content
        if played.events.setdefault(record["seq"], event) != event:
            self._faults.append(f"two games were sent as {record['game']}")
        self.done["abandon" if event.get("by") == "abandoned" else event["event"]] += 1
        if event["event"] == "start":
            self.done[event["rules"].get("name", event["kind"])[:12]] += 1
            self.done[f"{len(event.get('seats', 'xx'))} seats"] += 1

    def _heed(self, notice: str) -> None:
        if "will soon go" in notice or "few games are kept" in notice:
            self._expect_gaps()
        if "wiped" in notice and self._has_wiped:
            self._has_wiped = False
            for played in self._played.values():
                played.may_be_gone |= not played.is_archived
                played.is_in_nvm = False

    def _expect_gaps(self) -> None:
        for played in self._played.values():
            played.may_have_gaps = True

    def _faults_of(self, game: str, logged: list[LoggedGame]) -> list[str]:
        played = self._played[game]
        # A game that is open when nvm is restored goes on under a new id.
        versions = [each for each in logged if number_of(each.key[1]) == number_of(game)]
        if any(played.events.items() <= each.events.items() for each in versions):
            self.done["came back whole"] += 1
            return []
        own = [each for each in versions if each.key[1] == game]
        events = own[0].events if own else {}
        if any(own[0].contradicts(seq, event) for seq, event in played.events.items() if own):
            return [f"{game} has changed"]
        if played.may_have_gaps and any(event["event"] == "gap" for event in events.values()):
            self.done["noted as a gap"] += 1
        elif played.may_be_gone:
            self.done["said to be wiped"] += 1
        else:
            return [f"{game} was lost, with no word or for no reason"]
        return []

    def _play_a_game(self) -> None:
        """It is left unfinished now and then, and the next one abandons it."""
        dice = self._dice
        self._go_to_the_menu()
        self.open(dice.choice((*BUILT_IN, "L", "L", "L")))
        for _ in range(dice.choice((5, 40, 400))):
            self.until(lambda: self.scene not in WAITING_SCENES, 200)
            if self.scene in ("over", "menu"):
                return
            self._choose() if self.scene == "list" else self._move()
            if dice.random() < 0.005:
                self._switch_on()

    def _go_to_the_menu(self) -> None:
        while self.scene != "menu":
            self.until(lambda: self.scene not in WAITING_SCENES, 200)
            self.long_press("roll")
            self.run(0.3)

    def _choose(self) -> None:
        """Any entry of a list, but often the way to more seats."""
        if self.caption == "BEST" and self._dice.random() < 0.4:
            self.press(*["roll"] * 4)
        else:
            self.press(*["roll"] * self._dice.choice((0, 0, 1, 2, 3)))
        self.press("hold")

    def _move(self) -> None:
        chance = self._dice.random()
        if chance < 0.01:
            for _ in range(25):
                self.long_press("nudge")
        elif chance < 0.1:
            self.long_press("nudge")
        elif chance < 0.2:
            self.press("nudge")
        elif chance < 0.45 or self.scene == "boolean-turn":
            self.press("hold")
            if self.scene == "slip" and self._dice.random() < 0.3:
                self.press("nudge")
                self.done["take back"] += 1
        else:
            self.press("roll")

    def _collect(self) -> None:
        self.until(lambda: self.scene not in WAITING_SCENES, 200)
        self.run(0.5)
        with LogFile(self._log_path) as log:
            self._collector = Collector(log, commentary_of, lambda _: None)
            self.until(self._collector.may_hang_up, 600)
        self._collector = None

    def _meddle(self, how: str) -> None:
        self.done[how] += 1
        archive = self._bench.archive
        if how == "copy the file":
            self._copies.append(bytes(archive.content))
            return
        if "restore" in how:
            self._replace_the_file(self._dice.choice([bytes(SLOTS * STORE_SIZE), *self._copies]))
        elif how == "delete the file":
            self._replace_the_file(b"")
        if "wipe" in how:
            self._bench.nvm.content[:], self._has_wiped = BLANK, True
            self._switch_on()
        else:
            self._simulator.host_writes("notes.txt", b"")
            self.scene = ""
        self.until(lambda: self.scene not in WAITING_SCENES, 200)

    def _replace_the_file(self, content: bytes) -> None:
        self._bench.archive.content = bytearray(content)
        for played in self._played.values():
            played.is_archived, played.may_have_gaps = False, True

    def _switch_on(self) -> None:
        self.done["power cut"] += 1
        if not self._bench.archive.content:  # As boot.py would, but smaller.
            self._bench.archive.content = bytearray(SLOTS * STORE_SIZE)
        self._is_cut, self.scene = False, ""
        self._simulator.power_on()

    def _on_nvm(self, old: bytes, new: bytes) -> None:
        erases = any(before & after != after for before, after in zip(old, new, strict=True))
        if self._dice.random() < (0.3 if erases else 0.001):
            self._has_wiped |= erases and not self._bench.archive.content
            self._bench.nvm.content[:] = self._torn(old, new, erases)
            self._cut(f"cut in {'an erase of' if erases else 'a write to'} nvm")

    def _on_slot(self, slot: int, new: bytes) -> None:
        content, place = self._bench.archive.content, slice(slot * STORE_SIZE, None)
        if self._dice.random() < 0.2:
            old = bytes(content[place][:STORE_SIZE])
            content[place] = self._torn(old, new, True) + content[place][STORE_SIZE:]
            self._cut("cut in a slot")
        self.done["page turned"] += 1
        for played in self._played.values():
            played.is_archived |= played.is_in_nvm and "end" in played.names
            played.is_in_nvm &= "end" not in played.names

    def _torn(self, old: bytes, new: bytes, erases: bool) -> bytes:
        at = self._dice.randrange(STORE_SIZE)
        if not erases:
            return bytes(b | a & self._dice.randrange(256) for a, b in zip(old, new, strict=True))
        half_erased = old[:8] + BLANK[8:at] + old[max(8, at) :]
        return self._dice.choice((old, half_erased, BLANK, new[:at] + BLANK[at:], new))

    def _cut(self, when: str) -> None:
        self.done[when] += 1
        self._is_cut = True
        raise PowerCut
