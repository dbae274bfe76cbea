"""A game's events in words, for the terminal gadget, the logger and the review."""

from pocketpig_tools.wire import Record


class Narrator:
    """Follows one game at a time, from its start record."""

    def __init__(self) -> None:
        self._start: Record = {}
        self._scores = [0, 0]
        self._open = [set(range(6)), set(range(6))]
        self._nudges = [3, 3]

    @property
    def game(self) -> str | None:
        return self._start.get("game")

    @property
    def players(self) -> tuple[str, str]:
        two_people = self._start.get("opponent") == "human"
        return ("Player 1", "Player 2") if two_people else ("You", "The gadget")

    def standing(self) -> list[str]:
        """A line for each player."""
        if not self._start:
            return []
        if self._start["kind"] == "pig":
            goal = self._start["rules"]["goal"]
            return [f"{self.players[side]}: {self._scores[side]} of {goal}" for side in (0, 1)]
        return [
            f"{self.players[side]}: {' '.join(map(str, sorted(self._open[side]))) or 'none'}"
            f", {_count(self._nudges[side], 'nudge')}"
            for side in (0, 1)
        ]

    def tell(self, record: Record) -> str | None:
        event = record["event"]
        if event in {"notice", "error"}:
            return f"The gadget says: {record['text']}"
        if event == "start":
            return self._tell_start(record)
        if not self._start or record.get("game") != self.game:
            return None
        if event == "gap":
            return "Some of this game is lost."
        if event == "end":
            return self._tell_end(record)
        return (
            self._tell_pig(record) if self._start["kind"] == "pig" else self._tell_boolean(record)
        )

    def _does(self, player: int, verb: str) -> str:
        name = self.players[player]
        return f"{name} {verb}" + ("" if name == "You" else "es" if verb.endswith("s") else "s")

    def _tell_start(self, start: Record) -> str:
        self._start, rules = start, start["rules"]
        opponent = start["opponent"]
        against = "between two people" if opponent == "human" else f"against the {opponent} player"
        if start["kind"] == "pig":
            self._scores = [0, 0]
            self._scores[1 - start["first"]] = rules["head_start"]
            return f"{rules['name']}, {against}. {self._does(start['first'], 'start')}."
        self._open, self._nudges = [set(range(6)), set(range(6))], [3, 3]
        return f"Boolean dice, {against}. {self._does(0, 'get')} dice {' '.join(rules['deal'])}."

    def _tell_end(self, end: Record) -> str:
        if end["winner"] is None:
            return (
                "The game is abandoned."
                if end["by"] == "abandoned"
                else "A draw: both finish, with equal nudges."
            )
        wins = self._does(end["winner"], "win")
        if "scores" in end:
            self._scores = list(end["scores"])
            return f"{wins}, {max(self._scores)} to {min(self._scores)}!"
        return (
            f"Both finish. {wins} with more nudges left!" if end["by"] == "nudges" else f"{wins}!"
        )

    def _tell_pig(self, event: Record) -> str | None:
        if event["event"] == "hint":
            return f"{self._does(event['player'], 'ask')} for a hint."
        if event["event"] == "hold":
            player, self._scores = event["player"], list(event["scores"])
            if not event["banked"]:
                return f"{self._does(player, 'pass')}."
            return f"{self._does(player, 'bank')} {event['banked']}, making {self._scores[player]}."
        if event["event"] != "roll":
            return None
        faces = self._start["rules"]["faces"]
        shown = [str(faces[face - 1] or ("a bust" if 1 in faces else 1)) for face in event["dice"]]
        rolls = f"{self._does(event['player'], 'roll')} {' and '.join(shown)}"
        if event["result"] == "points":
            return f"{rolls}: {event['turn_total']} in hand."
        if event["result"] == "bust":
            return f"{rolls}: the turn is lost."
        self._scores[event["player"]] = 0
        return f"{rolls}: a wipe, back to 0!"

    def _tell_boolean(self, event: Record) -> str | None:
        if event["event"] == "roll":
            mine, theirs = (_count(count, "dot") for count in event["counts"])
            return f"{self._does(0, 'roll')} {mine}. {self._does(1, 'roll')} {theirs}."
        if event["event"] == "nudge":
            self._nudges[event["player"]] = event["nudges_left"]
            return (
                f"{self._does(event['player'], 'nudge')} die {event['die']} to count "
                f"{event['count']}, with {_count(event['nudges_left'], 'nudge')} left."
            )
        if event["event"] != "turn":
            return None
        sentences = []
        for player, number in enumerate(event["crossed"]):
            if number is not None:
                self._open[player].discard(number)
                sentences.append(f"{self._does(player, 'cross')} out {number}.")
        sentences = sentences or ["Nothing is crossed out."]
        if event["swap"] is not None:
            sentences.append(f"Both had a count of {event['swap']}, so the sets are swapped.")
        return " ".join(sentences)


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
