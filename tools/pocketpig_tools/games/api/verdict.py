"""What the review finds out about one game. MicroPython can run this."""

from __future__ import annotations

from array import array

from pocketpig_tools.wording.commentary import PERSON, player_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from pocketpig_tools.games.api.judged import Judged


class Part:
    """One person's part in a game."""

    def __init__(self, verdict: Verdict, seat: int) -> None:
        self.verdict, self.seat = verdict, seat
        self.mistakes = [mistake for mistake in verdict.mistakes if mistake.player == seat]
        self.optimal, self.hints = verdict.optimal[seat], verdict.hints[seat]
        self.decisions = self.optimal + len(self.mistakes)
        self.given_up = sum([mistake.cost for mistake in self.mistakes])

    def result(self) -> str:
        verdict = self.verdict
        if self.seat and verdict.result in ("won", "lost"):
            return "won" if verdict.winner == self.seat else "lost"
        return verdict.result

    def in_words(self) -> str:
        whose = f"Player {self.seat + 1}: " if len(self.verdict.people) > 1 else ""
        if self.mistakes:
            return f"{whose}{self.optimal} of {self.decisions} decisions optimal"
        return f"{whose}Every decision was optimal ({self.decisions})."


class Verdict:
    """The result, chances, luck and skill are player 0's."""

    number = 0
    board = id = date = kind = variant = score = ""
    name = opponent = "?"
    result = ""
    """won, lost, drawn or abandoned; the kind of flaw, incomplete or illegal; or unknown."""
    flaw = ""
    is_in_progress = False
    """The game may still be being played, so its lack of an end is no fault."""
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
    file = ""

    def __init__(self) -> None:
        self.chances = array("f")
        self.optimal, self.hints = [0, 0, 0, 0], [0, 0, 0, 0]
        self.mistakes: list[Judged] = []
        """Everyone's, the worst first."""
        self.judged: list[Judged] = []
        """Every decision, in order. A report drops them, since a long log's would not fit."""
        self.story: list[str] = []

    @property
    def people(self) -> list[int]:
        """The seats that people played."""
        return [seat for seat, who in enumerate(self.seats or [PERSON]) if who == PERSON]

    def person(self, seat: int, is_its_files: bool = True) -> str:
        """A game with no name is its file's, or else just yours."""
        owner = self.names[0] or self.file * is_its_files
        if self.names[seat] or not seat:
            return self.names[seat] or owner or "You"
        return f"Player {seat + 1}" + (f" with {owner}" if owner else "")

    def part(self, seat: int) -> Part:
        return Part(self, seat)

    def count(self, decision: Judged) -> None:
        """A judge calls this for each decision of a person's."""
        self.judged.append(decision)
        if decision.cost:
            self.mistakes.append(decision)
        else:
            self.optimal[decision.player] += 1

    def tell(self, decision: Judged) -> None:
        who = f"player {decision.player + 1}: " if len(self.people) > 1 else ""
        self.story.append(f"  {who}{decision.in_words()}")

    def note_stand_in(self, stand_in: str) -> None:
        """The gadget's own record leaves such a game out, so it is not one against the best."""

        def both(who: str) -> str:
            return f"{who} then {stand_in}" if who in ("optimal", "best") else who

        self.opponent, self.seats = both(self.opponent), tuple(map(both, self.seats))
        self.labels = [label.replace("BEST", "BEST then FAIR") for label in self.labels]
        self.add_note("BEST had lost its table, so FAIR finished the game")

    def add_note(self, note: str) -> None:
        self.note = f"{self.note}; {note}" if self.note else note

    def rounded_split(self, places: int) -> tuple[float, ...]:
        """In percentage points, with the rounding left to luck so that they still add up."""
        if not self.split:
            return ()
        start, skill = (round(100 * self.split[at], places) + 0.0 for at in (0, 2))
        return start, round(50 * round(2 * sum(self.split)) - start - skill, places) + 0.0, skill

    def split_in_words(self) -> str:
        split = self.rounded_split(1)
        return "Start {:.1f}, luck {:+.1f}, skill {:+.1f}".format(*split) if split else ""

    def outcome(self) -> str:
        """The result, with the winner where "lost" does not say who that is."""
        if self.winner and len(self.seats) > 2:
            return f"{self.result} to {player_names(list(self.seats))[self.winner].lower()}"
        return "in progress" if self.is_in_progress else self.result

    def rivals(self, seat: int = 0) -> str:
        """Whom a seat played, with any head starts: "Ann +20, BEST (you +5)"."""
        ahead = [f" +{points}" if points else "" for points in self.head_starts or [0] * 4]
        each = [(name or label) + its for name, label, its in zip(self.names, self.labels, ahead)]
        others = ", ".join(each[:seat] + each[seat + 1 :]) or self.opponent
        return others + (f" (you{ahead[seat]})" if ahead[seat] else "")
