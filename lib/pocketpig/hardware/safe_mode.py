"""What only safemode.py needs of the chip."""

import microcontroller
import supervisor


def reset_may_help() -> bool:
    """Not when the owner asked for safe mode, or there is no drive to run from."""
    reasons = supervisor.SafeModeReason
    lasting = (reasons.USER, reasons.PROGRAMMATIC, reasons.NO_CIRCUITPY)
    return supervisor.runtime.safe_mode_reason not in lasting


def reset() -> None:
    microcontroller.reset()
