import pytest
from playwright.sync_api import expect

from tests.browser.characters.screen import CharactersScreen
from tests.browser.theme.test_accessibility import violations

PAPER = {
    "magus": [
        ("Arel", 44, 14, 16, 52, 90, 10, 3, "long sw"),
        ("Bodo", 30, 10, 24, 44, 98, 30, 3, "rami"),
        ("Csenge", 32, 11, 20, 40, 92, 46, 3, "long bow"),
        ("Dorn", 22, 9, 12, 24, 84, 10, 3, "staff short"),
    ],
    "adnd": [
        ("Arel", 3, 26, 18, 5, "", "", "long sw"),
        ("Bodo", 3, 19, 20, 6, "", "", "mace foot"),
        ("Csenge", 3, 14, 19, 8, "", "", "short bow"),
        ("Dorn", 3, 9, 20, 10, "", "", "quarter"),
    ],
}


@pytest.mark.parametrize(
    ("game", "taps", "summary"),
    [("magus", 11, "KÉ 21 · TÉ 62 · VÉ 100"), ("adnd", 5, "AC 5Long sword: THAC0 18")],
)
@pytest.mark.pyodide
def test_four_characters_from_paper_take_few_taps(page, site_url, game, taps, summary):
    """The keyboard's Next key goes from box to box, and on to the search for the weapon."""
    screen = CharactersScreen(page, site_url, game).open()
    screen.tap("create")
    for place, figures in enumerate(PAPER[game], 1):
        expect(screen.box("name")).to_be_focused()
        screen.type(*figures)
        if game == "magus" and place < 4:
            screen.choose("armour", "leather")
        screen.tap(screen.form.locator("[data-more]") if place < 4 else "save")
    expect(screen.widget.locator(".character-head h2")).to_have_text("Dorn")
    assert screen.taps == taps
    assert sorted(screen.stored()) == ["Arel", "Bodo", "Csenge", "Dorn"]
    assert {each["side"] for each in screen.stored().values()} == {"party"}
    screen.tap("list")
    expect(screen.rows.first).to_contain_text(summary)


def test_an_unarmoured_warrior_gets_the_sheets_ac_and_attacks(page, site_url):
    screen = CharactersScreen(page, site_url, "adnd").open()
    screen.tap("create")
    screen.chip("From parts")
    for name, text in {"level": "7", "full_hp": "50", "dex_adjustment": "2"}.items():
        screen.box(name).fill(text)
    screen.tap(screen.form.locator("[data-field=dex_adjustment] [data-sign]"))
    screen.box("armour").select_option(label="No armour")
    screen.box("weapon").select_option(label="Long sword")
    screen.tap("save")
    expect(screen.widget.locator(".vitals .total")).to_have_text(["Attacks/round 3/2", "Level 7"])
    expect(screen.widget.locator(".arm .total")).to_contain_text(["THAC0 14", "AC 8"])


def test_a_half_filled_form_outlives_escape_a_reload_and_cancel(page, site_url):
    name = '<img src=x> "Ő"'
    screen = CharactersScreen(page, site_url, "magus").open()
    screen.tap("create")
    screen.chip("With weapon")
    screen.box("name").focus()
    screen.type(name, 40, 12, 25, 60)
    page.keyboard.press("Escape")
    screen.tap("create")
    expect(screen.box("armed_te")).to_have_value("60")
    screen.reload()
    expect(screen.box("name")).to_have_value(name)
    screen.tap("cancel")
    screen.tap("restore")
    screen.tap("save")
    expect(screen.box("armed_ve")).to_be_focused()

    screen.type(110, "", "", "zzz")
    expect(screen.form.locator(".search-box")).to_contain_text("Nothing has that name")
    screen.form.locator("[type=search]").fill("LONG SWÓRD")
    assert violations(page) == []
    screen.tap(screen.form.get_by_role("button", name="Long sword"))
    expect(screen.form.locator("[data-remarks]")).to_contain_text("KÉ 20 · TÉ 50 · VÉ 100")
    screen.tap("save")
    expect(screen.widget.locator(".character-head h2")).to_have_text(name)

    screen.tap("level-up")
    screen.box("hm_te").fill("7")
    screen.tap("save")
    expect(screen.form.locator("[data-field=hm_te] .fault")).to_contain_text("6")
    screen.box("hm_te").fill("6")
    screen.tap("save")
    screen.tap("edit")
    expect(screen.box("te")).to_have_value("56")
    screen.tap(screen.form.locator("summary", has_text="Notes"))
    screen.box("notes").fill("</textarea>\nowes 3 gold")
    screen.reload().tap("save")
    assert screen.stored()[name]["notes"] == "</textarea>\nowes 3 gold"
    screen.tap("undo")
    screen.tap("undo")
    assert screen.stored()[name]["te"] == 50

    screen.tap("list")
    screen.tap("create")
    expect(screen.box("name")).to_have_value("")


def test_a_message_goes_when_its_box_is_filled_in(page, site_url):
    screen = CharactersScreen(page, site_url, "magus").open()
    screen.tap("create")
    screen.tap("save")
    refusal = screen.form.locator("[data-refusal]")
    expect(refusal).to_contain_text("Fp")
    screen.box("max_fp").fill("30")
    expect(screen.form.locator("[data-field=max_fp] .fault")).to_have_count(0)
    expect(screen.box("max_fp")).to_be_focused()
    expect(refusal).to_contain_text("Ép")
    screen.type("", 12, 20, 50, 100)
    expect(refusal).to_be_empty()


def test_an_unfinished_edit_gives_back_nothing_that_was_spent_since(page, site_url):
    screen = CharactersScreen(page, site_url, "magus").open()

    def add_counter(name, most):
        screen.tap("edit")
        screen.tap(screen.form.locator("summary", has_text="Counters"))
        counters = screen.form.locator("[data-field=counters]")
        screen.tap(counters.locator("[data-action=add-row]"))
        counters.locator("[name=name]").last.fill(name)
        counters.locator("[name=most]").last.fill(str(most))

    screen.tap("samples")
    screen.pick("Archer")
    add_counter("Quiver", 20)
    screen.tap("save")
    add_counter("Mp", 9)
    page.go_back()
    screen.pick("Archer")
    screen.tap(screen.widget.locator("[data-do^=spend]").last)
    screen.tap("edit")
    screen.tap("save")
    archer = screen.stored()["Archer"]
    left = {c["name"]: c["most"] - archer["spent"].get(c["id"], 0) for c in archer["counters"][-2:]}
    assert left == {"Quiver": 19, "Mp": 9}
