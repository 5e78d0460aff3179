"""One character on every screen, with figures worked out from the rules."""

import pytest

from rules.service import Service
from tests.device import Device, RefusedError
from tests.fights import Table
from tests.playing import Player

ROWS = ("long_sword", "spear", "two_handed_sword", "short_bow", "dagger")
SWORD, SPEAR, GREAT_SWORD, BOW, DAGGER = range(len(ROWS))
# Chain mail's AC 5, one better for the shield.
BRANN = {"name": "Brann", "side": "party", "full_hp": 20, "thac0": 16, "level": 5}
BRANN |= {"armour": "chain_mail", "shield_bonus": 1, "weapons": [{"weapon": r} for r in ROWS]}


class Hero:
    def __init__(self, service, **figures):
        self.device = Device(service, "adnd")
        self.uid = self.device.ask("editor", "save", form="figures", inputs=BRANN | figures)["uid"]

    @property
    def sheet(self):
        return self.device.character(self.uid).sheet

    @property
    def page(self):
        return Player(self.device.service, "adnd", device=self.device, uid=self.uid)

    def edit(self, form="figures", **changes):
        self.device.edit(self.uid, form, **changes)

    def remarks(self, form, **inputs):
        return self.device.send("editor", "preview", uid=self.uid, form=form, inputs=inputs)

    def filled(self, calculator, slot):
        return self.device.fill(self.uid, calculator, slot)["inputs"]

    def in_fight(self, *, is_started=True):
        """Against x, who has THAC0 20 and AC 5, and acts last."""
        table = Table(self.device.service, "adnd", device=self.device)
        table.tap("join_party")
        table.create("x", "foe", full_hp=99, thac0=20, ac=5, initiative_modifier=30)
        if is_started:
            table.tap("next_round")
        return table


@pytest.fixture
def hero(service):
    return Hero(service)


def needed(table):
    return table.prompt.result.headline[0].text.arguments["roll"]


@pytest.mark.parametrize(
    ("row", "polearm", "damage"), [("spear", False, 4), ("spear", True, 8), ("club", True, 8)]
)
def test_the_sheet_says_whether_a_charge_doubles(service, result, row, polearm, damage):
    hero = Hero(service, weapons=[{"weapon": row, "polearm": polearm}])
    [lead] = result("attack", hero.filled("attack", "attacker") | {"charging": True}).leads
    assert result("damage", lead.inputs | {"roll": 4}).outputs["damage"] == damage
    page = hero.page
    page.tap("declare:charge")
    page.tap("damage", 4)
    assert f"{damage} damage" in page.answer


def test_a_weapon_drawn_on_one_screen_is_in_hand_on_the_others(hero):
    table = hero.in_fight()
    hero.page.tap(f"wield:{DAGGER}")
    table.initiative({"Brann": 4})
    assert table["Brann"].round.initiative == 4 + 2
    table.on("Brann", "wield", SPEAR)
    assert hero.filled("initiative", "party")["speed"] == 6
    assert "Initiative +6" in hero.page.text("keys")


def test_a_dagger_drawn_before_the_fight_starts_is_not_thrown(hero):
    hero.page.tap(f"wield:{BOW}")
    table = hero.in_fight(is_started=False)
    hero.page.tap(f"wield:{DAGGER}")
    table.tap("next_round")
    assert table["Brann"].plan.deed == "melee"


def test_a_declaration_in_a_fight_is_the_same_on_both_screens(hero):
    table = hero.in_fight()
    hero.page.tap("declare:spell")
    hero.page.set(casting_time=7)
    assert (table["Brann"].plan.deed, table["Brann"].plan.casting_time) == ("spell", 7)
    table.on("Brann", "declare", "parry")
    assert f"Long sword Init. 0 THAC0 16 AC {4 - 5 // 2}" in hero.page.text("arms")


def test_an_effect_counts_everywhere_until_the_player_ends_it(hero):
    table = hero.in_fight()
    table.on("Brann", "add_effect", effect="Bless", modifies="attack", modifier=3)
    assert "Attack THAC0 13" in hero.page.text("keys")
    assert hero.filled("attack", "attacker")["modifier"] == 3
    hero.page.tap("end_effect:0")
    table.initiative({})
    assert needed(table) == 16 - 5


def test_the_players_modifier_shows_and_counts_in_the_fight_and_ends_with_it(hero):
    hero.page.set(modifier=2)
    table = hero.in_fight()
    table.initiative({})
    assert (needed(table), "to hit +2" in table.text("fighters")) == (16 - 5 - 2, True)
    table.tap("new_fight")
    assert "Attack THAC0 16" in hero.page.text("keys")


def test_one_who_is_held_attacks_nowhere(hero):
    hero.page.tap("toggle_condition:sleeping_or_held")
    assert "cannot attack" in hero.page.tap("attack:0", 15)
    with pytest.raises(RefusedError, match="cannot attack"):
        hero.filled("attack", "attacker")
    table = hero.in_fight()
    table.main()
    assert table.order == ["x"]


@pytest.mark.parametrize("is_in_fight", [False, True])
def test_a_charge_does_not_come_back_after_the_bow(hero, is_in_fight):
    if is_in_fight:
        hero.in_fight()
    for action in ("declare:charge", f"wield:{BOW}", f"wield:{SWORD}"):
        assert hero.page.tap(action) is None
    assert "Attack THAC0 16" in hero.page.text("keys")


def test_a_range_is_forgotten_with_the_bow(hero):
    page = hero.page
    for action in (f"wield:{BOW}", "choose:range:long", "choose:cover:50", f"wield:{SWORD}"):
        assert page.tap(action) is None
    page.tap(f"wield:{BOW}")
    assert "Shoot THAC0 16" in page.text("keys")
    table = hero.in_fight()
    table.initiative({})
    table.tap("set_range:long")
    for place in (SWORD, BOW):
        table.on("Brann", "wield", place)
    assert needed(table) == 16 - 5


@pytest.mark.parametrize(
    ("action", "ac"),
    [
        (f"wield:{SPEAR}", 4),
        (f"wield:{GREAT_SWORD}", 5),
        (f"wield:{BOW}", 5),
        (f"wield_second:{DAGGER}", 5),
        ("toggle_shield", 5),
    ],
)
def test_a_shield_needs_a_hand(hero, action, ac):
    assert hero.page.tap(action) is None
    assert hero.filled("attack", "defender")["ac"] == ac
    table = hero.in_fight()
    table.initiative({})
    while table.order[0] != "x":
        table.tap("skip:0")
    assert needed(table) == 20 - ac
    is_by_ruling = ac == 5 and action != "toggle_shield"
    assert ("adnd.shield" in table.prompt.result.rulings) == is_by_ruling
    table.tap("toggle_from_behind")
    assert needed(table) == 20 - 5 - 2, "a shield is lost only once"


def test_a_two_handed_weapon_allows_no_second_one(hero):
    page = hero.page
    assert f"wield_second:{GREAT_SWORD}" not in page.actions
    for action in (f"wield_second:{DAGGER}", f"wield:{GREAT_SWORD}"):
        page.tap(action)
    assert not [each for each in page.actions if each.startswith(("wield_second", "attack:1"))]
    page.tap(f"wield:{SWORD}")
    assert page.fighter.second_weapon is None


@pytest.mark.parametrize("misses", [0, 1, 2])
def test_leaving_and_joining_gives_back_only_the_attacks_not_yet_made(service, misses):
    table = Hero(service, level=13, warrior=True).in_fight()
    table.tap("add")
    table.initiative({"Brann": 1, table.names[-1]: 10})
    table.on(table.names[-1], "change_hit_points", damage=99)
    table.on("x", "edit", weapons=[{"weapon": "dagger", "attacks": 3}])
    while table.order.count("Brann") > 2 - misses:
        table.roll(1)
    brann = table["Brann"].id
    table.tap(f"leave:{brann}", brann)
    table.tap(f"join:{brann}", brann)
    assert (table.order.count("Brann"), table["Brann"].round.initiative) == (2 - misses, 1 + 5)


def test_a_spell_declared_with_other_dice_leaves_the_sheet_alone(service):
    hero = Hero(service, spell_dice="1d4")
    table = hero.in_fight()
    table.on("Brann", "declare", "spell", spell_dice="3d6")
    assert (table["Brann"].spell_dice, hero.sheet.spell_dice) == ("3k6", "1k4")


@pytest.mark.parametrize(
    ("armour", "adjustment", "ac"), [("chain_mail", -2, 2), ("chain_mail", 1, 5), ("none", -2, 7)]
)
def test_the_dexterity_adjustment_is_signed_as_a_sheet_prints_it(service, armour, adjustment, ac):
    hero = Hero(service, armour=armour, dex_adjustment=adjustment)
    filled = hero.filled("attack", "defender")
    assert (filled["ac"], filled["target_dex_bonus"]) == (ac, -adjustment)


@pytest.mark.parametrize(
    ("character_class", "level", "typed", "rate", "counts"),
    [
        ("warrior", 6, "", "1", [1, 1]),
        ("warrior", 7, "", "3/2", [1, 2]),
        ("warrior", 13, "", "2", [2, 2]),
        ("warrior", 7, "1", "1", [1, 1]),
        ("priest", 13, "", "1", [1, 1]),
    ],
)
def test_class_and_level_give_the_attacks(service, character_class, level, typed, rate, counts):
    weapons = [{"weapon": "long_sword", "attacks": typed}]
    hero = Hero(
        service, entry="parts", character_class=character_class, level=level, weapons=weapons
    )
    assert f"Attacks/round {rate} Level {level} " in hero.page.text("wounds")
    table, made = hero.in_fight(), []
    for _ in counts:
        table.main()
        made.append(table.order.count("Brann"))
        table.tap("end_round")
        table.main()
    assert made == counts


def test_another_weapon_leaves_a_thac0_that_was_entered_with_the_old_one(service):
    magic_sword = [{"weapon": "long_sword", "modifier": 2}]
    hero = Hero(service, entry="armed", armed_thac0=15, weapons=magic_sword)
    hero.edit(weapons=[{"weapon": "dagger"}])
    assert (hero.sheet.entry, hero.sheet.thac0) == ("armed", 17)
    hero.edit(armed_thac0=14, weapons=magic_sword)
    assert hero.sheet.thac0 == 16


def test_the_class_outlasts_another_way_of_entering(service):
    hero = Hero(service, entry="parts", character_class="wizard")
    hero.edit(entry="bare", character_class=None, thac0=12)
    assert hero.sheet.thac0 == 12
    hero.edit(entry="parts")
    assert (hero.sheet.character_class, hero.sheet.thac0) == ("wizard", 19)


def test_a_level_up_says_what_it_changes_even_beside_a_refusal(service):
    hero = Hero(service, entry="parts", level=6)
    now, after, *_ = hero.remarks("level", more_hp=8, character_class="warrior")["remarks"]
    assert now == "Now: level 6 · 20 hp · THAC0\xa015 · attacks a round: 1"
    assert after == "After: level 7 · 28 hp · THAC0\xa014 · attacks a round: 3/2"
    refused = hero.remarks("level", more_hp="many")
    assert (refused["error"]["field"], refused["remarks"]) == ("more_hp", [now])


def test_the_form_says_which_weapons_leave_no_hand_for_the_shield(hero):
    said = hero.remarks("figures", **BRANN)["remarks"]
    assert any("AC is then 5: Two-handed sword, Short bow" in each for each in said)


def test_changed_tables_are_offered_and_change_nothing_unasked(service):
    hero = Hero(service, entry="parts")
    tables = {"weapons": {"long_sword": {"speed": 9}}, "armour": {"chain_mail": {"ac": 3}}}
    tables["thac0"] = {"5": {"warrior": 11}}
    hero.device.service = Service(service.setup._replace(tables={"adnd": tables}))
    assert "Long sword Init. +5 THAC0 16 AC 4" in hero.page.text("arms")
    assert hero.page.tap(f"take_table_figures:{hero.uid}") is None
    assert "Long sword Init. +9 THAC0 11 AC 2" in hero.page.text("arms")
