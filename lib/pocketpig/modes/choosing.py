"""Picking from a list: Roll is next, Hold chooses and Nudge goes back."""

from __future__ import annotations

from pocketpig.input import HOLD, NUDGE, ROLL, SHAKING
from pocketpig.modes import scenes
from pocketpig.modes.prompting import prompt
from pocketpig.pictures import menu_art
from pocketpig.pictures.prompts import THROW
from pocketpig.rules import EASY, HUMAN, MEDIUM, OPTIMAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from pocketpig.modes import Flow
    from pocketpig.modes.gadget import Gadget

LEVELS = (OPTIMAL, MEDIUM, EASY, HUMAN)
LEVEL_LABELS = ("BEST", "FAIR", "EASY", "2P")
_ICON_MS = 900


def choose(
    gadget: Gadget,
    labels: Sequence[str],
    colour: int,
    place: int = 0,
    preview: Callable[[int], None] | None = None,
    question: str = "",
    news: str = "",
) -> Flow[int | None]:
    """The place of the chosen label, or None for back. Any `news` is shown first."""
    gadget.shown.scene, gadget.shown.question = scenes.LIST, question
    while True:
        if preview:
            preview(place)
        icon = menu_art.PLAYER_ICONS.get(labels[place], ())
        signal = yield from offer(gadget, labels, place, colour, icon, news=news)
        if signal != ROLL:
            gadget.shown.question = ""
            return place if signal == HOLD else None
        place, news = (place + 1) % len(labels), ""


def offer(
    gadget: Gadget,
    labels: Sequence[str],
    place: int,
    colour: int,
    icon: tuple[bytes, ...] = (),
    more: str = "",
    may_shake: bool = False,
    news: str = "",
) -> Flow[str]:
    """Show one entry, its picture and its name in turn, until a short press or an allowed shake.

    On the LEDs, `more` follows the name, and `news` comes once before it all.
    """
    canvas, shown, label = gadget.canvas, gadget.shown, labels[place]
    shown.labels, shown.place, shown.caption = labels, place, label
    canvas.clear()
    menu_art.place_dots(canvas, place, len(labels))
    texts = ("NEXT", "OK", "BACK" if shown.scene == scenes.LIST else "", THROW * may_shake)
    while True:
        signal = (yield from gadget.say(news, colour)) if news else None
        news = ""
        if icon and not signal:
            canvas.clear_text()
            menu_art.icon(canvas, icon)
            signal = yield from gadget.listen(_ICON_MS)
        signal = signal or (yield from gadget.say(label + more, colour))
        signal = signal or (yield from prompt(gadget, texts, colour, gadget.listen))
        if signal in (ROLL, HOLD, NUDGE) or (signal == SHAKING and may_shake):
            shown.labels, shown.caption = (), ""
            return signal
