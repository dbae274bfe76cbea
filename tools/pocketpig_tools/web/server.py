"""Serves the site from memory, so that there is no other file it could give away."""

import errno
import socket
import socketserver
import ssl
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import Any

from pocketpig_tools.errors import Refusal
from pocketpig_tools.firmware.bundle import Files
from pocketpig_tools.web.site import INDEX

LOOPBACK = "127.0.0.1"
TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = sys.platform != "win32"  # There, it would share a port that is in use.
    daemon_threads = True
    request_queue_size = 64

    def __init__(
        self, site: Files, port: int, address: str = LOOPBACK, tls: ssl.SSLContext | None = None
    ) -> None:
        self.site, self._tls = site, tls
        try:
            super().__init__((address, port), _Handler)
        except OSError as error:
            cure = "" if error.errno == errno.EADDRNOTAVAIL else "; choose another with --port"
            raise Refusal(f"cannot listen on {address}:{port}: {error.strerror}{cure}") from None
        self.port: int = self.server_address[1]
        self.url = f"{'https' if tls else 'http'}://{address}:{self.port}/"

    def get_request(self) -> tuple[socket.socket, Any]:
        connection, client = super().get_request()
        if self._tls:  # The handshake is left to the request's own thread.
            connection = self._tls.wrap_socket(connection, True, do_handshake_on_connect=False)
        return connection, client

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser hangs up when it distrusts the certificate, or has lost interest."""
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 30

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def _send_headers(self) -> bytes:
        """Returns the body."""
        name = self.path.partition("?")[0].removeprefix("/")
        if not name or name.endswith("/"):
            name += INDEX
        if f"{name}/{INDEX}" in self.server.site:
            self.send_response(HTTPStatus.MOVED_PERMANENTLY)
            self.send_header("Location", f"/{name}/")
            self.send_header("Content-Length", "0")
            self.end_headers()
            return b""
        if name not in self.server.site:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", TYPES[PurePosixPath(name).suffix])
        self.send_header("Content-Length", str(len(self.server.site[name])))
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        return self.server.site[name]
