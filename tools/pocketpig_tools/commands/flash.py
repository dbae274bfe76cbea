"""pocketpig flash"""

import errno
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path

import platformdirs

from pocketpig import VERSION
from pocketpig_tools.catalogue.house_games import house_files, load_house_games
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.board_pins import definition_of
from pocketpig_tools.flash import board_files, bootloader, building, volume
from pocketpig_tools.flash.drives import find_drive, is_circuitpython, read_board, unique_id
from pocketpig_tools.flash.install import back_up, install
from pocketpig_tools.flash.manifest import read_installed
from pocketpig_tools.flash.packed import contents
from pocketpig_tools.flash.plan import (
    Plan,
    check_drive,
    check_writable,
    house_games,
    make_plan,
    new_archive,
)
from pocketpig_tools.flash.requirements import check_chip, check_room_for_source, check_version
from pocketpig_tools.flash.set_up import check_set_up, wiring_on
from pocketpig_tools.flash.uninstall import plan_to_uninstall, uninstall
from pocketpig_tools.games.pig.rules_file import game_name
from pocketpig_tools.system.file_kinds import FileKind, marked
from pocketpig_tools.system.files import check_output, replace_file
from pocketpig_tools.system.terminal import printable, progress_bar, say

BUNDLE = FileKind("a bundle", marked(rb"PK\x03\x04"))


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--drive", type=Path, metavar="DIR", help="if it is not found by itself")
    parser.add_argument("--board", metavar="ID", help="use this board's pins, or pack for it")
    parser.add_argument(
        "--pack", type=Path, metavar="OUT.zip", help="write a bundle to drag onto a board"
    )
    parser.add_argument(
        "--rules", action="append", default=[], metavar="FILE", help="add a house game"
    )
    parser.add_argument(
        "--remove-rules",
        action="append",
        default=[],
        metavar="NAME",
        help="remove a house game, by its name or its file",
    )
    parser.add_argument("--uf2", type=Path, metavar="FILE", help="CircuitPython for a blank board")
    parser.add_argument(
        "--backups",
        type=Path,
        default=Path(platformdirs.user_data_dir("pocketpig"), "backups"),
        metavar="DIR",
        help="where files that are in the way are saved (%(default)s)",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--modules",
        action=BooleanOptionalAction,
        help="add modules that your own programs can import; this is remembered",
    )
    form.add_argument("--source", action="store_true", help="install source to edit, on an RP2350")
    form.add_argument(
        "--uninstall", action="store_true", help="remove it, and put your own files back"
    )
    parser.add_argument("--dry-run", action="store_true", help="say what would change, and stop")


def run(arguments: Namespace) -> None:
    if arguments.uninstall:
        _uninstall(arguments)
        return
    _say_which_copy()
    if arguments.pack:
        _pack(arguments.pack, arguments)
        return
    if arguments.board and not definition_of(arguments.board):
        bundle.board_facts(arguments.board)
    games = load_house_games(arguments.rules)
    unwanted = [game_name(name) for name in arguments.remove_rules]
    if both := games.keys() & set(map(bundle.slug, unwanted)):
        raise Refusal(f"{both.pop()} is both added and removed")
    drive = find_drive(arguments.drive)
    if not is_circuitpython(drive):
        if not arguments.uf2:
            raise bootloader.which_to_get(drive, arguments.board)
        uf2 = bootloader.checked_uf2(arguments.uf2, bootloader.chip_of(drive), arguments.source)
        if arguments.dry_run:
            print(f"would install {arguments.uf2} on {drive}, and then Pocket Pig")
            return
        say(f"Installing {arguments.uf2}, and waiting for the board to come back.")
        drive = bootloader.install_uf2(drive, uf2)
    elif arguments.uf2:
        say("The board has CircuitPython, so the UF2 is not used. To use it, plug in holding BOOT.")

    board = read_board(drive, arguments.board)
    definition = definition_of(board.id)
    check_chip(board, definition)
    check_version(board, arguments.source)
    board_file = board_files.choose(drive, board.id, arguments.board)
    pins = bundle.read_board_file(board_file) if board_file else {}
    source = board_files.firmware_with(board.id, board_file)
    if arguments.source:
        check_room_for_source(board)
        firmware = building.as_source(source)
    else:
        firmware = building.built(source, drive)
        is_remembered = arguments.modules is None and read_installed(drive).has_modules
        if arguments.modules or is_remembered:
            firmware |= building.modules(source)
    data = new_archive(drive, board.id) | house_files(games)
    plan = make_plan(drive, building.with_pins(firmware, pins), data, unwanted)
    check_set_up(plan, board, definition, wiring_on(drive, board, definition, pins))
    if plan.write or plan.remove:
        check_drive(plan)

    print(printable(f"{board.id} with CircuitPython {board.version}, at {drive}"), flush=True)
    if definition is None:
        say(f"The pins are unchecked: those of this {board.id} are not known.")
    if board.id in bundle.board_ids() and board_file and board_file.is_relative_to(drive):
        say(f"The pins of the drive's board file are kept. For the manual's: --board {board.id}")
    if not (plan.write or plan.remove):
        print(f"Pocket Pig {VERSION} is up to date; nothing was written.")
    elif arguments.dry_run:
        _describe(plan)
    else:
        _carry_out(plan, arguments.backups)


def _say_which_copy() -> None:
    """Someone who has edited a clone may be running a `pocketpig` that is installed elsewhere."""
    copies = (folder / "lib/pocketpig" for folder in (Path.cwd(), *Path.cwd().parents))
    here = next((copy for copy in copies if (copy / "__init__.py").is_file()), None)
    if here and not here.samefile(bundle.FIRMWARE):
        say(
            f"This installs the firmware in {bundle.FIRMWARE}, not the copy that you are in. "
            f"For that, run `python tools/run.py flash` in {here.parents[1]}."
        )


def _uninstall(arguments: Namespace) -> None:
    for flag in ("pack", "board", "uf2", "rules", "remove_rules"):
        if getattr(arguments, flag):
            raise Refusal(f"--uninstall takes no --{flag.replace('_', '-')}")
    plan = plan_to_uninstall(find_drive(arguments.drive), arguments.backups)
    check_writable(plan.drive)
    if arguments.dry_run:
        _describe(plan)
        return
    if plan.back_up:
        folder = back_up(plan, arguments.backups)
        print(printable(f"Backed up to {folder}: {', '.join(plan.back_up)}"), flush=True)
    uninstall(plan, arguments.backups)
    if plan.write:
        print(printable(f"Put back: {', '.join(plan.write)}"))
    else:
        print(printable(f"Nothing was put back. Any older backups are in {arguments.backups}."))
    print("Pocket Pig is removed. Eject the drive, and then reset the board.")


def _pack(out: Path, arguments: Namespace) -> None:
    if out.suffix.lower() != ".zip":
        raise Refusal("--pack writes a .zip. Drag CircuitPython's UF2 onto the board first")
    for flag in ("drive", "uf2", "remove_rules", "modules", "source", "dry_run"):
        if getattr(arguments, flag):
            raise Refusal(f"--pack writes a file, so it takes no --{flag.replace('_', '-')}")
    if not arguments.board:
        raise Refusal(f"--pack needs --board, such as --board {bundle.REFERENCE_BOARD}")
    check_output(out, kind=BUNDLE)
    files = contents.bundle_for(arguments.board, house_files(load_house_games(arguments.rules)))
    replace_file(out, building.zipped(files))
    print(printable(f"Wrote {out}. Unzip it, and follow its README.txt."))


def _describe(plan: Plan) -> None:
    for verb, paths in (("back up", plan.back_up), ("remove", plan.remove), ("write", plan.write)):
        for path in paths:
            print(f"would {verb} {printable(path)}")


def _carry_out(plan: Plan, backups: Path) -> None:
    if warning := volume.slow_writes_warning():
        say(warning)
    if plan.back_up:
        folder = back_up(plan, backups, unique_id(plan.drive))
        print(printable(f"Backed up to {folder}: {', '.join(plan.back_up)}"), flush=True)
    try:
        with progress_bar("Copying") as progress:
            install(plan, progress)
    except OSError as error:
        mend = "Make room on it" if error.errno == errno.ENOSPC else "Plug the board in again"
        raise Refusal(
            f"the copy to {plan.drive} stopped: {error.strerror}. {mend} and rerun this to finish"
        ) from None
    _report(plan)


def _report(plan: Plan) -> None:
    stale = {path for path in plan.remove if path in plan.installed.digests} - {*plan.back_up}
    removed = [path for path in plan.remove if path not in stale]
    if stale:
        removed.append(f"what the last install no longer needs (files: {len(stale)})")
    if removed:
        print(printable(f"Removed from the drive: {', '.join(removed)}"))
    is_sure = volume.can_read_past_the_cache()
    checked = " and read it all back" if is_sure else ""
    print(f"Installed Pocket Pig {VERSION}{checked}. Files written: {len(plan.write)}.")
    if games := house_games(plan.drive):
        print(printable(f"House games: {', '.join(games)}"))
    if plan.needs_reset:
        print("Eject the drive, then reset the board or unplug it, to finish.")
    elif not is_sure:
        print("Eject the drive before you unplug the board.")
