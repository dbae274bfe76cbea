"""Faults that other tests make with Linux's devices, made here so that Windows meets them too."""

import errno
import io

import pytest
import serial

from pocketpig_tools.errors import Refusal
from pocketpig_tools.log.log_file import LogFile
from pocketpig_tools.system import shared_file


def test_a_disk_that_fills_in_mid_line_leaves_the_log_whole(tmp_path, monkeypatch):
    class FillsUp(io.FileIO):
        def write(self, data):
            super().write(data[:5])
            raise OSError(errno.ENOSPC, "No space left on device")

    with LogFile(tmp_path / "log") as log:
        log.add([{"event": "record", "text": "first"}])
        before = log.path.read_bytes()
        monkeypatch.setattr(shared_file, "FileIO", FillsUp)
        with pytest.raises(Refusal, match="No space left"):
            log.add([{"event": "record", "text": "second"}])
    assert b"first" in before
    assert log.path.read_bytes() == before


def test_a_busy_port_as_windows_reports_it(pocketpig, tmp_path, monkeypatch):
    def taken(name, **_):
        cause = PermissionError(errno.EACCES, "Access is denied.")
        raise serial.SerialException(f"could not open port {name!r}: {cause!r}")

    monkeypatch.setattr(serial, "serial_for_url", taken)
    assert "COM7 is busy" in pocketpig("log", "--port", "COM7", "--out", tmp_path / "log").refusal
