"""The menu, and what it opens that is no game."""
