"""A page of rules on a phone: the rule comes first, and its tables can be read."""

import pytest
from playwright.sync_api import expect

from tests.browser.calculators.forms import Form

ABOVE_THE_DOCK_PX = 740 - 52
NOT_RULES = ("book", "fight", "characters")
# The bottom of the first heading and of a line under it, or of a table's first row before that.
FIRST_RULE = """() => {
    const rows = ":is(.prose > .table-box, .bestiary) tbody tr";
    const first = document.querySelector(`.prose > h2, ${rows}`);
    return first.getBoundingClientRect().bottom + (first.matches("h2") ? 40 : 0);
}"""


def column(table, number):
    return table.locator(f"tbody tr:visible > :nth-child({number})")


def test_the_first_rule_and_the_answer_are_on_the_first_screen(page, built_site, site_url):
    files = [*built_site.glob("**/magus/*/index.html"), *built_site.glob("**/adnd/*/index.html")]
    paths = [file.relative_to(built_site) for file in files if file.parent.name not in NOT_RULES]
    assert len(paths) > 40
    late = []
    for path in paths:
        page.goto(site_url + path.as_posix())
        if page.evaluate(FIRST_RULE) > ABOVE_THE_DOCK_PX:
            late.append(path)
        for answer in page.locator(".lead + form [data-part=headline]").all():
            expect(answer).to_be_in_viewport(ratio=1)
    assert late == []


def test_one_tap_opens_a_calculator_and_it_stays_open_for_that_visit(page, site_url):
    page.goto(site_url + "en/magus/aiming/")
    form = Form(page, "magus.aiming")
    opener, distance = form.root.locator(".opener"), form.control("distance")
    expect(opener).to_contain_text("Distance (m) 20")
    expect(distance).not_to_be_in_viewport()
    expect(form.headline).to_be_visible()  # The page's script has come.
    opener.tap()
    expect(distance).to_be_in_viewport(ratio=1)
    form.fill(ce=61, distance=40)
    form.ready().shows(target_ve=30 + 40 + 35)
    page.reload()
    expect(opener).to_have_attribute("open", "")
    page.locator(".kicker a").click()
    page.locator(".cards a[href$='aiming/']").click()
    # A new visit reads first, but says what its answer rests on.
    expect(opener).to_contain_text("CÉ 61")
    expect(opener).not_to_have_attribute("open", "")
    form.shows(total_ce=61)
    form.headline.tap()
    expect(distance).to_be_in_viewport(ratio=1)


def test_a_folded_calculator_names_all_that_was_set_however_much_it_is(page, site_url):
    form = Form.open(page, site_url + "en/", "magus.aiming")
    form.unfold()
    form.pick("situations", "dim")
    form.pick("rain", "light")
    page.goto(site_url + "en/magus/aiming/")
    holds = form.root.locator(".opener summary > span")
    expect(holds).to_contain_text("Light rain")
    assert holds.evaluate("words => words.scrollHeight <= words.clientHeight")


@pytest.mark.parametrize("way", ["keyboard", "script", "anchor"])
def test_a_folded_calculator_opens_for_whoever_reaches_into_it(page, site_url, way):
    anchor = "#calculator-magus-aiming" if way == "anchor" else ""
    page.goto(f"{site_url}magus/aiming/{anchor}")
    form = Form(page, "magus.aiming")
    expect(form.headline).to_be_visible()
    if way == "keyboard":
        form.root.locator(".opener summary").press("Tab")
    elif way == "script":
        form.root.locator("[name=behaviour][value=still]").check()
    expect(form.root.locator(".opener")).to_have_attribute("open", "")


def test_a_ruling_folds_its_origin_away(page, site_url):
    page.goto(site_url + "en/magus/aiming/")
    ruling = page.locator("#ruling-weather")
    expect(ruling.locator(".ruling-mark")).to_be_visible()
    expect(ruling.locator(".ruling-basis p")).to_be_hidden()
    ruling.get_by_text("Where is this from?").tap()
    expect(ruling.locator(".ruling-basis p")).to_be_visible()


@pytest.mark.parametrize("language", ["", "en/"])
@pytest.mark.parametrize(
    "path",
    ["magus/situations/", "magus/screen/", "magus/equipment/", "adnd/screen/", "adnd/equipment/"],
)
def test_the_widest_tables_are_whole_on_a_phone(page, site_url, language, path):
    page.goto(site_url + language + path)
    hidden = page.locator(".table-box").evaluate_all(
        "boxes => boxes.map(box => box.scrollWidth - box.clientWidth)"
    )
    assert set(hidden) == {0}


def test_a_long_table_keeps_its_header_in_view_and_no_longer(page, site_url):
    page.goto(site_url + "magus/equipment/")
    table = page.locator(".table-box").first
    table.locator("tbody tr").nth(15).evaluate("row => row.scrollIntoView()")
    expect(table.locator("tbody tr").first).not_to_be_in_viewport()
    expect(table.locator("thead th").first).to_be_in_viewport(ratio=0.9)
    page.locator("#ranged-weapons").evaluate("heading => heading.scrollIntoView()")
    expect(table.locator("thead th").first).not_to_be_in_viewport()


def test_weapons_are_filtered_and_sorted_by_a_script_that_comes_when_needed(page, site_url):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(site_url + "magus/equipment/", wait_until="networkidle")
    assert not [url for url in fetched if url.endswith("tables.js")]
    table, box = page.locator(".table-box").first, page.locator(".table-filter input").first
    as_given = column(table, 1).all_inner_texts()

    box.fill("KARD hosszu")
    expect(column(table, 1)).to_have_text(["Hosszú kard"])
    box.fill("sárkány")
    box.press("Enter")
    expect(page.get_by_text("Nincs ilyen sor.")).to_be_visible()
    box.fill("")

    damage = table.get_by_role("columnheader", name="Sebzés")
    damage.get_by_role("button").tap()
    expect(damage).to_have_attribute("aria-sort", "ascending")
    rising = column(table, 2).all_inner_texts()
    # By their means, 2, 3.5, 5.5, 6.5 and 7, and not by their letters.
    places = [rising.index(dice) for dice in ("1k3*", "1k6", "1k10", "1k10+1", "2k6")]
    assert places == sorted(places)
    damage.get_by_role("button").tap()
    expect(column(table, 2).last).to_have_text("1k3*")
    damage.get_by_role("button").tap()
    expect(column(table, 1)).to_have_text(as_given)
