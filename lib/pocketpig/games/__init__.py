"""A folder for each game. Shared code asks its `Kind`, and never tests its name.

A kind only names its modules, so the menu and the journal can list it without loading it.
"""

from __future__ import annotations

from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# `name` is what START and `play --game` take. `icon` is parts to be drawn side by side.
BuiltInGame = namedtuple("BuiltInGame", ("name", "label", "icon"))


class Kind:
    def __init__(
        self,
        number: int,
        name: str,
        label: str,
        rules: str,
        play: str,
        games: tuple[BuiltInGame, ...],
        shortens: bool = False,
    ) -> None:
        self.number = number  # Stored with each game, and picks its block of journal keys.
        self.name = name  # In logs and rules records.
        self.label = label  # In the player's record.
        self.rules, self.play = rules, play  # The modules with its `Rules`, and with `play`.
        self.games = games
        self.shortens = shortens  # Its first game can also be played to a lower goal.

    def rules_class(self) -> Any:
        return __import__(self.rules, None, None, ("Rules",)).Rules
