"""Serves the output folder as a static host would, but never from the browser's cache.

It adds a script that reloads a page after a build. None of that is in the output folder.
"""

import errno
import json
import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from html import escape
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import BinaryIO, NoReturn
from urllib.parse import unquote

from harcrend.builder import Builder
from harcrend.link.files import NOT_FOUND_PAGE
from harcrend.problems import BuildError, Problem
from harcrend.serve.live import LiveSite

_PORTS = range(8000, 8020)
_STOP_SECONDS = 0.05  # How often the server looks whether it is to stop.
# No site can have these addresses, as nothing hidden is published.
_SCRIPT_URL = "/.harcrend/reload.js"
_STATUS_URL = "/.harcrend/status.json"
_HEAD_END = re.compile(rb"(?=</head>)|\Z", re.IGNORECASE)
_FAILURE_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>The build failed</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,"></head><body data-build-failed>
<h1>The build failed</h1><p>This page goes away when these are mended.</p><ul>{}</ul></body></html>
"""

_Request = socket.socket | tuple[bytes, socket.socket]


def serve(builder: Builder, host: str, port: int | None) -> None:
    builder.check_folders()
    site = LiveSite(builder)
    with open_server(site, host, port) as server:
        print(f"Building {builder.source}…", file=sys.stderr)
        site.refresh()
        site.catch_up_search()
        for task in (partial(server.serve_forever, _STOP_SECONDS), site.keep_search_current):
            threading.Thread(target=task, daemon=True).start()
        for address in _addresses(host):
            print(f"Serving at http://{address}:{server.server_port}/", file=sys.stderr)
        print("Press Ctrl+C to stop.", file=sys.stderr)
        try:
            site.watch()
        except KeyboardInterrupt:
            return
        finally:
            server.shutdown()
    print("The rules core has changed. Restarting…", file=sys.stderr, flush=True)
    _restart(server.server_port)


def _restart(port: int) -> NoReturn:
    """On the same port, as open pages wait there."""
    command = [sys.executable, *sys.orig_argv[1:], f"--port={port}"]
    if sys.platform == "win32":  # Its exec returns to the prompt, and splits arguments at spaces.
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def _addresses(host: str) -> list[str]:
    if host != "0.0.0.0":
        return ["localhost" if host == "127.0.0.1" else host]
    name = socket.gethostname()
    found: list[str] = []
    with suppress(OSError):
        found = [each for each in socket.gethostbyname_ex(name)[2] if not each.startswith("127.")]
    return ["localhost", *(found or [f"{name.removesuffix('.local')}.local"])]


def open_server(site: LiveSite, host: str, port: int | None) -> ThreadingHTTPServer:
    cause = "The port is in use"
    for candidate in _PORTS if port is None else [port]:
        try:
            return _Server((host, candidate), partial(_Handler, site))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = error.strerror or str(error)
            # Windows denies access to a port that it has reserved, or that a server holds alone.
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                break
    message = f"Cannot listen here: {cause}. Choose another --port or --host."
    raise BuildError(Problem(f"{host}:{candidate}", None, message))


class _Handler(SimpleHTTPRequestHandler):
    # Windows reads these from its registry, where they are often wrong.
    extensions_map = {  # noqa: RUF012
        ".html": "text/html; charset=utf-8",
        ".css": "text/css; charset=utf-8",
        ".js": "text/javascript; charset=utf-8",
        ".mjs": "text/javascript; charset=utf-8",
        ".txt": "text/plain; charset=utf-8",
        ".svg": "image/svg+xml",
        ".wasm": "application/wasm",
    }

    def __init__(
        self, site: LiveSite, request: socket.socket, address: tuple[str, int], server: TCPServer
    ) -> None:
        self._site = site
        self._status = site.status  # As it was before the page was read, so no change is missed.
        super().__init__(request, address, server, directory=str(site.builder.out.resolve()))

    def send_head(self) -> BinaryIO | None:
        path = unquote(self.path.partition("?")[0])
        is_page = path.endswith(("/", ".html")) or "." not in path.rpartition("/")[2]
        if is_page:
            self._status = self._site.refresh()
        if path == _STATUS_URL:
            status = json.dumps(self._status._asdict())
            self._send(HTTPStatus.OK, "application/json", status.encode())
        elif path == _SCRIPT_URL:
            script = Path(__file__).with_name("reload.js").read_bytes()
            self._send(HTTPStatus.OK, self.extensions_map[".js"], script)
        elif is_page and self._status.errors:
            items = "".join(f"<li>{escape(error)}</li>" for error in self._status.errors)
            page = _FAILURE_PAGE.format(items).encode(errors="replace")
            self._send_page(HTTPStatus.INTERNAL_SERVER_ERROR, page)
        elif "\0" in path:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif path.endswith(("/", ".html")):
            self._send_built_page()
        else:
            # Its resolution is a second, and an author can save twice in one.
            del self.headers["If-Modified-Since"]
            return super().send_head()
        return None

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        page = Path(self.directory, NOT_FOUND_PAGE)
        if code == HTTPStatus.NOT_FOUND and page.is_file():
            self._send_page(HTTPStatus.NOT_FOUND, page.read_bytes())
        else:
            super().send_error(code, message, explain)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """A line for each request would bury the build's messages."""

    def _send_built_page(self) -> None:
        file = self.translate_path(self.path)
        try:
            page = Path(file, "index.html" if file.endswith("/") else "").read_bytes()
        except OSError:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._send_page(HTTPStatus.OK, page)

    def _send_page(self, code: HTTPStatus, page: bytes) -> None:
        # The service worker, which accepts anything, checks each page against its hash.
        if "text/html" in self.headers.get("Accept", ""):
            tag = f'<script type="module" src="{_SCRIPT_URL}?version={self._status.version}">'
            page = _HEAD_END.sub(f"{tag}</script>".encode(), page, count=1)
        self._send(code, self.extensions_map[".html"], page)

    def _send(self, code: HTTPStatus, content_type: str, content: bytes) -> None:
        self.send_response(code)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # A page asks for many modules at once.

    def server_bind(self) -> None:
        if sys.platform == "win32":  # There, "reuse" would share the port with a running server.
            self.allow_reuse_address = False
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        # HTTPServer would also look up this computer's name, which can take macOS half a minute.
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]

    def handle_error(self, request: _Request, client_address: tuple[str, int]) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # The reader only moved on.
            super().handle_error(request, client_address)
