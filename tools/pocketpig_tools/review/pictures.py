"""Keeps each person's latest decisions under each set of rules, for the kinds to draw."""

from collections import defaultdict, deque
from collections.abc import Iterator

from pocketpig_tools.catalogue.kinds import JUDGES, KINDS
from pocketpig_tools.games.api.judged import Judged, Picture
from pocketpig_tools.games.api.verdict import Verdict
from pocketpig_tools.records.wire import Record
from pocketpig_tools.review.people import Person
from pocketpig_tools.review.replay import ILLEGAL

LATEST_DRAWN = 500


class LatestDecisions:
    def __init__(self) -> None:
        self._rules: dict[str, tuple[Record, Verdict]] = {}
        self._kept: defaultdict[str, dict[str, deque[Judged]]] = defaultdict(dict)

    def add(self, verdict: Verdict, rules: Record) -> None:
        """The games of one set of rules must come oldest first."""
        self._rules[verdict.variant] = rules, verdict
        for made in verdict.judged if verdict.result != ILLEGAL else ():
            kept = self._kept[verdict.person(made.player)]
            kept.setdefault(verdict.variant, deque(maxlen=LATEST_DRAWN)).append(made)

    def pictures(self, person: Person) -> Iterator[tuple[str, Picture]]:
        """Each with the name of its game."""
        by_rules = self._kept[person.parts[0].verdict.person(person.parts[0].seat)]
        for key in sorted(by_rules, key=lambda key: (-len(by_rules[key]), key)):
            record, verdict = self._rules[key]
            rules = JUDGES[verdict.kind].read_rules(record)
            if picture := KINDS[verdict.kind].draw_decisions(rules, list(by_rules[key])):
                yield verdict.name, picture
