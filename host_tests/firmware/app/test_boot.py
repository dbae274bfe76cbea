"""boot.py makes GAMES.PIG only when that is safe, and a new boot.py soon gets to run."""

import pytest

from pocketpig_tools.simulator.bench import ArchiveFile, Reset
from support.player import TO_MOVE

HOURGLASS = ["########", ".#....#.", "..#..#..", "...##...", "...##...", "..####..", ".######."]


def reset(player, reason):
    player.simulator._pending, player.scene = Reset(reason), ""
    player.wait_for("menu")


@pytest.mark.parametrize(
    ("reason", "is_made"),
    [("POWER_ON", True), ("RESET_PIN", True), ("SOFTWARE", False), ("WATCHDOG", False)],
)
def test_a_missing_file_is_made_only_by_a_power_on_or_reset(switch_on, reason, is_made):
    player = switch_on()
    player.wait_for("menu")
    player.bench.archive = ArchiveFile()
    reset(player, reason)
    assert bool(player.bench.archive.content) == is_made


def test_hourglasses_show_for_as_long_as_the_file_is_being_made(switch_on):
    pins = {"LED_PIN": "EXTERNAL_NEOPIXELS", "LED_POWER_PIN": "EXTERNAL_POWER"}
    player = switch_on(settings=pins)
    player.bench.archive = ArchiveFile()
    seen = []
    player.simulator.on_frame = lambda: seen.append(
        (player.simulator.frame, player.bench.directory_writes)
    )
    player.wait_for("menu")
    [(frame, writes_before), (_, writes_after)] = seen[:2]
    shape = ["".join(".#"[any(pixel)] for pixel in frame[16 * y :][:8]) for y in range(8)]
    assert (shape[:7], writes_before, writes_after) == (HOURGLASS, 0, 1)


def test_another_programs_code_is_never_run_by_our_boot(switch_on):
    def replace_code(bench):
        bench.archive, bench.drive["code.py"] = ArchiveFile(), b"assert __name__ == '__main__'"

    player = switch_on(prepare=replace_code)
    player.run(1)
    assert not player.bench.archive.content


@pytest.mark.parametrize("is_upgraded", [True, False])
def test_after_an_upgrade_it_resets_itself_once_no_computer_has_the_drive(switch_on, is_upgraded):
    player = switch_on("pig")
    player.roll(4)
    bench = player.bench
    bench.archive = ArchiveFile()
    player.simulator.host_writes("boot.py", bench.drive["boot.py"] + b"# New.\n" * is_upgraded)
    player.run(30)
    assert bench.powered_at_ms == 0
    bench.usb_host = False
    player.run(30)
    assert (30_000 < bench.powered_at_ms < 33_000) == bool(bench.archive.content) == is_upgraded
    assert (bench.powered_at_ms > 0) == is_upgraded
    player.wait_for(*TO_MOVE)
    player.roll(5)
    assert player.events("roll")[-1]["turn_total"] == 9


def test_a_file_written_as_the_power_comes_on_does_not_skip_boot(switch_on):
    player = switch_on()
    player.simulator.power_on()
    player.simulator.host_writes("notes.txt", b"")
    player.run(3)
    assert (player.bench.data_port_enabled, player.scene) == (True, "menu")
