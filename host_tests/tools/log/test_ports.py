"""`log` and `shakes --record` through real pyserial, against the simulator's port."""

import errno
import os
import random
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
import serial

from pocketpig.records import keys
from pocketpig_tools.log import ports
from pocketpig_tools.movement import motion
from pocketpig_tools.records.logs import load_log
from pocketpig_tools.simulator.endpoint import SocketEndpoint, open_endpoint
from pocketpig_tools.simulator.simulator import Simulator, new_bench
from pocketpig_tools.simulator.staging import Stage, journal_in
from support.journals import events_in
from support.player import PIG
from support.processes import unread


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """The ports that the system lists, so that no real board is found."""
    listed = SimpleNamespace(data=[], console=[])
    serial_number = new_bench(1).uid.hex().upper()

    def listing(devices):
        return lambda: [SimpleNamespace(device=d, serial_number=serial_number) for d in devices]

    lists = SimpleNamespace(
        data_comports=listing(listed.data), repl_comports=listing(listed.console)
    )
    monkeypatch.setitem(
        sys.modules, "adafruit_board_toolkit", SimpleNamespace(circuitpython_serial=lists)
    )
    monkeypatch.setattr(ports, "POLL_SECONDS", 0.01)
    return listed


@contextmanager
def in_background(work):
    stop = threading.Event()
    thread = threading.Thread(target=work, args=(stop,))
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def serve(endpoints, games=0, movement=motion.at_rest, on_move=lambda _: None, bench=None):
    """The gadget is moved to the next endpoint once it has sent a few lines on one."""
    bench = bench or new_bench(1)

    def work(stop):
        stage, sent = Stage(bench.nvm), 0
        for number in range(games):
            stage.whole_game(PIG, random.Random(number))
        bench.accelerometer.motion = movement
        with Simulator(bench) as simulator:
            while not stop.wait(0.002):
                simulator.run(0.02)
                data = simulator.receive()
                simulator.send(endpoints[0].exchange(data))
                sent += len(data)
                if sent > 600 and len(endpoints) > 1:
                    endpoints.pop(0).close()
                    on_move(endpoints[0].name)
        endpoints[0].close()

    return in_background(work)


@pytest.mark.parametrize("make", [open_endpoint, SocketEndpoint])
def test_log_collects_from_a_named_port(pocketpig, tmp_path, make):
    endpoint = make()
    with serve([endpoint], games=2):
        outcome = pocketpig("log", "--port", endpoint.name, "--out", tmp_path / "log", "--once")
    assert outcome.out.count("against BEST") == 2
    assert (tmp_path / "log").read_text().count('"event":"end"') == 2


def test_log_says_when_games_were_collected_before_and_all_fetches_them(pocketpig, tmp_path):
    endpoint = open_endpoint()

    def log(name, *options):
        return pocketpig(
            "log", "--port", endpoint.name, "--once", "--out", tmp_path / name, *options
        )

    with serve([endpoint], games=2):
        assert "collected before" not in log("first").err
        assert "(2) were collected before. They are in" in log("first").err
        assert "lacks 2 of them. `pocketpig log --all`" in log("second").err
        assert log("second", "--all").err.endswith("second: 2.\n")
    assert (tmp_path / "second").read_text().count('"event":"end"') == 2


def test_erase_collects_everything_first_and_leaves_only_the_settings(pocketpig, tmp_path):
    bench, endpoint = new_bench(1), SocketEndpoint()
    stage = Stage(bench.nvm, bench.own_archive)
    stage.journal.set(keys.SETTINGS, 5)
    for number in range(80):
        stage.whole_game(PIG, random.Random(number))
    stage.journal.set(keys.COLLECTED, 60)  # By some other log.
    stage.begin(PIG)
    with serve([endpoint], bench=bench):
        outcome = pocketpig("log", "--port", endpoint.name, "--erase", "--out", tmp_path / "log")
    assert (outcome.status, "are erased" in outcome.err, "wiped" in outcome.out) == (0, True, False)
    assert [game.first_missing() for game in load_log(tmp_path / "log").games] == [None] * 80 + [1]
    assert '"event":"record"' in (tmp_path / "log").read_text()
    journal = journal_in(bench.nvm, bench.own_archive)
    assert journal.values[keys.JOURNAL_ID] not in (0, stage.journal.values[keys.JOURNAL_ID])
    assert [(key, value) for key, value in enumerate(journal.values) if value][1:] == [(8, 5)]
    assert (journal.newest, any(bench.archive.content)) == (0, False)


@pytest.mark.parametrize("fault", ["the log", "the archive"])
def test_nothing_is_erased_if_either_file_cannot_be_written(
    pocketpig, tmp_path, monkeypatch, fault
):
    def fail(*_):
        raise OSError(errno.EIO, "Input/output error")

    bench, endpoint = new_bench(1), SocketEndpoint()
    stage = Stage(bench.nvm, bench.own_archive)
    for number in range(40):
        stage.whole_game(PIG, random.Random(number))
    monkeypatch.setattr(*((os, "fsync") if fault == "the log" else (bench.archive, "write")), fail)
    with serve([endpoint], bench=bench):
        outcome = pocketpig("log", "--port", endpoint.name, "--erase", "--out", tmp_path / "log")
    assert (outcome.status, "Input/output error" in outcome.err) == (1, True)
    journal = journal_in(bench.nvm, bench.own_archive)
    assert (journal.newest, events_in(journal, 1)[-1]["event"]) == (40, "end")


def test_log_collects_though_nobody_reads_its_output(tmp_path):
    endpoint = open_endpoint()
    with serve([endpoint], games=2):
        options = ("--port", endpoint.name, "--out", tmp_path / "log", "--once")
        assert unread("log", *options).returncode == 0
    assert (tmp_path / "log").read_text().count('"event":"end"') == 2


@pytest.mark.parametrize("named", [False, True])
def test_log_follows_the_gadget_to_a_new_port(pocketpig, tmp_path, usb, named):
    endpoints = [open_endpoint(), open_endpoint()]
    usb.data.append(endpoints[0].name)
    options = ["--port", endpoints[0].name] * named
    with serve(endpoints, games=2, on_move=lambda name: usb.data.__setitem__(0, name)):
        outcome = pocketpig("log", "--out", tmp_path / "log", "--once", *options)
    assert "unplugged" in outcome.err
    review = pocketpig("review", tmp_path / "log").out
    assert "Games (2)" in review
    assert "Flagged" not in review


def test_log_waits_for_the_gadget(usb, capsys, monkeypatch):
    with closing(open_endpoint()) as endpoint, closing(ports.connections(None)) as connections:
        monkeypatch.setattr(time, "sleep", lambda _: usb.data.append(endpoint.name))
        assert next(connections).name == endpoint.name
    assert "Waiting for a gadget" in capsys.readouterr().err


@pytest.mark.parametrize(("options", "status"), [([], 0), (["--once"], 130)])
def test_ctrl_c_is_a_failure_only_if_it_cuts_once_short(
    pocketpig, tmp_path, monkeypatch, options, status
):
    def ctrl_c(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(time, "sleep", ctrl_c)
    outcome = pocketpig("log", "--out", tmp_path / "log", *options)
    assert (outcome.status, outcome.err[-8:]) == (status, "log: 0.\n")


def test_two_gadgets(pocketpig, tmp_path, usb):
    usb.data += ["COM4", "COM6"]
    assert "COM4, COM6; choose with --port" in pocketpig("log", "--out", tmp_path / "log").refusal


def test_ports_are_searched_only_when_none_is_named(pocketpig, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "adafruit_board_toolkit", None)
    assert "name it with --port" in pocketpig("log", "--out", tmp_path / "log").refusal
    endpoint = open_endpoint()
    with serve([endpoint]):
        outcome = pocketpig("log", "--port", endpoint.name, "--out", tmp_path / "log", "--once")
    assert outcome.status == 0


def test_loading_the_commands_does_not_load_port_discovery():
    code = "import sys, pocketpig_tools.commands.shakes, pocketpig_tools.commands.log"
    loaded = subprocess.check_output([sys.executable, "-Pc", f"{code}; print(*sys.modules)"])
    assert b"log.ports" in loaded
    assert b"adafruit_board_toolkit" not in loaded
    assert b"list_ports" not in loaded


def test_a_file_or_folder_is_not_a_port(pocketpig, tmp_path):
    (tmp_path / "file").touch()
    for port in (tmp_path / "file", tmp_path):
        outcome = pocketpig("log", "--port", port, "--out", tmp_path / "log")
        assert "not a serial port" in outcome.refusal


@pytest.mark.parametrize("sent", [b"Auto-reload is on.\r\n", b"\x1b]0;code.py | 10.2.1\x1b\\"])
def test_the_console_by_mistake(pocketpig, tmp_path, sent):
    def console(stop):
        while not stop.wait(0.01):
            endpoint.exchange(sent)

    with closing(open_endpoint()) as endpoint, in_background(console):
        outcome = pocketpig("log", "--port", endpoint.name, "--out", tmp_path / "log")
    assert "console port" in outcome.refusal


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_busy_port(pocketpig, tmp_path):
    with closing(open_endpoint()) as endpoint, serial.Serial(endpoint.name, exclusive=True):
        assert (
            "busy" in pocketpig("log", "--port", endpoint.name, "--out", tmp_path / "log").refusal
        )


def test_no_permission_says_how_to_get_it(pocketpig, tmp_path, monkeypatch):
    def denied(*_, **__):
        raise serial.SerialException(errno.EACCES, "Permission denied")

    monkeypatch.setattr(serial, "serial_for_url", denied)
    outcome = pocketpig("log", "--port", tmp_path / "port", "--out", tmp_path / "log")
    assert "no permission" in outcome.refusal
    assert ("usermod -aG dialout" in outcome.refusal) == (sys.platform == "linux")


def test_motion_is_recorded_in_the_form_that_shakes_reads(pocketpig, tmp_path):
    endpoint, path = open_endpoint(), tmp_path / "mine.csv"
    with serve([endpoint], movement=motion.shake(length=1e9)):
        outcome = pocketpig("shakes", "--record", path, "--seconds", 2, "--port", endpoint.name)
    assert outcome.out == f"1 {path}\n"
    assert len(path.read_text().splitlines()) == 101
    assert "exists" in pocketpig("shakes", "--record", path).refusal
