"""The firmware's speed and memory on real CircuitPython, emulated. Takes ten minutes or so.

Every run has a call stack of 1,536 bytes, a host on the data port and a nearly full journal.
"""

import random
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.figures import Figures
from benchmarks.hard_positions import PIG_PROBE, hardest_boolean_position
from benchmarks.stopwatch import CYCLES_A_MS, Stopwatch
from pocketpig_tools.emulator.builds import NO_BUILD, Build, find_builds, flash_folder
from pocketpig_tools.emulator.rig import Rig
from pocketpig_tools.pig.rules_file import load_rules
from pocketpig_tools.simulator.bench import Nvm
from pocketpig_tools.simulator.staging import Stage, journal_in

SHORT_GAME = 'name = "Short"\nfaces = [0, 2, 3, 4, 5, 6]\ngoal = 4\n'
LONG_TABLE = "faces = [0, 1]\ngoal = 200\n"  # The longest rows of any rules that we tried.
PLAYING = ("pig-start", "pig-turn", "over")

Results = dict[str, list[float]]


def every_mode(build: Build, folder: Path) -> Results:
    watch = _boot(build, folder, _nearly_full())
    rig = watch.rig
    watch.wait_for("menu")
    found = {
        "first light": [rig.frames[0][0] - rig.booted_at],
        "menu": [watch.frame_after_splash(0) - rig.booted_at],
        "loaded": [rig.now - rig.booted_at],
        "loading pass": [1000 * max(np.diff([at for at, _ in rig.passes[2:]]))],
    }
    for name, back, scene in (
        ("self-test", 1, "test-picture"),
        ("settings", 2, "list"),
        ("record", 3, "list"),
    ):
        watch.press(*["nudge"] * back)
        watch.open(name, scene)
        watch.wait_for_the_player(name, 1.5)
        watch.weigh(name)
        _leave(watch)
    watch.press(*["nudge"] * 4)
    watch.wait_for_the_player("menu", 2.5)
    watch.open("plain dice", "dice")
    with watch.playing():
        watch.shake()
        watch.wait_for_the_player("plain dice")
        watch.press("nudge", "hold")
    watch.weigh("plain dice")
    _leave(watch)

    watch.press("roll", "hold")
    watch.open("Two-Dice Pig", *PLAYING, "opponent")
    _play_pig(watch, turns=2)
    watch.weigh("Pig")
    _leave(watch)
    watch.open("resuming Pig", *PLAYING, "opponent")
    _leave(watch)

    watch.press(*["nudge"] * 5, "hold")
    watch.wait_for("list")
    watch.open("Boolean dice", "boolean-roll")
    _play_boolean(watch, turns=2)
    return found | _results(watch)


def game_after_game(build: Build, folder: Path) -> Results:
    """Short games, in the course of which the journal's sector is rewritten."""
    folder.mkdir()
    (folder / "short.toml").write_text(SHORT_GAME)
    stage = _nearly_full()
    stage.position(load_rules(str(folder / "short.toml")), (0, 0, 0, 0))
    watch = _boot(build, folder / "drive", stage, "--rules", str(folder / "short.toml"))
    watch.wait_for("pig-start")
    resumed = watch.frame_after_splash(0) - watch.rig.booted_at
    heaps = []
    for _ in range(6):
        _play_pig(watch, turns=99)
        watch.run(0.2)
        heaps.append(watch.weigh("Pig"))
        with watch.playing():
            watch.press("roll")
    if journal_in(Nvm(watch.rig.nvm)).oldest == stage.journal.oldest:
        raise RuntimeError("the journal was not rewritten")
    return {"power-on": [resumed], "game heaps": heaps} | _results(watch)


def decisions(build: Build, folder: Path) -> Results:
    rules, snapshot, roll = hardest_boolean_position()
    stage = _nearly_full()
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
    found = {"Boolean decision": [sum(thinking) / 1000 + 0.02], "passes": thinking}
    (folder / "long.toml").write_text(LONG_TABLE)
    drive = flash_folder(folder / "pig", build, ["--rules", str(folder / "long.toml")])
    (drive / "code.py").write_text(PIG_PROBE)
    rig = Rig(drive, build.uf2, build.board_id)
    rig.run_until(lambda: rig.serial.endswith(b"\n"), 20)
    return found | {"Pig decision": [int(rig.serial) / 1000]}


def _boot(build: Build, folder: Path, stage: Stage, *options: str) -> Stopwatch:
    drive = flash_folder(folder, build, options)
    return Stopwatch(Rig(drive, build.uf2, build.board_id, bytes(stage.nvm.content)))


def _nearly_full() -> Stage:
    stage, dice = Stage(), random.Random(1)
    while stage.journal.has_room(790):
        stage.whole_game(load_rules("pig"), dice)
    return stage


def _leave(watch: Stopwatch) -> None:
    watch.long_press("roll")
    watch.wait_for("menu")


def _play_pig(watch: Stopwatch, turns: int) -> None:
    with watch.playing():
        for _ in range(turns):
            watch.wait_for(*PLAYING)
            if watch.scene == "over":
                return
            if "Pig" not in watch.awake:
                watch.wait_for_the_player("Pig")
            watch.shake()
            watch.wait_for(*PLAYING, "opponent")
            if watch.scene == "pig-turn":
                watch.press("nudge", "hold")
        watch.wait_for(*PLAYING)


def _play_boolean(watch: Stopwatch, turns: int) -> None:
    for turn in range(turns):
        with watch.playing():
            watch.shake()
            watch.wait_for("boolean-turn")
            watch.wait_for_the_player("Boolean dice")
            watch.press("roll", "nudge")
            watch.wait_for("boolean-die")
            watch.press("roll", "nudge")
            watch.wait_for("boolean-turn")
        watch.weigh(f"Boolean dice, turn {turn + 1}")
        with watch.playing():
            watch.press("hold")
            watch.wait_for("boolean-roll")


def _results(watch: Stopwatch) -> Results:
    if errors := watch.events("error"):
        raise RuntimeError(errors[0]["text"])
    named = {"opening": watch.openings, "awake": watch.awake, "heap": watch.heaps}
    found = {f"{kind}: {name}": [value] for kind, by in named.items() for name, value in by.items()}
    return found | {"passes": watch.passes_ms, "cues": watch.cues_ms}


def _run(part: Callable[[Build, Path], Results], build: Build) -> Results:
    with tempfile.TemporaryDirectory() as scratch:
        return part(build, Path(scratch, "run"))


def main() -> None:
    build = next(iter(find_builds()), None) or sys.exit(NO_BUILD)
    print(build)
    found: Results = {}
    with ProcessPoolExecutor(2) as pool:
        for results in pool.map(_run, (every_mode, game_after_game, decisions), [build] * 3):
            for name, values in results.items():
                found.setdefault(name, []).extend(values)
    figures = Figures()
    figures.add("start to first light", found["first light"][0], "s", 0.3)
    figures.add("start to a menu that answers", found["menu"][0], "s", 1.5)
    figures.add("start to everything loaded behind the menu", found["loaded"][0], "s")
    figures.add("slowest pass while that goes on", found["loading pass"][0], "ms")
    figures.add("start to a game resumed after a power cut", found["power-on"][0], "s")
    passes = found["passes"]
    figures.add(
        f"a pass in play, 99th percentile of {len(passes)}",
        float(np.percentile(passes, 99)),
        "ms",
        15,
    )
    figures.add("the slowest pass in play", max(passes), "ms", 40)
    figures.add(
        f"button down to its cue, slowest of {len(found['cues'])}", max(found["cues"]), "ms", 50
    )
    figures.add("the slowest Pig decision", found["Pig decision"][0], "ms", 3)
    figures.add("the hardest Boolean decision", found["Boolean decision"][0], "s", 0.5)
    for kind, unit, most in (("opening", "s", 1), ("awake", "%", 25), ("heap", "B", 96 * 1024)):
        for name in found:
            if name.startswith(f"{kind}:"):
                figures.add(name, max(found[name]), unit, most)
    heaps = found["game heaps"]
    print("heap after each game:", *map(int, heaps))
    figures.add("growth of the heap from the second game to the last", heaps[-1] - heaps[1], "B", 0)
    print("slow passes:", sorted(round(ms) for ms in passes if ms > 15))
    figures.finish()


if __name__ == "__main__":
    main()
