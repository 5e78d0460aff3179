"""What goes wrong on Windows and macOS, with stand-ins for them."""

import errno
import os
import socket
import ssl
import subprocess
import sys
import urllib.error
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest
import truststore

from harcrend import output
from harcrend.new.wheel import installation
from harcrend.problems import BuildError
from harcrend.runtime import cache
from harcrend.serve import server
from harcrend.serve.live import LiveSite

CHECKOUT = Path(__file__).parents[2]


@pytest.fixture
def refusals(monkeypatch):
    """Renames fail as often as this says, as when a virus scanner has a file open."""
    refusals, replace = SimpleNamespace(left=0), Path.replace

    def refusing(path, target):
        if refusals.left:
            refusals.left -= 1
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(output, "_exchange", lambda *_: False)
    monkeypatch.setattr(output, "_RENAME_PAUSES", (0, 0))
    monkeypatch.setattr(Path, "replace", refusing)
    return refusals


@pytest.mark.parametrize("edit", [{"index.md": "new"}, {"index.md": "new", "more.md": ""}])
def test_a_rename_that_fails_for_a_moment_is_tried_again(folder, refusals, edit):
    folder.build({"index.md": "old"})
    refusals.left = 2
    folder.build(edit)
    assert ("new" in folder.body(), refusals.left) == (True, 0)


def test_serve_recovers_from_a_failed_rename_without_another_edit(folder, refusals):
    folder.write({"index.md": "old"})
    site = LiveSite(folder.builder)
    site.refresh()
    folder.write({"index.md": "newer"})
    refusals.left = 3
    assert "Access is denied" in site.refresh().errors[0]
    assert site.refresh().errors == ()
    assert "newer" in folder.body()


def test_on_windows_a_server_keeps_its_port_to_itself(folder, monkeypatch):
    options = []
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(socket, "SO_EXCLUSIVEADDRUSE", -5, raising=False)
    monkeypatch.setattr(socket.socket, "setsockopt", lambda *call: options.append(call[2]))
    server.open_server(LiveSite(folder.builder), "127.0.0.1", 0).server_close()
    assert socket.SO_EXCLUSIVEADDRUSE in options
    assert socket.SO_REUSEADDR not in options


def test_on_windows_a_restart_waits_and_keeps_its_arguments_whole(monkeypatch):
    script = "import sys; sys.exit(7 if sys.argv[1:] == ['my rules', '--port=8001'] else 1)"
    windows = SimpleNamespace(platform="win32", executable=sys.executable, exit=sys.exit)
    windows.orig_argv = ["python", "-c", script, "my rules"]
    monkeypatch.setattr(server, "sys", windows)
    monkeypatch.setattr(os, "execv", Mock(side_effect=AssertionError))
    with pytest.raises(SystemExit, match="7"):
        server._restart(8001)


def test_the_download_trusts_the_system_and_names_a_certificate_as_the_cause(tmp_path, monkeypatch):
    refusal = urllib.error.URLError(ssl.SSLCertVerificationError("unknown issuer"))
    monkeypatch.setattr("urllib.request.urlopen", urlopen := Mock(side_effect=refusal))
    monkeypatch.setenv("HARCREND_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("HARCREND_PYODIDE", raising=False)
    with pytest.raises(BuildError, match="certificates that it trusts"):
        cache.pyodide_folder()
    assert isinstance(urlopen.call_args.kwargs["context"], truststore.SSLContext)


@pytest.mark.parametrize("start", ["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def test_workers_end_with_a_build_that_is_killed(start):
    script = f"""
import multiprocessing, os, time
from concurrent.futures import ProcessPoolExecutor
from harcrend.parse.library import _follow_build
pool = ProcessPoolExecutor(2, multiprocessing.get_context("{start}"), _follow_build)
list(pool.map(abs, range(9)))
print(os.getpid(), flush=True)
time.sleep(600)
"""
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=CHECKOUT) as run:
        build = psutil.Process(int(run.stdout.readline()))
        workers = build.children()
        build.kill()
        assert workers
        try:
            run.communicate(timeout=60)  # The pipe closes only when the last worker has ended.
        except subprocess.TimeoutExpired:
            for worker in workers:
                worker.kill()
            raise


def test_a_new_site_pins_the_libraries_of_its_libraries_too():
    lines = installation("x")["x/requirements.txt"].decode().splitlines()[2:]
    pinned = dict(line.split("==") for line in lines)
    assert {"jinja2", "markupsafe", "pagefind-bin", "mdurl", "anyio", "idna"} <= pinned.keys()
    assert "pytest" not in pinned or "pyodide-build" in pinned


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"Site.toml": 'exclude = ["gm/"]'}, "Site.toml"),
        ({"site.toml": "", "Tables/magus.toml": "numbers.overstrike_margin = 40"}, "Tables"),
    ],
)
def test_settings_that_only_windows_would_find_stop_the_build(folder, files, name):
    folder.write(files | {"pages/index.md": "Home"})
    if (folder.source / name.lower()).exists():
        pytest.skip("This disk ignores case, so they are read.")
    [error] = folder.errors(lenient=True)
    assert error.endswith(f"Rename it to {name.lower()}.")
