import errno
import io
import sys
import threading

from textual.drivers._writer_thread import MAX_QUEUED_WRITES, WriterThread

from pocketpig_tools.system.stopping import surviving_a_closed_terminal


class ClosedTerminal(io.StringIO):
    def write(self, text):
        raise OSError(errno.EIO, "Input/output error")


def test_textual_can_still_finish_once_the_terminal_has_gone(monkeypatch):
    def draw_and_finish():
        writer = WriterThread(sys.__stderr__)
        writer.start()
        for _ in range(2 * MAX_QUEUED_WRITES):
            writer.write("a frame")
        writer.stop()

    monkeypatch.setattr(sys, "__stderr__", ClosedTerminal())
    with surviving_a_closed_terminal():
        (drawing := threading.Thread(target=draw_and_finish, daemon=True)).start()
        drawing.join(20)
    assert not drawing.is_alive()
