"""What the review finds out about one game. MicroPython can run this."""

from __future__ import annotations

from array import array

from pocketpig_tools.records.naming import PERSON
from pocketpig_tools.wording.commentary import player_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig_tools.games.api.judged import Judged

RESULTS = ("won", "lost", "drawn")
"""Of a game that was played to its end."""


class Step:
    """One move, or one turn if the game's chances are known only between turns."""

    def __init__(self, standing: list[str], player: int | None) -> None:
        self.standing, self.player = standing, player
        self.title = ""
        self.sentences: list[str] = []


class Verdict:
    """The result, score, chances, luck and skill are player 0's. A `Part` has anyone's."""

    number = 0
    board = id = date = file = owner = kind = variant = score = ""
    rules_name = name = opponent = "?"
    """`name` also has what sets it apart from other games with its `rules_name`."""
    result = ""
    """won, lost, drawn or abandoned; the kind of flaw, incomplete or illegal; or unknown."""
    flaw = ""
    may_go_on = is_in_progress = False
    """It only lacks its end; and no later game shows that the end will never come."""
    note = ""
    """What the review had to leave out, through no fault of the game."""
    split: Sequence[float] = ()
    """The chance at the start, luck and skill. They add up to 1 for a win and 0 for a loss."""
    seats: Sequence[str] = ()
    """Who played each seat, as a log calls them."""
    labels: Sequence[str] = ()
    """The same, as the gadget calls them."""
    names: Sequence[str] = ("", "", "", "")
    """Of the people in those seats, as far as the log has them."""
    head_starts: Sequence[int] = ()
    winner: int | None = None
    opening = ""
    """The first sentence of its story, if it was told."""

    def __init__(self) -> None:
        self.step = 0
        """How many steps have ended."""
        self.steps: list[Step] = []
        """If it was told. The last has the standing at the end."""
        self.chances = array("f")
        """Before each step, if it was judged."""
        self.optimal, self.hints = [0, 0, 0, 0], [0, 0, 0, 0]
        self.mistakes: list[Judged] = []
        """Everyone's, the worst first."""
        self.judged: list[Judged] = []
        """Every decision, in order. A report drops them, since a long log's would not fit."""
        self.throws: dict[str, tuple[Sequence[int], Sequence[int]]] = {}
        """For each sort of dice, the weight of each face, and how often it came up."""
        self._parts: dict[int, Part] = {}

    @property
    def people(self) -> list[int]:
        """The seats that people played."""
        return [seat for seat, who in enumerate(self.seats or [PERSON]) if who == PERSON]

    def person(self, seat: int, is_its_files: bool = True) -> str:
        """A game with no name is its file's, or else just yours."""
        owner = self.names[0] or self.owner * is_its_files
        if self.names[seat] or not seat:
            return self.names[seat] or owner or "You"
        return f"Player {seat + 1}" + (f" with {owner}" if owner else "")

    def part(self, seat: int) -> Part:
        """For once the game has been judged."""
        if seat not in self._parts:
            self._parts[seat] = Part(self, seat)
        return self._parts[seat]

    def count(self, decision: Judged) -> None:
        """A judge calls this for each decision of a person's."""
        self.judged.append(decision)
        if decision.cost:
            self.mistakes.append(decision)
        else:
            self.optimal[decision.player] += 1

    def end_step(self, chance: float | None = None, title: str = "") -> None:
        """A judge calls this after each step, with player 0's chance now if that is known."""
        self.step += 1
        if chance is not None:
            self.chances.append(chance)
        if self.steps:
            self.steps[-1].title = title

    def note_stand_in(self, stand_in: str) -> None:
        """The gadget's own record leaves such a game out, so it is not one against the best."""

        def both(who: str) -> str:
            return f"{who} then {stand_in}" if who in ("optimal", "best") else who

        self.opponent, self.seats = both(self.opponent), tuple(map(both, self.seats))
        self.labels = tuple([label.replace("BEST", "BEST then FAIR") for label in self.labels])
        self.add_note("BEST had lost its table, so FAIR finished the game")

    def add_note(self, note: str) -> None:
        self.note = f"{self.note}; {note}" if self.note else note


class Part:
    """A game from one person's side."""

    def __init__(self, verdict: Verdict, seat: int) -> None:
        self.verdict, self.seat = verdict, seat
        self.mistakes = [mistake for mistake in verdict.mistakes if mistake.player == seat]
        self.optimal, self.hints = verdict.optimal[seat], verdict.hints[seat]
        self.decisions = self.optimal + len(self.mistakes)
        self.given_up = sum([mistake.cost for mistake in self.mistakes])
        self.is_measured = self.decisions > 0 and verdict.result in RESULTS
        """Whether `given_up` is the cost of a whole game. One that was given up costs less."""
        self.result = verdict.result
        if seat and verdict.result in ("won", "lost"):
            self.result = "won" if verdict.winner == seat else "lost"

    def own_chance(self, chance: float) -> float:
        """From player 0's. Only a game for two has chances."""
        return 1 - chance if self.seat else chance

    def split(self) -> tuple[float, ...]:
        if not self.verdict.split:
            return ()
        start, luck, skill = self.verdict.split
        return (1 - start, -luck, -skill) if self.seat else (start, luck, skill)

    def rounded_split(self, places: int) -> tuple[float, ...]:
        """In percentage points, with the rounding left to luck so that they still add up."""
        if not (split := self.split()):
            return ()
        start, skill = round(100 * split[0], places) + 0.0, round(100 * split[2], places) + 0.0
        return start, round(50 * round(2 * sum(split)) - start - skill, places) + 0.0, skill

    def score(self) -> str:
        """Their own comes first."""
        scores = self.verdict.score.split("–")
        seat = self.seat
        return "–".join(scores[seat : seat + 1] + scores[:seat] + scores[seat + 1 :])

    def outcome(self) -> str:
        """The result, with the winner where "lost" does not say who that is."""
        verdict, winner = self.verdict, self.verdict.winner
        if winner is not None and winner != self.seat and len(verdict.seats) > 2:
            name = verdict.names[winner] or player_names(list(verdict.seats))[winner].lower()
            return f"{self.result} to {name}"
        return "in progress" if verdict.is_in_progress else self.result

    def rivals(self) -> str:
        """Whom they played, with any head starts: "Ann +20, BEST (you +5)"."""
        verdict, seat = self.verdict, self.seat
        ahead = [f" +{points}" if points else "" for points in verdict.head_starts or [0] * 4]
        names = [name or label for name, label in zip(verdict.names, verdict.labels)]
        each = [name + its for name, its in zip(names, ahead)]
        others = ", ".join(each[:seat] + each[seat + 1 :]) or verdict.opponent
        return others + (f" (you{ahead[seat]})" if ahead[seat] else "")
