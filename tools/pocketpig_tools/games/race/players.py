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
from pocketpig_tools.games.race.own_strategy import policies_in
from pocketpig_tools.games.race.strategies import Strategies, Strategy


class Players:
    def __init__(self, rules: Rules, *, is_pig_itself: bool) -> None:
        self._strategies = strategies = Strategies(rules)
        self.race = strategies.race
        self.named = cache(self._named)
        self._policies: dict[str, Policies] = {}
        self._other_files: set[str] = set()
        """Those that were named, as by a *, but are not Python."""
        self._by_form: dict[str, Callable[[int], Strategy]] = {
            "optimal": lambda _: strategies.optimal,
            "dice-N" if self.race.most_dice else "hold-at-N": strategies.plain,
        }
        if not self.race.most_dice:
            self._by_form["rolls-N"] = strategies.rolls
        if is_pig_itself:
            self._by_form["keep-pace"] = lambda _: strategies.keep_pace()
        levels = ("optimal", *rules.weaker_opponents())
        self._as_on_the_leds = dict(zip(("best", "fair", "easy"), levels, strict=True))

    def all_in(self, text: str) -> list[str]:
        """The players of a range such as hold-at-10..30, or else the one player."""
        ends = None if is_a_file(text) else re.fullmatch(r"(.*\D)(\d+)\.\.(\d+)", text)
        if ends is None:
            return [self._spelled(text)]
        (form, first), (_, last) = (_parts(self._spelled(ends[1] + ends[at])) for at in (2, 3))
        if first > last:
            raise Refusal(f"{text[:40]}: a range goes from the lower number to the higher")
        return [form.replace("N", str(number)) for number in range(first, last + 1)]

    def ask_the_files(self, names: Sequence[str], progress: Progress) -> dict[str, str]:
        """Returns what is wrong with each that cannot play."""
        faults = {
            name: f"{name} is not a strategy file, whose name must end in .py"
            for name in names
            if name in self._other_files
        }
        shares_done = dict.fromkeys(filter(is_a_file, names), 0.0)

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
                self._policies[name] = policies.result()
            except Refusal as refusal:
                faults[name] = str(refusal)
            except OSError as error:
                faults[name] = f"{name}: {error.strerror}"
        return faults

    def costs(self, name: str) -> list[str]:
        """Where a user's file loses most. With nudges, not all of that would be its own fault."""
        if self.race.nudges or self.race.rules.rounds or not is_a_file(name):
            return []
        return list(costs_in_words(self._strategies, self.named(name)))

    def _spelled(self, text: str) -> str:
        """The name as results give it. Refuses one that cannot play this game."""
        if is_a_file(text):
            return text
        form, number = _parts(text)
        if form in self._as_on_the_leds:
            return form
        if form not in self._by_form and os.path.exists(text):
            self._other_files.add(text)
            return text
        if form not in self._by_form:
            names = ", ".join([*self._by_form, *self._as_on_the_leds])
            game = self.race.rules.name
            raise Refusal(f"{text[:40]!r} cannot play {game}; its players are {names}")
        highest = self.race.most_dice or HIGHEST_GOAL
        if form.endswith("N") and not 1 <= number <= highest:
            raise Refusal(f"{text[:40]}: the number must be from 1 to {highest}")
        return form.replace("N", str(number))

    def _named(self, name: str) -> Strategy:
        if is_a_file(name):
            return self._strategies.from_policies(self._policies[name])
        form, number = _parts(self._as_on_the_leds.get(name, name))
        return self._by_form[form](number)


def is_a_file(name: str) -> bool:
    return name.lower().endswith((".py", ".py.txt"))  # Notepad adds the .txt unasked.


def _parts(text: str) -> tuple[str, int]:
    words = re.findall(r"[^\W\d_]+|[0-9]{1,9}", text.lower())
    if words and words[-1].isdecimal():
        return "-".join([*words[:-1], "N"]), int(words[-1])
    return "-".join(words), 0
