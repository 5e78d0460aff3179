"""A GM's evening with stored characters and encounters. The rules are in tests/rules/campaign/."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.characters.screen import CharactersScreen
from tests.browser.fight.screen import FightScreen
from tests.browser.fight.test_fight_saving import FILL_STORAGE

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"
NAME = '<b>Ork</b> & "Tsa"'


class Evening(FightScreen):
    @property
    def drawer(self):
        return self.widget.locator("dialog[open]")

    @property
    def encounters(self):
        return self.widget.locator("[data-encounter]")

    def take(self, sample, number=1):
        if number > 1:
            self.tap(self.drawer.locator(".how-many .chip").filter(has_text=str(number)))
        self.tap(self.drawer.locator(f"[data-perform$='sample-{sample}']"))

    def close_drawer(self):
        self.tap("close")
        expect(self.drawer).to_have_count(0)

    def wound(self, name, points):
        self.open_panel(name)
        if self.game == "magus":
            self.tap("set_points")
            self.fill(fp=max(self.gauges()[name][0] - points, 0))
        else:
            self.tap("change_hit_points")
            self.fill(damage=points)

    def stored_encounters(self):
        items = self.page.evaluate("({...localStorage})")
        return {key: text for key, text in items.items() if ":encounter:" in key}

    def stored_characters(self):
        """Read in this tab, as another hears of a change only a moment later."""
        return CharactersScreen(self.page, "", self.game).stored()

    def stored_points(self, name):
        fighter = self.stored_characters()[name]["fighter"]
        return fighter["fp"] if self.game == "magus" else fighter["full_hp"] - fighter["wounds"]


@pytest.mark.pyodide
def test_an_evening_in_two_tabs(page, site_url):
    game, hero, full = "magus", "Knight", 44
    characters = CharactersScreen(page.context.new_page(), site_url, game).open()
    characters.tap("samples")
    # A tab in the background draws few frames, and each tap waits for two.
    page.bring_to_front()
    screen = Evening(page, site_url, game).open()
    expect(screen.widget.locator("[data-key=main]")).to_have_attribute("data-do", "join_party")
    with screen.at_most(1):
        screen.main()
    expect(screen.fighters).to_have_count(4)
    screen.tap("undo")

    with screen.at_most(5):
        screen.tap("new_encounter")
        page.keyboard.type(NAME)
        screen.take("bandit", 5)
        screen.take("bandit_chief")
        forecast = screen.drawer.locator("[data-forecast]")
        expect(forecast).to_contain_text(hero, timeout=60_000)
        expect(screen.drawer.locator(".brief")).to_contain_text("% chance to win", timeout=60_000)
        expect(screen.drawer.locator(".brief")).to_be_in_viewport()
        screen.close_drawer()
    expect(screen.encounters).to_contain_text(f"{NAME} 5 × Bandit, 1 × Bandit chief")
    prepared = screen.stored_encounters()
    screen.tap(screen.encounters.locator("[data-opens]"))
    screen.tap(screen.drawer.get_by_label("One fewer: Bandit chief"))
    expect(screen.drawer.locator("li.sided output")).to_have_text(["5"])
    screen.tap("remove_encounter")
    expect(screen.drawer).to_have_count(0)
    assert screen.stored_encounters() == {}
    screen.open().tap("undo")
    screen.tap("undo")
    assert screen.stored_encounters() == prepared
    for action in ("add", "undo"):
        expect(screen.widget.locator(f"[data-action={action}]")).to_be_in_viewport()

    with screen.at_most(2):
        screen.tap("start_encounter")
        screen.main()
    expect(screen.widget).to_have_attribute("data-phase", "declare")
    screen.main()
    with screen.at_most(3):
        screen.tap(screen.widget.get_by_role("button", name="Library"))
        screen.take("wolf", 2)
    expect(screen.drawer).to_have_count(0)
    expect(screen.fighters).to_have_count(12)

    screen.wound(hero, 5)
    expect(characters.rows.filter(has_text=hero)).to_contain_text(f"{full - 5}/{full}")
    saved = screen.download()
    screen.tap("undo")
    expect(characters.rows.filter(has_text=hero)).to_contain_text(f"{full}/{full}")
    screen.load({"name": "fight.json", "mimeType": "application/json", "buffer": saved.encode()})
    assert screen.stored_points(hero) == full - 5
    screen.tap("undo-import")
    assert screen.stored_points(hero) == screen.gauges()[hero][0] == full

    # As the play page stores a blow.
    record = screen.stored_characters()[hero]
    record["fighter"]["fp"] = full - 2
    item = [characters.prefix + record["uid"], json.dumps(record)]
    characters.page.evaluate("([key, text]) => localStorage.setItem(key, text)", item)
    expect(screen.row(hero).locator(".gauge").first).to_have_attribute("data-value", str(full - 2))
    screen.tap("redo")
    assert screen.stored_points(hero) == screen.gauges()[hero][0] == full - 7

    screen.tap("new_fight")
    screen.tap("add")
    screen.main()
    screen.main()
    screen.wound("Foe", 99)
    screen.tap(screen.widget.get_by_role("button", name="End the fight"))
    expect(screen.title).to_have_text("The party has won")
    expect(screen.widget.locator("[data-part=prompt]")).to_contain_text(
        f"{hero}: {full - 7}/{full}"
    )
    screen.tap("rest")
    screen.fill(fp_regained=4)
    assert screen.stored_points(hero) == full - 3
    assert screen.stored_encounters() == prepared


def test_a_released_fight_full_storage_and_a_damaged_encounter(page, site_url):
    screen = Evening(page, site_url, "adnd")
    released = (FORMATS / "fight-adnd-1.json").read_text(encoding="utf-8")
    encounter = json.loads((FORMATS / "encounter-adnd-1.json").read_text(encoding="utf-8"))
    damaged = json.dumps(encounter | {"uid": "bad", "foes": [{}]})
    prefix = "harcrend:/repo/:encounter:adnd:"
    items = {screen.key: released, prefix + encounter["uid"]: json.dumps(encounter)}
    page.goto(f"{site_url}about/")
    page.evaluate("items => Object.assign(localStorage, items)", items | {f"{prefix}bad": damaged})

    screen.open().wound("Brann", 3)
    assert screen.stored_points("Brann") == screen.gauges()["Brann"][0]
    screen.tap("new_fight")
    hurt = screen.stored_points("Brann")
    screen.tap("rest")
    screen.fill(hp_regained=2)
    assert screen.stored_points("Brann") == hurt + 2
    expect(screen.notice("encounter_unreadable")).to_be_visible()
    assert screen.download("export-encounter") == damaged

    before = screen.stored_encounters()
    page.evaluate(FILL_STORAGE)
    screen.tap(screen.encounters.locator("[data-opens]"))
    screen.tap(screen.drawer.locator("summary").first)
    screen.take("troll")
    screen.close_drawer()
    expect(screen.notice("records_unsaved")).to_be_visible()
    expect(screen.encounters).to_contain_text("1 × Troll")
    assert screen.stored_encounters() == before

    page.evaluate(
        "Object.keys(localStorage).forEach(k => /^filler/.test(k) && delete localStorage[k])"
    )
    screen.tap("save-records")
    expect(screen.notice("records_unsaved")).to_be_hidden()
    after = screen.stored_encounters()
    assert "Troll" in after[prefix + encounter["uid"]]
    assert after[f"{prefix}bad"] == damaged
