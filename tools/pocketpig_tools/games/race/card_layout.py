"""The card to print, as words and boxes on a page. It is black on white, in millimetres."""

import textwrap
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from pocketpig_tools.games.race.five_by_five import FiveByFive
from pocketpig_tools.system.terminal import printable

WIDTH, HEIGHT = 210, 279
"""A4's width and Letter's height, so that it fits either."""
MARGIN = 14
INNER = WIDTH - 2 * MARGIN
FONT = "DejaVu Sans, Verdana, sans-serif"
LETTER_WIDTH, BOLD_LETTER_WIDTH = 0.56, 0.64
"""On average, as a share of the type's size, with a little to spare."""
LINE_HEIGHT = 1.32
BODY, SMALLEST = 3.7, 1.6
MOST_FOR_THE_RULES = 75
ROW = 7.5
GAMES_ON_THE_SHEET = 3


class Words(NamedTuple):
    x: float
    y: float
    """Of the baseline."""
    text: str
    size: float
    is_bold: bool = False
    is_centred: bool = False


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Card:
    def __init__(
        self, name: str, rules: Sequence[str], thumb: Sequence[str], table: FiveByFive, does: str
    ) -> None:
        """`thumb` is the rule and how well it does. `does` says how well the table does."""
        self.words: list[Words] = []
        self.boxes: list[Box] = []
        self._y: float = MARGIN
        self._paragraph(name, min(9, INNER / len(name)), is_bold=True)
        self._heading("How to play")
        size = BODY
        while size > SMALLEST and _height(rules, size) > MOST_FOR_THE_RULES:
            size -= 0.1
        for line in rules:
            self._paragraph(line, size)
        self._heading("A rule of thumb")
        self._paragraph(thumb[0], 4.2, is_bold=True)
        self._paragraph(thumb[1])
        self._heading("Or go by this table")
        self._paragraph(f"{table.caption()} {does}")
        self._table(table)
        self._heading("Scores")
        self._score_sheet()

    def svg(self) -> str:
        boxes = [
            f'<rect x="{x:.2f}" y="{y:.2f}" width="{width:.2f}" height="{height:.2f}"/>'
            for x, y, width, height in self.boxes
        ]
        words = [
            f'<text x="{it.x:.2f}" y="{it.y:.2f}" font-size="{it.size:.2f}"'
            + ' font-weight="bold"' * it.is_bold
            + ' text-anchor="middle"' * it.is_centred
            + f">{escape(it.text)}</text>"
            for it in self.words
        ]
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}mm" height="{HEIGHT}mm" '
                f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="{FONT}">',
                f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
                '<g fill="none" stroke="#000" stroke-width="0.2">',
                *boxes,
                "</g>",
                *words,
                "</svg>\n",
            ]
        )

    def _heading(self, text: str) -> None:
        self._y += 2.5
        self._paragraph(text, 4.8, is_bold=True)

    def _paragraph(self, text: str, size: float = BODY, is_bold: bool = False) -> None:
        for line in _wrapped(printable(text), size, is_bold):
            self.words.append(Words(MARGIN, self._y + size, line, size, is_bold))
            self._y += LINE_HEIGHT * size
        self._y += 0.25 * size

    def _table(self, table: FiveByFive) -> None:
        width = INNER / (len(table.column_labels) + 1)
        self._y += 1
        self._cell(MARGIN + width, INNER - width, table.column_heading, is_bold=True)
        self._y += ROW
        rows = [[table.row_heading, *table.column_labels]]
        rows += [
            [it, *cells] for it, cells in zip(table.row_labels, table.cells_in_words(), strict=True)
        ]
        for down, row in enumerate(rows):
            for across, text in enumerate(row):
                self._cell(MARGIN + across * width, width, text, is_bold=not (down and across))
            self._y += ROW

    def _score_sheet(self) -> None:
        """Two columns for each game, with a row for the names and as many more as fit."""
        gap = 6
        width = (INNER - gap * (GAMES_ON_THE_SHEET - 1)) / GAMES_ON_THE_SHEET / 2
        lefts = [
            MARGIN + column * width + column // 2 * gap for column in range(2 * GAMES_ON_THE_SHEET)
        ]
        self.words += [Words(left + 1, self._y + 2.8, "Name", 2.2) for left in lefts]
        while self._y + ROW <= HEIGHT - MARGIN:
            self.boxes += [Box(left, self._y, width, ROW) for left in lefts]
            self._y += ROW

    def _cell(self, x: float, width: float, text: str, is_bold: bool) -> None:
        size = 3.4 if is_bold else 4.6
        self.boxes.append(Box(x, self._y, width, ROW))
        self.words.append(
            Words(x + width / 2, self._y + ROW / 2 + 0.36 * size, text, size, is_bold, True)
        )


def _wrapped(text: str, size: float, is_bold: bool = False) -> list[str]:
    """Capitals are wider than other letters, and faces' labels are often all capitals."""
    capitals = sum(letter.isupper() or not letter.isascii() for letter in text) / max(1, len(text))
    width = (BOLD_LETTER_WIDTH if is_bold else LETTER_WIDTH) + 0.25 * capitals
    return textwrap.wrap(text, int(INNER / size / width))


def _height(paragraphs: Sequence[str], size: float) -> float:
    return sum(len(_wrapped(text, size)) * LINE_HEIGHT + 0.25 for text in paragraphs) * size
