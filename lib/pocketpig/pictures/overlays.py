"""What the app draws over any mode: the button cue, the pig while loading, and signs of a fault."""

from __future__ import annotations

from pocketpig.pictures.canvas import DARK, GREY, RED, WHITE, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pocketpig.pictures.canvas import Canvas

CUE_ROW = 5

PIG_FACE = b"PP....PP PPPPPPPP PP.PP.PP PPPPPPPP PppppppP Pp.pp.pP .pppppp."
NO_SHAKE = b".W....W...R...R W..WW..W...R.R. W..WW..W....R.. W..WW..W...R.R. .W....W...R...R"
NO_KEYS = b"R.R.RRR.R.R.RR. R.R.R...R.R...R RR..RR...R...R. R.R.R....R..... R.R.RRR..R...R."
NO_FILE = b"RRR.RRR.R...RRR R....R..R...R.. RR...R..R...RR. R....R..R...R.. R...RRR.RRR.RRR"
FULL = b"YYY.Y.Y.Y...Y.. Y...Y.Y.Y...Y.. YY..Y.Y.Y...Y.. Y...Y.Y.Y...Y.. Y...YYY.YYY.YYY"


def cue(canvas: Canvas, button: int, filled: int) -> None:
    """A mark where the button is, then a bar that fills towards a long press."""
    if filled:
        canvas.box(0, CUE_ROW, WIDTH, 1, GREY)
        canvas.box(0, CUE_ROW, filled, 1, WHITE)
    else:
        canvas.box(0, CUE_ROW, WIDTH, 1, DARK)
        canvas.box(6 * button, CUE_ROW, 4, 1, WHITE)


def countdown(canvas: Canvas, left_ms: int, whole_ms: int) -> None:
    """A red bar that runs out, and is never quite empty."""
    canvas.box(0, CUE_ROW, 1 + max(0, left_ms) * (WIDTH - 1) // whole_ms, 1, RED)


def no_shake_mark(canvas: Canvas) -> None:
    canvas.box(7, CUE_ROW, 2, 1, RED)
