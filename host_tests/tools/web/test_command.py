"""pocketpig web: its folder, its runtime and its server, which here listens only on loopback."""

import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import threading
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from pocketpig_tools.commands import web
from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware import bytecode
from pocketpig_tools.system.files import cache_folder, cached
from pocketpig_tools.web import drive, network, runtime, site
from pocketpig_tools.web.server import LOOPBACK
from pocketpig_tools.web.workshop import pyodide

RUNTIME = {"micropython.js": b"", "micropython.wasm": b"\0asm"}


@pytest.fixture
def without_npm(monkeypatch):
    monkeypatch.setattr(runtime, "files", lambda: RUNTIME)
    monkeypatch.setattr(pyodide, "files", dict)
    monkeypatch.setattr(pyodide, "licences", list)


@pytest.fixture
def serve(pocketpig, monkeypatch, without_npm):
    """Runs the command, and `visit` with its server in place of waiting for Ctrl-C."""

    def run(visit, *words):
        def serve_for_a_while(server):
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            try:
                assert server.server_address[0] == LOOPBACK
                visit(server)
            finally:
                server.shutdown()

        monkeypatch.setattr(web, "_serve", serve_for_a_while)
        outcome = pocketpig("web", "--port", 0, *words)
        assert outcome.status == 0, outcome.err
        return outcome

    return run


@pytest.fixture
def lan(monkeypatch):
    pytest.importorskip("cryptography.x509", exc_type=ImportError)
    monkeypatch.setattr(network, "lan_addresses", lambda: [LOOPBACK, "192.168.1.9"])


def ask(connection, path, method="GET"):
    connection.request(method, path)
    reply = connection.getresponse()
    body = reply.read()
    connection.close()
    return reply.status, reply.getheader("Content-Type"), body


def files_in(packed):
    head, _, body = packed.partition(b"\n")
    files = {}
    for path, size in json.loads(head)["files"]:
        files[path], body = body[:size], body[size:]
    return files


def test_out_writes_a_site_that_names_nothing_elsewhere(pocketpig, without_npm, tmp_path):
    (tmp_path / "house.toml").write_text('name = "Ours"\nfaces = [0, 3]\ngoal = 9\n')
    out = tmp_path / "new" / "site"
    assert pocketpig("web", "--out", out, "--rules", tmp_path / "house.toml").status == 0
    listed = re.search(r"const files = (.*);", (out / site.WORKER).read_text())[1]
    names = {path.relative_to(out).as_posix() for path in out.rglob("*.*")}
    gadgets = {name for name in names if not name.startswith("workshop")}
    assert set(json.loads(listed)) == gadgets - {site.INDEX, site.WORKER} | {"./"}
    for name in names:
        if name.endswith((".html", ".css", ".js", ".json")):
            text = (out / name).read_text(encoding="utf-8")
            assert not re.search(r'https?:(?!//www.w3.org/2000/svg)|(href|src)="/|from "/', text), (
                name
            )
    assert runtime.COPYRIGHT in (out / "licences.txt").read_text()
    assert "lib/pocketpig/house/ours.table" in files_in((out / site.DRIVE).read_bytes())


def test_without_pyodide_the_gadget_is_built_and_the_workshop_says_why_not(
    pocketpig, without_npm, monkeypatch, tmp_path
):
    def fail():
        raise Refusal("pip could not fetch numpy")

    monkeypatch.setattr(pyodide, "files", fail)
    built = pocketpig("web", "--out", tmp_path)
    assert (built.status, (tmp_path / site.DRIVE).exists()) == (0, True)
    assert "The workshop will not work, since pip could not fetch numpy" in built.err
    assert "must run pocketpig web again" in (tmp_path / "workshop.html").read_text("utf-8")


def test_the_page_has_the_boards_own_bytecode():
    firmware = {path: text for path, text in drive.sources().items() if "/pocketpig/" in path}
    try:
        on_a_board = bytecode.compiled(firmware)
    except bytecode.NoCompiler as reason:
        pytest.skip(str(reason))
    in_the_page = files_in(drive.packed(firmware, {}))
    assert in_the_page.keys() == on_a_board.keys()
    assert all(in_the_page[path][1:] == on_a_board[path][1:] for path in on_a_board)


def test_out_replaces_its_own_files_and_nobody_elses(pocketpig, without_npm, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "is not Pocket Pig's" in pocketpig("web", "--out", tmp_path).refusal
    assert "is a file" in pocketpig("web", "--out", tmp_path / "index.html").refusal
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    kept = (tmp_path / "index.html").rename(tmp_path / "about.html")
    assert [pocketpig("web", "--out", tmp_path).status for _ in range(2)] == [0, 0]
    assert kept.read_text() == "mine"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--port 70000", "--port must be"),
        ("--out site --lan", "neither --lan nor --port"),
        ("--out site --rules missing.toml", "missing.toml"),
    ],
)
def test_refusals(pocketpig, without_npm, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in pocketpig("web", *words.split()).refusal
    assert not list(tmp_path.iterdir())


def test_it_serves_the_site_and_nothing_else(serve):
    def visit(server):
        connection = http.client.HTTPConnection(LOOPBACK, server.port)
        for name, content in server.site.items():
            assert ask(connection, f"/{name}?fresh")[::2] == (200, content)
        assert ask(connection, "/")[2] == server.site[site.INDEX]
        assert ask(connection, "/micropython.wasm", "HEAD") == (200, "application/wasm", b"")
        for path in ("/pyproject.toml", "/../site.py", "/%2e%2e/site.py", "/micropython.d.ts"):
            assert ask(connection, path)[0] == 404
        assert ask(connection, "/", "PUT")[0] == 501

    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\n", serve(visit).out)


def test_a_port_in_use_is_refused(pocketpig, without_npm):
    with socket.create_server((LOOPBACK, 0)) as other:
        assert "choose another" in pocketpig("web", "--port", other.getsockname()[1]).refusal


def test_lan_serves_https_with_a_certificate_that_it_keeps(serve, lan):
    from pocketpig_tools.web import certificate

    def visit(server):
        kept = certificate.Certificate(LOOPBACK)
        assert os.name == "nt" or kept.path.stat().st_mode & 0o077 == 0
        with socket.create_connection((LOOPBACK, server.port)):  # It says nothing, and blocks none.
            with pytest.raises(ssl.SSLCertVerificationError):
                ask(http.client.HTTPSConnection(LOOPBACK, server.port), "/")
            trusting = ssl.create_default_context(cafile=kept.path)
            connection = http.client.HTTPSConnection(LOOPBACK, server.port, context=trusting)
            assert ask(connection, "/")[0] == 200
            assert ask(connection, f"/{kept.path.name}")[0] == 404

    outcome = serve(visit, "--lan")
    assert outcome.out.startswith(f"https://{LOOPBACK}:")
    lines = [line for line in outcome.err.splitlines() if "█" in line or "▀" in line]
    rows = [tuple(int(sign not in lit) for sign in line) for line in lines for lit in ("█▀", "█▄")]
    code = pytest.importorskip("segno").make_qr(outcome.out.strip())
    assert rows[:-1] == list(code.matrix_iter(border=4))
    assert certificate.Certificate(LOOPBACK).fingerprint in outcome.err
    assert "will warn" in outcome.err
    assert "try --lan 192.168.1.9." in outcome.err
    assert "Traceback" not in outcome.err


def test_a_damaged_or_old_certificate_is_replaced(lan, monkeypatch, tmp_path):
    from pocketpig_tools.web import certificate

    monkeypatch.setenv("POCKETPIG_CACHE", str(tmp_path))
    first = certificate.Certificate(LOOPBACK)
    first.path.write_bytes(first.path.read_bytes()[:-60])
    second = certificate.Certificate(LOOPBACK)
    with monkeypatch.context() as earlier:
        earlier.setattr(certificate, "LIFE", timedelta(days=1))
        second.path.write_bytes(old := certificate._new_pem(LOOPBACK))
    third = certificate.Certificate(LOOPBACK)
    assert len({first.fingerprint, second.fingerprint, third.fingerprint}) == 3
    assert third.path.read_bytes() != old


def test_the_lan_address_is_a_private_one_on_a_working_interface(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "192.168.99.1",
        "eth0": "203.0.113.5",
        "eth1": "192.168.0.7",
        "wlan0": "10.0.0.8",
    }
    entries = {
        n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth1") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    addresses = network.lan_addresses()
    assert addresses == ["10.0.0.8", "192.168.99.1"]
    assert [network.choose(wanted, addresses) for wanted in ("", "192.168.99.1")] == addresses
    with pytest.raises(Refusal, match="local addresses are"):
        network.choose("203.0.113.5", addresses)
    with pytest.raises(Refusal, match="no local network"):
        network.choose("", [])


@pytest.fixture
def npm(monkeypatch, tmp_path):
    """Stands in for npm, with an empty cache. It gives `package`, or with none fails."""
    npm = SimpleNamespace(package=b"", runs=0)

    def run(words, cwd, **_):
        npm.runs += 1
        if npm.package:
            Path(cwd, "package.tgz").write_bytes(npm.package)
        return subprocess.CompletedProcess(words, 0, b"", b"npm error code ENOTFOUND\nmore")

    monkeypatch.setenv("POCKETPIG_CACHE", str(tmp_path))
    monkeypatch.setattr(shutil, "which", lambda name: name)
    monkeypatch.setattr(subprocess, "run", run)
    return npm


def test_it_says_what_the_runtime_needs(npm, monkeypatch):
    with pytest.raises(Refusal, match=r"ENOTFOUND.*needs to reach the npm registry"):
        runtime.files()
    npm.package = b"something else"
    with pytest.raises(Refusal, match="wrong hash"):
        runtime.files()
    assert not list(cache_folder().glob("package-*"))
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(Refusal, match=r"install Node\.js"):
        runtime.files()


def test_the_runtime_is_fetched_once_and_again_if_damaged(fetched_runtime, request):
    genuine = cached("package", runtime.SHA512, bytes)
    npm = request.getfixturevalue("npm")
    npm.package = genuine
    files = runtime.files()
    assert (runtime.files(), npm.runs) == (files, 1)
    [kept] = cache_folder().glob("package-*")
    kept.write_bytes(kept.read_bytes()[:-1])
    assert (runtime.files(), npm.runs) == (files, 2)
