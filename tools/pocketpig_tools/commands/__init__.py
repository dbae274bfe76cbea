"""One module for each `pocketpig` command: `add_arguments(parser)` and `run(arguments)`."""
