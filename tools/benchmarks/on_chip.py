"""The firmware's speed and memory on real CircuitPython, emulated. Takes half an hour.

Every run has a call stack of 1,536 bytes, a host on the data port and a full archive.
Name some of the parts to run only those, such as: every_mode decisions
"""

import random
import sys
import tempfile
import traceback
from bisect import bisect
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

from benchmarks.figures import Figures
from benchmarks.full_journal import ARCHIVE_KB, full_journal, rig_with
from benchmarks.hard_positions import (
    CLASSROOM,
    DIE,
    PIG_PROBE,
    family_probe,
    hardest_boolean_position,
)
from benchmarks.stopwatch import CYCLES_A_MS, Stopwatch
from benchmarks.worst_gadget import Logged, least_free_by_mode
from pocketpig.games.boolean import rules as boolean
from pocketpig.games.pig.scoring import FINISHES
from pocketpig.games.registry import KINDS
from pocketpig.records.keys import COLLECTED, SEATS
from pocketpig.rules import HUMAN
from pocketpig_tools.emulator.builds import (
    CALL_STACK_BYTES,
    NO_BUILD,
    Build,
    find_builds,
    flash_folder,
)
from pocketpig_tools.emulator.rig import Rig, capped_heap
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.staging import Stage, casual_moves, journal_in

# Its long name fills the journal in a few games.
SHORT_GAME = 'name = "Short ééééééééééééééééééééééééé"\nfaces = [0, 2, 3, 4, 5, 6]\ngoal = 2\n'
LONG_TABLE = "faces = [0, 1]\ngoal = 200\n"  # The longest rows of any rules that we tried.
PLAYING = ("pig-start", "pig-turn", "over")
CLUSTER = 512
SURVEY_SECONDS = 1  # After a start, the archive is surveyed in idle passes.
GAMES_COLLECTED = 1000
# In a turn: before and after loading its code, and just before the write.
FEEDS_BEFORE_THE_SLOT = 3
MOVES_BEFORE_A_CHECKPOINT = 36  # Events of Boolean dice.
ROOM_FOR_THOSE_MOVES = 300

Results = dict[str, list[float]]


def every_mode(build: Build, folder: Path) -> Results:
    """From just after a page was turned. A turn that fell in an opening would add its own time."""
    stage = full_journal()
    before, dice = stage.journal.label, random.Random(1)
    while stage.journal.label == before:
        stage.whole_game(load_rules("pig"), dice)
    watch = _boot(build, folder, stage)
    rig = watch.rig
    watch.wait_for("menu")
    found = {
        "first light": [rig.frames[0][0] - rig.booted_at],
        "menu": [watch.frame_after_splash(0) - rig.booted_at],
        "install": [sum(map(_on_the_drive, folder.rglob("*"))) / 1024 - ARCHIVE_KB],
    }
    for label in ("TEST", "SETTINGS", "RECORD", "PLAIN DICE"):
        watch.step_to(label, "nudge")
        watch.time_opening(label)
        if label == "PLAIN DICE":
            with watch.playing():
                watch.shake()
        _leave(watch)
    for kind in KINDS:
        _open_game(watch, kind.games[0].label)
        _leave(watch)
    _open_game(watch, "BOOLEAN DICE")
    _play_boolean(watch)
    _leave(watch)
    watch.time_opening("RESUME")
    return found | _results(watch)


def game_after_game(build: Build, folder: Path) -> Results:
    """Short games, in the course of which the journal's page is turned."""
    stage, options = full_journal(), _short_game(folder)
    stage.position(load_rules(options[1]), (0, 0, 0, 0))
    watch = _boot(build, folder / "drive", stage, *options)
    watch.wait_for("pig-start")
    heaps = []
    for _ in range(10):
        _play_pig(watch, turns=99)
        watch.run(0.2)
        heaps.append(watch.heap_in_use())
        with watch.playing():
            watch.press("roll")
    if journal_in(Nvm(watch.rig.nvm)).label == stage.journal.label:
        raise RuntimeError("no page was turned")
    return {"game heaps": heaps} | _results(watch)


def worst_gadget(build: Build, folder: Path) -> Results:
    return {
        f"heap free: {name}": [free] for name, free in least_free_by_mode(build, folder).items()
    }


def nudge_pig(build: Build, folder: Path) -> Results:
    """The mode that takes most memory, and so has the longest collections."""
    stage = full_journal()
    stage.begin(load_rules("nudge-pig"), level=1, take_turns=False)
    watch = _boot(build, folder, stage)
    watch.wait_for(*PLAYING)
    return {
        "power-on: NUDGE PIG": [watch.frame_after_splash(0) - watch.rig.booted_at],
        "collected cues": watch.press_during_collections("nudge"),
    }


def resuming(build: Build, folder: Path) -> Results:
    """Power-on into a game of Pig that is well under way, and two turns of it."""
    stage, dice = full_journal(), random.Random(1)
    match = stage.begin(load_rules("pig"), level=1)
    for move in casual_moves(match, dice):
        if match.events > 50 and match.game.player == 0:
            break
        stage.recorder.play(match, move)
    watch = _boot(build, folder, stage)
    watch.wait_for(*PLAYING)
    found = {"power-on: PIG": [watch.frame_after_splash(0) - watch.rig.booted_at]}
    _play_pig(watch, turns=2)
    return found | _results(watch)


def on_the_bus(build: Build, folder: Path) -> Results:
    """Nudge Pig with a NeoKey and an MPU-6050, whose drivers are the largest."""
    stage = full_journal()
    stage.begin(load_rules("nudge-pig"), level=1, take_turns=False)
    drive = flash_folder(folder, build, BUILD="neokey", SENSOR="mpu6050")
    rig = rig_with(stage, drive, build)
    rig.chips.fit("mpu6050", "neokey")
    watch = Stopwatch(rig)
    watch.wait_for(*PLAYING)
    watch.press(*["nudge"] * 24)
    collected = watch.press_during_collections("nudge")
    _results(watch)
    return {"bus cues": watch.cues_ms, "collected cues, on a NeoKey": collected}


def turning(build: Build, folder: Path) -> Results:
    """As a game begins."""
    stage = full_journal(stop_short=True)
    watch = _boot(build, folder, stage)
    watch.open("PIG")
    watch.step_to("BEST")
    watch.run(SURVEY_SECONDS)
    with watch.playing():
        watch.press("hold")
        watch.wait_for(*PLAYING, "opponent")
    if journal_in(Nvm(watch.rig.nvm)).label.page == stage.journal.label.page:
        raise RuntimeError("no page was archived")
    return {"turn": [_turn_seconds(watch)]}


def turning_in_a_game(build: Build, folder: Path) -> Results:
    """Of Boolean dice, on a NeoKey, with as many moves to carry over as there can be."""

    def fill_all_but(room: int) -> None:
        while stage.journal.has_room(room):
            stage.journal.set(SEATS, 1 - stage.journal.values[SEATS])

    stage, dice = full_journal(), random.Random(1)
    fill_all_but(ROOM_FOR_THOSE_MOVES)
    match = stage.begin(boolean.Rules(boolean.fair_deal(0), False), level=HUMAN)
    for move in casual_moves(match, dice):
        if match.events > MOVES_BEFORE_A_CHECKPOINT and match.game.can_snapshot:
            break
        stage.recorder.play(match, move)
    page = stage.journal.label.page
    fill_all_but(6)
    rig = rig_with(stage, flash_folder(folder, build, BUILD="neokey"), build)
    rig.chips.fit("lis3dh", "neokey")
    watch = Stopwatch(rig)
    watch.wait_for("boolean-roll")
    with watch.playing():
        watch.shake()
        watch.wait_for("boolean-turn")
    if journal_in(Nvm(watch.rig.nvm)).label.page == page:
        raise RuntimeError("no page was archived")
    return {"turn, in a game": [_turn_seconds(watch)]}


def collecting(build: Build, folder: Path) -> Results:
    """The chip's time and the PC's are added, though they would overlap."""
    stage = full_journal()
    stage.journal.set(COLLECTED, stage.journal.newest - GAMES_COLLECTED)
    stage.position(load_rules("pig"), (0, 0, 0, 0), level=HUMAN)
    rig = rig_with(stage, flash_folder(folder / "drive", build), build)
    with LogFile(folder / "log") as log:
        tour = Logged(rig, log)
        while log.games_added < GAMES_COLLECTED:
            tour.tap_roll()
    return {
        "collecting": [rig.now - rig.booted_at + tour.host_seconds],
        "rolls": [len(tour.events("roll"))],
    }


def decisions(build: Build, folder: Path) -> Results:
    rules, snapshot, roll = hardest_boolean_position()
    stage = full_journal()
    stage.position(rules, snapshot, moves=[roll])
    watch = _boot(build, folder / "boolean", stage)
    watch.wait_for("boolean-turn")
    # The loop runs flat out while the opponent thinks. The pass that ends that counts as 20 ms.
    board_shown = watch.frame_after_splash(0)
    thinking: list[float] = []
    for (start, cycles), (end, cycles_after) in pairwise(watch.rig.passes):
        if start > board_shown:
            if end - start - (cycles_after - cycles) / CYCLES_A_MS / 1000 > 0.005:
                break
            thinking.append(1000 * (end - start))
    (folder / "long.toml").write_text(LONG_TABLE)
    endings = {finish: f'{DIE}goal = 100\nfinish = "{finish}"' for finish in FINISHES[1:]}
    for name, text in (endings | CLASSROOM).items():
        (folder / f"{name}.toml").write_text(text)
    rules_files = [f"--rules={path}" for path in sorted(folder.glob("*.toml"))]
    drive = flash_folder(folder / "pig", build, ["--modules", *rules_files])
    return {
        "power-on: BOOLEAN DICE": [board_shown - watch.rig.booted_at],
        "Boolean decision": [sum(thinking) / 1000 + 0.02],
        "passes": thinking,
        "call stack": [watch.call_stack.deepest()],
        "table decision": [_probe_ms(build, drive, PIG_PROBE)],
        "table decision of Hog or Nudge Pig": [_probe_ms(build, drive, family_probe())],
    }


PARTS = {
    part.__name__: part
    for part in (
        worst_gadget,
        every_mode,
        game_after_game,
        on_the_bus,
        resuming,
        turning,
        turning_in_a_game,
        collecting,
        nudge_pig,
        decisions,
    )
}


def _turn_seconds(watch: Stopwatch) -> float:
    """The whole of the pass in which that was done. The watchdog is also fed within it."""
    *_, of_the_slot, of_nvm = (write.time for write in watch.rig.flash_writes if write.is_an_erase)
    feeds = [time for time, _ in watch.rig.passes]
    first = bisect(feeds, of_the_slot) - FEEDS_BEFORE_THE_SLOT - 1
    return feeds[bisect(feeds, of_nvm) + 1] - feeds[first]


def _short_game(folder: Path) -> list[str]:
    folder.mkdir()
    (folder / "short.toml").write_text(SHORT_GAME)
    return ["--rules", str(folder / "short.toml")]


def _boot(build: Build, folder: Path, stage: Stage, *options: str) -> Stopwatch:
    return Stopwatch(rig_with(stage, flash_folder(folder, build, options), build))


def _probe_ms(build: Build, drive: Path, program: str) -> float:
    (drive / "code.py").write_text(program)
    rig = Rig(drive, build.uf2, build.board_id)
    rig.run_until(rig.has_said_a_line, 120)
    return int(rig.serial) / 1000


def _on_the_drive(path: Path) -> int:
    """A folder has 32 bytes for each entry, and 32 more for every 13 letters of a long name."""
    size = path.stat().st_size
    if path.is_dir():
        size = 64 + sum(32 + 32 * -(-len(entry.name) // 13) for entry in path.iterdir())
    return -(-size // CLUSTER) * CLUSTER


def _open_game(watch: Stopwatch, label: str) -> None:
    watch.open(label)
    watch.wait_for("list")
    watch.time_opening(label)


def _leave(watch: Stopwatch) -> None:
    watch.long_press("roll")
    watch.wait_for("menu")


def _play_pig(watch: Stopwatch, turns: int) -> None:
    with watch.playing():
        for _ in range(turns):
            watch.wait_for(*PLAYING)
            if watch.scene == "over":
                return
            watch.shake()
            watch.wait_for(*PLAYING, "opponent")
            if watch.scene == "pig-turn":
                watch.press("nudge", "hold")
        watch.wait_for(*PLAYING)


def _play_boolean(watch: Stopwatch) -> None:
    with watch.playing():
        watch.wait_for("boolean-roll")
        watch.shake()
        watch.wait_for("boolean-turn")
        watch.long_press("nudge")
        watch.run(0.4)
        watch.press("roll", "nudge")
        watch.wait_for("boolean-die")
        watch.press("roll", "nudge")
        watch.wait_for("boolean-turn")
        watch.press("hold")
        watch.wait_for("boolean-roll")


def _results(watch: Stopwatch) -> Results:
    if errors := watch.events("error"):
        raise RuntimeError(errors[0]["text"])
    found = {f"opening: {name}": [seconds] for name, seconds in watch.openings.items()}
    deepest: list[float] = [watch.call_stack.deepest()]
    return found | {"passes": watch.passes_ms, "cues": watch.cues_ms, "call stack": deepest}


def _run(part: Callable[[Build, Path], Results], build: Build) -> Results:
    with tempfile.TemporaryDirectory() as scratch:
        return part(build, Path(scratch, "run"))


def _report(found: Results, figures: Figures) -> None:
    for name, what, unit, most in (
        ("first light", "start to first light", "s", 0.1),
        ("menu", "start to a menu that answers", "s", 0.45),
        ("power-on:", "start to an unfinished game of", "s", 0.7),
        ("opening:", "opening", "s", 0.25),
        ("cues", f"button down to its cue, slowest of {len(found.get('cues', []))}", "ms", 25),
        ("bus cues", f"the same on a NeoKey, of {len(found.get('bus cues', []))}", "ms", 35),
        ("collected cues", "the same when a collection falls in the press", "ms", 50),
        ("passes", "the slowest pass in play", "ms", None),
        ("turn", "turning the journal's page, erasing apart", "s", 0.12),
        ("collecting", f"collecting {GAMES_COLLECTED:,} games of Pig", "s", 120),
        ("rolls", "rolls played meanwhile", "", None),
        ("table decision", "the slowest decision from a table", "ms", 3),
        ("Boolean decision", "the hardest Boolean decision", "s", 0.5),
        ("call stack", "the deepest call stack", "B", CALL_STACK_BYTES),
        ("install", "the install, in 512 B clusters, without GAMES.PIG", "KB", 420),
    ):
        for key in found:
            if key.startswith(name):
                figures.add(what + key.removeprefix(name), max(found[key]), unit, most)
    for key in found:
        if key.startswith("heap free:"):
            figures.add(f"the worst gadget's {key}", min(found[key]) / 1024, "KB", least=8)
    if heaps := found.get("game heaps"):
        print("heap in use after each game:", *map(int, heaps))
        figures.add("its growth from the second game to the tenth", heaps[-1] - heaps[1], "B", 511)


def main() -> None:
    build = next(iter(find_builds()), None) or sys.exit(NO_BUILD)
    print(f"{build}, with {capped_heap(build.uf2, build.board_id).free:,} B of heap free")
    parts = [PARTS[name] for name in sys.argv[1:] or PARTS]
    found: Results = {}
    full_journal()  # Once, for the processes to share.
    figures = Figures()
    with ProcessPoolExecutor(2) as pool:
        runs = {part.__name__: pool.submit(_run, part, build) for part in parts}
    for part_name, run in runs.items():
        if error := run.exception():  # The others took long, so they are still reported.
            traceback.print_exception(error)
            figures.add(f"failures of {part_name}", 1, "", 0)
            continue
        for name, values in run.result().items():
            found.setdefault(name, []).extend(values)
    _report(found, figures)
    figures.finish()


if __name__ == "__main__":
    main()
