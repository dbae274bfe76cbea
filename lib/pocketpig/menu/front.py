"""The menu: a game, then an opponent. It returns the request for the mode to open."""

from __future__ import annotations

from pocketpig.input import DOUBLE_PRESS_MS, HOLD, ROLL, SHAKING
from pocketpig.menu.entries import Entry, entries, find
from pocketpig.modes import RESUME, RESUME_GAME, Order, opening_of, playing_of, scenes
from pocketpig.modes.catalogue import SHORT
from pocketpig.modes.choosing import LEVEL_LABELS, LEVELS, choose, offer
from pocketpig.modes.playing import dice_land
from pocketpig.pictures.canvas import GREEN, ORANGE, PINK
from pocketpig.pictures.menu_art import ICONS
from pocketpig.pictures.prompts import shaken_die
from pocketpig.rules import OPTIMAL, against

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.modes import Flow, Request
    from pocketpig.modes.gadget import Gadget


def run(gadget: Gadget, start: str = "", seats: str = "") -> Flow[Request]:
    """`start` names an entry to open at once, with these `seats` or the strongest opponent."""
    listed = entries(gadget.files)
    quick = find(start, listed) if start else listed[0]
    request = (yield from _start(gadget, quick, seats)) if start else None
    if gadget.journal.unfinished:
        quick = Entry(RESUME, "RESUME", ICONS[RESUME], RESUME)
        listed.insert(0, quick)
    place = listed.index(quick) if quick in listed else 0
    labels = [entry.label for entry in listed]
    while request is None:
        entry = listed[place]
        may_shake = not gadget.journal.unfinished if entry.kind else entry.name in (RESUME, "dice")
        gadget.shown.scene = scenes.MENU
        gadget.shown.question = "Shake to play, or choose a game" if may_shake else ""
        signal = yield from offer(gadget, labels, place, PINK, entry.icon, may_shake=may_shake)
        gadget.shown.question = ""
        if signal == HOLD:
            request = yield from _open(gadget, entry)
        elif signal != SHAKING:
            place = (place + (1 if signal == ROLL else -1)) % len(listed)
        elif (yield from dice_land(gadget, signal, lambda n: shaken_die(gadget.canvas, n, PINK))):
            request = yield from _start(gadget, entry, seats)
    return request


def _start(gadget: Gadget, entry: Entry | None, seats_text: str) -> Flow[Request | None]:
    if entry is None:
        yield from gadget.complain("BAD START", "POCKETPIG_START must name a game or mode")
        return None
    if entry.kind is None:
        return opening_of(entry.module)
    if gadget.journal.unfinished:
        return RESUME_GAME
    seats = against(OPTIMAL)
    if seats_text:
        from pocketpig.rules.seats import parse_seats

        try:
            seats = parse_seats(seats_text, entry.kind.rules_class())
        except ValueError as problem:
            yield from gadget.complain("BAD SEATS", f"POCKETPIG_SEATS: {problem}")
    return playing_of(entry.kind, Order(entry.path, seats, None))


def _open(gadget: Gadget, entry: Entry) -> Flow[Request | None]:
    if entry.kind is None:
        return opening_of(entry.module)
    if gadget.journal.unfinished:
        gadget.shown.scene = scenes.BUSY
        yield from gadget.pause(DOUBLE_PRESS_MS)  # Or a double press could abandon that game.
    order = yield from _choose_seats(gadget, entry)
    if order is None:
        return None
    warning = "END OLD GAME", "Abandoning your old game"
    if gadget.journal.unfinished and not (yield from gadget.warn(*warning)):
        return None
    return playing_of(entry.kind, order)


def _choose_seats(gadget: Gadget, entry: Entry) -> Flow[Order | None]:
    """One opponent, or for a game that has more to offer, any line-up and a lower goal."""
    assert entry.kind
    rules_class, place, goal, news = entry.kind.rules_class(), 0, "", ""
    has_more = max(rules_class.players) > 2 or rules_class.has_head_starts
    while True:
        other_goal = ("TO 100" if goal else "TO 50",) * entry.shortens
        labels = LEVEL_LABELS + ("MORE",) * has_more + other_goal
        question = f"Who will you play{goal}?"
        colour = GREEN if goal else ORANGE
        chosen = yield from choose(gadget, labels, colour, place, None, question, news)
        news = ""
        if chosen is None:
            return None
        if chosen < len(LEVELS):
            return Order(entry.path + goal, against(LEVELS[chosen]), None)
        if chosen > len(LEVELS):
            place, goal = 0, "" if goal else SHORT
            news = labels[chosen].replace("TO", "GOAL IS")
            continue
        from pocketpig.menu.seating import choose_seats

        place, seats = chosen, (yield from choose_seats(gadget, entry.path + goal, rules_class))
        if seats:
            return Order(entry.path + goal, seats, None)
