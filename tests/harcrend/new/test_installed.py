"""Harcrend installed into a clean environment, away from the checkout. Needs a package index."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import venv
import zipfile
import zlib
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
import yaml
from hatchling.builders.wheel import WheelBuilder

pytestmark = pytest.mark.slow

CHECKOUT = Path(__file__).parents[3]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, cwd, stdin=None):
    done = subprocess.run(
        command, cwd=cwd, env=ENVIRONMENT, input=stdin, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(environment, command, *arguments, cwd):
    run(sys.executable, "-m", "pip", "--python", environment, command, *arguments, cwd=cwd)


def contents(wheel):
    """All but the list of digests, whose order may differ."""
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist() if "/RECORD" not in name}


@contextmanager
def served(harcrend, cwd):
    command = [harcrend, "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=cwd, env=ENVIRONMENT, stderr=subprocess.PIPE, encoding="utf-8"
    ) as process:
        try:
            said = ""
            while not (port := re.search(r"localhost:(\d+)", said)):
                line = process.stderr.readline()
                assert line, said
                said += line
            opener = build_opener(ProxyHandler({}))
            yield lambda path: opener.open(f"http://127.0.0.1:{port[1]}/{path}").read()
        finally:
            process.terminate()


@pytest.fixture
def repository(tmp_path):
    """The checkout as it is now, committed or not."""
    copy = tmp_path / "repository"
    for name in ("harcrend", "rules", "site_src"):
        shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, CHECKOUT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, copy)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *arguments, cwd=copy)
    return copy


def test_from_a_git_url_and_then_as_the_new_sites_workflow_does(repository, tmp_path):
    [wheel] = WheelBuilder(str(repository)).build(directory=str(tmp_path / "wheels"))
    environment = tmp_path / "venv"
    venv.create(environment, symlinks=os.name != "nt")
    harcrend = environment / ("Scripts" if os.name == "nt" else "bin") / "harcrend"
    pins = ("--no-compile", "--constraint", CHECKOUT / "constraints.txt")
    pip(environment, "install", *pins, f"git+{repository.as_uri()}", cwd=tmp_path)
    pages = {path.name for path in repository.glob("site_src/pages/**/*.md")}
    shutil.move(repository, tmp_path / "gone")

    request = '{"calculator": "magus.outnumbered"}'
    assert "ve_modifier" in run(harcrend, "calc", cwd=tmp_path, stdin=request)
    run(harcrend, "new", "site", "--language", "en", cwd=tmp_path)
    site = tmp_path / "site"
    # So what holds for this installation holds for a wheel, and for the copy in the site.
    [packed] = site.glob(".github/harcrend/*.whl")
    assert contents(packed) == contents(wheel)
    assert pages <= {Path(name).name for name in contents(packed)}

    with served(harcrend, site) as get:
        page = get("falling/").decode()
        assert "Damage: 2d6" in page
        assert zlib.decompress(get(re.search(r"core/\w+\.zip\.zlib", page)[0])).startswith(b"PK")
    request = '{"calculator": "falling", "inputs": {"metres": 9}}'
    answer = run(harcrend, "calc", "site", cwd=tmp_path, stdin=request)
    assert json.loads(answer)["outputs"] == {"damage": "3d6", "average": 10.5}

    shutil.rmtree(site / "dist")
    pip(environment, "uninstall", "--yes", "harcrend", cwd=site)
    workflow = yaml.safe_load((site / ".github/workflows/pages.yml").read_text(encoding="utf-8"))
    steps = workflow["jobs"]["deploy"]["steps"]
    installing, building = (shlex.split(step["run"]) for step in steps if "run" in step)
    pip(environment, *installing[installing.index("install") :], "--no-compile", cwd=site)
    run(harcrend, *(each.replace("$BASE_URL", "/repo") for each in building[1:]), cwd=site)
    [uploaded] = (step["with"]["path"] for step in steps if "upload" in step.get("uses", ""))
    assert "Moonblade" in (site / uploaded / "weapons/index.html").read_text(encoding="utf-8")
