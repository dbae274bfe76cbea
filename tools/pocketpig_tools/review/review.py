"""Judged games as plain data, with every sentence in it. MicroPython can run this.

The page and `review --html` draw that data with the views in `web/page/review`, whose `types.d.ts`
lists its keys, and the terminal prints it. A verdict keeps only what sums need, so a game whose
details are wanted is judged again.
"""

from __future__ import annotations

import json

from pocketpig_tools.review import fairness, one_game
from pocketpig_tools.review.judging import verdict_on
from pocketpig_tools.review.people import people_in
from pocketpig_tools.review.replay import DROPPED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from pocketpig_tools.games.api.judge import Judge
    from pocketpig_tools.games.api.judged import Judged
    from pocketpig_tools.games.api.verdict import Part, Verdict
    from pocketpig_tools.records.merging import LoggedGame
    from pocketpig_tools.records.wire import Record
    from pocketpig_tools.review.people import Person
    from pocketpig_tools.review.progress import Progress

LATEST_DRAWN = 500
MOST_FLAWS_LISTED = 20
_GAMES_SEARCHED_FOR_THE_WORST = 10  # The same mistake may be the worst in several.
_OF_THE_PEOPLE = (
    "Head to head counts the wins of each, in the games that both were in. Mistakes are the "
    "percentage points of the chance of winning given up in a finished game for two."
)


class Review:
    def __init__(
        self,
        verdicts: list[Verdict],
        judges: Mapping[str, Judge],
        logged: Callable[[int], LoggedGame],
    ) -> None:
        """The verdicts are numbered, oldest first, and `logged` gives the game with a number."""
        self.verdicts, self._judges, self._logged = verdicts, judges, logged
        self._by_number = {verdict.number: verdict for verdict in verdicts}
        self.kept = [verdict for verdict in verdicts if verdict.flaw != DROPPED]
        _note_games_in_progress(verdicts)
        self.flawed = [each for each in verdicts if each.flaw and not each.is_in_progress]
        _tell_namesakes_apart(verdicts)
        has_names = any(map(any, {verdict.names for verdict in verdicts}))
        self.names_owners = has_names or len({verdict.owner for verdict in verdicts}) > 1
        """Whether a game must say whose it is. If not, its owner is just "you"."""
        self.people = people_in(verdicts, self.names_owners)

    def overview(self) -> Record:
        games: dict[str, list[int]] = {}
        for verdict in self.kept:
            games.setdefault(verdict.name, []).append(verdict.number)
        return {
            "people": [_line_about(person) for person in self.people],
            "explanation": _OF_THE_PEOPLE,
            "flagged": self.flagged(),
            "games": [{"name": name, "numbers": games[name]} for name in sorted(games)],
        }

    def flagged(self) -> list[str]:
        flawed = [each for each in self.flawed if each.flaw != DROPPED]
        lines = [f"Game {each.number} is {each.result}: {each.flaw}." for each in flawed]
        if (more := len(lines) - MOST_FLAWS_LISTED) > 0:
            lines[MOST_FLAWS_LISTED:] = [f"And {more:,} more, which `review --csv` lists."]
        if dropped := len(self.verdicts) - len(self.kept):
            lines.append(f"Games that the gadget dropped before they were collected: {dropped:,}.")
        return lines

    def dice(self) -> list[str]:
        return fairness.findings(self.verdicts)

    def person(self, name: str) -> Record:
        person = self._person(name)
        runs = [
            (game, run.games, run.decisions, f"{run.accuracy:.1%}", f"{run.given_up:.2f}")
            for game, run in person.accuracy_over_time()
        ]
        return {
            "habit": person.costliest_habit(),
            "record": table(("Game", "Opponent"), ("Won", "Lost", "Drawn"), person.record()),
            "accuracy": table(("Game", "Games"), ("Decisions", "Optimal", "Mistakes"), runs),
            "trends": [_trend(game, progress) for game, progress in person.trends()],
            "luck": person.luck_and_skill(),
            "hints": f"Hints asked for: {person.hints:,}" if person.hints else "",
            "retries": self._worst_positions(person),
        }

    def pictures(self, name: str) -> list[Record]:
        """Their latest decisions in each game that has a picture, the most played first."""
        games: dict[str, list[Part]] = {}
        for part in self._person(name).parts:
            if part.decisions:
                games.setdefault(part.verdict.name, []).append(part)
        pictures = []
        for game, parts in sorted(games.items(), key=lambda its: (-len(its[1]), its[0])):
            verdict = parts[-1].verdict
            judge = self._judges[verdict.kind]
            rules = judge.read_rules(self._logged(verdict.number).rules)
            if picture := judge.draw(rules, self._latest_decisions(parts)):
                caption = f"{game}: {picture.caption}"
                pictures.append({"caption": caption, "panels": picture[1], "legend": picture[2]})
        return pictures

    def row(self, number: int, seat: int) -> Record:
        verdict = self._by_number[number]
        return one_game.row(verdict.part(seat), verdict.person(seat, self.names_owners))

    def game(self, number: int, seat: int, in_full: bool = True) -> Record:
        part = self._by_number[number].part(seat)
        return self.row(number, seat) | one_game.explored(
            part, self._told(part) if in_full else None
        )

    def story(self, number: int, with_decisions: bool = True) -> list[str]:
        """It calls nobody "you" if several people played, and has all their decisions."""
        told = verdict_on(self._logged(number), self._judges, players=())
        return one_game.story(told.part(0), told.people if with_decisions else [])

    def _person(self, name: str) -> Person:
        return next(person for person in self.people if person.name == name)

    def _told(self, part: Part) -> Verdict:
        players = one_game.players_seen_from(part)
        return verdict_on(self._logged(part.verdict.number), self._judges, players)

    def _worst_positions(self, person: Person) -> list[Record]:
        """Each position comes once, however often they went wrong in it."""
        parts = [part for part in person.parts if part.mistakes]
        worst: dict[tuple[str, str], tuple[float, Record]] = {}
        for _ in range(min(len(parts), _GAMES_SEARCHED_FOR_THE_WORST)):
            costs = [part.mistakes[0].cost for part in parts]
            if sum([cost >= max(costs) for cost, _ in worst.values()]) >= one_game.WORST_SHOWN:
                break
            part = parts.pop(costs.index(max(costs)))
            told = self._told(part)
            for mistake in told.part(part.seat).mistakes[: one_game.WORST_SHOWN]:
                position = part.verdict.name, mistake.where()
                worst.setdefault(position, (mistake.cost, one_game.retry(part, told, mistake)))
        ranked = sorted(worst.values(), key=lambda its: (-its[0], its[1]["number"], its[1]["at"]))
        return [retry for _, retry in ranked[: one_game.WORST_SHOWN]]

    def _latest_decisions(self, parts: list[Part]) -> list[Judged]:
        decisions: list[Judged] = []
        for part in reversed(parts):
            if len(decisions) < LATEST_DRAWN:
                judged = verdict_on(self._logged(part.verdict.number), self._judges).judged
                decisions = [made for made in judged if made.player == part.seat] + decisions
        return decisions[-LATEST_DRAWN:]


def table(of_words: Sequence[str], of_figures: Sequence[str], rows: Sequence[object]) -> Record:
    """By the headings of its columns."""
    return {"headings": list(of_words) + list(of_figures), "words": len(of_words), "rows": rows}


def _line_about(person: Person) -> Record:
    finished, measured, first = person.finished(), person.measured(), person.parts[0]
    cost = 100 * sum([part.given_up for part in measured]) / max(1, len(measured))
    return {
        "name": person.name,
        "given": first.verdict.names[first.seat],
        "games": len(finished),
        "wins": [part.result for part in finished].count("won"),
        "mistakes": f"{cost:.1f}" if measured else "",
        "head_to_head": ", ".join(
            [
                f"{won}–{lost} v {rival}"
                for rival, (won, lost) in sorted(person.head_to_head.items())
            ]
        ),
        "numbers": [part.verdict.number for part in person.parts],
        "seats": [part.seat for part in person.parts],
    }


def _trend(game: str, progress: Progress) -> Record:
    return {
        "words": f"{game}. {progress.in_words()}",
        "dots": [round(cost, 2) for cost in progress.dots],
        "line": [round(cost, 2) for cost in progress.trend or ()],
        "highest": progress.highest,
        "games": progress.games,
    }


def _note_games_in_progress(verdicts: list[Verdict]) -> None:
    """A game with no end may still be being played, if it is the last of its gadget's journal."""
    if any(verdict.may_go_on for verdict in verdicts):
        newest = {(each.board, each.id.rpartition("-")[0]): each for each in verdicts}
        for each in [verdict for verdict in verdicts if verdict.may_go_on]:
            each.is_in_progress = newest[each.board, each.id.rpartition("-")[0]] is each


def _tell_namesakes_apart(verdicts: list[Verdict]) -> None:
    """Adds to each name the rules in which games of that name differ: "Mine (goal 30)"."""
    known = [verdict for verdict in verdicts if verdict.variant]
    names = {verdict.variant: verdict.rules_name for verdict in known}
    rules = {variant: json.loads(variant) for variant in names}
    in_full = {}
    for variant, its in rules.items():
        namesakes = [rules[other] for other in names if names[other] == names[variant]]
        keys = [
            key for key in sorted(its) if any(other.get(key) != its[key] for other in namesakes)
        ]
        differences = ", ".join([f"{key} {its[key]}" for key in keys])
        in_full[variant] = names[variant] + (f" ({differences})" if keys else "")
    for verdict in known:
        verdict.name = in_full[verdict.variant]
