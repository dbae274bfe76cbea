"""Turns the firmware's records into the page's words, by the terminal's own wording."""

from __future__ import annotations

from pocketpig.modes import scenes
from pocketpig_tools.web.in_browser.missing import class_at
from pocketpig_tools.wording.commentary import Help
from pocketpig_tools.wording.key_help import (
    LESSONS,
    LONG_ROLL,
    SHARED_SCENES,
    is_in_a_game,
    title_of,
    with_meaning,
)
from pocketpig_tools.wording.words import Narrator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.records.wire import Record
    from pocketpig_tools.web.in_browser.devices import News
    from pocketpig_tools.wording.commentary import Commentary


class Teller:
    def __init__(self, news: News, facts: Record) -> None:
        self._news, self._commentaries, self._house = news, facts["commentaries"], facts["house"]
        self._narrator = Narrator(self._commentary_of)
        self._lesson: Record = {}
        self._is_in_a_game = False
        self.ending = ""  # Of the latest game, until another begins.
        self.does = Help("")  # What each input does now.

    def tell(self, record: Record) -> None:
        try:
            if record["event"] == "scene":
                self._show_scene(record)
            else:
                self._narrate(record)
        except Exception as error:  # The game goes on without its words.
            self._add_to_story(f"This could not be put into words: {error!r}", None)

    def recall(self, ending: str) -> None:
        """The page may have closed before that could be read."""
        self.ending = ending
        if ending:
            self._add_to_story(f"The last game ended: {ending}", None)

    def _show_scene(self, record: Record) -> None:
        self.does = does = self._help_for(record["scene"])
        caption = record["text"]
        if self._is_in_a_game != is_in_a_game(record, self._is_in_a_game):
            self._is_in_a_game = not self._is_in_a_game
            self._show_standing()
        if record["scene"] in (scenes.MENU, scenes.LIST):
            caption = with_meaning(
                caption, map(self._commentary_of, self._commentaries), self._house
            )
        self._news["scene"] = {
            "name": record["scene"],
            "title": title_of(record, does, self._narrator),
            "seat": record["seat"],
            "caption": caption,
            "shake": does.shake,
            "short": (does.roll, does.hold, does.nudge),
            "long": (LONG_ROLL, does.long_hold, does.long_nudge),
        }
        if record["scene"] in LESSONS:
            self._teach(does.title, LESSONS[record["scene"]])
        elif record["scene"] == scenes.MENU:
            self._teach("", [])
        elif record["scene"] == scenes.OPPONENT or record["scene"] not in SHARED_SCENES:
            self._teach(self._narrator.name, self._narrator.lesson())

    def _teach(self, game: str, lines: list[str]) -> None:
        if self._lesson != {"game": game, "lines": lines}:
            self._lesson = self._news["lesson"] = {"game": game, "lines": lines}

    def _narrate(self, record: Record) -> None:
        words = self._narrator.tell(record)
        if words:
            self._add_to_story(words, record.get("player"))
            self._show_standing()
        if record["event"] == "start":
            self._teach(self._narrator.name, self._narrator.lesson())
        if record["event"] in ("start", "end"):
            self.ending = (words or "") if record["event"] == "end" else ""

    def _show_standing(self) -> None:
        self._news["standing"] = self._narrator.standing() * self._is_in_a_game

    def _add_to_story(self, words: str, seat: int | None) -> None:
        self._news.setdefault("story", []).append({"words": words, "seat": seat})

    def _help_for(self, scene: str) -> Help:
        if scene in SHARED_SCENES:
            return SHARED_SCENES[scene]
        for commentary in map(self._commentary_of, self._commentaries):
            if scene in commentary.scenes:
                return commentary.scenes[scene]
        return Help("")

    def _commentary_of(self, kind: str) -> type[Commentary]:
        commentary: type[Commentary] = class_at(*self._commentaries[kind])
        return commentary
