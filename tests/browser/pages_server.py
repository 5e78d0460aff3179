"""A local server that behaves as GitHub Pages does, and that a test can break or stop."""

import contextlib
import gzip
import hashlib
import json
import mimetypes
import threading
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import ClassVar
from urllib.parse import unquote, urlsplit

TYPES = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
GZIPPED = ("text/", "json", "xml", "wasm")
# Playwright does not follow a service worker's requests here, so the browser reports the strays.
STRAYS = {"Content-Security-Policy-Report-Only": "default-src 'self'; report-uri /strays"}
BLANK = "/blank"  # An empty page, from which a test's storage can be reached.
_CACHED_HTML = {"Content-Type": "text/html", "Cache-Control": "max-age=600"}


class PagesServer:
    """Serves `sites` (sub-path to folder) on localhost, as a context manager.

    `deploy` swaps a folder, `requests` lists every path asked for, and `faults` maps the end of a
    path to an HTTP status, or to "cut" for a connection that drops halfway through the file.
    It fails at the end if a service worker of its sites has asked another host for anything.
    """

    running: ClassVar = set()  # Their origins.
    _used_ports: ClassVar = set()

    def __init__(self, folder, prefix="/repo/"):
        self.sites = {prefix: Path(folder)}
        self.requests = []
        self.faults = {}
        self.strays = []
        self._prefix = prefix
        self._port = 0
        self._server = None

    @property
    def origin(self):
        return f"http://127.0.0.1:{self._port}"

    @property
    def url(self):
        return self.origin + self._prefix

    def deploy(self, folder, prefix=None):
        self.sites[prefix or self._prefix] = Path(folder)

    def start(self):
        """After a stop, this listens on the same port again."""
        self._server = _Server(("127.0.0.1", self._port), _Handler)
        # On an earlier server's port, a phone would answer from that one's cached files.
        while not self._port and self._server.server_port in self._used_ports:
            self._server.server_close()
            self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.pages = self
        self._port = self._server.server_port
        self._used_ports.add(self._port)
        self.running.add(self.origin)
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self.running.remove(self.origin)
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        assert not self.strays, f"A service worker asked for {self.strays}"


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def server_bind(self):
        # HTTPServer would also look up this computer's name, which can take macOS half a minute.
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]


class _Handler(BaseHTTPRequestHandler):
    # HTTP/1.0, the default, closes each connection, so none outlives a stop.

    def do_GET(self):
        pages, address = self.server.pages, urlsplit(self.path)
        path = unquote(address.path)
        if path == BLANK:
            self.fault = None
            return self.reply(200, b'<link rel="icon" href="data:,">', **_CACHED_HTML)
        pages.requests.append(path)
        self.fault = next((how for end, how in pages.faults.items() if path.endswith(end)), None)
        prefix = next((each for each in pages.sites if f"{path}/".startswith(each)), None)
        if isinstance(self.fault, int) or prefix is None or ".." in path.split("/"):
            return self.reply(self.fault if isinstance(self.fault, int) else 404)
        folder = pages.sites[prefix]
        target = folder / path[len(prefix) :].lstrip("/")
        if target.is_dir() and not path.endswith("/"):
            return self.reply(301, Location=address._replace(path=address.path + "/").geturl())
        for file in (target, target / "index.html", Path(f"{target}.html")):
            if file.is_file():
                return self.send_file(200, file)
        missing = folder / "404.html"
        return self.send_file(404, missing) if missing.is_file() else self.reply(404)

    do_HEAD = do_GET  # noqa: N815

    def do_POST(self):
        report = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.pages.strays.append(report["csp-report"]["blocked-uri"])
        self.reply(204)

    def send_file(self, status, file):
        kind = TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "application/octet-stream"
        zipped = "gzip" in self.headers.get("Accept-Encoding", "") and is_gzipped(kind)
        body, tag = _encoded(file, file.stat().st_mtime_ns, zipped)
        headers = {"Content-Type": kind + "; charset=utf-8" * kind.startswith("text/")}
        if "Service-Worker" in self.headers:
            headers |= STRAYS
        if zipped:
            headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        if status == 200:
            headers |= {"Cache-Control": "max-age=600", "ETag": tag}
            if self.headers.get("If-None-Match") == tag:
                status, body = 304, b""
        self.reply(status, body, **headers)

    def reply(self, status, body=b"", **headers):
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            for name, value in {**headers, "Content-Length": len(body)}.items():
                self.send_header(name, value)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body[: len(body) // 2] if self.fault == "cut" else body)

    def log_message(self, *_):
        pass


def is_gzipped(content_type):
    return any(part in content_type for part in GZIPPED)


@lru_cache(maxsize=1024)
def _encoded(file, _modified, zipped):
    content = file.read_bytes()
    tag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
    return (gzip.compress(content, 6) if zipped else content), tag
