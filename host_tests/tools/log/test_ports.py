"""`log` and `shakes --record` through real pyserial, against the simulator's port."""

import errno
import os
import random
import threading
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest
import serial
from adafruit_board_toolkit import circuitpython_serial

from pocketpig_tools import motion
from pocketpig_tools.log import ports
from pocketpig_tools.simulator.endpoint import SocketEndpoint, open_endpoint
from pocketpig_tools.simulator.simulator import Simulator, new_bench
from pocketpig_tools.simulator.staging import Stage
from support.player import PIG


@pytest.fixture(autouse=True)
def usb(monkeypatch):
    """The ports that the system lists, so that no real board is found."""
    listed = SimpleNamespace(data=[], console=[])
    for name, devices in (("data_comports", listed.data), ("repl_comports", listed.console)):
        monkeypatch.setattr(
            circuitpython_serial,
            name,
            lambda devices=devices: [
                SimpleNamespace(device=d, serial_number="E6") for d in devices
            ],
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


def serve(endpoints, games=0, movement=motion.at_rest, on_move=lambda _: None):
    """The gadget is moved to the next endpoint once it has sent a few lines on one."""

    def work(stop):
        stage, sent = Stage(), 0
        for number in range(games):
            stage.whole_game(PIG, random.Random(number))
        bench = new_bench(1)
        bench.nvm, bench.accelerometer.motion = stage.nvm, movement
        with Simulator(bench) as simulator:
            while not stop.wait(0.002):
                simulator.run(0.02)
                data = simulator.receive()
                simulator.send(endpoints[0].exchange(data))
                sent += len(data)
                if sent > 6000 and len(endpoints) > 1:
                    endpoints.pop(0).close()
                    on_move(endpoints[0].name)
        endpoints[0].close()

    return in_background(work)


@pytest.mark.parametrize("make", [open_endpoint, SocketEndpoint])
def test_log_collects_from_a_named_port(pocketpig, tmp_path, make):
    endpoint = make()
    with serve([endpoint], games=2):
        outcome = pocketpig("log", "--port", endpoint.name, "--out", tmp_path / "log", "--once")
    assert outcome.out.count("against the optimal player") == 2
    assert (tmp_path / "log").read_text().count('"event":"end"') == 2


def test_log_finds_the_port_and_follows_it_to_a_new_name(pocketpig, tmp_path, usb):
    endpoints = [open_endpoint(), open_endpoint()]
    usb.data.append(endpoints[0].name)
    with serve(endpoints, games=2, on_move=lambda name: usb.data.__setitem__(0, name)):
        outcome = pocketpig("log", "--out", tmp_path / "log", "--once")
    assert "unplugged" in outcome.err
    review = pocketpig("review", tmp_path / "log").out
    assert "Games (2)" in review
    assert "Flagged" not in review


def test_log_waits_for_the_gadget(usb, capsys, monkeypatch):
    with closing(open_endpoint()) as endpoint, closing(ports.connections(None)) as connections:
        monkeypatch.setattr(time, "sleep", lambda _: usb.data.append(endpoint.name))
        assert next(connections).name == endpoint.name
    assert "Waiting for a gadget" in capsys.readouterr().err


def test_two_gadgets(pocketpig, tmp_path, usb):
    usb.data += ["COM4", "COM6"]
    assert "COM4, COM6; choose with --port" in pocketpig("log", "--out", tmp_path / "log").refusal


@pytest.mark.parametrize("listed", [True, False])
def test_the_console_by_mistake(pocketpig, tmp_path, usb, listed):
    def console(stop):
        while not stop.wait(0.01):
            endpoint.exchange(b"Auto-reload is on.\r\n>>> \r\n")

    with closing(open_endpoint()) as endpoint, in_background(console):
        usb.console += [endpoint.name] * listed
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
    assert "usermod -aG dialout" in outcome.refusal


def test_motion_is_recorded_in_the_form_that_shakes_reads(pocketpig, tmp_path):
    endpoint, path = open_endpoint(), tmp_path / "mine.csv"
    with serve([endpoint], movement=motion.shake(length=1e9)):
        outcome = pocketpig("shakes", "--record", path, "--seconds", 2, "--port", endpoint.name)
    assert outcome.out == f"1 {path}\n"
    assert len(path.read_text().splitlines()) == 101
    assert "exists" in pocketpig("shakes", "--record", path).refusal
