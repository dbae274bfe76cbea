"""CircuitPython runs this after every reset. It is source, so it runs when nothing else can."""

import sys

import supervisor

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
        if found != int(wanted):
            raise OSError(name + " is damaged")


class Hourglasses:
    """Shows that the gadget is busy. They look the same however the rows of a panel are wired."""

    def __enter__(self) -> None:
        import os

        import board
        from digitalio import DigitalInOut

        self.lines = {}
        for key in ("LED_POWER_PIN", "LED_PIN"):
            name = str(os.getenv("POCKETPIG_" + key)).upper()
            if pin := getattr(board, name, None) or getattr(board, PINS.get(key, ""), None):
                self.lines[key] = DigitalInOut(pin)
                self.lines[key].switch_to_output(key != "LED_PIN")
        rows = b"######## .#....#. ..#..#.. ...##... ...##... ..####.. .######. ########"
        self.show(rows.replace(b" ", b"").replace(b".", b"\0\0\0").replace(b"#", b"\x06\x0c\0"))

    def __exit__(self, *_: object) -> None:
        self.show(bytes(192))
        for line in self.lines.values():
            line.deinit()

    def show(self, panel: bytes) -> None:
        from neopixel_write import neopixel_write

        if "LED_PIN" in self.lines:
            neopixel_write(self.lines["LED_PIN"], panel * 2)


def blink_hourglasses() -> None:
    import time

    for _ in range(2):
        with Hourglasses():
            time.sleep(0.5)
        time.sleep(0.5)


if __name__ == "__main__":
    try:
        if supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD:
            blink_hourglasses()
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
