"""The one exception that the command turns into a message."""


class Refusal(Exception):
    """Something the user can put right. The message is one line that names the cause."""
