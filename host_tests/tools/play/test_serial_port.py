"""`play --serial`, as a program of the user's meets it."""

import re
import subprocess
import sys
import time
from contextlib import closing

import pytest
import serial

from pocketpig_tools.firmware.bundle import ROOT
from pocketpig_tools.records.wire import LineReader, command
from pocketpig_tools.simulator.endpoint import SharedPort, SocketEndpoint, open_endpoint


def serve(port, player, until):
    for _ in range(3000):
        player.simulator.run(0.02)
        player.simulator.send(port.exchange(player.simulator.receive()))
        if until():
            return
        time.sleep(0.002)
    raise TimeoutError


@pytest.mark.parametrize("opened", [open_endpoint, SocketEndpoint])
def test_it_greets_each_program_and_tells_scenes_only_when_asked(switch_on, opened):
    player = switch_on("pig")
    player.wait_for("pig-start")  # So the gadget is being watched already, as by the terminal.
    with closing(opened()) as endpoint:
        port = SharedPort(endpoint)
        for _ in range(2):
            with serial.serial_for_url(endpoint.name, timeout=0) as program:
                heard, reader = [], LineReader()

                def has(name, heard=heard, reader=reader, program=program):
                    heard += [record["event"] for record in reader.feed(program.read(4096))]
                    return name in heard

                serve(port, player, lambda: has("hello"))
                player.simulator.send(command("watch") + command("status"))
                serve(port, player, lambda: has("status"))
                player.simulator.send(command("motion", ms=200))
                serve(port, player, lambda: has("motion"))
                assert "scene" not in heard
                program.write(command("watch"))
                serve(port, player, lambda: has("scene"))


def test_the_manuals_example_hears_the_greeting(tmp_path):
    [example] = re.findall(
        r"(?s)```python\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8")
    )
    (script := tmp_path / "script").write_text("wait 1")
    command = [sys.executable, "-c", "from pocketpig_tools.cli import main; main()", "play"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--serial", "--script", script], **pipes) as gadget:
        try:
            name = re.search(r"--port (\S+)", gadget.stderr.readline())[1]
            with subprocess.Popen([sys.executable, "-c", example, name], **pipes) as program:
                heard = program.stdout.readline()
                program.kill()
        finally:
            gadget.kill()
    assert heard.strip() == "hello"
