"""Reads the optimal Pig decision from a table in flash. docs/formats.md gives the layout."""

from __future__ import annotations

import struct

from micropython import const

from pocketpig.modes import table_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

    from pocketpig.games.pig.game import Game
    from pocketpig.games.pig.rules import Rules

MARK = b"PPIG"
WIDE = const(3)  # The version in which a turn total takes two bytes, as a last turn may need.

# The first byte of an edit. Below SKIP it is 0ggaabbb: a gap and two small shifts.
SKIP = const(0x80)
LIST = const(0xC0)
LONG_LIST = const(0xFF)


class Sheet:
    """A yes or a no for every pair of scores and turn total."""

    def __init__(self, file: BinaryIO, start: int, height: int, width: int, is_wide: bool) -> None:
        """`height` and `width` count the own scores and the other's."""
        self._file, self._is_wide = file, is_wide
        file.seek(start)
        self._span = file.read(1)[0]
        self._rows = -(-width // self._span)  # For each own score.
        self._body = start + 1
        # The first offset is the size of all the offsets, and so shows the size of each.
        is_narrow = int.from_bytes(file.read(2), "little") == 2 * (height * self._rows + 1)
        self._offsets, self._offset_size = ("<HH", 2) if is_narrow else ("<II", 4)

    def says_yes(self, me: int, other: int, turn_total: int) -> bool:
        yes = False
        for switch in self.switches(me, other):
            if switch <= turn_total:
                yes = not yes
        return yes

    def switches(self, me: int, other: int) -> list[int]:
        """The turn totals at which the answer changes, starting from no."""
        self._file.seek(self._body + self._offset_size * (me * self._rows + other // self._span))
        start, end = struct.unpack(self._offsets, self._file.read(2 * self._offset_size))
        self._file.seek(self._body + start)
        row = self._file.read(end - start)
        scores_to_go = other % self._span
        # Only the last list is built, and the shifts that follow it are summed.
        offset = listed_at = size = first_shift = second_shift = 0
        row_size, total_size = len(row), 2 if self._is_wide else 1
        while offset < row_size:
            edit = row[offset]
            offset += 1
            if edit < SKIP:
                scores_to_go -= (edit >> 5) + 1
                if scores_to_go < -1:
                    break
                first_shift += (edit >> 3 & 3) - 2
                second_shift += edit & 7
            elif edit < LIST:
                scores_to_go -= edit - SKIP + 1
            else:
                scores_to_go -= 1
                if scores_to_go < -1:
                    break
                size = edit - LIST
                if edit == LONG_LIST:
                    size = row[offset]
                    offset += 1
                listed_at, first_shift, second_shift = offset, 0, 0
                offset += size * total_size
        switches = list(struct.unpack_from(str(size) + "BH"[self._is_wide], row, listed_at))
        if first_shift:
            switches[0] += first_shift
        if second_shift:
            switches[1] -= second_shift
        return switches


class PigTable(Sheet):
    """With even turns, the player who goes last in a round has a sheet of their own."""

    lead_in = 0  # Added to both scores, since a game to 50 is the end of a game to 100.

    def __init__(self, file: BinaryIO, rules: Rules) -> None:
        newest = rules.format_version() if rules.finish == "first" else WIDE
        start = table_file.check(file, MARK, rules.strategy_key(), newest)
        file.seek(len(MARK))
        is_wide = file.read(1)[0] == WIDE
        file.seek(start)
        self.going_last: Sheet = self
        self._height = width = rules.goal
        if rules.rounds:  # A row is a turn of the game, and a column a lead.
            [self.widest_lead] = struct.unpack("<H", file.read(2))
            start, self._height, width = start + 2, 2 * rules.rounds, 2 * self.widest_lead + 1
        elif rules.finish == "even-turns":
            [first_size] = struct.unpack("<I", file.read(4))
            start += 4
            self.going_last = Sheet(file, start + first_size, width, width, is_wide)
        super().__init__(file, start, self._height * max(1, rules.most_rolls - 1), width, is_wide)

    def holds_in(self, game: Game, turn_total: int) -> bool:
        """With a limit on rolls, all the rows come again after each roll."""
        row, column, _ = game.position()
        ending, rounds = game.ending, game.rules.rounds
        sheet: Sheet = self
        if turn_total <= 0 or game.loses_by_holding(turn_total):  # Nobody is told to pass.
            return False
        if ending and rounds:
            column = self.widest_lead + max(-self.widest_lead, min(self.widest_lead, row - column))
            row = 2 * (rounds - game.rounds_left()) + ending.goes_last(game)
        elif ending:
            sheet, column = self.going_last if ending.goes_last(game) else self, ending.rival(game)
        if game.rules.most_rolls:
            row += self._height * max(0, game.rolls - 1)
        return sheet.says_yes(row + self.lead_in, column + self.lead_in, turn_total)
