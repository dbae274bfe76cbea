"""Collecting games from a gadget, and reading the file they are kept in."""
