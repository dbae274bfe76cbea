"""CircuitPython runs this after every reset. It is source, so it runs when nothing else can."""

import sys

import supervisor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# `pocketpig flash` fills in these two. No other folder is searched, so no file can hide ours.
sys.path[:] = ["/lib"]
PINS: dict[str, str] = {}


def check(stage: int) -> None:
    """Damaged bytecode can do anything. Stage 0 is what first light needs, and 1 is the rest."""
    from binascii import crc32

    with open("/lib/pocketpig/sums.txt", "rb") as file:
        lines = file.read().decode().split("|")[stage].split()
    piece = memoryview(bytearray(512))
    for line in lines:
        name, wanted = line.split("=")
        found = 0
        with open(sys.path[0] + "/" + name, "rb") as file:
            while size := file.readinto(piece):
                found = crc32(piece[:size], found)
        if found != int(wanted, 16):
            raise OSError(name + " is damaged")


def show_hourglasses(wait: "Callable[[], object]") -> None:
    """Waits with them lit, and again in the dark. They look the same however a panel is wired."""
    import os

    import board
    from digitalio import DigitalInOut
    from neopixel_write import neopixel_write

    lines = []
    for key in ("LED_POWER_PIN", "LED_PIN"):
        name = str(os.getenv("POCKETPIG_" + key)).upper()
        if pin := getattr(board, name, None) or getattr(board, PINS.get(key, ""), None):
            lines.append(DigitalInOut(pin))
            lines[-1].switch_to_output(key != "LED_PIN")
    rows = b"######## .#....#. ..#..#.. ...##... ...##... ..####.. .######. ########"
    lit = rows.replace(b" ", b"").replace(b".", b"\0\0\0").replace(b"#", b"\x06\x0c\0")
    for frame in (lit * 2, bytes(384)):
        if pin:
            neopixel_write(lines[-1], frame)
        wait()
    for line in lines:
        line.deinit()


if __name__ == "__main__":
    try:
        if supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD:
            from time import sleep

            for _ in range(2):
                show_hourglasses(lambda: sleep(0.5))
        check(0)
        from pocketpig.app.main import main

        main(check)
    except Exception as error:
        # The firmware could not even show ERR. Starting afresh frees every pin and all memory.
        try:
            import traceback

            traceback.print_exception(error)
        finally:
            supervisor.reload()
