import random

import pytest

from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.records.reading import read_log
from pocketpig_tools.records.wire import LONGEST_LINE
from support.logs import as_log, game_records
from support.player import PIG

GAMES = [game_records(PIG, number=number) for number in range(1, 21)]
RECORDS = [record for game in GAMES for record in game]


def read(path):
    damaged = []
    return list(read_log(path, damaged.append)), damaged


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r", "\r\n", ""])
def test_a_long_log_with_any_line_ends(tmp_path, line_end, encoding):
    text = as_log(*GAMES).replace("\n", line_end)
    assert len(text) > 3 * LONGEST_LINE
    (tmp_path / "log").write_bytes(text.encode(encoding))
    assert read(tmp_path / "log") == (RECORDS, [])


@pytest.mark.parametrize("games_before", [0, 3, 20])
@pytest.mark.parametrize("length", [70_000, 2 * LONGEST_LINE - 5, 500_000])
def test_an_overlong_stretch_of_junk_costs_no_game(tmp_path, games_before, length):
    before, after = as_log(*GAMES[:games_before]), as_log(*GAMES[games_before:])
    junk = bytes(random.Random(1).choices(b'{}"x\xff', k=length))
    (tmp_path / "log").write_bytes(before.encode().rstrip() + junk + after.encode())
    assert read(tmp_path / "log") == (RECORDS, [max(1, before.count("\n"))])
    with LogFile(tmp_path / "log") as log:
        assert [log.add(game) for game in GAMES] == [[]] * len(GAMES)
