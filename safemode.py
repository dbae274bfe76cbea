"""CircuitPython runs this in place of the other two after a fault of its own."""

from pocketpig.app.recovery import leave_safe_mode

leave_safe_mode()
