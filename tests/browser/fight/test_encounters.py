"""A GM's evening with stored characters and encounters."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser import stored
from tests.browser.characters.screen import CharactersScreen, follow
from tests.browser.fight.screen import FightScreen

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
        return stored.of_kind(self.stored()["records"], "encounter")

    def stored_points(self, name):
        each = stored.characters(self.page, self.game)[name]
        if self.game == "magus":
            return each["max_fp"] - each["fp_lost"]
        return each["full_hp"] - each["hp_lost"]


@pytest.mark.pyodide
def test_an_evening_in_two_tabs(page, site_url):
    game, hero, full, armour = "magus", "Knight", 44, 3
    characters = CharactersScreen(page.context.new_page(), site_url, game).open()
    characters.tap("samples")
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
        screen.tap("choose")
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
    expect(screen.notice("imported")).to_contain_text(f"As they were in the saved fight: {hero}.")
    screen.tap("undo-import")
    assert screen.stored_points(hero) == screen.gauges()[hero][0] == full

    characters.pick(hero)
    characters.widget.locator("[data-field=wounds] input").fill(str(7 + armour))
    characters.tap(characters.widget.locator('[data-do="take_blow:False"]'))
    expect(screen.row(hero).locator(".gauge").first).to_have_attribute("data-value", str(full - 7))
    screen.wait().tap("undo")
    assert screen.stored_points(hero) == screen.gauges()[hero][0] == full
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


def test_an_encounter_creates_foes_and_namesakes_are_told_apart(page, site_url):
    screen = Evening(page, site_url, "magus").open()
    screen.tap("new_encounter")
    screen.tap("plan_new_foe")
    form = screen.drawer.locator("form")
    expect(form.locator("[data-field=side]")).to_be_hidden()
    form.locator("[name=name]").first.fill("Guard")
    page.reload()
    expect(form.locator("[name=name]").first).to_have_value("Guard")
    screen.wait().fill(max_fp=30)
    screen.tap("plan_new_foe")
    screen.fill(name="Guard", max_fp=30, sfe=4)
    # Their summaries are the same, so each says how it differs.
    for foes in (screen.drawer.locator("li.sided"), screen.drawer.locator("[data-key=own] button")):
        expect(foes.locator("b")).to_have_text(["Guard", "Guard"])
        # The library orders namesakes by their random uids.
        assert sorted(foes.locator(".apart").all_text_contents()) == ["SFÉ: 1", "SFÉ: 4"]
    screen.close_drawer()
    expect(screen.fighters).to_have_count(0)
    screen.tap("start_encounter")
    assert [points[0] for points in screen.gauges().values()] == [30, 30]

    screen.create()
    screen.fill(name="Guest")
    expect(screen.drawer).to_have_count(0)
    expect(screen.row("Guest")).to_have_attribute("data-side", "party")


def test_a_released_fight_full_storage_and_a_damaged_encounter(page, site_url):
    screen = Evening(page, site_url, "adnd")
    released = (stored.FORMATS / "fight-adnd-1.json").read_text(encoding="utf-8")
    encounter = json.loads((stored.FORMATS / "encounter-adnd-1.json").read_text(encoding="utf-8"))
    damaged = json.dumps(encounter | {"uid": "bad", "foes": [{}]})
    items = {f"encounter:adnd:{encounter['uid']}": json.dumps(encounter), "fight:adnd": released}
    stored.keep_as_released(page, site_url, items | {"encounter:adnd:bad": damaged})

    screen.open().wound("Brann", 3)
    assert screen.stored_points("Brann") == screen.gauges()["Brann"][0]
    screen.tap("new_fight")
    hurt = screen.stored_points("Brann")
    screen.tap("rest")
    screen.fill(hp_regained=2)
    assert screen.stored_points("Brann") == hurt + 2
    expect(screen.notice("unreadable")).to_be_visible()
    assert screen.download("export-unreadable") == damaged

    before = screen.stored_encounters()
    stored.fill_storage(page)
    screen.tap(screen.encounters.locator("[data-opens]"))
    screen.tap(screen.drawer.locator("summary").first)
    screen.take("troll")
    screen.close_drawer()
    expect(screen.notice("unsaved")).to_be_visible()
    expect(screen.encounters).to_contain_text("1 × Troll")
    assert screen.stored_encounters() == before

    stored.free_storage(page)
    screen.tap("save-again")
    expect(screen.notice("unsaved")).to_be_hidden()
    assert "Troll" in str(screen.stored_encounters()[f"encounter:{encounter['uid']}"])
    assert damaged in screen.stored()["records"].values()


def test_a_blow_that_cannot_be_stored_is_stored_nowhere(page, site_url):
    CharactersScreen(page, site_url, "adnd").open().tap("samples")
    screen = Evening(page, site_url, "adnd")
    follow(page, screen.url)
    screen.wait().main()
    screen.wound("Brann", 2)
    before = screen.stored()
    stored.fill_storage(page)
    screen.wound("Brann", 5)
    assert screen.gauges()["Brann"] == [26 - 2 - 5]
    expect(screen.notice("unsaved")).to_be_visible()

    page.on("dialog", lambda leaving: leaving.accept())
    assert screen.open().stored() == before
    assert screen.gauges()["Brann"] == [26 - 2]
