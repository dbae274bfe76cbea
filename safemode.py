"""CircuitPython runs this in place of the other two after a fault of its own."""

import sys

sys.path[:] = ["/lib"]

if __name__ == "__main__":
    from pocketpig.app.recovery import leave_safe_mode

    leave_safe_mode()
