"""Each person's games, summed up apart from everyone else's. MicroPython can run this."""

from __future__ import annotations

import json
from collections import namedtuple

from pocketpig_tools.games.api.mistakes import percentage_points
from pocketpig_tools.review.progress import Progress
from pocketpig_tools.review.replay import DROPPED, ILLEGAL
from pocketpig_tools.wording.commentary import counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.games.api.verdict import Part, Verdict

RESULTS = ("won", "lost", "drawn")
RUNS_SHOWN = 8
WORST_SHOWN = 5

RunOfGames = namedtuple("RunOfGames", ("games", "decisions", "accuracy", "given_up"))
"""`given_up` is in percentage points of the chance of winning, for each game."""


class Summary:
    def __init__(self, verdicts: list[Verdict]) -> None:
        """They come oldest first, and are numbered here."""
        self.verdicts = verdicts
        newest = {_journal_of(verdict): verdict for verdict in verdicts}
        for number, verdict in enumerate(verdicts, 1):
            verdict.number = number
            verdict.is_in_progress &= newest[_journal_of(verdict)] is verdict
        self.kept = [verdict for verdict in verdicts if verdict.flaw != DROPPED]
        self.flawed = [each for each in verdicts if each.flaw and not each.is_in_progress]
        files = {verdict.file for verdict in verdicts}
        self.names_owners = len(files) > 1 or any(any(each.names) for each in verdicts)
        """Whether a game must say whose it is. If not, its owner is just "you"."""
        _tell_namesakes_apart([each for each in verdicts if each.kind and each.result != ILLEGAL])
        self.people = self._people()

    def dropped(self) -> str:
        count = len(self.verdicts) - len(self.kept)
        return f"Games that the gadget dropped before they were collected: {count:,}." * bool(count)

    def _people(self) -> list[Person]:
        """Each is followed by those who played with them unnamed. Illegal games are nobody's."""
        people: dict[str, Person] = {}
        places = {}
        for verdict in self.kept:
            for seat in verdict.people if verdict.result != ILLEGAL else ():
                name = verdict.person(seat, self.names_owners)
                if name not in people:
                    people[name], guest = Person(name), 0 if verdict.names[seat] else seat
                    host = verdict.person(seat - guest, self.names_owners)
                    places[name] = (host.lower(), host, guest)
                people[name].parts.append(verdict.part(seat))
        return sorted(people.values(), key=lambda person: places[person.name])


class Person:
    def __init__(self, name: str) -> None:
        self.name = name
        self.parts: list[Part] = []

    def record(self) -> list[tuple[object, ...]]:
        """Game, opponents, and games won, lost and drawn."""
        tallies: dict[tuple[str, str], list[int]] = {}
        for part in self.parts:
            if part.verdict.result in RESULTS:
                key = part.verdict.name, part.verdict.rivals(part.seat)
                tallies.setdefault(key, [0, 0, 0])[RESULTS.index(part.result())] += 1
        return [key + tuple(tallies[key]) for key in sorted(tallies)]

    def accuracy_over_time(self) -> list[RunOfGames]:
        judged = [part for part in self.parts if part.decisions]
        size = max(1, -(-len(judged) // RUNS_SHOWN))
        return [_summed_up(judged[at : at + size]) for at in range(0, len(judged), size)]

    def progress(self) -> Progress:
        return Progress([100 * part.given_up for part in self.parts if part.decisions])

    def luck_and_skill(self) -> str:
        """A sentence, or "" if no game was judged to its end."""
        parts = [part for part in self.parts if part.verdict.split]
        if not parts:
            return ""
        luck, skill = (
            sum([part.verdict.split[at] * (-1 if part.seat else 1) for part in parts])
            for at in (1, 2)
        )
        return (
            f"Over {counted(len(parts), 'game')}, luck was worth {round(luck, 2) + 0.0:+.2f} wins, "
            f"and skill, against the opponent's, {round(skill, 2) + 0.0:+.2f}."
        )

    def worst_mistakes(self) -> list[str]:
        found = [
            (part.verdict.number, mistake)
            for part in self.parts
            for mistake in part.mistakes[:WORST_SHOWN]
        ]
        found.sort(key=lambda pair: -pair[1].cost)
        return [f"Game {number}: {mistake.in_words()}" for number, mistake in found[:WORST_SHOWN]]

    def costliest_habit(self) -> str:
        """A sentence, or "" for someone who made no mistake."""
        costs = habits_in(self.parts)
        if not costs:
            return ""
        cost, game, habit, times = max(costs)
        played = sum([part.verdict.name == game and part.decisions > 0 for part in self.parts])
        return (
            f"{habit[0].upper()}{habit[1:]}: {counted(times, 'time')} in "
            f"{counted(played, 'game')} of {game}, "
            f"costing {percentage_points(cost / played)} a game."
        )

    @property
    def hints(self) -> int:
        return sum([part.hints for part in self.parts])


def habits_in(parts: list[Part]) -> list[tuple[float, str, str, int]]:
    """What each cost in all, its game, its words, and how often it showed."""
    costs: dict[tuple[str, str], list[float]] = {}
    for part in parts:
        for mistake in part.mistakes:
            costs.setdefault((part.verdict.name, mistake.habit()), []).append(mistake.cost)
    return [(sum(its), game, habit, len(its)) for (game, habit), its in costs.items()]


def _journal_of(verdict: Verdict) -> tuple[str, str]:
    return verdict.board, verdict.id.rpartition("-")[0]


def _tell_namesakes_apart(verdicts: list[Verdict]) -> None:
    """Adds to each name the rules in which games of that name differ: "Mine (goal 30)"."""
    found = {(verdict.name, verdict.variant) for verdict in verdicts}
    rules = {game: json.loads(game[1]) for game in found}
    names = {}
    for game, its in rules.items():
        namesakes = [rules[other] for other in found if other[0] == game[0]]
        keys = [
            key for key in sorted(its) if any(other.get(key) != its[key] for other in namesakes)
        ]
        differences = ", ".join([f"{key} {its[key]}" for key in keys])
        names[game] = f"{game[0]} ({differences})" if keys else game[0]
    for verdict in verdicts:
        verdict.name = names[verdict.name, verdict.variant]


def _summed_up(parts: list[Part]) -> RunOfGames:
    first, last = parts[0].verdict.number, parts[-1].verdict.number
    decisions = sum([part.decisions for part in parts])
    return RunOfGames(
        str(first) if first == last else f"{first}–{last}",
        decisions,
        sum([part.optimal for part in parts]) / decisions,
        100 * sum([part.given_up for part in parts]) / len(parts),
    )
