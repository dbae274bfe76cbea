"""Turns the firmware's records into all that the terminal and the page say of them.

It notes what has changed in the news, a dict which its reader empties. `web/page/firmware.js` lists
the keys. MicroPython can run this.
"""

from __future__ import annotations

from pocketpig.modes import scenes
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
    from collections.abc import Callable, Iterable, Mapping, Sequence

    from pocketpig_tools.records.wire import Record
    from pocketpig_tools.wording.commentary import Commentary

_LINES_RETOLD = 4


class Teller:
    def __init__(
        self,
        news: Record,
        kinds: Iterable[str],
        commentary_of: Callable[[str], type[Commentary]],
        house: Mapping[str, str],
    ) -> None:
        """`house` has a line on each house game, by its label."""
        self._news, self._kinds, self._house = news, kinds, house
        self._commentary_of = commentary_of
        self.narrator = Narrator(commentary_of)
        self._lesson: Record = {}
        self._scene = ""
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
            self._add_to_story(f"This could not be put into words: {error!r}")

    def retell(self, unfinished: Sequence[Record]) -> None:
        """Of a game from before this start, only the opening and the latest moves are told."""
        opening = len(self._news.get("story", ()))
        for record in unfinished:
            self.tell(record)
        story = self._news.get("story", [])
        if len(story) > opening + 1 + _LINES_RETOLD:
            story[opening + 1 : -_LINES_RETOLD] = [{"words": "…", "seat": None}]

    def recall(self, ending: str) -> None:
        """The page may have closed before that could be read."""
        self.ending = ending
        if ending:
            self._add_to_story(f"The last game ended: {ending}")

    def _show_scene(self, record: Record) -> None:
        before, scene, caption = self._scene, record["scene"], record["text"]
        self._scene = scene
        self.does = does = self._help_for(scene)
        if self._is_in_a_game != is_in_a_game(record, self._is_in_a_game):
            self._is_in_a_game = not self._is_in_a_game
            self._show_standing()
        if scene in (scenes.MENU, scenes.LIST):
            caption = with_meaning(caption, map(self._commentary_of, self._kinds), self._house)
        self._news["scene"] = {
            "name": scene,
            "title": title_of(record, does, self.narrator),
            "seat": record["seat"],
            "caption": caption,
            "shake": does.shake,
            "short": (does.roll, does.hold, does.nudge),
            "long": (LONG_ROLL, does.long_hold, does.long_nudge),
        }
        if caption and scene == scenes.OVER:
            self._add_to_story(f"{caption}.")
        # Plain dice make no events, and the next roll replaces their caption.
        if caption and (before, scene) == (scenes.BUSY, scenes.DICE_ROLLED):
            self._add_to_story(f"Plain dice: {caption}", 0)
        if scene in LESSONS:
            self._teach(does.title, LESSONS[scene])
        elif scene == scenes.MENU:
            self._teach("", [])
        elif scene == scenes.OPPONENT or scene not in SHARED_SCENES:
            self._teach(self.narrator.name, self.narrator.lesson())

    def _teach(self, game: str, lines: list[str]) -> None:
        if self._lesson != {"game": game, "lines": lines}:
            self._lesson = self._news["lesson"] = {"game": game, "lines": lines}

    def _narrate(self, record: Record) -> None:
        words = self.narrator.tell(record)
        if words:
            self._add_to_story(words, record.get("player"))
            self._show_standing()
        if record["event"] == "start":
            self._teach(self.narrator.name, self.narrator.lesson())
        if record["event"] in ("start", "end"):
            self.ending = (words or "") if record["event"] == "end" else ""

    def _show_standing(self) -> None:
        self._news["standing"] = self.narrator.standing() * self._is_in_a_game

    def _add_to_story(self, words: str, seat: int | None = None) -> None:
        self._news.setdefault("story", []).append({"words": words, "seat": seat})

    def _help_for(self, scene: str) -> Help:
        if scene in SHARED_SCENES:
            return SHARED_SCENES[scene]
        for commentary in map(self._commentary_of, self._kinds):
            if scene in commentary.scenes:
                return commentary.scenes[scene]
        return Help("")
