"""A character gets the same answer in the filled calculator, on the play page and in a fight."""

import re
from dataclasses import replace
from random import Random

import pytest

from rules.magus.gear import preset_weapon
from rules.magus.initiative import GROUPS
from rules.magus.sheet import BODY_PARTS, Condition, Fighter, Maiming, Sheet
from rules.magus.tables import RULES
from rules.table.person import Counter, Effect, with_ids
from tests.device import Device
from tests.fights import Table
from tests.playing import Player

WEAPONS = ("long_sword", "dagger", "two_handed_sword", "long_bow", "light_crossbow", "javelin")
TARGET_VE = 85  # Also that of an erratic target at 20 m.
CANNOT = "cannot attack"


def armed(*presets):
    return with_ids([replace(preset_weapon(each, RULES), dice="1k6+1") for each in presets])


KNIGHT = Sheet(
    **{"name": "Hero", "side": "party", "max_fp": 30, "max_ep": 12, "sfe": 3, "shield_ve": 20},
    **{"ke": 20, "te": 50, "ve": 90, "ce": 40},
    weapons=armed("long_sword", "dagger", "long_bow", "two_handed_sword"),
)


def random_hero(random):
    def some(options, chance):
        return [each for each in options if random.random() < chance]

    def modifier():
        return random.choice([0, 0, -5, 10])

    sheet = replace(
        KNIGHT,
        weapons=armed(*random.sample(WEAPONS, random.randint(1, 3))),
        **{name: random.randint(0, 20) for name in ("riding", "sfe", "shield_ve")},
        **dict.fromkeys(some(["two_weapon_skill", "shield_skill", "npc"], 0.5), True),
    )
    ids, sums = [each.id for each in sheet.weapons], ("attack", "ve", "ke", "damage")
    condition = Condition(
        fp_lost=random.choice([0, 0, 0, 5, 20, 28, 29, 30]),
        ep_lost=random.randint(0, 11),
        maimings=tuple(Maiming(part=part) for part in some(BODY_PARTS[:3], 0.2)),
        wielded=random.choice(ids),
        second=random.choice(["", *ids]),
        shield_down=random.random() < 0.2,
        last_next_round=random.random() < 0.3,
        situations=tuple(some(RULES.situations, 0.1)),
        stance=random.choice([*RULES.stances]),
        effects=tuple(
            Effect(name=each, modifies=each, modifier=random.choice([-4, 3, 10]))
            for each in some(sums, 0.4)
        ),
        **{f"{name}_modifier": modifier() for name in ("ke", "attack", "ve")},
    )
    return Fighter(side="party", sheet=sheet, condition=condition)


def number(pattern, text):
    return int(re.search(pattern, text.replace("−", "-").replace("\xa0", " "))[1])


class Screen:
    """Each question is asked of the character as given, on a device of its own."""

    def __init__(self, service, hero):
        self.service, self.hero = service, hero
        self.device = Device(service, "magus")
        self.device.enrol(hero, "hero")


class Calculator(Screen):
    def answer(self, name, slot, **inputs):
        inputs = self.device.fill("hero", name, slot)["inputs"] | inputs
        inputs = {"combatants": [inputs]} if name == "initiative" else inputs
        request = {"calculator": f"magus.{name}", "language": "en", "root": ""}
        return inputs, self.service.answer(request | {"inputs": inputs})

    def initiative(self, roll):
        _, answer = self.answer("initiative", "party", roll=roll)
        return answer["outputs"]["totals"][0], "ost Ép" in "".join(answer["html"].values())

    def attack(self, roll, damage):
        if self.answer("damage", "attacker")[0]["attack_kind"] == "melee":
            _, answer = self.answer("attack", "attacker", ve=TARGET_VE, roll=roll)
        else:
            _, answer = self.answer(
                "aiming", "attacker", distance=20, behaviour="erratic", roll=roll
            )
        unfit = self.service.wording("en").say("magus.aiming.prone_unfit")
        if "error" in answer or unfit in "".join(answer["html"].values()):
            return CANNOT
        if not answer["outputs"]["hit"]:
            return answer["outputs"]["margin"], None
        dealt = self.answer("damage", "attacker", roll=damage)[1]["outputs"]["damage"]
        return answer["outputs"]["margin"], dealt

    def own_ve(self):
        return self.answer("attack", "defender", te=50)[1]["outputs"]["target_ve"]

    def wound(self, damage, margin):
        inputs, _ = self.answer("damage", "defender", damage=damage, margin=margin)
        request = {"uid": "hero", "calculator": "magus.damage", "slot": "defender"}
        self.device.ask("filling", "wound", inputs=inputs, **request)
        return self.device.character("hero")


class PlayPage(Screen):
    def __init__(self, service, hero):
        super().__init__(service, hero)
        self.player = Player(service, "magus", device=self.device)

    def initiative(self, roll):
        self.player.tap("initiative", roll)
        return number(r"Initiative: (-?\d+)", self.player.answer), "go last" in self.player.answer

    def attack(self, roll, damage):
        player = self.player
        if "switch:by_distance" in player.actions:
            player.tap("switch:by_distance")
        else:
            player.set(target_ve=TARGET_VE)
        if player.tap("attack:0", roll):
            return CANNOT
        margin = number(r"Margin ([-+]?\d+)", player.explained())
        if "Miss" in player.answer:
            return margin, None
        player.tap("damage", damage)
        return margin, number(r"(\d+) Sp", player.answer)

    def own_ve(self):
        held = [each.id for each in self.hero.sheet.weapons].index(
            self.hero.condition.wielded or self.hero.sheet.weapons[0].id
        )
        return number(r"VÉ (-?\d+)", self.player.text("arms").split("KÉ")[held + 1])

    def wound(self, damage, margin):
        self.player.tap(f"take_blow:{margin >= 50}", damage)
        return self.player.fighter


class Fight(Screen):
    """Against one foe, with the declarations of round 1 open."""

    def __init__(self, service, hero):
        super().__init__(service, hero)
        self.table = table = Table(service, "magus", device=self.device)
        figures = {"ve": TARGET_VE, "te": 50, "max_fp": 999, "max_ep": 999, "armour": "", "sfe": 0}
        table.tap("join_party")
        table.create("Foe", "foe", ke=30, **figures, weapons=[{"dice": "1k6", "size": 3}])
        table.main()

    def initiative(self, roll):
        self.table.initiative({"Hero": roll})
        placed = self.table["Hero"].round
        return placed.score, GROUPS[placed.group] == "wounded"

    def _turn_of(self, name, idler):
        """The other does something else, so that no size bonus comes between the two."""
        table = self.table
        if not table[idler].is_down:
            table.on(idler, "do_other")
        table.main()
        while table.order[:1] == [idler]:
            table.main()
        return table.order[:1] == [name] and table.prompt.entry

    def attack(self, roll, damage):
        table = self.table
        if not self._turn_of("Hero", "Foe"):
            return CANNOT
        value, ve = (each.total for each in table.prompt.result.sums)
        table.roll(roll)
        if not (table.fight.turns and table.fight.turn.hit):
            return value + roll - ve, None
        table.roll(damage)
        return value + roll - ve, number(r"(\d+) Sp", table.log[-1])

    def own_ve(self):
        table = self.table
        if self.hero.is_down:  # With nobody standing, the fight would be over.
            table.create("Friend", ke=0)
        assert self._turn_of("Foe", "Hero")
        table.tap(f"aim_at:{table['Foe'].id}:{table['Hero'].id}")
        return table.prompt.result.sums[1].total

    def wound(self, damage, margin):
        self.table.on("Foe", "set_points", attack_modifier=self.own_ve() + margin - 50 - 40)
        self.table.roll(40)
        self.table.tap("deal_total", total=damage)
        return self.table["Hero"]


class PlayPageInAFight(PlayPage):
    def __init__(self, service, hero):
        self.hero, self.device = hero, Fight(service, hero).device
        self.player = Player(service, "magus", device=self.device)


SCREENS = (Calculator, PlayPage, PlayPageInAFight, Fight)


def one_answer(service, hero, question):
    answers = {kind.__name__: question(kind(service, hero)) for kind in SCREENS}
    assert len({*answers.values()}) == 1, (answers, hero)
    return answers["Fight"]


@pytest.mark.parametrize("seed", range(40))
def test_a_random_character_gets_one_answer(service, seed):
    random = Random(seed)
    hero = random_hero(random)
    k10, k100, k6, sp = (random.randint(1, highest) for highest in (9, 100, 5, 25))
    margin = random.choice([10, 50])

    def wound(screen):
        hurt = screen.wound(sp, margin)
        lost_ep = hurt.ep < hero.ep and hurt.condition.last_next_round
        return hurt.fp, hurt.ep, hurt.state, lost_ep

    if not hero.is_down:
        one_answer(service, hero, lambda screen: screen.initiative(k10))
    one_answer(service, hero, lambda screen: screen.attack(k100, k6))
    one_answer(service, hero, lambda screen: screen.own_ve())
    one_answer(service, hero, wound)


@pytest.mark.parametrize("seed", range(20))
def test_an_attack_costs_the_same_on_every_screen_that_spends(service, seed):
    random = Random(seed)
    hero, most, cost = random_hero(random), random.randint(0, 4), random.randint(1, 3)
    weapons = tuple(replace(each, counter="Uses", cost=cost) for each in hero.sheet.weapons)
    counter, roll = Counter(id="uses", name="Uses", most=most), random.randint(1, 100)
    paying = replace(hero, sheet=replace(hero.sheet, weapons=weapons, counters=(counter,)))
    free = Calculator(service, hero).attack(roll, 3)
    expected = (CANNOT, most) if free == CANNOT or cost > most else (free, most - cost)
    for kind in (PlayPage, PlayPageInAFight, Fight):
        screen = kind(service, paying)
        assert (
            screen.attack(roll, 3),
            screen.device.character("hero").left_of(counter),
        ) == expected


def knight(wielded=0, lost=None, **condition):
    maimings = (Maiming(part=lost),) if lost else ()
    held = Condition(wielded=KNIGHT.weapons[wielded].id, maimings=maimings, **condition)
    return Fighter(side="party", sheet=KNIGHT, condition=held)


BLESSED = tuple(
    Effect(name="Blessing", modifies=each, modifier=10) for each in ("attack", "damage")
)


@pytest.mark.parametrize(
    ("hero", "question", "rolls", "answer"),
    [
        (knight(lost="leg"), "initiative", [9], (20 + 5 - 20 + 9, False)),
        (knight(last_next_round=True), "initiative", [9], (20 + 5 + 9, True)),
        (knight(wielded=2, lost="shield_arm"), "attack", [90, 3], CANNOT),
        (knight(wielded=3, lost="shield_arm"), "attack", [90, 3], CANNOT),
        (knight(wielded=1), "attack", [40, 3], (50 + 10 + 40 - 85, 3 + 1)),
        (knight(effects=BLESSED), "attack", [40, 3], (50 + 10 + 10 + 40 - 85, 3 + 1 + 10)),
        (knight(), "own_ve", [], 90 + 10 + 20),
        (knight(lost="weapon_arm"), "own_ve", [], 90 + 20),
        (knight(wielded=3), "own_ve", [], 90 + 8),
        (knight(shield_down=True), "own_ve", [], 90 + 10),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_the_one_answer_is_that_of_the_rules(service, hero, question, rolls, answer):
    assert one_answer(service, hero, lambda screen: getattr(screen, question)(*rolls)) == answer


def test_what_one_screen_does_the_others_see(service):
    fight = Fight(service, knight())
    table, player = fight.table, Player(service, "magus", device=fight.device)
    player.tap("wield:3")
    assert table.offers().row(table["Hero"]).figures[0] == ("TÉ", 50 + 16)
    table.on("Hero", "add_effect", effect="Blessing", modifies="attack", modifier=10)
    player.show()
    assert f"TÉ {50 + 16 + 10}" in player.text("keys")

    table.initiative({"Hero": 9, "Foe": 1})
    player.tap("take_blow:True", 5)
    table.tap("end_round")
    table.main()
    table.initiative({"Hero": 9, "Foe": 1})
    assert table.order[0] == "Foe"
