"""Builds a board's platform, and runs the firmware on any platform a pass at a time."""
