import json

import pytest
from playwright.sync_api import expect

from tests.browser import stored
from tests.browser.characters.screen import CharactersScreen
from tests.browser.fight.screen import FightScreen

FIXTURE = stored.FORMATS / "fight-adnd-1.json"
TAP = "(button, times) => { while (times--) button.click(); }"


def second_tab(screen, site_url):
    return FightScreen(screen.page.context.new_page(), site_url, screen.game).open()


def test_a_killed_tab_comes_back_with_its_undo_and_redo(screen, site_url):
    before = screen.title.inner_text(), screen.gauges()
    screen.roll(20)
    screen.roll(3)
    after = screen.title.inner_text(), screen.gauges()
    screen.tap("undo")
    screen.page.close()
    again = second_tab(screen, site_url)
    again.tap("redo")
    assert (again.title.inner_text(), again.gauges()) == after
    again.tap("undo")
    again.tap("undo")
    assert (again.title.inner_text(), again.gauges()) == before != after


def test_a_long_history_is_read_as_it_is_needed_and_keeps_its_last_5000(screen):
    page, widget = screen.page, screen.widget
    lines = [{"label": f"step {number}", "changes": [], "log": []} for number in range(5000)]
    stored.write(page, "adnd", {}, lines, is_heard=False)
    screen.open().widget.locator("[data-action=add]").evaluate(TAP, 2)
    before = screen.wait().stored()
    assert before["done"][:-2] == lines[2:]
    # More than opening reads.
    widget.locator("[data-action=undo]").evaluate(TAP, 130)
    assert screen.wait().stored()["done"] == lines[2:-128]
    expect(widget.locator(".latest")).to_contain_text("step 4872", use_inner_text=True)
    screen.open().widget.locator("[data-action=redo]").evaluate(TAP, 130)
    assert screen.wait().stored() == before
    assert len(json.loads(screen.open().download())["done"]) >= 2


def test_a_damaged_revision_costs_only_its_step(screen):
    stored.write(screen.page, "adnd", {}, ["[{"])
    screen.open().tap("undo")
    screen.tap("undo")
    expect(screen.widget).to_have_attribute("data-phase", "setup")
    expect(screen.fighters).to_have_count(8)
    expect(screen.widget.locator("[data-action=undo]")).to_be_disabled()


def test_two_tabs_follow_each_other_and_say_so(screen, site_url):
    other = second_tab(screen, site_url)
    other.tap("add")
    expect(screen.fighters).to_have_count(9)
    expect(screen.notice("other_tab")).to_be_visible()
    screen.tap("add")
    expect(other.fighters).to_have_count(10)
    screen.type(screen.box, 12)
    expect(other.box).to_have_value("12")


def test_a_tab_that_missed_the_news_does_not_overwrite_it(screen):
    screen.type(screen.box, 20)
    stored.write(screen.page, "adnd", {"fight": screen.fight() | {"round": 7}}, is_heard=False)
    newer = screen.stored()
    screen.main()
    expect(screen.notice("overtaken")).to_be_visible()
    expect(screen.widget.locator("[data-part=round]")).to_contain_text("Round 7")
    assert screen.stored() == newer


def test_a_step_that_follows_two_dropped_ones_is_kept(screen):
    steps = f"""async () => {{
        const table = ({stored.TABLE_MODULE}).tableOf("adnd");
        const step = (key) => table.commit({{writes: {{[key]: {{}}}}}});
        const [first, second] = [step("scene:first"), step("scene:second")];
        const kept = await Promise.all([first, second, first.then(() => step("scene:third"))]);
        return [kept, Object.fromEntries(table.records)];
    }}"""
    stored.write(screen.page, "adnd", {"fight": screen.fight() | {"round": 7}}, is_heard=False)
    kept, records = screen.page.evaluate(steps)
    assert kept == [False, False, True]
    assert [*stored.of_kind(records, "scene")] == ["scene:third"]
    assert records == screen.stored()["records"]


def test_a_tab_catches_up_when_it_is_seen_again(screen):
    stored.write(screen.page, "adnd", {"fight": screen.fight() | {"round": 7}}, is_heard=False)
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(screen.widget.locator("[data-part=round]")).to_contain_text("Round 7")


def test_a_shared_link_leaves_the_fight_untouched(screen, site_url):
    before = screen.stored()
    link = (FIXTURE.parent / "link-1.txt").read_text(encoding="utf-8").strip()
    screen.page.goto(f"{site_url}calculators/magus-aiming/#{link.partition('#')[2]}")
    expect(screen.page.locator("form[data-calculator]")).to_have_attribute("data-state", "ready")
    assert screen.open().stored() == before
    expect(screen.fighters).to_have_count(8)


def test_full_storage_gives_a_message_and_a_backup_and_recovers(screen):
    before = screen.stored()
    stored.fill_storage(screen.page)
    screen.tap("add")
    expect(screen.notice("unsaved")).to_be_in_viewport()
    assert screen.stored() == before
    backup = json.loads(screen.download("back-up"))
    assert len(backup["games"]["adnd"]["records"]["fight"]["fighters"]) == 9
    stored.free_storage(screen.page)
    screen.tap("add")
    expect(screen.notice("unsaved")).to_be_hidden()
    assert len(screen.fight()["fighters"]) == 10
    assert len(screen.stored()["done"]) == len(before["done"]) + 2


def test_unsaved_steps_and_another_tabs_are_both_kept(screen, site_url):
    other = second_tab(screen, site_url)
    stored.fill_storage(screen.page)
    screen.tap("add")
    stored.free_storage(screen.page)
    other.tap("end_round")
    expect(screen.notice("conflict")).to_be_visible()
    screen.tap("add")
    expect(screen.fighters).to_have_count(10)
    assert len(screen.fight()["fighters"]) == 8
    screen.tap("adopt")
    expect(screen.title).to_have_text("Round 1 is over")
    screen.tap("restore")
    expect(screen.fighters).to_have_count(10)
    expect(screen.notice("conflict")).to_be_visible()


def test_with_storage_blocked_the_fight_runs_and_can_be_exported(page, site_url):
    page.add_init_script(stored.BLOCK_STORAGE)
    screen = FightScreen(page, site_url, "adnd").open()
    screen.main()
    expect(screen.notice("unsaved")).to_be_visible()
    assert "Brann" in screen.download()


@pytest.mark.parametrize(("version", "notice"), [(2, "newer"), (1, "unsaved")])
def test_a_newer_or_damaged_database_is_not_written_over(page, site_url, version, notice):
    use = """([name, version]) => new Promise(done => {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => request.result.createObjectStore("records").put("kept", 1);
        request.onsuccess = ({target: {result: database}}) => {
            const reading = database.transaction("records").objectStore("records").getAll();
            reading.onsuccess = () => done([[...database.objectStoreNames], reading.result]);
        };
    })"""
    page.goto(f"{site_url}about/")
    page.evaluate(use, [stored.DATABASE, version])
    screen = FightScreen(page, site_url, "adnd").open()
    screen.tap("add")
    expect(screen.fighters).to_have_count(1)
    expect(screen.notice(notice)).to_be_visible()
    assert page.evaluate(use, [stored.DATABASE, version]) == [["records"], ["kept"]]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:200],
        lambda text: text.replace('"version":1', '"version":99'),
        lambda text: text.replace('"round":1', '"round":"one"', 1),
    ],
    ids=["cut short", "newer", "damaged inside"],
)
def test_unreadable_data_is_kept(page, site_url, spoil):
    damaged = spoil(FIXTURE.read_text(encoding="utf-8"))
    stored.keep_as_released(page, site_url, {"fight:adnd": damaged})
    screen = FightScreen(page, site_url, "adnd").open()
    expect(screen.notice("unreadable")).to_be_visible()
    screen.tap("add")
    assert len(screen.fight()["fighters"]) == 1
    assert screen.open().download("export-unreadable") == damaged
    screen.tap("discard-unreadable")
    expect(screen.notice("unreadable")).to_be_hidden()
    screen.tap("restore")
    assert screen.download("export-unreadable") == damaged


def test_a_fight_that_is_damaged_in_the_database_is_set_aside(screen):
    damaged = screen.fight() | {"round": "one"}
    stored.write(screen.page, "adnd", {"fight": damaged})
    expect(screen.notice("unreadable")).to_be_visible()
    screen.wait().tap("add")
    assert len(screen.fight()["fighters"]) == 1
    assert json.loads(screen.download("export-unreadable")) == damaged


def test_a_file_loads_as_notepad_saves_it_and_the_loading_can_be_undone(screen, tmp_path):
    file = tmp_path / "fight.json"
    before, text = screen.stored(), FIXTURE.read_text(encoding="utf-8")
    names = {each["name"] for each in json.loads(text)["state"]["fighters"]}
    screen.type(screen.box, 12)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        file.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        screen.box.blur()
        screen.load(file)
        assert set(screen.gauges()) == names
        screen.tap("undo-import")
        assert screen.stored() | {"undone": []} == before
        expect(screen.box).to_have_value("12")


def test_undoing_a_loading_keeps_a_note_from_another_tab(page, site_url, tmp_path):
    player = CharactersScreen(page.context.new_page(), site_url, "magus").open()
    player.tap("samples")
    player.pick("Knight")
    screen = FightScreen(page, site_url, "magus").open()
    screen.main()
    (file := tmp_path / "fight.json").write_text(screen.download(), encoding="utf-8")
    screen.tap("add")
    screen.load(file)
    expect(screen.fighters).to_have_count(4)

    player.widget.locator("[data-notes]").fill("owes 5 gold")
    player.wait()
    stored.catch_up(page, "magus")
    screen.tap("undo-import")
    expect(screen.fighters).to_have_count(5)
    assert player.stored()["Knight"]["notes"] == "owes 5 gold"


def test_a_bad_or_oversized_file_changes_nothing(screen, tmp_path):
    file = tmp_path / "fight.json"
    before = screen.stored()
    for content, complaint in [
        (b"\x89PNG\r\n\x1a\n\x00", "not a saved fight"),
        (FIXTURE.read_bytes()[:-40], "cut short"),
        (FIXTURE.read_text(encoding="utf-8").encode("cp1250", "replace"), "not saved as UTF-8"),
        (b" " * 16_000_001, "larger than 16 MB"),
    ]:
        file.write_bytes(content)
        screen.load(file)
        expect(screen.widget.locator("[data-notice]:visible")).to_contain_text(complaint)
        assert screen.stored() == before
        screen.tap("dismiss")


def test_an_empty_board_never_passes_for_a_saved_fight(screen):
    page, held = screen.page, []
    page.route("**/fight/mount.js", lambda route: held.append(route))
    with page.expect_request("**/fight/mount.js"):
        page.reload(wait_until="commit")
    expect(page.locator("h1")).to_be_visible()
    expect(screen.title).to_have_text("Who is fighting?")
    expect(screen.title).to_be_hidden()
    for route in held:
        route.continue_()
    page.unroute("**/fight/mount.js")
    expect(screen.wait().title).to_be_visible()
