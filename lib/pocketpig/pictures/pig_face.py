"""The pig: the first thing shown at power-on, so it has a file to itself."""

PIG_FACE = b"PP....PP PPPPPPPP PP.PP.PP PPPPPPPP PppppppP Pp.pp.pP .pppppp."
