"""What the player's hands are doing, for a mode that needs more than the signals."""

from __future__ import annotations

from pocketpig.input import HOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.platform.interfaces import Sample

_TAP_GAP_MS = 1200


class Hands:
    def __init__(self) -> None:
        self.tilt: Sample | None = None
        self.shaking = self.stirring = False
        self.key_down: int | None = None  # A key that is held, and whose press has yet to act.
        self.waited_ms = 0  # With the player to act, and nothing done.
        self.tapping_ms = 0  # How long presses have followed each other closely, with no Hold.
        self._untapped_ms = _TAP_GAP_MS

    def is_tapping(self) -> bool:
        return self._untapped_ms < _TAP_GAP_MS

    def update(self, elapsed: int, signal: str | None, key_down: int | None, may_act: bool) -> None:
        self.key_down = key_down
        if key_down is not None:
            self._untapped_ms = 0
        elif self.is_tapping():
            self._untapped_ms += elapsed
        has_stopped = not self.is_tapping() or signal == HOLD
        self.tapping_ms = 0 if has_stopped else self.tapping_ms + elapsed
        is_still = key_down is None and not (signal or self.stirring or self.shaking)
        self.waited_ms = self.waited_ms + elapsed if is_still and may_act else 0
