import json

import pytest

from tests.browser import stored

AIMING = 'form[data-calculator="magus.aiming"]'
COUNT_UP = """async () => {
    const table = await ({module}).openTable("magus");
    window.counting = (async () => {
        const tally = [0, 0];
        for (const end = Date.now() + 3000; Date.now() < end; ) {
            const writes = {count: (table.records.get("count") ?? 0) + 1};
            tally[await table.commit({writes}) ? 0 : 1] += 1;
        }
        return tally;
    })();
}""".replace("{module}", stored.TABLE_MODULE)


def aim(tab):
    """VÉ is 30, plus 40 for the distance and 35 for the erratic target; 35 + 71 beats it."""
    tab.tap(f"{AIMING} .opener > summary")
    tab.type(f"{AIMING} [name=ce]", "35")
    tab.type(f"{AIMING} [name=distance]", "40")
    tab.tap(f"{AIMING} label:has([name=behaviour][value=erratic])")
    tab.find(f'{AIMING}[data-state=ready] [data-output=needed_roll][data-value="71"]')


def test_a_calculator_answers_and_the_next_page_keeps_its_python(tab):
    tab.open("magus/aiming/")
    aim(tab)
    tab.tap(f"{AIMING} [data-action=roll]")
    hit = tab.find(f"{AIMING} [data-output=hit]").get_attribute("data-value") == "true"
    assert hit == (int(tab.find(f"{AIMING} [name=roll]").get_property("value")) >= 71)

    tab.tap(f"{AIMING} .calculator-title a")
    tab.find(
        f'{AIMING}[data-standalone][data-state=ready] [data-output=needed_roll][data-value="71"]'
    )
    assert tab.faults() == []


@pytest.mark.parametrize("game", ["magus", "adnd"])
def test_a_fight_is_played_undone_and_kept(tab, game):
    idle = f"[data-fight={game}][data-state=ready]:not([data-busy])"

    def step(selector):
        tab.tap(f"{idle} {selector}")
        tab.find(idle)
        return tab.find("[data-part=prompt]").text

    tab.open(f"{game}/fight/")
    step("[data-action=add]")
    tab.counts("[data-combatant]", 1)
    step("[data-action=undo]")
    tab.counts("[data-combatant]", 0)

    prompts = [step("[data-part=bar] .primary") for _ in range(6)]
    assert len(set(prompts)) > 3
    assert step("[data-action=undo]") == prompts[-2]
    fighters = tab.find("[data-part=fighters]").text
    assert tab.faults() == []

    tab.open(f"{game}/fight/")
    tab.find(idle)
    assert tab.find("[data-part=fighters]").text == fighters
    assert step("[data-action=redo]") == prompts[-1]


def test_the_site_works_with_the_server_stopped(tab, server):
    tab.open("calculators/dice/")
    tab.find("html[data-offline=ready]")
    server.stop()

    tab.open("magus/aiming?fbclid=x")
    aim(tab)
    tab.tap("[data-search-open]")
    tab.type("dialog.search input[type=search]", "tulutes")
    tab.find('dialog.search li a[href$="#overstrike"]')
    tab.find("html[data-offline=ready]")
    assert tab.faults() == []


def test_a_character_is_wounded_kept_and_passed_on(tab):
    idle = "[data-characters][data-state=ready]:not([data-busy])"
    tab.open("en/adnd/characters/")
    tab.tap(f"{idle} [data-action=samples]")
    tab.tap(f"{idle} [data-character]")
    full = int(tab.find(f"{idle} [data-part=wounds] .gauge").get_attribute("data-value"))
    wounded = f'{idle} [data-part=wounds] .gauge[data-value="{full - 7}"]'
    tab.type("[name=wounds]", "7")
    tab.tap(f"{idle} [data-do=take_blow]")
    tab.find(wounded)
    assert tab.faults() == []

    tab.driver.refresh()
    tab.find(wounded)
    tab.tap(f"{idle} [data-action=share]")
    tab.find("dialog[open] svg path")


def test_a_tab_that_missed_the_news_overwrites_nothing(tab):
    idle = "[data-fight][data-state=ready]:not([data-busy])"
    tab.open("en/magus/fight/")
    tab.tap(f"{idle} [data-action=add]")
    tab.counts(f"{idle} [data-combatant]", 1)
    tab.evaluate(stored.WRITE, ["magus", json.dumps(stored.rows_of({"fight": None})), False])

    tab.tap(f"{idle} [data-action=add]")
    tab.find(f"{idle} [data-notice=overtaken]:not([hidden])")
    tab.counts("[data-combatant]", 0)
    assert json.loads(tab.evaluate(stored.READ, "magus"))["records"] == []


def test_two_tabs_that_write_at_once_lose_no_step_in_silence(tab, driver):
    """Each counts up as fast as it can, and tallies the writes that it was told are stored."""
    windows = [driver.current_window_handle]
    tab.open("about/")
    driver.switch_to.new_window("window")
    windows.append(driver.current_window_handle)
    tab.open("about/")
    for window in windows:
        driver.switch_to.window(window)
        tab.evaluate(COUNT_UP)
    tallies = []
    for window in reversed(windows):
        driver.switch_to.window(window)
        tallies.append(tab.evaluate("() => counting"))
    assert sum(dropped for _, dropped in tallies) > 0
    total = sum(kept for kept, _ in tallies)
    assert json.loads(tab.evaluate(stored.READ, "magus"))["records"] == [["count", total]]
    driver.switch_to.window(windows[1])
    driver.close()
    driver.switch_to.window(windows[0])
