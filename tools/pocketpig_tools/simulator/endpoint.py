"""A serial port that other programs can open, with the simulated gadget on its far end."""

import os
import socket
import sys
from contextlib import suppress
from typing import Protocol

from pocketpig_tools.records.wire import LineReader, command

CHUNK = 4096
FOR_WATCHERS = tuple(b'{"event":"%s"' % name for name in (b"scene", b"aside", b"missed"))


class Endpoint(Protocol):
    name: str
    """What to pass to `pocketpig log --port`."""
    openings: int
    """How many times a program has opened it."""

    def exchange(self, from_gadget: bytes) -> bytes:
        """Never blocks. What the other side has no room for is dropped."""

    def close(self) -> None: ...


class SharedPort:
    """Lets a program use the data port of a gadget that the terminal is watching too.

    To the program it is a real gadget's: it greets on opening, and tells scenes only if asked.
    """

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint, self._openings, self._is_watching = endpoint, 0, False
        self._unfinished_line, self._commands = b"", LineReader()

    def exchange(self, from_gadget: bytes) -> bytes:
        *lines, self._unfinished_line = (self._unfinished_line + from_gadget).split(b"\n")
        wanted = (line for line in lines if self._is_watching or not line.startswith(FOR_WATCHERS))
        to_gadget = self._endpoint.exchange(b"".join(line + b"\n" for line in wanted))
        if self._openings != self._endpoint.openings:
            self._openings, self._is_watching = self._endpoint.openings, False
            to_gadget = command("hello") + to_gadget
        self._is_watching |= any(its["event"] == "watch" for its in self._commands.feed(to_gadget))
        return to_gadget


class SocketEndpoint:
    """A loopback port for pyserial's socket:// URLs, where there are no pseudo-terminals."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self._client: socket.socket | None = None
        self.openings = 0
        self.name = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def exchange(self, from_gadget: bytes) -> bytes:
        try:
            if not self._client:
                self._client = self._listener.accept()[0]
                self._client.setblocking(False)
                self.openings += 1
            with suppress(BlockingIOError):  # A reader that is behind must still be heard.
                self._client.send(from_gadget)
            if received := self._client.recv(CHUNK):
                return received
        except BlockingIOError:
            return b""
        except ConnectionError:
            pass
        self._hang_up()
        return b""

    def close(self) -> None:
        self._hang_up()
        self._listener.close()

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
        self._client = None


if sys.platform == "win32":

    def open_endpoint() -> Endpoint:
        return SocketEndpoint()

else:
    import fcntl
    import struct
    import termios
    import tty

    class TerminalEndpoint:
        def __init__(self) -> None:
            self._ours, self._theirs = os.openpty()
            tty.setraw(self._theirs)
            os.set_blocking(self._ours, False)
            # Each read then starts with a byte of status, which shows the flush that a serial
            # library makes on opening a port. A pseudo-terminal has no other sign of that.
            fcntl.ioctl(self._ours, termios.TIOCPKT, struct.pack("i", 1))
            self.name, self.openings = os.ttyname(self._theirs), 0

        def exchange(self, from_gadget: bytes) -> bytes:
            with suppress(BlockingIOError):
                os.write(self._ours, from_gadget)
            with suppress(BlockingIOError):
                packet = os.read(self._ours, CHUNK)
                self.openings += bool(packet[0] & termios.TIOCPKT_FLUSHREAD)
                return packet[1:]
            return b""

        def close(self) -> None:
            os.close(self._ours)
            os.close(self._theirs)

    def open_endpoint() -> Endpoint:
        return TerminalEndpoint()
