"""Runs the unmodified firmware on the PC, over stand-ins and a virtual clock."""
