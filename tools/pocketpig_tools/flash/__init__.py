"""Installing the firmware on a CIRCUITPY drive."""
