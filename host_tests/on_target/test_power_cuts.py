"""What is written to flash, and torn writes, on real CircuitPython. Long soaks are simulated."""

import random
import subprocess
from collections import Counter
from types import SimpleNamespace

import pytest

from pocketpig.games.registry import KINDS
from pocketpig.records import keys
from pocketpig.records.settings import PACE
from pocketpig_tools.catalogue.kinds import commentary_of
from pocketpig_tools.emulator.drive_image import OWNER, DriveImage
from pocketpig_tools.emulator.rig import DRIVE_START, NVM_START
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.log.collector import Collector
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.records.merging import bare
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.records.wire import command
from pocketpig_tools.simulator.bench import ArchiveFile, Nvm
from pocketpig_tools.simulator.driver import Driver
from pocketpig_tools.simulator.staging import Stage, journal_in
from support.chip import AT_THE_FIRST_REST, BUILDS, ON_TARGET, boot, edit, flashed
from support.drives import files_in, fragmented
from support.journals import events_in
from support.player import PIG, TO_MOVE, pig_at

pytestmark = ON_TARGET

ENDINGS = {
    "a reload": "def meddle():\n    import supervisor\n    Time.then = supervisor.reload\n",
    "an exception": "def meddle():\n    Time.then = lambda: sys.exit(1)\n",
    "deep sleep": "def meddle():\n    pass\n",
}
WRITE_EVERY_SLOT = """
import usb_cdc
from pocketpig.hardware.archive_file import ArchiveFile

file, slot, image = ArchiveFile(0), 0, bytearray(b"x" * 4096)
while file.read(slot) is not None:
    file.write(slot, image)
    slot += 1
usb_cdc.data.write(b"done\\n")
"""
ONCE_A_GAME_HAS_BEGUN = """
Time.then, Time.rest = None, Time.sleep
unwritten = microcontroller.nvm[4060:]

def sleep(seconds):
    if Time.then and microcontroller.nvm[4060:] != unwritten:
        Time.then()
    Time.rest(seconds)

Time.sleep = sleep
"""


def about_to_fill_a_page(slots):
    """The next game to begin turns the page."""
    games = 0
    for is_rehearsal in (True, False):
        stage, dice = Stage(archive=ArchiveFile(4096 * slots, OWNER)), random.Random(1)
        while stage.journal.label.page == 0 if is_rehearsal else stage.journal.newest < games - 1:
            stage.whole_game(PIG, dice)
        games = stage.journal.newest
    return stage


def games_in(flash, games):
    drive = DriveImage(flash[DRIVE_START:])
    journal = journal_in(Nvm(flash[NVM_START:DRIVE_START]), drive.archive)
    return journal.values[16:34], [events_in(journal, number) for number in games]


@pytest.mark.parametrize("build", BUILDS, ids=str)
@pytest.mark.parametrize(
    ("ending", "host"),
    [("a reload", True), ("an exception", True), ("an exception", False), ("deep sleep", False)],
)
def test_only_nvm_and_slots_are_written_and_a_cut_after_any_write_loses_nothing(
    tmp_path, monkeypatch, build, ending, host
):
    edit(monkeypatch, "app/sleep.py", b"180_000", b"300")
    edit(monkeypatch, "app/sleep.py", b"900_000", b"300")
    files = files_in(flashed(tmp_path / "drive", build=build, START="piglet"))
    meddling = AT_THE_FIRST_REST + ENDINGS[ending] + ONCE_A_GAME_HAS_BEGUN
    files = {"GAMES.PIG": b""} | files | {"GAMES.PIG": bytes(99_000)}
    files["code.py"] = meddling.encode() + files["code.py"]
    drive = DriveImage(fragmented(tmp_path, files, 1024))
    stage = about_to_fill_a_page(len(drive.slots()))
    drive.archive = stage.archive
    rig = boot(bytes(drive.content), stage.nvm, build, usb_host=host)
    rig.flash_writes.clear()  # CircuitPython has written its boot_out.txt.
    flash = bytearray(rig.mcu.flash[: DRIVE_START + len(drive.content)])
    rig.run_until(lambda: rig.nvm[-28:] != stage.nvm[-28:], 5)
    if ending == "deep sleep":
        rig.run_until(lambda: rig.dormancy.asleep, 10)
    else:
        rig.run(0.3)
        assert not rig.mcu.watchdog.timer.enable  # The program has ended.
        rig.run(1.2)  # CircuitPython writes out its cache within a second.

    slots = [DRIVE_START + place for place in drive.slots()]
    sectors = [write.address // 4096 * 4096 for write in rig.flash_writes]
    assert list(dict.fromkeys(sectors)) == [slots[1], NVM_START]
    assert sum(write.is_an_erase for write in rig.flash_writes) == 2  # Each erased once.
    games = (1, stage.journal.newest // 2, stage.journal.newest)
    before = games_in(flash, games)
    for address, result, _ in rig.flash_writes:
        flash[address : address + len(result)] = result
        assert games_in(flash, games) == before


@pytest.mark.parametrize("cut", ["in a move", "in turning a page"])
def test_it_plays_on_after_a_cut(tmp_path, cut):
    drive = DriveImage.of(flashed(tmp_path))
    stage = Stage(pig_at(8, 9, 6), drive.archive)
    while not stage.nvm.erases:
        stage.journal.set(keys.SEATS, 1 - stage.journal.values[keys.SEATS])
    drive.archive = stage.archive
    end = len(stage.nvm.content[:-28].rstrip(b"\xff"))
    at, torn = (end, b"\x7f") if cut == "in a move" else (20, b"\xff" * 4076)
    stage.nvm.content[at : at + len(torn)] = torn
    chip = Driver(boot(bytes(drive.content), stage.nvm))
    chip.wait_for(*TO_MOVE)
    chip.press("hold")
    chip.until(lambda: chip.events("hold"))
    assert (chip.events("hold")[0]["scores"], chip.events("error")) == ([14, 9], [])
    assert [("goes on from" in said["text"]) for said in chip.events("notice")] == [True] * (
        cut != "in a move"
    )


@pytest.mark.parametrize(("drive_kb", "file_kb"), [(508, 48), (1024, 288), (7168, 1024)])
def test_a_start_with_no_file_makes_one_as_flash_would(tmp_path, monkeypatch, drive_kb, file_kb):
    monkeypatch.setattr(
        "shutil.disk_usage", lambda _: SimpleNamespace(total=1024 * drive_kb, free=1 << 30)
    )
    folder = flashed(tmp_path / "drive", START="pig")
    assert (folder / "GAMES.PIG").stat().st_size == 1024 * file_kb
    (folder / "GAMES.PIG").unlink()
    chip = Driver(boot(bytes(DriveImage.of(folder, drive_kb).content)))
    chip.wait_for(*TO_MOVE, "opponent")
    assert set(chip.machine.frames[0][1]) == {(0, 0, 0), (12, 6, 0)}  # The hourglasses.
    assert chip.events("error", "notice") == []
    assert len(chip.machine.drive.slots()) >= file_kb // 4 - 1
    (tmp_path / "image").write_bytes(chip.machine.drive.content)
    subprocess.run(["fsck.fat", "-n", tmp_path / "image"], check=True)


def test_archived_games_come_whole_through_a_bad_cable_and_as_events(tmp_path):
    drive, dice = DriveImage.of(flashed(tmp_path / "drive")), random.Random(1)
    stage = Stage(archive=drive.archive)
    while stage.journal.label.page < 2:
        stage.whole_game(load_rules("piglet"), dice)
    stage.position(PIG, (0, 8, 9, 6, 1))
    drive.archive, finished = stage.archive, stage.journal.newest - 1
    rig, spoiled = boot(bytes(drive.content), stage.nvm), 0
    with LogFile(tmp_path / "log") as log:
        collector = Collector(log, commentary_of, lambda _: None)
        while journal_in(Nvm(rig.nvm)).values[keys.COLLECTED] < finished:
            assert rig.now < 40
            rig.run(0.02)
            heard = bytearray(rig.receive())
            if heard and spoiled < 3 and dice.random() < 0.1:
                heard[dice.randrange(len(heard))] ^= 1
                spoiled += 1
            rig.send(collector.exchange(bytes(heard), rig.now))
    games = load_log(tmp_path / "log").games
    assert spoiled == 3
    for number, game in enumerate(games[:finished], 1):
        assert [game.events[seq] for seq in game.events] == events_in(stage.journal, number)

    chip = Driver(rig)
    rig.send(command("send", journal="abcdef", number=2, **{"from": 0}))
    chip.until(lambda: any(sent["game"] == "abcdef-2" for sent in chip.events("sent")), 5)
    assert chip.events("end")[-1]["scores"] == events_in(stage.journal, 2)[-1]["scores"]


@pytest.mark.parametrize("kilobytes", [1024, 7168])
def test_few_slots_are_erased_twice_in_a_write(tmp_path, kilobytes):
    """Only those whose clusters are listed in two blocks of the FAT."""
    folder = flashed(tmp_path, "--modules")
    (folder / "GAMES.PIG").write_bytes(bytes(288 * 1024))
    (folder / "code.py").write_text(WRITE_EVERY_SLOT)
    rig = boot(bytes(DriveImage.of(folder, kilobytes).content))
    rig.flash_writes.clear()
    rig.run_until(rig.has_said_a_line, 30)
    erases = Counter(write.address for write in rig.flash_writes if write.is_an_erase)
    assert sorted(erases) == [DRIVE_START + place for place in rig.drive.slots()]
    assert sum(erases.values()) - len(erases) <= 2


@pytest.mark.parametrize("build", BUILDS, ids=str)
def test_every_game_is_played_through_a_page_and_log_gets_just_what_was_played(tmp_path, build):
    drive = DriveImage.of(flashed(tmp_path / "drive", build=build))
    stage = Stage(archive=drive.archive)
    stage.journal.set(keys.SETTINGS + PACE, 3)
    while stage.journal.has_room(250):
        stage.journal.set(keys.SEATS, stage.journal.values[keys.SEATS] + 1)
    chip = Driver(boot(bytes(drive.content), stage.nvm, build))
    for label in (game.label for kind in KINDS for game in kind.games):
        chip.open(label)
        chip.open("2P")
        chip.wait_for(*TO_MOVE, "hog-choosing", "boolean-roll")
        rolls = len(chip.events("roll"))
        chip.press("roll")
        chip.until(lambda rolls=rolls: len(chip.events("roll")) > rolls)
        chip.long_press("roll")
    live = [record for record in chip.records if "seq" in record]
    assert (len(chip.events("start")), chip.events("error", "notice")) == (7, [])
    assert journal_in(Nvm(chip.machine.nvm)).label.page == 1
    with LogFile(tmp_path / "log") as log:
        collector, rig = Collector(log, commentary_of, lambda _: None), chip.machine
        while not collector.may_hang_up():
            rig.run(0.02)
            rig.send(collector.exchange(rig.receive(), rig.now))
    logged = list(read_log(tmp_path / "log", print))
    assert [(r["game"], r["seq"], bare(r)) for r in logged] == [
        (r["game"], r["seq"], bare(r)) for r in live
    ]

    rig.send(command("erase", journal="abcdef", number=7))
    chip.until(lambda: chip.events("erased"), 20)
    assert chip.events("erased")[0]["problem"] == ""
    assert (journal_in(Nvm(rig.nvm)).newest, any(rig.drive.archive.content)) == (0, False)
