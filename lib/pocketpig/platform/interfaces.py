"""What each part of a platform must do. Only a type checker reads this."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    Sample = tuple[float, float, float]  # Acceleration in m/s2, gravity included.

    class Display(Protocol):
        def show(self, frame: bytes, peak: int) -> None:
            """`frame` is a palette letter for each pixel, and `peak` the value of a full colour."""

        def switch(self, on: bool) -> None: ...

    class Panels(Protocol):
        def arrange(self, layout: int) -> None: ...

    class KeyListener(Protocol):
        def key(self, number: int, down: bool) -> None: ...
        def restart(self) -> None: ...

    class Buttons(Protocol):
        def report_to(self, listener: KeyListener) -> None:
            """Tell of every key that has gone down or up since the last call."""

    class Keypad(Protocol):
        is_expected: bool  # This gadget has one.
        problem: str  # Why it is not answering, if it is not.

    class Motion(Protocol):
        problem: str  # Why there are no samples, if there are none.

        def sample(self, elapsed: int) -> Sample | None: ...
        def switch(self, on: bool) -> None: ...

    class Sound(Protocol):
        def play(self, tune: tuple[int, ...]) -> None: ...
        def update(self, elapsed: int) -> None: ...

    class Sector(Protocol):
        """Read by index or by slice."""

        def __getitem__(self, where: Any) -> Any: ...

    class Store(Sector, Protocol):
        """4,096 bytes that outlast the power."""

        def __setitem__(self, where: slice, data: bytes | bytearray) -> None: ...

    class Slots(Protocol):
        """More sectors of that size, each written whole. Any call may raise an OSError."""

        owner: int  # Differs from board to board, since a drive's files can be copied.

        def read(self, slot: int) -> Sector | None:
            """None past the last. The first reading of each may take a millisecond to find it."""

        def check_writable(self) -> None: ...
        def write(self, slot: int, image: bytearray) -> None: ...

    class Serial(Protocol):
        """Neither call may block."""

        @property
        def connected(self) -> bool: ...
        @property
        def in_waiting(self) -> int: ...
        def read(self, size: int) -> bytes | None: ...
        def write(self, buf: bytes) -> int | None: ...

    class Port(Protocol):
        identity: tuple[str, str]  # The kind of board, and this one's serial number.

        @property
        def data(self) -> Serial | None: ...
        def tell_console(self, text: str) -> None: ...

    class Power(Protocol):
        woke_from_a_hang: bool

        def rest(self, period: int) -> int:
            """Wait until the pass has lasted `period` ms or a key moves; return how long it did."""

        def keep_watch(self) -> None:
            """For a pass that is long: note any key that has moved, and show that it is no hang."""

    class Battery(Protocol):
        def millivolts(self) -> int | None:
            """The cell's voltage, or None while the gadget runs from no cell."""

    class DeepSleep(Protocol):
        woke_in: str  # The `place` of the sleep that this start has ended, if it has ended one.

        def has_host(self) -> bool: ...
        def finish_upgrade(self) -> None:
            """Reset, if a new boot.py has yet to run and no host has the drive."""

        def sleep(self, place: str) -> None:
            """Until a press or a jolt. This may end the program, and waking starts it again."""
