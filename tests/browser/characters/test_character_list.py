import pytest
from playwright.sync_api import expect

from tests.browser import stored
from tests.browser.characters.screen import CharactersScreen


@pytest.mark.parametrize(("game", "name"), [("magus", "Knight"), ("adnd", "Brann")])
def test_samples_are_cloned_deleted_and_brought_back(page, site_url, game, name):
    screen = CharactersScreen(page, site_url, game).open()
    screen.tap("samples")
    expect(screen.rows).to_have_count(4)
    expect(screen.rows.filter(has_text=name)).to_contain_text("Long sword")
    expect(screen.widget.locator("[data-action=samples]")).to_be_hidden()
    expect(screen.widget.locator("[data-deleted]")).to_be_hidden()

    screen.pick(name)
    screen.tap("clone")
    twins = screen.stored()
    assert twins[f"{name} 2"]["uid"] != twins[name]["uid"]
    page.go_back()
    expect(screen.widget.locator(".character-head h2")).to_have_text(name)
    page.locator("a.skip").first.press("Enter")
    expect(screen.widget.locator(".character-head h2")).to_be_focused()
    screen.tap("remove")
    expect(screen.widget.locator("dialog[open] h2")).to_have_text(f"Delete: {name}")
    screen.tap("close")
    assert screen.stored() == twins
    screen.remove()
    assert name not in screen.stored()

    screen.reload().tap("undo")
    assert screen.stored() == twins
    expect(screen.rows).to_have_count(5)
    expect(screen.widget.locator("[data-latest]")).to_contain_text(f"Undone: Deleted: {name}")


@pytest.mark.pyodide
def test_a_deleted_character_comes_back_after_the_tab_was_closed(page, site_url):
    screen = CharactersScreen(page, site_url, "adnd").open()
    screen.tap("samples")
    screen.pick("Brann")
    screen.widget.locator("[data-field=wounds] input").fill("4")
    screen.tap(screen.widget.locator("[data-do=take_blow]"))
    brann = screen.stored()["Brann"]
    assert brann["hp_lost"] == 4
    screen.remove()
    screen.pick("Mira")
    screen.tap("clone")
    # More steps follow the deletion than opening reads.
    later = [{"label": "later", "changes": [], "log": []}] * 130
    stored.write(page, "adnd", {}, stored.read(page, "adnd")["done"] + later, is_heard=False)

    again = CharactersScreen(page.context.new_page(), site_url, "adnd")
    page.close()
    fold = again.open().widget.locator("[data-deleted]")
    again.tap(fold.locator("summary"))
    expect(fold.locator("li span")).to_have_text(["Brann"])
    again.tap("bring-back")
    assert again.stored()["Brann"] == brann
    expect(again.rows).to_have_count(5)
    expect(fold).to_be_hidden()
