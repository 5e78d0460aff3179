"""The play page, with figures worked out from the rule text."""

import pytest

from rules.adnd.sheet import Condition, Fighter, Sheet, Weapon
from rules.table.person import with_ids
from tests.playing import Player

SWORD = Weapon(name="Sword", speed=5, dice="1d8", dice_large="1d12", modifier=1, bonus=2)
SPEAR = Weapon(name="Spear", speed=6, dice="1d6", polearm=True, rate_of_fire=1)
BOW = Weapon(name="Bow", speed=7, dice="1d6", melee=False, rate_of_fire=2)
HERO = Sheet(
    name="Hero",
    side="party",
    full_hp=26,
    ac=3,
    dex_adjustment=-2,
    thac0=16,
    level=5,
    weapons=with_ids([SWORD, SPEAR, BOW]),
)


@pytest.fixture
def player(service):
    return Player(service, "adnd", Fighter(sheet=HERO))


def test_each_weapon_has_its_totals_and_a_declaration_changes_them(player):
    assert player.text("arms") == (
        "Sword Init. +5 THAC0 15 AC 3 Damage 1d8+2 "
        "Spear Init. +6 THAC0 16 AC 3 Damage 1d6 "
        "Bow Init. +7 THAC0 16 AC 3 Damage 1d6"
    )
    player.tap("declare:parry")
    assert f"AC {3 - 5 // 2}" in player.text("arms")
    player.tap("declare:charge")
    assert f"Spear Init. +6 THAC0 14 AC {3 + 2 + 1} Damage 1d6 ×2" in player.text("arms")


def test_initiative_adds_the_speed_or_the_casting_time(player):
    player.tap("initiative", 4)
    assert "Initiative: 9" in player.answer
    player.tap("declare:spell")
    player.set(casting_time=3)
    player.tap("initiative", "0")
    assert "Initiative: 13" in player.answer


def test_a_secret_ac_gives_the_best_that_is_hit(player):
    player.tap("switch:from_behind")
    player.tap("attack:0", 11)
    assert f"AC {16 - 11 - 1 - 2}" in player.answer


@pytest.mark.parametrize(("roll", "verdict"), [(16, "Miss"), (17, "Hit")])
def test_a_known_ac_may_be_negative(player, roll, verdict):
    player.set(target_ac=0)
    player.tap("nudge:target_ac:-1")
    player.tap("nudge:target_ac:-1")
    player.tap("attack:0", roll)
    assert f"{verdict} You needed 17 or more" in player.answer


def test_a_shot_counts_range_and_cover_and_a_blow_does_not(player):
    for action in ("wield:2", "choose:range:long", "choose:cover:25"):
        player.tap(action)
    assert f"THAC0 {16 + 5 + 2}" in player.text("keys")
    player.tap("wield:1")
    assert "Attack THAC0 16" in player.text("keys")
    for action in ("declare:missile", "choose:range:long", "choose:cover:25"):
        player.tap(action)
    assert "Shoot THAC0 23" in player.text("keys")


def test_damage_takes_the_targets_size_and_is_doubled_once(player):
    player.tap("switch:large")
    player.tap("switch:doubled")
    player.tap("damage", 11)
    assert f"{2 * 11 + 2} damage" in player.answer
    player.tap("damage", 11)
    assert "13 damage" in player.answer


def test_a_sleeping_target_is_hit_with_no_roll(player):
    player.tap("choose:situations:sleeping_or_held")
    player.tap("attack:0")
    assert "phone" not in player.answer
    assert 'primary" data-do="damage"' in player.html["keys"]


def test_wounds_and_healing(player):
    player.tap("take_blow", 30)
    assert "Now −4 hp" in player.answer
    player.tap("regain", 99)
    assert "+30 hp" in player.answer
    assert player.fighter.hp == 26


def test_a_miss_with_one_hand_leaves_the_others_hit_its_damage(player):
    player.tap("wield_second:1")
    player.set(target_ac=5)
    player.tap("attack:0", 15)
    player.tap("attack:1", 2)
    player.tap("damage", 4)
    assert player.answer.startswith("Rolled 4 · Sword 6 damage")


def test_a_verdict_names_its_ac_after_the_target_has_changed(player):
    player.set(target_ac=5)
    player.tap("attack:0", 10)
    player.set(target_ac=0)
    assert player.answer.startswith("Rolled 10 · Sword, AC 5 Hit")


def test_two_hits_each_keep_their_dice(player):
    player.tap("wield_second:1")
    player.set(target_ac=5)
    player.tap("attack:1", 19)
    player.tap("attack:0", 19)
    player.tap("damage", 4)
    assert player.answer.startswith("Rolled 4 · Sword 6 damage")
    player.tap("damage", 4)
    assert player.answer.startswith("Rolled 4 · Spear 4 damage")


def test_one_who_is_down_cannot_attack(service):
    player = Player(service, "adnd", Fighter(sheet=HERO, condition=Condition(hp_lost=26)))
    assert "Hero is down" in player.tap("attack:0", 15)


@pytest.mark.parametrize("deed", ["parry", "charge", "spell"])
def test_the_other_hands_hit_keeps_its_dice_when_the_next_round_is_declared(player, deed):
    player.tap("wield_second:1")
    player.tap("attack:1", 19)
    player.tap(f"declare:{deed}")
    player.tap("damage", 4)
    assert player.answer.startswith("Rolled 4 · Spear 4 damage")


@pytest.mark.parametrize(
    ("struck", "then", "damage"), [("melee", "charge", 4), ("charge", "melee", 8)]
)
def test_a_hit_is_doubled_by_the_declaration_that_it_was_made_with(player, struck, then, damage):
    player.tap("wield:1")
    player.tap(f"declare:{struck}")
    player.tap("attack:0", 19)
    player.tap(f"declare:{then}")
    player.tap("damage", 4)
    assert player.answer.startswith(f"Rolled 4 · Spear {damage} damage")


def test_the_first_of_two_hits_is_not_doubled_by_a_later_charge(player):
    for action in ("wield:1", "wield_second:0"):
        player.tap(action)
    player.tap("attack:0", 19)
    player.tap("attack:1", 19)
    player.tap("declare:charge")
    player.tap("damage", 4)
    player.tap("damage", 4)
    assert player.answer.startswith("Rolled 4 · Spear 4 damage")


@pytest.mark.parametrize("deed", ["Parry", "Spell", "Sprint"])
def test_an_attack_says_when_the_declaration_gives_none(player, deed):
    player.tap(f"declare:{deed.lower()}")
    player.tap("attack:0", 15)
    assert f"No attack this round: you declared {deed}" in player.answer
    player.tap("declare:melee")
    player.tap("attack:0", 15)
    assert "No attack" not in player.answer


def test_putting_the_second_weapon_away_drops_its_hit(player):
    player.tap("wield_second:1")
    player.tap("attack:1", 19)
    player.tap("wield_second:1")
    assert player.answer == "You changed weapons, so Damage now rolls for the new one."
    player.tap("damage", 4)
    assert player.answer.startswith("Rolled 4 · Sword 6 damage")
