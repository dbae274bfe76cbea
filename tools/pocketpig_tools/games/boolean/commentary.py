"""A game of Boolean dice in words."""

from __future__ import annotations

from pocketpig.games.boolean.cubes import NAMES
from pocketpig.games.boolean.play import ROLL_SCENE
from pocketpig.games.boolean.rules import HAND, NUDGES, Rules
from pocketpig.games.boolean.turn import DIE_SCENE, TURN_SCENE
from pocketpig_tools.wording.commentary import Commentary, Help, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.records.wire import Record

_SCENES = {
    ROLL_SCENE: Help("Roll both sets", "roll", "roll", "", "what you need"),
    TURN_SCENE: Help("Nudge or stay?", "", "pick a die", "end the turn", "try a nudge", "", "hint"),
    DIE_SCENE: Help("Make this nudge?", "", "another", "back out", "nudge it", "next side"),
}
_ENTRIES = {"BOOLEAN DICE": "count the dots that come up, and nudge dice to cross out every count"}


class BooleanCommentary(Commentary):
    scenes = _SCENES
    entries = _ENTRIES

    def __init__(self, start: Record) -> None:
        super().__init__(start)
        self._open = [set(range(HAND + 1)) for _ in self.seats]
        self._nudges = [NUDGES for _ in self.seats]
        deal = list(self.rules["deal"])
        self._sets = [deal, [name for name in NAMES if name not in deal]]

    def weaker_opponents(self) -> tuple[str, ...]:
        return Rules((), take_turns=False).weaker_opponents()

    def lesson(self) -> list[str]:
        return [
            f"You each roll {HAND} dice, and count those with a dot on top.",
            f"Your count is crossed out. The first to cross out all of 0 to {HAND} wins.",
            f"A nudge tips one die onto a side. You have {NUDGES} for the whole game.",
            f"One set of dice can never make 0, and the other never {HAND}, so you must swap.",
            "The sets are swapped whenever the two counts match, at any time in a turn.",
            "If you both finish at once, more nudges left wins, and equal nudges is a draw.",
        ]

    def goal(self) -> str:
        return f"Cross out 0 to {HAND} first to win"

    def opening(self) -> str:
        return f"Boolean dice, {self.against()}."

    def scores(self) -> list[str]:
        return [" ".join(map(str, sorted(numbers))) or "nothing" for numbers in self._open]

    def standing(self) -> list[str]:
        lines = []
        for player, numbers in enumerate(self._open):
            beyond = HAND if NAMES[0] in self._sets[player] else 0
            lines.append(
                f"{self.does(player, 'need')} {self.scores()[player]}"
                + (f" ({beyond} takes a swap)" if beyond in numbers else "")
                + f"; {counted(self._nudges[player], 'nudge')} left"
            )
        return lines

    def ending(self, end: Record) -> str:
        if end["winner"] is None:
            return "A draw: both finish, with equal nudges."
        if end["by"] == "nudges":
            return f"Both finish. {self.does(end['winner'], 'win')} with more nudges left!"
        return super().ending(end)

    def tell(self, event: Record) -> str | None:
        if event["event"] == "roll":
            return " ".join(
                f"{self.does(player, 'roll')} {counted(count, 'dot')}."
                for player, count in enumerate(event["counts"])
            )
        if event["event"] == "hint":
            return f"{self.does(event['player'], 'ask')} for a hint."
        if event["event"] == "nudge":
            return self._nudge(event)
        return self._turn(event) if event["event"] == "turn" else None

    def _nudge(self, event: Record) -> str:
        self._nudges[event["player"]] = event["nudges_left"]
        return (
            f"{self.does(event['player'], 'nudge')} a die, making a count of "
            f"{event['count']}, with {counted(event['nudges_left'], 'nudge')} left."
        )

    def _turn(self, event: Record) -> str:
        sentences = []
        for player, number in enumerate(event["crossed"]):
            if number is not None:
                self._open[player].discard(number)
                sentences.append(f"{self.does(player, 'cross')} out {number}.")
        sentences = sentences or ["Nothing is crossed out."]
        if event["swap"] is not None:
            self._sets.reverse()
            sentences.append(f"Both had a count of {event['swap']}, so the sets are swapped.")
            within_reach = [0 if NAMES[0] in dice else HAND for dice in self._sets]
            sentences += [
                f"{self.players[player]} can now make {number}."
                for player, number in enumerate(within_reach)
                if number in self._open[player]
            ]
        return " ".join(sentences)
