"""What the GM no longer counts by hand: arrows, mana, saving throws and poison."""

from playwright.sync_api import expect

from tests.browser.fight.screen import FightScreen


def give_counter(screen, name, counter, most, box, **more):
    screen.open_panel(name)
    screen.tap("edit")
    form = screen.widget.locator("dialog[open] form")
    for fold in form.locator("details:not([open]) > summary", has_text="Counters").all():
        fold.tap()
    form.get_by_role("button", name="+ Counter").tap()
    row = form.locator("[data-field=counters]")
    row.locator("[name=name]").fill(counter)
    row.locator("[name=most]").fill(str(most))
    if box == "counter":
        form.locator("summary", has_text="Ammunition").first.tap()
    screen.fill(**{box: counter}, **more)
    close(screen)


def close(screen):
    if screen.widget.locator("dialog[open]").count():
        screen.tap("close")


def test_a_round_with_an_arrow_a_spell_and_a_poison(page, site_url):
    screen = FightScreen(page, site_url, "adnd").open()
    screen.main()
    give_counter(screen, "Goblin 2", "Arrows", 1, "counter")
    give_counter(screen, "Mira", "Mana", 5, "spell_counter", spell_cost=3)
    screen.main()
    screen.open_panel("Mira")
    screen.press("Spell")
    screen.fill(spell_dice="2d6")
    close(screen)
    slow = dict.fromkeys(["Brann", "Ilka", "Vesk", "Orc", "Orc 2", "Goblin"], 10)
    screen.initiative(slow | {"Mira": 1, "Goblin 2": 1})

    for label in ("Orc", "Orc 2", "Goblin", "Orc 2: full", "Goblin: full", "Goblin: half"):
        screen.press(label)
    screen.roll(7)
    assert [screen.gauges()[name] for name in ("Orc", "Orc 2", "Goblin")] == [[1], [5], [5]]
    expect(screen.row("Mira")).to_contain_text("Mana 2/5")

    screen.roll(1)
    expect(screen.row("Goblin 2")).to_contain_text("Arrows 0/1")
    screen.open_panel("Goblin 2")
    screen.tap("add_effect")
    screen.fill(effect="Poison", rounds=1, each_round="1d4")
    close(screen)
    for _ in slow:
        screen.roll(1)
    screen.roll(1)  # Vesk's second shot.
    screen.main()
    expect(screen.row("Goblin 2")).to_contain_text("Poison, 1d4 hp a round, 1 round")

    screen.initiative(slow | {"Mira": 1, "Goblin 2": 1})
    expect(screen.headline).to_have_text("Mana: it takes 3, with only 2 left.")
    screen.main()
    expect(screen.headline).to_have_text("Arrows: none left.")
    screen.main()
    for _ in range(len(slow) + 1):
        screen.roll(1)
    screen.type(screen.row("Goblin 2").locator("input"), 4)
    screen.main()
    assert screen.gauges()["Goblin 2"] == [1]
    expect(screen.row("Goblin 2")).not_to_contain_text("Poison")
