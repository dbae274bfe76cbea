"""Each person's games, summed up apart from everyone else's. MicroPython can run this."""

from __future__ import annotations

from collections import namedtuple

from pocketpig_tools.games.api.mistakes import percentage_points
from pocketpig_tools.games.api.verdict import RESULTS
from pocketpig_tools.review.progress import FEWEST_GAMES, Progress
from pocketpig_tools.review.replay import DROPPED, ILLEGAL
from pocketpig_tools.wording.commentary import counted, with_a_capital

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig_tools.games.api.verdict import Part, Verdict

RUNS_SHOWN = 8

RunOfGames = namedtuple("RunOfGames", ("games", "decisions", "accuracy", "given_up"))
"""`given_up` is in percentage points of the chance of winning, for each game."""


class Person:
    def __init__(self, name: str) -> None:
        self.name = name
        self.parts: list[Part] = []
        """Oldest first."""
        self.head_to_head: dict[str, list[int]] = {}
        """For each rival, how many of the games that both were in were won by each."""

    def finished(self) -> list[Part]:
        return [part for part in self.parts if part.result in RESULTS]

    def measured(self) -> list[Part]:
        return [part for part in self.parts if part.is_measured]

    def record(self) -> list[tuple[object, ...]]:
        """Game, opponents, and games won, lost and drawn."""
        tallies: dict[tuple[str, str], list[int]] = {}
        for part in self.finished():
            key = part.verdict.name, part.rivals()
            tallies.setdefault(key, [0, 0, 0])[RESULTS.index(part.result)] += 1
        return [key + tuple(tallies[key]) for key in sorted(tallies)]

    def measured_by_game(self) -> list[tuple[str, list[Part]]]:
        """The most played first. Their costs differ too much to be on one line."""
        games: dict[str, list[Part]] = {}
        for part in self.measured():
            games.setdefault(part.verdict.name, []).append(part)
        return sorted(games.items(), key=lambda game: (-len(game[1]), game[0]))

    def trends(self) -> list[tuple[str, Progress]]:
        """For each game that they have played enough, or else for the most played."""
        games = self.measured_by_game()
        games = [game for game in games if len(game[1]) >= FEWEST_GAMES] or games[:1]
        return [(name, _progress(parts, len(games))) for name, parts in games]

    def accuracy_over_time(self) -> list[tuple[str, RunOfGames]]:
        runs = []
        for name, parts in self.measured_by_game():
            size = -(-len(parts) // RUNS_SHOWN)
            runs += [(name, _summed_up(parts[at : at + size])) for at in range(0, len(parts), size)]
        return runs

    def luck_and_skill(self) -> str:
        """A sentence, or "" if no game was judged to its end."""
        splits = [part.split() for part in self.parts if part.verdict.split]
        if not splits:
            return ""
        luck, skill = (round(sum([split[at] for split in splits]), 2) + 0.0 for at in (1, 2))
        return (
            f"Over {counted(len(splits), 'game')}, luck was worth {luck:+.2f} wins, "
            f"and skill, against the opponent's, {skill:+.2f}."
        )

    def costliest_habit(self) -> str:
        """A sentence, or "" for someone who made no mistake."""
        costs = habits_in(self.parts)
        if not costs:
            return ""
        cost, game, habit, times = max(costs)
        played = sum([part.verdict.name == game and part.decisions > 0 for part in self.parts])
        return (
            f"{with_a_capital(habit)}: {counted(times, 'time')} in "
            f"{counted(played, 'game')} of {game}, "
            f"costing {percentage_points(cost / played)} a game."
        )

    @property
    def hints(self) -> int:
        return sum([part.hints for part in self.parts])


class _Company:
    """The same players in the same seats. Most games share theirs with many others."""

    def __init__(self, verdict: Verdict, people: dict[str, Person], names_owners: bool) -> None:
        self.names = list(verdict.labels)
        self.people = []
        for seat in verdict.people:
            name = verdict.person(seat, names_owners)
            self.names[seat : seat + 1] = [name]
            self.people.append((seat, people.setdefault(name, Person(name))))
        self.wins = [0] * len(self.names)
        self.has_finished_a_game = False

    def add(self, verdict: Verdict) -> None:
        for seat, person in self.people:
            person.parts.append(verdict.part(seat))
        if verdict.result in RESULTS:
            self.has_finished_a_game = True
            if verdict.winner is not None:
                self.wins[verdict.winner] += 1

    def count_head_to_head(self) -> None:
        """Two of the gadget's players that have one name count as one rival."""
        for seat, person in self.people if self.has_finished_a_game else ():
            for rival in set(self.names) - {person.name}:
                tally = person.head_to_head.setdefault(rival, [0, 0])
                tally[0] += self.wins[seat]
                tally[1] += sum(
                    [wins for name, wins in zip(self.names, self.wins) if name == rival]
                )


def people_in(verdicts: list[Verdict], names_owners: bool) -> list[Person]:
    """By name, and each is followed by those who played with them unnamed.

    A game that is illegal, or was dropped whole, is nobody's.
    """
    people: dict[str, Person] = {}
    companies: dict[tuple[object, ...], _Company] = {}
    for verdict in verdicts:
        if verdict.result != ILLEGAL and verdict.flaw != DROPPED:
            key = (verdict.names, verdict.owner, verdict.labels)
            company = companies.get(key)
            if company is None:
                company = companies[key] = _Company(verdict, people, names_owners)
            company.add(verdict)
    for company in companies.values():
        company.count_head_to_head()

    def place(person: Person) -> tuple[str, str, int]:
        verdict, seat = person.parts[0].verdict, person.parts[0].seat
        guest = 0 if verdict.names[seat] else seat
        host = verdict.person(seat - guest, names_owners)
        return host.lower(), host, guest

    return sorted(people.values(), key=place)


def habits_in(parts: list[Part]) -> list[tuple[float, str, str, int]]:
    """What each cost in all, its game, its words, and how often it showed."""
    costs: dict[tuple[str, str], list[float]] = {}
    for part in parts:
        for mistake in part.mistakes:
            costs.setdefault((part.verdict.name, mistake.habit()), []).append(mistake.cost)
    return [(sum(its), game, habit, len(its)) for (game, habit), its in costs.items()]


def _progress(parts: list[Part], trends: int) -> Progress:
    opponents = [(part.verdict.labels, part.verdict.head_starts) for part in parts]
    return Progress([100 * part.given_up for part in parts], opponents, trends)


def _summed_up(parts: list[Part]) -> RunOfGames:
    first, last = parts[0].verdict.number, parts[-1].verdict.number
    decisions = sum([part.decisions for part in parts])
    return RunOfGames(
        str(first) if first == last else f"{first}–{last}",
        decisions,
        sum([part.optimal for part in parts]) / decisions,
        100 * sum([part.given_up for part in parts]) / len(parts),
    )
