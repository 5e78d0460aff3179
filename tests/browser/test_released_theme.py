"""A site that changed its copies of release 0.1.0's theme files."""

from playwright.sync_api import expect
from tests.release.test_released_theme import copy_theme

from harcrend.builder import Builder
from tests.browser.calculators.forms import Form
from tests.browser.fight.screen import FightScreen
from tests.browser.pages_server import PagesServer


def test_its_calculators_and_fights_work(page, tmp_path):
    source = tmp_path / "source"
    copy_theme(source, lambda text: f"{text}\n")
    (source / "index.md").write_text("# Home\n\n[Fight](magus/fight.md)")
    (source / "magus").mkdir()
    (source / "magus/fight.md").write_text("# Fight\n\n::fight magus")
    (source / "magus/aiming.md").write_text("# Aiming\n\n::calculator magus.aiming")
    Builder(source, tmp_path / "site").build(keep_index=True)

    with PagesServer(tmp_path / "site") as server:
        page.goto(f"{server.url}calculators/magus-aiming/")
        aiming = Form(page, "magus.aiming")
        aiming.fill(ce=35, distance=40)
        aiming.pick("behaviour", "erratic")
        aiming.ready().shows(needed_roll=71)

        fight = FightScreen(page, server.url, "magus", language=None).open()
        fight.tap("add")
        expect(fight.fighters).to_have_count(1)
