"""A game of Pig in words. It follows the game by the firmware's own rules."""

from __future__ import annotations

from pocketpig.games.pig.play import BEATEN_SCENE, CHASE_SCENE, START_SCENE, TURN_SCENE
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import WIPE
from pocketpig_tools.wording.commentary import Commentary, Help, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pocketpig_tools.records.wire import Record

_SCENES = {
    START_SCENE: Help("Roll to start", "roll", "roll", "", "exact scores", "pass", "hint"),
    TURN_SCENE: Help("Roll or hold?", "roll", "roll", "bank", "exact scores", "bank", "hint"),
    CHASE_SCENE: Help("Roll on to win", "roll", "roll", "give up", "exact scores", "", "hint"),
    BEATEN_SCENE: Help("No roll can win", "roll", "roll", "give up", "exact scores", "", "hint"),
}
_ENTRIES = {
    "PIG": "roll a die as often as you dare, but a 1 loses the turn",
    "TWO-DICE PIG": "Pig with two dice, where two 1s wipe your score",
    "BIG PIG": "Pig with two dice, where doubles score double and two 1s score 25",
    "PIGLET": "a short game of Pig, with a coin",
}
_GOALS = {
    "first": "The first to {} wins",
    "last-turn": "At {}, the rest get a last turn",
    "even-turns": "At {}, the round is played out",
    "exact": "Land exactly on {} to win",
    "rounds": "The highest score after {} wins",
}
_ENDINGS = {
    "first": "The first to reach {} wins.",
    "last-turn": "Once someone banks {} or more, everyone else has one last turn to beat them.",
    "even-turns": "Once someone banks {} or more, the round is played out. The highest score wins.",
    "exact": "Land exactly on {} to win. Too many, or a total that cannot get there, is a bust.",
    "rounds": "After {}, the highest score wins. Equal scores are a draw.",
}
_AN = ("8", "11", "18")


class PigCommentary(Commentary):
    scenes = _SCENES
    entries = _ENTRIES
    rules_class = Rules

    def __init__(self, start: Record) -> None:
        super().__init__(start)
        head_starts = start.get("head_starts", [0] * len(self.seats))
        self.game: Any = self.rules_class.from_record(self.rules).new_game(self.first, head_starts)

    @classmethod
    def in_one_line(cls, rules: Record) -> str:
        told = cls({"rules": rules, "first": 0, "opponent": ""})
        bust, goal = told.a_bust(), told.goal()
        bust = bust if told.game.rules.labels else bust[0].lower() + bust[1:]
        return f"{told.dice()}, where {bust} busts.{told.twists()} {goal}"

    def lesson(self) -> list[str]:
        return [
            "Roll as often as you dare. Each roll adds to the points in your hand.",
            f"{self.a_bust()} is a bust: you lose your hand, and your turn ends." + self.twists(),
            "Hold banks your hand for good, and passes the dice on.",
            self._ending_from(_ENDINGS),
        ]

    def weaker_opponents(self) -> tuple[str, ...]:
        opponents: tuple[str, ...] = self.game.rules.weaker_opponents()
        return opponents

    def dice(self) -> str:
        rules = self.game.rules
        return f"{'two dice' if rules.dice > 1 else 'a die'} of {rules.sides} sides"

    def twists(self) -> str:
        """Sentences on all that differs from Pig, each after a space."""
        rules, twice, words = self.game.rules, self.game.rules.double_bust, ""
        if twice == WIPE:
            words += " Two at once also wipe your score."
        elif twice:
            does = f"score {twice} instead" if twice > 0 else f"also cost you {-twice}"
            words += f" Two at once {does}."
        elif rules.setbacks():
            words += " A wipe takes your score too." * rules.has_wipes
            words += " A penalty takes points off your score." * bool(rules.setbacks() - {WIPE})
        if rules.doubles > 1:
            words += f" A pair scores {rules.doubles} times over."
        if rules.most_rolls:
            words += f" After {counted(rules.most_rolls, 'roll')}, your hand is banked for you."
        return words

    def a_bust(self) -> str:
        """To start a sentence: in Pig, a 1."""
        rules = self.game.rules
        busts = [face for face in range(rules.sides) if rules.is_bust(face)]
        if len(busts) == 1 and (rules.labels or rules.pips(busts[0])):
            text: str = rules.face_text(busts[0])
            return text if rules.labels else f"An {text}" if text in _AN else f"A {text}"
        return "A roll that scores nothing"

    def face_texts(self, places: list[int]) -> list[str]:
        return [self.game.rules.face_text(place - 1) for place in places]

    def goal(self) -> str:
        return self._ending_from(_GOALS)

    def _ending_from(self, forms: dict[str, str]) -> str:
        rules = self.game.rules
        if rules.rounds:
            return forms["rounds"].format(counted(rules.rounds, "round"))
        return forms[rules.finish].format(rules.goal)

    def opening(self) -> str:
        return f"{self.rules['name']}, {self.against()}. {self.does(self.first, 'start')}."

    def standing(self) -> list[str]:
        game, rules, lines = self.game, self.game.rules, []
        for seat, score in enumerate(game.scores):
            line = f"{self.players[seat]}: {score}"
            if not (rules.rounds or (max(game.scores) >= rules.goal and game.ending)):
                line += f" of {rules.goal}"
            elif score == max(game.scores) and game.scores.count(score) == 1 and not game.over:
                line += ", leading"
            lines.append(line + (self._target() if seat == game.player and not game.over else ""))
        return lines

    def _target(self) -> str:
        """What the player to move still needs, where the goal does not say it."""
        game, rules, words = self.game, self.game.rules, ""
        total = game.scores[game.player] + game.turn_total
        if total <= game.mark() > 0:
            words = f"; {game.mark() + 1 - total} more to beat {game.mark()}"
            words += "" if game.can_still_win() else ", which no rolls can make"
        elif game.ending and game.ending.is_exact:
            words = f"; exactly {rules.goal - total} more"
        if rules.rounds:
            words += f"; round {rules.rounds + 1 - game.rounds_left()} of {rules.rounds}"
            if later := game.ending.still_to_play(game):
                words += f"; {' and '.join([self.players[seat] for seat in later])} still to play"
        if rules.most_rolls:
            words += f"; {counted(rules.most_rolls - game.rolls, 'roll')} left"
        return words

    def ending(self, end: Record) -> str:
        self.game.scores, self.game.over = list(end["scores"]), True
        ranked = " to ".join(map(str, sorted(end["scores"], reverse=True)))
        who = "A draw" if end["winner"] is None else self.does(end["winner"], "win")
        return f"{who}, {ranked}!"

    def skip_to(self, position: list[int]) -> None:
        self.game.restore(position)

    def tell(self, event: Record) -> str | None:
        if event["event"] not in self.game.events:
            return None
        if "by" not in event:  # Or it follows from the move before.
            self.game.apply(self.game.move_behind(event))
        if event["event"] == "hint":
            return f"{self.does(event['player'], 'ask')} for a hint."
        return self.move_in_words(event)

    def move_in_words(self, event: Record) -> str:
        return self._hold(event) if event["event"] == "hold" else self._roll(event)

    def _hold(self, event: Record) -> str:
        player, score = event["player"], event["scores"][event["player"]]
        if not event["banked"]:
            return f"{self.does(player, 'pass')}."
        banks = f"{self.does(player, 'bank')} {event['banked']}, making {score}."
        if score == self.game.mark() and not self.game.over:
            return f"{banks} That is the score to beat."
        return banks

    def _roll(self, event: Record) -> str:
        game, player = self.game, event["player"]
        rolls = f"{self.does(player, 'roll')} {' and '.join(self.face_texts(event['dice']))}"
        points = game.rules.outcome(tuple([place - 1 for place in event["dice"]]))
        if event["result"] == "points":
            target = self._target() if game.turn_total else ""
            return f"{rolls}: {event['turn_total']} in hand{target}."
        if points == WIPE:
            return f"{rolls}: a wipe, back to 0!"
        if points < 0:
            return f"{rolls}: a penalty of {-points}, back to {game.scores[player]}!"
        why = f"that cannot land on {game.rules.goal}, so " if points else ""
        return f"{rolls}: {why}the turn is lost."
