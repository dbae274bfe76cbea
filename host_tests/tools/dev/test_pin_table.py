from pocketpig_tools.dev.regenerate import pin_table
from pocketpig_tools.firmware import bundle


def test_the_manual_has_the_pins_of_the_board_files():
    table = pin_table()
    assert table.count("\n") == 2 + len(bundle.board_ids())
    assert table in (bundle.ROOT / "docs/other-builds.md").read_text(encoding="utf-8")
