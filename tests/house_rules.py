"""The tests expect the games as they ship, whatever the owner of a fork has put in `site_src`."""

import atexit
import os
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import mkdtemp

from harcrend.sources.config import load_config
from rules.service.games import bundled_games

_SWITCHES = re.compile(r"(?ms)^\[rulings\].*?(?=^\[|\Z)")

_CODE = ("harcrend", "rules", "tests")
_NOT_THE_BOOK = ("theme", "wording")


def as_shipped(site):
    return without_house_rules(without_later_edits(site))


def without_later_edits(site):
    """A copy with the book of the last commit that changed the code, as an owner changes none."""

    def git(*arguments):
        done = subprocess.run(["git", *arguments], cwd=site.parent, capture_output=True, check=True)
        return done.stdout.decode().strip()

    has_history = shutil.which("git") and (site.parent / ".git").exists()
    if os.environ.get("HARCREND_TEST_EDITS") or not has_history:
        return site
    commit = git("log", "-1", "--format=%H", "--", *_CODE)
    book = (site.name, *(f":!{site.name}/{name}" for name in _NOT_THE_BOOK))
    if not commit or git("status", "--porcelain", "--", *_CODE):
        return site
    if not (
        git("status", "--porcelain", "--", *book) or git("diff", "--stat", commit, "--", *book)
    ):
        return site
    scratch = _scratch()
    git("archive", "--output", scratch / "book.zip", commit, *book)
    shutil.unpack_archive(scratch / "book.zip", scratch)
    for name in _NOT_THE_BOOK:
        shutil.copytree(site / name, scratch / site.name / name)
    return scratch / site.name


def _scratch():
    folder = mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return Path(folder)


def has_house_rules(site):
    config = load_config(site)
    folders = (site / "tables", site / "calculators")
    return bool(config.rulings or config.games or any(map(Path.exists, folders)))


def without_house_rules(site):
    """A copy with nothing that changes a bundled game's answers. Additions stay, for its pages."""
    if not has_house_rules(site):
        return site
    copy = shutil.copytree(site, _scratch() / site.name)
    for name, game in bundled_games().items():
        for path in list(copy.glob("tables/**/*.*")):
            if path.relative_to(copy / "tables").as_posix().lower().startswith(name):
                path.unlink()
        for calculator in game.calculators:
            (copy / f"calculators/{name}/{calculator}.py").unlink(missing_ok=True)
    settings = (site / "site.toml").read_text(encoding="utf-8")
    (copy / "site.toml").write_text(_SWITCHES.sub("", settings), encoding="utf-8")
    return copy
