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
    meaning_of,
    title_of,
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
        lessons: Mapping[str, Record],
    ) -> None:
        """By a game's label in the menu, `house` has a line on it and `lessons` how to play it."""
        self._lessons = lessons
        self._news, self._kinds, self._house = news, kinds, house
        self._commentary_of = commentary_of
        self.narrator = Narrator(commentary_of)
        self._lesson: Record = {}
        self._scene = ""
        self._is_in_a_game = False
        self._misses = 0  # Shakes that did not roll, since anything else was told.
        self._is_a_move_pending = False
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

    def show_list(self, labels: Sequence[str], place: int) -> None:
        """The menu or a list, or no labels for none."""
        entries = [
            (label, meaning_of(label, self._commentaries(), self._house)) for label in labels
        ]
        self._news["list"] = {"entries": entries, "place": place}

    def _commentaries(self) -> Iterable[type[Commentary]]:
        return map(self._commentary_of, self._kinds)

    def _show_scene(self, record: Record) -> None:
        before, scene, caption = self._scene, record["scene"], record["text"]
        self._scene = scene
        self.does = does = self._help_for(scene)
        if self._is_in_a_game != is_in_a_game(record, self._is_in_a_game):
            self._is_in_a_game = not self._is_in_a_game
            self._show_standing()
        if scene in (scenes.MENU, scenes.LIST):
            meaning = meaning_of(caption, self._commentaries(), self._house)
            caption += f": {meaning}" if meaning else ""
        self._news["scene"] = {
            "name": scene,
            "title": title_of(record, does, self.narrator),
            "seat": record["seat"],
            "caption": caption,
            "shake": does.shake,
            "short": (does.roll, does.hold, does.nudge),
            "long": (LONG_ROLL, does.long_hold, does.long_nudge),
        }
        self._tell_of_a_pending_move(before, scene, record["seat"])
        if caption and scene == scenes.OVER:
            self._add_to_story(f"{caption}.")
        # Plain dice make no events, and the next roll replaces their caption.
        if caption and (before, scene) == (scenes.BUSY, scenes.DICE_ROLLED):
            self._add_to_story(f"Plain dice: {caption}", 0)
        if scene in LESSONS:
            self._teach(does.title, LESSONS[scene])
        elif scene == scenes.MENU:
            lesson = self._lessons.get(record["text"], {"game": "", "lines": []})
            self._teach(lesson["game"], lesson["lines"], is_only_on_offer=True)
        elif scene == scenes.OPPONENT or scene not in SHARED_SCENES:
            self._teach(self.narrator.name, self.narrator.lesson())

    def _tell_of_a_pending_move(self, before: str, scene: str, seat: int | None) -> None:
        """A move that can be taken back has no event for two seconds, but is told at once."""
        if scene == scenes.SLIP != before and (words := self.narrator.pending_move()):
            self._add_to_story(words, seat)
            self._news["story"][-1]["isPending"] = self._is_a_move_pending = True
        elif self._is_a_move_pending and scene not in SHARED_SCENES:
            self._add_to_story("That move is taken back.", seat)

    def _teach(self, game: str, lines: list[str], is_only_on_offer: bool = False) -> None:
        lesson = {"game": game, "lines": lines, "isOnlyOnOffer": is_only_on_offer}
        if self._lesson != lesson:
            self._lesson = self._news["lesson"] = lesson

    def _narrate(self, record: Record) -> None:
        words = self.narrator.tell(record)
        if words and record["event"] == "missed":
            misses = self._misses + 1
            self._add_to_story(words + f" ({misses} times)" * (misses > 1))
            self._news["story"][-1]["replaces"], self._misses = misses > 1, misses
        elif words:
            self._add_to_story(words, record.get("player"))
            self._news["story"][-1]["begins"] = record["event"] == "start"
            self._show_standing()
        if record["event"] == "start":
            self._teach(self.narrator.name, self.narrator.lesson())
        if record["event"] in ("start", "end"):
            self.ending = (words or "") if record["event"] == "end" else ""

    def _show_standing(self) -> None:
        self._news["standing"] = self.narrator.standing_in_parts() * self._is_in_a_game

    def _add_to_story(self, words: str, seat: int | None = None) -> None:
        """It takes the place of any pending move's line."""
        line = {"words": words, "seat": seat, "replaces": self._is_a_move_pending}
        self._news.setdefault("story", []).append(line | {"isNotice": not self._is_in_a_game})
        self._misses, self._is_a_move_pending = 0, False

    def _help_for(self, scene: str) -> Help:
        if scene in SHARED_SCENES:
            return SHARED_SCENES[scene]
        for commentary in self._commentaries():
            if scene in commentary.scenes:
                return commentary.scenes[scene]
        return Help("")
