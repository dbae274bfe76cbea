"""A gadget's records in words, for the terminal, the browser, the logger and the review."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from pocketpig_tools.records.wire import Record
    from pocketpig_tools.wording.commentary import Commentary

# A later release may word a known event differently. The logger must go on collecting.
UNREADABLE = (KeyError, TypeError, ValueError, IndexError)
_MISSED = {
    "short": "it was too short or too gentle",
    "long": "it went on too long",
    "taps": "it felt like tapping",
    "steps": "it felt like walking or jumping",
    "wandering": "a slow shake must keep to one line",
    "restless": "keep it still for a moment first",
}


class Narrator:
    """Follows one game at a time, from its start record."""

    def __init__(
        self, commentary_of: Callable[[str], type[Commentary]], players: tuple[str, ...] = ()
    ) -> None:
        """`commentary_of` takes a kind's name. Any `players` are what to call the seats."""
        self._commentary_of, self._players = commentary_of, players
        self._start: Record = {}
        self._commentary: Commentary | None = None
        self.result = ""  # Of the latest game, until another begins.

    @property
    def game(self) -> str | None:
        return self._start.get("game")

    @property
    def players(self) -> tuple[str, ...]:
        return self._commentary.players if self._commentary else ("You", "The gadget")

    def standing(self) -> list[str]:
        """A line for each player."""
        return self._commentary.standing() if self._commentary else []

    def standing_in_parts(self) -> list[tuple[str, str, str]]:
        """Each line as what comes before the player's score, the score, and the rest."""
        parts = []
        scores = self._commentary.scores() if self._commentary else []
        for line, score, player in zip(self.standing(), scores, self.players):
            at = line.find(score, len(player)) if score else -1
            parts.append((line[:at], score, line[at + len(score) :]) if at >= 0 else (line, "", ""))
        return parts

    def pending_move(self) -> str:
        return self._commentary.pending_move() if self._commentary else ""

    @property
    def name(self) -> str:
        """Of the game that is being told."""
        return str(self._commentary.rules.get("name", "")) if self._commentary else ""

    def goal(self) -> str:
        return self._commentary.goal() if self._commentary else ""

    def lesson(self) -> list[str]:
        return self._commentary.lesson() if self._commentary else []

    def tell(self, record: Record) -> str | None:
        event = record["event"]
        if event in {"notice", "error"}:
            return f"The gadget says: {record['text']}"
        if event == "aside":
            return f'The coach says, "{record["text"]}."'
        if event == "missed":
            return f"That movement did not roll: {_MISSED.get(record['text'], 'it was no shake')}."
        if event == "start":
            return self._tell_start(record)
        if not self._start or record.get("game") != self.game:
            return None
        if event == "stand-in":
            return "FAIR plays the rest of this game for BEST."
        if event == "end" and record.get("by") == "abandoned":
            return "The game is abandoned."
        words = {"end": "The game is over.", "gap": "Some of this game is lost."}.get(event)
        try:
            if self._commentary and event == "end":
                words = self.result = self._commentary.ending(record)
            elif self._commentary and event == "gap":
                self._commentary.skip_to(record["position"])
            elif self._commentary:
                words = self._commentary.tell(record)
        except UNREADABLE:
            pass
        return words

    def _tell_start(self, start: Record) -> str:
        self._start, self.result = start, ""
        try:
            self._commentary = self._commentary_of(start["kind"])(start)
            self._commentary.players = self._players or self._commentary.players
            return self._commentary.opening()
        except UNREADABLE:
            self._commentary = None
            return f"A game that this release does not know, of the kind {start.get('kind')!r}."
