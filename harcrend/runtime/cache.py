"""The user's cache folder, which several builds may use at the same time."""

import hashlib
import os
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from harcrend.problems import BuildError, Problem

CACHE_SETTING = "HARCREND_CACHE"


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
