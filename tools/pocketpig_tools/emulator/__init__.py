"""Real CircuitPython on an emulated RP2040. Needs the `emulator` extra."""
