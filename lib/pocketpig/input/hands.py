"""What the player's hands are doing, for a mode that needs more than the signals."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.platform.interfaces import Sample

STILL_MS = 1800  # Longer than the gap between the taps, or the shakes, of someone who is going on.


class Hands:
    def __init__(self) -> None:
        self.tilt: Sample | None = None
        self.shaking = self.stirring = False
        self.key_down: int | None = None  # A key that is held, and whose press has yet to act.
        self.waited_ms = 0  # With the player to act, and nothing done.
        self.still_ms = STILL_MS  # Since the last press or shake. It counts no higher.

    def update(self, elapsed: int, signal: str | None, key_down: int | None, may_act: bool) -> None:
        self.key_down = key_down
        is_still = key_down is None and not (signal or self.stirring or self.shaking)
        self.still_ms = min(self.still_ms + elapsed, STILL_MS) if is_still else 0
        self.waited_ms = self.waited_ms + elapsed if is_still and may_act else 0
