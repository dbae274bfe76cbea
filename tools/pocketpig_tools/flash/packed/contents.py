"""The files of a bundle: what `flash` installs, with a README and example settings."""

from importlib import resources

from pocketpig import VERSION
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bundle
from pocketpig_tools.firmware.board_pins import definition_of
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.flash import board_files, building
from pocketpig_tools.flash.drives import Board
from pocketpig_tools.flash.manifest import MANIFEST, manifest_of
from pocketpig_tools.flash.requirements import check_chip
from pocketpig_tools.flash.spare_pins import suggested_settings

EXAMPLE_SETTINGS = "settings.example.toml"


def bundle_for(board_id: str, house: Files) -> Files:
    has_a_file = board_id in bundle.board_ids()
    settings = _text(EXAMPLE_SETTINGS) + ("" if has_a_file else _pin_settings(board_id))
    board_file = board_files.own_file(board_id) if has_a_file else None
    files = building.built(board_files.firmware_with(board_id, board_file))
    pins = "" if has_a_file else f"First copy the pins in {EXAMPLE_SETTINGS} into settings.toml.\n"
    readme = _text("README.txt").format(version=VERSION, board_id=board_id, pins=pins)
    files = building.with_pins(files, bundle.board_facts(board_id) if has_a_file else {}) | {
        "README.txt": readme.encode(),
        EXAMPLE_SETTINGS: settings.encode(),
    }
    return files | house | {MANIFEST: manifest_of(files)}


def _pin_settings(board_id: str) -> str:
    definition = definition_of(board_id)
    if definition is None:
        raise Refusal(f"unknown board {board_id!r}; use the Board ID in its boot_out.txt")
    check_chip(Board(board_id, ""), definition)
    if not (lines := suggested_settings(definition)):
        raise Refusal(f"no free pins of this {board_id} are known; use flash with the board itself")
    return "\n".join(["", "# This board needs these. Wire it so, or name other pins.", *lines, ""])


def _text(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text("utf-8")
