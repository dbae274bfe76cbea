"""A game of High Roll in words. MicroPython can run this."""

from __future__ import annotations

from pocketpig.games.high_roll.play import THROW_SCENE
from pocketpig_tools.wording.commentary import Commentary, Help

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.records.wire import Record

_SCENES = {THROW_SCENE: Help("Throw", shake="throw", roll="throw")}


class HighRollCommentary(Commentary):
    scenes = _SCENES

    def lesson(self) -> list[str]:
        return ["Throw the die.", "So does the other player.", "The higher throw wins."]

    def opening(self) -> str:
        return f"High Roll, {self.against()}."

    def tell(self, event: Record) -> str:
        return f"{self.does(event['player'], 'throw')} {event['face']}."

    def standing(self) -> list[str]:
        return list(self.players)
