"""The players that `compare` can name."""

import os
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache, partial
from pathlib import Path
from statistics import fmean

from pocketpig.games.pig.limits import HIGHEST_GOAL
from pocketpig.games.pig.rules import Rules
from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.race.arrays import Progress
from pocketpig_tools.games.race.costs import costs_in_words
from pocketpig_tools.games.race.exploring import Policies
from pocketpig_tools.games.race.fitting import LONGEST_LEAD
from pocketpig_tools.games.race.own_strategy import policies_in
from pocketpig_tools.games.race.pupils import Pupil, is_a_spreadsheet, pupils_in
from pocketpig_tools.games.race.strategies import Strategies, Strategy
from pocketpig_tools.games.race.thumb import Thumb
from pocketpig_tools.system.files import read_text

KEEP_PACE = Thumb(21, 8, 71)
"""Neller and Presser's "keep pace and end race", whose numbers suit only Pig itself."""


class Players:
    def __init__(self, rules: Rules, *, is_pig_itself: bool) -> None:
        self._strategies = strategies = Strategies(rules)
        self.race = strategies.race
        self.named = cache(self._named)
        self._by_thumb = cache(strategies.by_thumb)
        self.pupils: dict[str, Thumb] = {}
        self.faults: list[str] = []
        """In the rows of spreadsheets."""
        self.policies: dict[str, Policies] = {}
        """Of the files that have been asked."""
        self._other_files: set[str] = set()
        """Those that were named, as by a *, but are not Python."""
        self._by_form: dict[str, Callable[[int], Strategy]] = {
            "optimal": lambda _: strategies.optimal,
            "dice-N" if self.race.most_dice else "hold-at-N": strategies.plain,
        }
        if not self.race.most_dice:
            self._by_form["rolls-N"] = strategies.rolls
        if is_pig_itself:
            self._by_form["keep-pace"] = lambda _: strategies.by_thumb(KEEP_PACE)
        levels = ("optimal", *rules.weaker_opponents())
        self._as_on_the_leds = dict(zip(("best", "fair", "easy"), levels, strict=True))

    def _all_in(self, text: str) -> list[str]:
        """The players of a range such as hold-at-10..30, or else the one player."""
        ends = (
            None
            if is_a_file(text) or text.lower().startswith("rule")
            else re.fullmatch(r"(.*\D)(\d+)\.\.(\d+)", text)
        )
        if ends is None:
            return [self._spelled(text)]
        (form, first), (_, last) = (_parts(self._spelled(ends[1] + ends[at])) for at in (2, 3))
        if first > last:
            raise Refusal(f"{text[:40]}: a range goes from the lower number to the higher")
        return [form.replace("N", str(number)) for number in range(first, last + 1)]

    def in_spreadsheet(self, text: str, source: str) -> list[str]:
        """Each pupil whose row can play. The name of a second Ann says which row is hers."""
        names = []
        for pupil in pupils_in(text, source):
            try:
                thumb = self.thumb_of(pupil)
            except Refusal as fault:
                whose = f" ({pupil.name})" if pupil.name else ""
                self.faults.append(f"{source}, row {pupil.row}{whose}: {fault}")
                continue
            name = pupil.name
            while name in self.pupils or self._means_something(name):
                name += f" (row {pupil.row})"
            self.pupils[name] = thumb
            names.append(name)
        return names

    def thumb_of(self, pupil: Pupil) -> Thumb:
        return self._checked(Thumb(*pupil.numbers()))

    def rule_of(self, name: str) -> str:
        """A pupil's, so that a teacher can see how their row was read."""
        return self.pupils[name].name if name in self.pupils else ""

    def groups_in(self, text: str) -> list[list[str]]:
        """What a word of the command stands for. A group of several is a range."""
        if is_a_spreadsheet(text):
            return [[name] for name in self.in_spreadsheet(read_text(Path(text)), text)]
        return [self._all_in(text)]

    def ask_the_files(self, names: Sequence[str], progress: Progress) -> dict[str, str]:
        """Returns what is wrong with each that cannot play."""
        faults = {
            name: f"{name} is not a strategy file, whose name must end in .py"
            for name in names
            if name in self._other_files
        }
        shares_done = {name: 0.0 for name in names if is_a_file(name) and name not in self.policies}

        def ask(name: str) -> Policies:
            note_share = partial(shares_done.__setitem__, name)
            try:
                return policies_in(Path(name), self.race.rules, note_share)
            finally:
                note_share(1.0)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            asked = {name: pool.submit(ask, name) for name in shares_done}
            while wait(asked.values(), timeout=1).not_done:
                progress(fmean(shares_done.values()))
        for name, policies in asked.items():
            try:
                self.policies[name] = policies.result()
            except Refusal as refusal:
                faults[name] = str(refusal)
            except OSError as error:
                faults[name] = f"{name}: {error.strerror}"
        return faults

    def costs(self, name: str) -> list[str]:
        """Where a user's own rule loses most. With nudges, not all of that would be its fault."""
        if self.race.nudges or self.race.rules.rounds or not self._is_someones(name):
            return []
        return list(costs_in_words(self._strategies, self.named(name)))

    def _is_someones(self, name: str) -> bool:
        is_by_thumb = name in self.pupils or bool(_thumb_called(name))
        return is_by_thumb or is_a_file(name)

    def _means_something(self, name: str) -> bool:
        form = _parts(name)[0]
        is_known = form in self._by_form or form in self._as_on_the_leds
        return is_known or self._is_someones(name)

    def _checked(self, thumb: Thumb) -> Thumb:
        race = self.race
        if max(thumb) > HIGHEST_GOAL:
            raise Refusal(f"a number can be at most {HIGHEST_GOAL}, not {max(thumb)}")
        if race.most_dice and not 1 <= thumb.number <= race.most_dice:
            raise Refusal(f"the dice must be from 1 to {race.most_dice}, not {thumb.number}")
        if race.rules.rounds and thumb.end:
            raise Refusal("a game of rounds has no goal to go for")
        if thumb.twist and not (race.nudges or race.rules.rounds or race.last_turn):
            raise Refusal("a fourth number is only for nudges, rounds and last turns")
        if race.last_turn and thumb.twist > LONGEST_LEAD:
            raise Refusal(f"the lead can be at most {LONGEST_LEAD}, not {thumb.twist}")
        return thumb

    def _spelled(self, text: str) -> str:
        """The name as results give it. Refuses one that cannot play this game."""
        if is_a_file(text):
            return text
        if thumb := _thumb_called(text):
            try:
                return self._checked(thumb).name
            except Refusal as fault:
                raise Refusal(f"{text[:40]}: {fault}") from None
        form, number = _parts(text)
        if form in self._as_on_the_leds:
            return form
        if form not in self._by_form and os.path.exists(text):
            self._other_files.add(text)
            return text
        if form not in self._by_form:
            names = ", ".join([*self._by_form, "rule-N-K-M", *self._as_on_the_leds])
            game = self.race.rules.name
            raise Refusal(f"{text[:40]!r} cannot play {game}; its players are {names}")
        highest = self.race.most_dice or HIGHEST_GOAL
        if form.endswith("N") and not 1 <= number <= highest:
            raise Refusal(f"{text[:40]}: the number must be from 1 to {highest}")
        return form.replace("N", str(number))

    def _named(self, name: str) -> Strategy:
        if thumb := self.pupils.get(name) or _thumb_called(name):
            return self._by_thumb(thumb)
        if is_a_file(name):
            return self._strategies.from_policies(self.policies[name])
        form, number = _parts(self._as_on_the_leds.get(name, name))
        return self._by_form[form](number)


def is_a_file(name: str) -> bool:
    return name.lower().endswith((".py", ".py.txt"))  # Notepad adds the .txt unasked.


def _thumb_called(text: str) -> Thumb | None:
    is_one = re.fullmatch(r"rule([-_ ][0-9]{1,9}){1,4}", text.lower())
    return Thumb(*map(int, re.findall(r"[0-9]+", text))) if is_one else None


def _parts(text: str) -> tuple[str, int]:
    words = re.findall(r"[^\W\d_]+|[0-9]{1,9}", text.lower())
    if words and words[-1].isdecimal():
        return "-".join([*words[:-1], "N"]), int(words[-1])
    return "-".join(words), 0
