"""A game of Pig in words. It follows the game by the firmware's own rules."""

from __future__ import annotations

from pocketpig.games.pig.play import BEATEN_SCENE, CHASE_SCENE, START_SCENE, TURN_SCENE
from pocketpig.games.pig.rules import Rules
from pocketpig.games.pig.scoring import WIPE
from pocketpig_tools.wording.commentary import Commentary, Help, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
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
_OF_A_TIE = "A tie goes to whoever got there first."
_ENDINGS = {
    "first": "The first to reach {} wins.",
    "last-turn": "Once someone banks {} or more, everyone else has one last turn to beat them. "
    + _OF_A_TIE,
    "even-turns": "Once someone banks {} or more, the round is played out. The highest score wins. "
    + _OF_A_TIE,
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
            self.what_scores(),
            f"{self.a_bust()} is a bust: you lose your hand, and your turn ends." + self.twists(),
            "Hold banks your hand for good, and passes the dice on.",
            self._ending_from(_ENDINGS) + self.head_start(),
        ]

    def what_scores(self) -> str:
        """What each face or pair is worth, and whether some are likelier than others."""
        rules, faces = self.game.rules, range(self.game.rules.sides)
        names = [rules.face_text(face) for face in faces]
        scoring = [face for face in faces if not rules.is_bust(face)]
        if rules.pairs:
            gains = sorted({points for row in rules.pairs for points in row if points > 0})
            each = [f"{gain} for {self._pairs_that(_equal_to(gain))}" for gain in gains]
            words = "You roll two dice, and score " + "; ".join(each) + "."
        elif rules.labels:
            each = [f"{names[face]} scores {rules.faces[face]}" for face in scoring]
            words = ", ".join(each) + "."
        else:
            numbers = _runs([rules.faces[face] for face in scoring])
            words = f"A face scores its number: {_listed(numbers, 'or')}."
        if rules.dice == 2 and not rules.pairs:
            words = f"You roll two dice, and add them up. {words}"
        if len(set(rules.weights)) > 1:
            shares = [
                f"{name} {round(100 * its / sum(rules.weights), 1):g}%"
                for name, its in zip(names, rules.weights)
            ]
            words += f" The faces are not equally likely: {', '.join(shares)}."
        return words

    def _pairs_that(self, is_wanted: Callable[[int], bool]) -> str:
        """Such as "A+B or A+C". The order of two faces is given only where it matters."""
        rules, pairs = self.game.rules, []
        for first, row in enumerate(rules.pairs):
            for second, points in enumerate(row):
                either_way = is_wanted(points) and is_wanted(rules.pairs[second][first])
                if is_wanted(points) and not (either_way and second < first):
                    joining = "+" if either_way else " then "
                    pairs.append(rules.face_text(first) + joining + rules.face_text(second))
        return _listed(pairs, "or")

    def head_start(self) -> str:
        points = self.game.rules.head_start
        return f" Those who do not start begin with {counted(points, 'point')}." * bool(points)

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
        else:
            words += "".join([self._setback(points) for points in sorted(rules.setbacks())])
        if rules.doubles > 1:
            words += f" A pair scores {rules.doubles} times over."
        if rules.most_rolls:
            words += f" After {counted(rules.most_rolls, 'roll')}, your hand is banked for you."
        return words

    def _setback(self, points: int) -> str:
        does = "wipes out your score" if points == WIPE else f"takes {-points} off your score"
        rolls = self._rolls_that(_equal_to(points))
        is_every_bust = rolls == self.a_bust()
        return f" {'It' if is_every_bust else rolls} also {does}."

    def a_bust(self) -> str:
        """To start a sentence: in Pig, a 1."""
        return self._rolls_that(lambda points: points <= 0)

    def _rolls_that(self, is_wanted: Callable[[int], bool]) -> str:
        """To start a sentence. A face that has no number of its own is shown blank."""
        rules = self.game.rules
        if rules.pairs:
            pairs = self._pairs_that(is_wanted)
            return pairs if rules.labels else f"A roll of {pairs}"
        faces = [face for face in range(rules.sides) if is_wanted(rules.faces[face])]
        if rules.labels:
            return _listed([rules.labels[face] for face in faces], "or")
        numbers = [str(rules.pips(face)) for face in faces if rules.pips(face)]
        blanks = len(faces) - len(numbers)
        words = _listed(numbers + [f"blank ({blanks} in {rules.sides})"] * bool(blanks), "or")
        return f"An {words}" if words.partition(",")[0].partition(" ")[0] in _AN else f"A {words}"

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
        is_tied = end["winner"] is not None and end["scores"].count(max(end["scores"])) > 1
        return f"{who}, {ranked}{', by getting there first' * is_tied}!"

    def scores(self) -> list[str]:
        return [str(score) for score in self.game.scores]

    def pending_move(self) -> str:
        return f"{self.does(self.game.player, 'bank')} {self.game.turn_total}…"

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


def _equal_to(wanted: int) -> Callable[[int], bool]:
    return lambda points: points == wanted


def _listed(items: list[str], last_word: str) -> str:
    return f"{', '.join(items[:-1])} {last_word} {items[-1]}" if len(items) > 1 else "".join(items)


def _runs(numbers: list[int]) -> list[str]:
    """Such as "2 to 6" for four or more in a row, each of which is on one face."""
    numbers = sorted(numbers)
    if len(numbers) > 3 and numbers == list(range(numbers[0], numbers[-1] + 1)):
        return [f"{numbers[0]} to {numbers[-1]}"]
    return [str(number) for number in numbers]
