"""A group that plays a bundled game edits `site_src`, and publishes it."""

import re
import shutil
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from harcrend import bundled
from harcrend.calc import site_service
from rules.service import Service
from rules.setup import Setup
from tests.house_rules import as_shipped, has_house_rules, without_house_rules
from tests.manual import manual

RULING = """
[games.magus.rulings.fumble]
title = { hu = "Balsiker", en = "Fumbles" }
text = "Even {overstrike_margin} more cannot save a 01."
options = ["drop", "nothing"]

[rulings]
magus.fumble = "nothing"
"""


def test_publishing_waits_for_nothing_but_the_build():
    workflow = Path(__file__).parents[3] / ".github/workflows/pages.yml"
    [job] = yaml.safe_load(workflow.read_text(encoding="utf-8"))["jobs"].values()
    [command] = (step["run"] for step in job["steps"] if "run" in step)
    assert command.startswith("python3 build.py build ")


def test_the_manuals_house_rule_counts_in_the_site_and_not_in_the_tests(tmp_path):
    site = shutil.copytree(
        bundled.SITE, tmp_path / "site_src", ignore=lambda *_: ["theme", "wording", "magus", "adnd"]
    )
    file, text = re.search(
        r"(?s)`site_src/(tables/\S+)`.*?```toml\n(.*?)```", manual("deploying.md")
    ).groups()
    (site / "tables").mkdir(exist_ok=True)
    (site / file).write_text(dedent(text), encoding="utf-8")
    (site / "site.toml").write_text('[rulings]\nmagus.reroll = "once"', encoding="utf-8")
    assert has_house_rules(site)
    ours, tested = (site_service(each).rules("magus") for each in (site, without_house_rules(site)))
    assert (ours.numbers.overstrike_margin, ours.rulings.reroll) == (40, "once")
    assert tested.numbers.overstrike_margin == 50
    assert tested.rulings.reroll != "once"


def test_an_owners_pages_are_not_tested_but_a_developers_are(folder, monkeypatch):
    def commit(files):
        folder.write(files)
        author = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=no"]
        for command in (["init"], ["add", "."], [*author, "commit", "-m", "Edit"]):
            subprocess.run(["git", *command], cwd=folder.source, check=True, capture_output=True)

    def tested():
        site = as_shipped(folder.source / "site_src")
        return {path.name: path.read_text() for path in site.rglob("*.*")}

    monkeypatch.delenv("HARCREND_TEST_EDITS", raising=False)
    looks = {"site_src/theme/a.css": "old", "site_src/wording/a.toml": ""}
    commit({"rules/a.py": "", "site_src/pages/a.md": "shipped"} | looks)
    commit({"site_src/pages/a.md": "reworded", "site_src/theme/a.css": "new", "README.md": "Ours"})
    folder.write({"site_src/pages/b.md": "not committed"})
    assert tested() == {"a.md": "shipped", "a.css": "new", "a.toml": ""}
    folder.write({"rules/a.py": "changed = True"})
    assert tested()["a.md"] == "reworded"
    commit({})
    assert tested()["a.md"] == "reworded"
    commit({"site_src/pages/a.md": "proofread"})
    monkeypatch.setenv("HARCREND_TEST_EDITS", "1")
    assert tested()["a.md"] == "proofread"


def test_a_ruling_of_the_sites_own_reaches_its_calculators_beside_the_bundled_ones(house):
    own = "from rules.house import *\n@calculator\ndef slip(rules): return rules.rulings.fumble"
    files = {"site.toml": RULING, "calculators/magus/slip.py": own}
    service = Service(Setup.from_json(house.service(files).setup.to_json()))

    def ask(calculator, **switches):
        rulings = {f"magus.{name}": position for name, position in switches.items()}
        return service.answer({"calculator": f"magus.{calculator}", "rulings": rulings})["outputs"]

    assert ask("slip") == {"result": "nothing"}
    assert ask("slip", fumble="drop", reroll="once") == {"result": "drop"}
    assert ask("outnumbered", fumble="drop")["ve_modifier"] == 0


@pytest.mark.slow
def test_it_stands_beside_its_rule_and_among_the_games_rulings(folder):
    files = {
        "site.toml": f'languages = ["en"]\n{RULING}',
        "tables/magus.toml": "numbers.overstrike_margin = 40",
        "pages/index.md": "# All\n\n::rulings",
        "pages/magus/attack.md": "# Attack\n\n::ruling magus.fumble",
    }
    assert folder.build(files) == []
    assert "Even 40 more cannot save a 01." in folder.body("magus/attack")
    everything = folder.body()
    assert everything.count(">M.A.G.U.S.</h2>") == 1
    assert 'href="magus/attack/#ruling-fumble">Fumbles<' in everything.replace('"./', '"')
    assert 'data-switch="magus.reroll"' in everything
    assert re.search(r'name="magus-fumble" value="nothing"[^>]* checked', everything)
