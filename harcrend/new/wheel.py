"""Packs the running Harcrend as a wheel, for a site's workflow to install.

No package index has Harcrend, and the place it was installed from may be private or gone.
With its own copy, a site is also published by the very version that previewed it.
"""

import tomllib
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import rules
from harcrend import bundled
from harcrend.sources.files import Scanner


def installation(folder: str) -> dict[str, bytes]:
    """The wheel and a `requirements.txt`, by their paths in this folder of a site."""
    config = tomllib.loads(bundled.PYPROJECT.read_text("utf-8"))
    # The sources are wherever they were installed, so each file is named.
    config["tool"]["hatch"]["build"]["targets"]["wheel"] = {
        "bypass-selection": True,
        "force-include": _sources(),
    }
    with TemporaryDirectory() as scratch:
        [built] = WheelBuilder(scratch, config=config).build(directory=scratch)
        wheel, content = f"{folder}/{Path(built).name}", Path(built).read_bytes()
    lines = [
        "# What the Pages workflow installs: the Harcrend that made this site, and its libraries.",
        f"./{wheel}",
        *_pins(config["project"]["dependencies"]),
    ]
    return {wheel: content, f"{folder}/requirements.txt": "\n".join([*lines, ""]).encode()}


def _sources() -> dict[str, str]:
    """Each file's place in the wheel, by its path here."""
    folders = {
        "harcrend": bundled.PACKAGE,
        "harcrend/site_src": bundled.SITE,
        "rules": Path(rules.__file__).parent,
    }
    return {str(bundled.PYPROJECT): "harcrend/pyproject.toml"} | {
        file.path: f"{prefix}/{file.name}"
        for prefix, folder in folders.items()
        for file in Scanner(folder).files("")
    }


def _pins(requirements: Iterable[str]) -> list[str]:
    """The installed version of each library, and of all that those need in turn."""
    versions: dict[str, str] = {}
    followed: set[tuple[str, str]] = set()
    waiting = [(Requirement(each), "") for each in requirements]
    while waiting:
        needed, extra = waiting.pop()
        if needed.marker and not needed.marker.evaluate({"extra": extra}):
            continue
        name = canonicalize_name(needed.name)
        with suppress(metadata.PackageNotFoundError):  # Then no version was previewed with.
            installed = metadata.distribution(name)
            versions[name] = installed.version
            for own in {"", *needed.extras}:
                if (name, own) not in followed:
                    followed.add((name, own))
                    waiting += [(Requirement(each), own) for each in installed.requires or ()]
    return [f"{name}=={version}" for name, version in sorted(versions.items())]
