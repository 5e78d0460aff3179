"""The user's cache folder, which several builds may use at once, and the pinned Pyodide in it."""

import hashlib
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
from platformdirs import user_cache_path

from harcrend.problems import BuildError, Problem
from harcrend.runtime import pin
from harcrend.sources.files import Scanner, SourceFile

CACHE_SETTING = "HARCREND_CACHE"
FOLDER_SETTING = "HARCREND_PYODIDE"
_NPM_SECONDS = 300
_SILENCE_SECONDS = 30
_FAILURES = (ValueError, OSError, tarfile.TarError, http.client.HTTPException)

_Files = dict[str, bytes]


def cache_folder() -> Path:
    named = os.environ.get(CACHE_SETTING)
    return Path(named).expanduser().absolute() if named else user_cache_path("harcrend")


def store(path: Path, content: bytes) -> None:
    """Write a cache file whole or not at all, so that no reader ever sees a part of it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            draft = Path(scratch, path.name)
            draft.write_bytes(content)
            draft.replace(path)
    except OSError as error:
        advice = f"Set {CACHE_SETTING} to a folder with room that you can write to."
        message = f"Cannot write to the cache folder: {error.strerror}. {advice}"
        raise BuildError(Problem(str(path.parent), None, message)) from error


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def pyodide_folder() -> Path:
    """What the cache lacks comes from a named folder, npm or Pyodide's CDN, in that order."""
    folder = cache_folder() / f"pyodide-{pin.VERSION}"
    cached = {file.name: file for file in Scanner(folder).files("")}
    if not all(name in cached and _is_intact(cached[name]) for name in pin.SHA256):
        for name, content in _fetch().items():
            store(folder / name, content)
    return folder


@lru_cache(maxsize=16)  # `serve` asks again at every rebuild.
def _is_intact(file: SourceFile) -> bool:
    return sha256(Path(file.path).read_bytes()) == pin.SHA256[file.name]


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
