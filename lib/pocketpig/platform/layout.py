"""How two 8 by 8 panels are wired, as the sum of some of these. The journal stores it."""

from micropython import const

UNASKED = const(1)  # On its own: a new gadget, which goes by its first guess.
ANSWERED = const(2)
ZIGZAG = const(4)
FLIPPED = const(8)  # Each panel's picture, from left to right.
RIGHT_FIRST = const(16)
FIRST_TURN = const(32)  # Times the quarter turns of the first panel along the wire.
SECOND_TURN = const(128)
RED_PLACE = const(512)  # Times the place of red among an LED's colours, from 0.
BLUE_BEFORE_GREEN = const(2048)
WHITE_TOO = const(4096)

RIGID_PANELS = const(RED_PLACE)
FLEXIBLE_PANELS = const(RED_PLACE + ZIGZAG + FLIPPED)  # Most start at the top right.
