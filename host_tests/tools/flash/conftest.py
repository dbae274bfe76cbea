import pytest

from pocketpig_tools.firmware.bundle import REFERENCE_BOARD


@pytest.fixture
def make_drive(tmp_path):
    def make(name="MY PIG", board=REFERENCE_BOARD, version="10.2.1", chip="rp2040"):
        drive = tmp_path / name
        (drive / "lib").mkdir(parents=True)
        boot_out = (
            f"Adafruit CircuitPython {version} on 2026-05-12; x with {chip}\r\nBoard ID:{board}\r\n"
        )
        (drive / "boot_out.txt").write_bytes(boot_out.encode())
        (drive / "code.py").write_bytes(b'print("Hello World!")\n')
        (drive / "settings.toml").write_text('WIFI = "mine"\n')
        return drive

    return make


@pytest.fixture
def flash(pocketpig, tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    # No test may find a real board that happens to be plugged in.
    monkeypatch.setattr("psutil.disk_partitions", lambda all: [])
    return lambda *options: pocketpig("flash", "--backups", tmp_path / "backups", *options)
