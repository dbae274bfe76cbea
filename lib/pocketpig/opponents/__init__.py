"""The built-in players, their tables and the readers of those."""
