"""The PC side of Pocket Pig: the `pocketpig` command."""
