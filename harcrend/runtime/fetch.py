"""Gets the pinned Pyodide: from the cache, a named folder, npm or Pyodide's CDN, in that order."""

import http.client
import os
import shutil
import ssl
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path

import truststore

from harcrend.problems import BuildError, Problem
from harcrend.runtime import pin
from harcrend.runtime.cache import cache_folder, sha256, store

FOLDER_SETTING = "HARCREND_PYODIDE"
_NPM_SECONDS = 300
_SILENCE_SECONDS = 30
_FAILURES = (ValueError, OSError, tarfile.TarError, http.client.HTTPException)

_Files = dict[str, bytes]


def pyodide_folder() -> Path:
    """The cache folder that holds the checked files, after fetching them if need be."""
    folder = cache_folder() / f"pyodide-{pin.VERSION}"
    if not all(_is_intact(folder / name) for name in pin.SHA256):
        for name, content in _fetch().items():
            store(folder / name, content)
    return folder


def _is_intact(path: Path) -> bool:
    return path.is_file() and _digest(path, path.stat().st_mtime_ns) == pin.SHA256[path.name]


@lru_cache(maxsize=16)
def _digest(path: Path, _modified: int) -> str:
    """Remembered until the file changes, as `serve` asks again at every rebuild."""
    return sha256(path.read_bytes())


def _fetch() -> _Files:
    failures, advice = [], "Connect to the internet"
    for label, source in _sources():
        print(f"Getting Pyodide {pin.VERSION} from {label}…", file=sys.stderr)
        try:
            return _checked(source())
        except (*_FAILURES, subprocess.SubprocessError) as error:
            print(f"  failed: {error}", file=sys.stderr)
            failures.append(f"  {label}: {error}\n")
            if isinstance(getattr(error, "reason", None), ssl.SSLCertVerificationError):
                advice = "Check this computer's date and the certificates that it trusts"
    message = (
        f"Cannot get Pyodide {pin.VERSION}, which runs the calculators.\n{''.join(failures)}"
        f"{advice}, or set {FOLDER_SETTING} to a folder that holds "
        f"{', '.join(pin.SHA256)} of that release."
    )
    raise BuildError(Problem("runtime", None, message))


def _sources() -> Iterator[tuple[str, Callable[[], _Files]]]:
    if named := os.environ.get(FOLDER_SETTING):
        folder = Path(named).expanduser()
        yield named, lambda: {name: (folder / name).read_bytes() for name in pin.SHA256}
    if npm := shutil.which("npm"):
        yield "npm", partial(_from_npm, npm)
    yield pin.CDN, lambda: {name: _download(name) for name in pin.SHA256}


def _checked(files: _Files) -> _Files:
    for name, expected in pin.SHA256.items():
        if sha256(files.get(name, b"")) != expected:
            raise ValueError(f"{name} is damaged or of another release (wrong SHA-256)")
    return files


def _from_npm(npm: str) -> _Files:
    command = [npm, "pack", f"pyodide@{pin.VERSION}", "--loglevel=error", "--fetch-retries=0"]
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.check_output(command, cwd=scratch, timeout=_NPM_SECONDS)
        with tarfile.open(Path(scratch, f"pyodide-{pin.VERSION}.tgz")) as archive:
            return {
                name: stream.read()
                for member in archive
                if (name := member.name.removeprefix("package/")) in pin.SHA256
                and (stream := archive.extractfile(member))
            }


def _download(name: str) -> bytes:
    # The system's certificates, as python.org's Python for macOS comes with none.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    content = bytearray()
    with urllib.request.urlopen(pin.CDN + name, timeout=_SILENCE_SECONDS, context=trust) as reply:
        while chunk := reply.read(1_000_000):
            content += chunk
            print(f"\r  {name}: {len(content) / 1e6:.1f} MB", end="", file=sys.stderr, flush=True)
    print(file=sys.stderr)
    return bytes(content)
