"""The tests expect the games as they ship, whatever the owner of a fork has put in `site_src`."""

import atexit
import re
import shutil
from pathlib import Path
from tempfile import mkdtemp

from harcrend.sources.config import load_config
from rules.service.games import bundled_games

_SWITCHES = re.compile(r"(?ms)^\[rulings\].*?(?=^\[|\Z)")


def has_house_rules(site):
    config = load_config(site)
    folders = (site / "tables", site / "calculators")
    return bool(config.rulings or config.games or any(map(Path.exists, folders)))


def without_house_rules(site):
    """A copy with nothing that changes a bundled game's answers. Additions stay, for its pages."""
    if not has_house_rules(site):
        return site
    scratch = mkdtemp()
    atexit.register(shutil.rmtree, scratch)
    copy = shutil.copytree(site, Path(scratch) / site.name)
    for name, game in bundled_games().items():
        for path in list(copy.glob("tables/**/*.*")):
            if path.relative_to(copy / "tables").as_posix().lower().startswith(name):
                path.unlink()
        for calculator in game.calculators:
            (copy / f"calculators/{name}/{calculator}.py").unlink(missing_ok=True)
    settings = (site / "site.toml").read_text(encoding="utf-8")
    (copy / "site.toml").write_text(_SWITCHES.sub("", settings), encoding="utf-8")
    return copy
