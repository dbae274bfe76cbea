"""Setting up two to four seats. The last line-up is remembered, for every game that has seats."""

from __future__ import annotations

from pocketpig.input import HOLD, ROLL
from pocketpig.modes import catalogue, scenes
from pocketpig.modes.choosing import choose, offer
from pocketpig.pictures import font
from pocketpig.pictures.canvas import GREEN, ORANGE, PLAYER, TEXT_ROWS
from pocketpig.records import keys
from pocketpig.rules import HUMAN, OPTIMAL, Seat
from pocketpig.rules.seats import LEVELS_BY_WORD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget
    from pocketpig.rules.interfaces import AnyRules

# In this module a head start is in tenths of the goal, so that it suits any game.
_MOST_TENTHS = 7
_FIRST_LINE_UP = (Seat(HUMAN, 0), Seat(HUMAN, 0), Seat(OPTIMAL, 0))
_WORDS = sorted(LEVELS_BY_WORD, key=lambda word: LEVELS_BY_WORD[word])
_NOBODY = len(_WORDS)
_WAYS = 1 + len(_WORDS) * (_MOST_TENTHS + 1)  # A stored seat is a digit in this base, never 0.

_PLAY, _PLAYERS, _HEAD_START = "PLAY", "WHO", "HEAD START"
# By level: a person, and robots that are taller the better they play.
_FIGURES = (
    b".#. ### .#. .#. #.#",
    b"### #.# ### ### #.#",
    b"... ### #.# ### #.#",
    b"... ... ### #.# ###",
)
_NAME_MS = 600


def choose_seats(gadget: Gadget, path: str, rules: AnyRules) -> Flow[tuple[Seat, ...] | None]:
    """For the game at `path`, given its kind's class of rules. None for back."""
    goal = getattr(catalogue.rules_at(path, gadget.files) or rules, "goal", 0)
    steps = [_PLAY, _PLAYERS] + ([_HEAD_START] if rules.has_head_starts else [])
    seats = _remembered(gadget)[: max(rules.players)]
    place = 0
    while True:
        gadget.shown.scene = scenes.LIST
        icon = (_line_up(seats),) if steps[place] == _PLAY else ()
        colour = GREEN if icon else ORANGE
        names = [_in_words(seat, goal) for seat in seats]
        gadget.shown.question = "Playing: " + ", ".join(names)
        more = "  " + "  ".join(names) if icon else ""
        signal = yield from offer(gadget, steps, place, colour, icon, more)
        gadget.shown.question = ""
        if signal == ROLL:
            place = (place + 1) % len(steps)
        elif signal != HOLD:
            return None
        elif steps[place] == _PLAY:
            return tuple([Seat(seat.level, seat.head_start * goal // 10) for seat in seats])
        else:
            if steps[place] == _PLAYERS:
                seats = yield from _choose_players(gadget, seats, rules)
            else:
                yield from _choose_head_start(gadget, seats, goal)
            _remember(gadget, seats)
            place = 0


def _choose_players(gadget: Gadget, seats: list[Seat], rules: AnyRules) -> Flow[list[Seat]]:
    """The first seat is always a person's. Going back from the second changes nothing."""
    chosen = seats[:1]
    while 0 < len(chosen) < max(rules.players):
        player = len(chosen)
        may_be_empty = player >= min(rules.players)
        labels = [word.upper() for word in _WORDS] + (["NONE"] if may_be_empty else [])
        before = seats[player] if player < len(seats) else Seat(_NOBODY, 0)
        yield from _name_the_seat(gadget, player)
        place, question = before.level % len(labels), f"Who is player {player + 1}?"
        level = yield from choose(gadget, labels, PLAYER[player], place, question=question)
        if level == _NOBODY:
            break
        if level is None:
            chosen.pop()
        else:
            chosen.append(Seat(level, before.head_start))
    return chosen or seats


def _choose_head_start(gadget: Gadget, seats: list[Seat], goal: int) -> Flow[None]:
    names = [f"P{player + 1}" for player in range(len(seats))]
    player = yield from choose(gadget, names, ORANGE, question="Who gets a head start?")
    if player is None:
        return
    points = [f"+{tenths * goal // 10}" for tenths in range(_MOST_TENTHS + 1)]
    place, question = seats[player].head_start, f"Player {player + 1} starts with how many points?"
    tenths = yield from choose(gadget, points, PLAYER[player], place, question=question)
    if tenths is not None:
        seats[player] = Seat(seats[player].level, tenths)


def _name_the_seat(gadget: Gadget, player: int) -> Flow[None]:
    gadget.shown.scene, gadget.shown.caption = scenes.BUSY, f"Who is player {player + 1}?"
    gadget.canvas.clear()
    font.centre(gadget.canvas, 0, f"P{player + 1}?", PLAYER[player])
    yield from gadget.pause(_NAME_MS)


def _in_words(seat: Seat, goal: int) -> str:
    points = seat.head_start * goal // 10
    return f"{_WORDS[seat.level].upper()}+{points}" if points else _WORDS[seat.level].upper()


def _line_up(seats: list[Seat]) -> bytes:
    """A small figure for each seat, in its colour. One with a head start has green feet."""
    figures = []
    for player, seat in enumerate(seats):
        rows = _FIGURES[seat.level].replace(b"#", PLAYER[player : player + 1]).split()
        figures.append(rows[:-1] + [b"GGG"] if seat.head_start else rows)
    return b" ".join([b".".join([rows[row] for rows in figures]) for row in range(TEXT_ROWS)])


def _remembered(gadget: Gadget) -> list[Seat]:
    stored, seats = gadget.journal.values[keys.SEATS], []
    while stored % _WAYS:
        tenths, level = divmod(stored % _WAYS - 1, len(_WORDS))
        seats.append(Seat(level, tenths))
        stored //= _WAYS
    return seats if len(seats) > 1 else list(_FIRST_LINE_UP)


def _remember(gadget: Gadget, seats: list[Seat]) -> None:
    stored = 0
    for seat in reversed(seats):
        stored = stored * _WAYS + 1 + seat.head_start * len(_WORDS) + seat.level
    gadget.journal.set(keys.SEATS, stored)
