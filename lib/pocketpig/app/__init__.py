"""Builds the parts and runs the one loop."""
