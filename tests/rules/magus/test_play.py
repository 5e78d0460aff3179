"""The play page, with figures worked out from the rule text."""

from dataclasses import replace

import pytest

from rules.magus.sheet import Condition, Fighter, Sheet, Weapon
from tests.device import text_of
from tests.playing import Player

SWORD = Weapon(id="sword", name="Sword", dice="1k6+2", ke=6, value=14, ve=16, size=3)
DAGGER = Weapon(id="dagger", name="Dagger", dice="1k6", ke=10, value=8, ve=2, size=2)
BOW = Weapon(id="bow", name="Bow", kind="bow", dice="2k6", ke=4, value=6)
HERO = Sheet(
    name="Hero",
    side="party",
    **{"max_fp": 30, "max_ep": 12, "sfe": 3, "shield_ve": 10},
    **{"ke": 20, "te": 50, "ve": 90, "ce": 40},
    weapons=(SWORD, DAGGER, BOW),
)


@pytest.fixture
def hero(service):
    def made(rulings=None, condition=None, **figures):
        switches = {f"magus.{name}": at for name, at in (rulings or {}).items()}
        sheet, condition = replace(HERO, **figures), Condition(**condition or {})
        fighter = Fighter(side="party", sheet=sheet, condition=condition)
        return Player(service, "magus", fighter, switches)

    return made


def points(player):
    return player.fighter.fp, player.fighter.ep


def test_each_weapon_has_its_totals_and_a_bow_takes_the_shield_hand(hero):
    player = hero()
    assert player.text("arms") == (
        "Sword KÉ 26 TÉ 64 VÉ 116 Sp 1d6+2 "
        "Dagger KÉ 30 TÉ 58 VÉ 102 Sp 1d6 "
        "Bow KÉ 24 CÉ 46 VÉ 90 Sp 2d6"
    )
    player.tap("toggle_situation:charge")
    player.set(opponents=2, ve_modifier="-5")
    assert player.text("arms").startswith(f"Sword KÉ 26 TÉ 84 VÉ {116 - 20 - 5 - 5}")
    assert "Charge (Roham) +20" in player.explained("0:1")
    assert player.text("in-force").startswith("Sword ")


def test_a_secret_ve_gives_the_highest_that_is_hit_and_overstruck(hero):
    player = hero()
    player.tap("attack:0", 68)
    assert all(figure in player.answer for figure in ("132", "VÉ 131", "VÉ 82"))


@pytest.mark.parametrize(
    ("roll", "verdict", "next_key"),
    [(36, "Miss", "attack:0"), (37, "Hit (+1)", "damage"), (86, "Overstrike! (+50)", "damage")],
)
def test_a_known_ve_gives_the_verdict(hero, roll, verdict, next_key):
    player = hero()
    player.set(target_ve=100)
    assert "37+" in player.text("scene")
    player.tap("attack:0", roll)
    assert verdict in player.answer
    assert f'primary" data-do="{next_key}"' in player.html["keys"]


def test_an_overstrike_goes_with_its_own_damage_and_no_other(hero):
    player = hero()
    player.set(target_ve=100)
    player.tap("attack:0", "00")
    player.tap("damage", 4)
    assert all(text in player.answer for text in ("6 Sp", "Overstrike", "3 more Ép"))
    player.tap("damage", 4)
    assert "Ép" not in player.answer


def test_a_shot_meets_the_ve_of_its_distance_and_not_that_of_the_melee(hero):
    player = hero()
    player.set(target_ve=100)
    player.tap("wield:2")
    player.tap("attack:0", 50)
    assert "VÉ 95" in player.answer
    player.tap("switch:by_distance")
    player.set(distance="12,5")
    player.tap("choose:rain:light")
    player.tap("attack:0", 70)
    assert f"Hit (+{46 + 70 - (30 + 13 + 35 + 30)})" in player.answer


def test_a_secret_shot_follows_the_switches(hero):
    player = hero(
        {"aimed_automatic": "plain", "aimed_overstrike": "melee_only"}, {"wielded": "bow"}
    )
    player.tap("attack:0", "01")
    assert all(text in player.answer for text in ("47", "VÉ 46", "No Overstrike"))


def test_exploding_dice_are_asked_for_one_by_one(hero):
    player = hero(condition={"wielded": "bow"})
    for face in (6, 2):
        player.tap("damage", face)
        assert "Not final" in player.answer
    assert player.steps == 0
    player.tap("damage", 5)
    assert "13 Sp" in player.answer


def test_an_unfinished_roll_hides_no_later_answer_and_can_still_be_finished(hero):
    player = hero(condition={"wielded": "bow"})
    player.tap("damage", 6)
    player.tap("attack:0", 50)
    player.tap("toggle_situation:dim")
    assert f"Total {46 + 50}" in player.answer
    assert player.ask("show")["html"] == player.html
    player.typed.clear()
    player.html = player.ask("show")["html"]
    player.tap("damage", 6)
    assert "Not final" in player.answer
    assert player.ask("show")["html"] == player.html
    player.tap("take_blow:False", 5)
    assert f"−{5 - 3} Fp" in player.answer
    for face in (2, 5):
        player.tap("damage", face)
    assert "13 Sp" in player.answer


def test_a_forbidden_attack_says_why(hero):
    player = hero()
    player.tap("toggle_situation:defensive")
    player.tap("take_stance:cornered")
    assert "TÉ – VÉ 141" in player.text("arms")
    assert "Defensive" in player.tap("attack:0")


def test_the_other_hand_has_its_own_key_and_dice(hero):
    player = hero(two_weapon_skill=True)
    player.tap("wield_second:1")
    player.tap("attack:1", 50)
    assert "108" in player.answer
    player.tap("damage", 4)
    assert "4 Sp" in player.answer


@pytest.mark.parametrize(
    ("chips", "key", "damage", "left"),
    [
        ([], "take_blow:False", 10, (30 - 7, 12)),
        ([], "take_blow:False", 3, (30, 12)),
        ([], "take_blow:True", 7, (30 - 8, 12 - 4)),
        (["roll_00"], "take_blow:False", 5, (30 - 5 - 6, 12 - 3)),
        ([], "take_blow:True", 40, (30 - 24, 0)),
        (["past_armour"], "take_blow:False", 10, (20, 12)),
        (["past_armour"], "take_blow:True", 2, (26, 10)),
    ],
)
def test_a_blow_taken(hero, chips, key, damage, left):
    player = hero()
    for chip in chips:
        player.tap(f"switch:{chip}")
    player.tap(key, damage)
    assert points(player) == left
    assert not set(chips) & player.device.records.get("scene:hero", {}).get("values", {}).keys()


def test_losing_ep_makes_the_next_initiative_last_and_only_that(hero):
    player = hero()
    player.tap("take_blow:True", 4)
    player.tap("initiative", 10)
    player.tap("initiative", 3)
    assert "Initiative: 39" in player.answer
    assert "last" in player.answer
    player.tap("initiative", 3)
    assert "last" not in player.answer


def test_healing_stops_at_the_maximum_and_brings_the_dying_round(hero):
    player = hero()
    player.tap("take_blow:True", 40)
    assert "Dying" in player.answer
    player.tap("heal:ep", 2)
    player.tap("heal:fp", 99)
    assert points(player) == (30, 2)
    assert "Dying" not in player.text("wounds")


def test_a_miss_with_one_hand_leaves_the_others_hit_its_damage(hero):
    player = hero(two_weapon_skill=True, condition={"second": "dagger"})
    player.set(target_ve=100)
    player.tap("attack:0", 95)
    player.tap("attack:1", 2)
    player.tap("damage", 4)
    assert player.answer.startswith("Rolled 4 · Sword 6 Sp Overstrike")


def test_a_verdict_names_its_ve_after_the_target_has_changed(hero):
    player = hero()
    player.set(target_ve=80)
    player.tap("attack:0", 70)
    player.set(target_ve=150)
    assert player.answer.startswith("Rolled 70 · Sword, VÉ 80 Overstrike! (+54)")


def test_two_hits_each_keep_their_dice_and_their_00(hero):
    player = hero(two_weapon_skill=True, condition={"second": "dagger"})
    player.set(target_ve=100)
    player.tap("attack:0", "00")
    player.tap("attack:1", 60)
    player.tap("damage", 5)
    assert player.answer.startswith("Rolled 5 · Dagger 5 Sp The GM")
    player.tap("damage", 5)
    assert player.answer.startswith("Rolled 5 · Sword 7 Sp Overstrike")
    assert "3 more Ép" in player.answer
    player.tap("damage", 5)
    assert "Ép" not in player.answer


@pytest.mark.parametrize("wounds", [{"fp_lost": 30}, {"ep_lost": 12, "dead": True}])
def test_one_who_is_down_cannot_attack(hero, wounds):
    assert "Hero is down" in hero(condition=wounds).tap("attack:0", 50)


def test_a_total_too_low_to_overstrike_names_no_ve_below_zero(hero):
    player = hero(te=10)
    player.tap("attack:0", 14)
    assert "VÉ 37" in player.answer
    assert "No Overstrike" in player.answer


def test_the_armour_and_the_level_stand_by_the_points_and_the_fold_names_only_what_is_set(hero):
    player = hero(level=4)
    assert "12 /12 Ép SFÉ 3 Level 4" in player.text("wounds")
    assert "Level" not in hero().text("wounds")
    assert "00" not in text_of(player.html["wounds"].split("</summary>")[0])
    player.tap("switch:roll_00")
    assert "00" in text_of(player.html["wounds"].split("</summary>")[0])


def test_what_is_in_force_is_named_once(hero):
    player = hero(shield_ve=0)
    for action in ("toggle_situation:charge", "mark_wounded"):
        player.tap(action)
    player.set(target_ve=100, ke_modifier=5)
    assert player.text("in-force") == "Sword Target's VÉ 100 Charge (Roham) +5 KÉ Last next round"


def test_a_called_shot_at_a_secret_ve_names_the_ve_on_the_foes_sheet(hero):
    player = hero()
    player.tap("choose:called_shot:head")
    player.tap("attack:0", 90)
    # TÉ 64 and 90 make 154. The head adds 20 to the VÉ, and an overstrike needs 50 to spare.
    assert "Total 154 Hits up to VÉ 133 Overstrike up to VÉ 84" in player.answer
    for ve, verdict in {134: "Miss", 133: "Hit", 85: "Hit", 84: "Overstrike"}.items():
        player.tap("attack:0", 90, target_ve=str(ve))
        assert f"VÉ {ve + 20} {verdict}" in player.answer


def test_a_wound_is_told_once(hero):
    player = hero()
    player.tap("take_blow:False", 10)
    assert player.answer == "Hero: Hit 10 −7 Fp Now 23 Fp, 12 Ép"


def test_the_blow_that_kills_a_dying_character_says_so(hero):
    player = hero(condition={"fp_lost": 30, "ep_lost": 12})
    player.tap("take_blow:False", 20)
    assert player.fighter.condition.dead
    assert 'big">Dead<' in player.html["answer"]
