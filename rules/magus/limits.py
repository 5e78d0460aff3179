"""The figures with which the rules of M.A.G.U.S. still work."""

from collections.abc import Iterator
from itertools import combinations

from rules.dice.notation import exploding
from rules.game import NUMBERS
from rules.game.limits import Breach, Limits, Words, foe_attacks, plain_dice, rising
from rules.magus import tables as marks
from rules.magus.combat_values import VALUES, parts_of
from rules.magus.fields import HIGHEST_SKILL, HIGHEST_VALUE, LONGEST_ACTION
from rules.magus.tables import Rules

_PARTS = [f"{value}_parts" for value in VALUES]
# One picker offers these together.
_HELD = ("melee_weapons", "ranged_weapons", "shields")


def _damage(text: str) -> str:
    dice = plain_dice(text)
    exploding(dice)  # It must be able to: by the Íjász szabály, or when thrown.
    return dice.written("k")


def _breaches(rules: Rules) -> Iterator[Breach]:
    yield from rising(
        NUMBERS, rules.numbers, "free_action_min_segments", "free_action_max_segments"
    )
    for value in VALUES:
        for name, part in parts_of(value, rules).items():
            yield from rising(f"{value}_parts.{name}", part, "low", "high")
    for name, limb in rules.maiming.items():
        yield from rising(f"maiming.{name}", limb, "paralysed", "severed")
    for one, other in combinations(_HELD, 2):
        for name in getattr(rules, one).keys() & getattr(rules, other).keys():
            message = f"'{name}' is in both {one} and {other}. Give the new one another name."
            yield Breach([f"{one}.{name}", f"{other}.{name}"], message)
    yield from _endless_reloads(rules)
    for name, foe in rules.foes.items():
        yield from foe_attacks(name, foe.weapons, foe.attack, foe.damage)


def _endless_reloads(rules: Rules) -> Iterator[Breach]:
    for name, row in rules.reload_times.items():
        chain, shared = [name], row.segments
        while isinstance(shared, str) and shared not in chain:
            chain.append(shared)
            shared = rules.reload_times[shared].segments
        if shared == name:
            message = f"These share their time in a circle: {', '.join(sorted(chain))}."
            cells = [f"reload_times.{each}.segments" for each in sorted(chain)]
            yield Breach(cells, f"{message} Give one of them a number.")


_SIZES = [category.size for category in Rules().size_categories.values()]

LIMITS = Limits(
    closed=("size_categories", "weather", *_PARTS),
    fixed=("size_categories.size", "weather.rain", "weather.wind", "weather.fog"),
    headings={
        "reload_times.segments": "magus.column.reload",
        "foes.fp": "magus.fight.field.max_fp",
        "foes.ep": "magus.fight.field.max_ep",
        "foes.attack_size": "magus.column.size",
        "foes.size": "magus.fight.field.target_size",
        "foes.spell_dice": "fight.spell.field.dice",
        "foes.weapon_skill": "magus.field.weapon_skill",
        "foes.riding": "magus.field.riding",
        "foes.casting_segments": "magus.field.casting_segments",
        "foes.speed": "magus.fight.field.speed",
        "foes.skill_attacks": "magus.fight.field.skill_attacks",
        "foes.two_weapon_skill": "magus.fight.field.two_weapon_skill",
        "foes.shield_skill": "magus.fight.field.shield_skill",
        "foes.magic_skill": "magus.fight.field.magic_skill",
        "foes.usually_casts": "magus.fight.field.usually_casts",
    },
    ranges={
        "foes.?p": (1, 1000),
        "foes.?e": (0, HIGHEST_VALUE),
        "foes.sfe": (0, HIGHEST_VALUE),
        "foes.attack_size": (min(_SIZES), max(_SIZES)),
        "foes.*segments": (1, LONGEST_ACTION),
        "foes.skill_attacks": (0, 20),
        "foes.*": (0, HIGHEST_SKILL),
        "numbers.round_segments": (1, 60),
        "numbers.ranged_attack_segments": (1, 60),
        "numbers.*_divisor": (1, 100),
        "numbers.*_factor": (0, 100),
        "numbers.fp_per_ep": (1, 100),
        "numbers.dying_rounds": (1, 1000),
        "numbers.*": (0, 1000),
        "melee_weapons.size": (min(_SIZES), max(_SIZES)),
        "reload_times.segments": (0, 600),
        "*.segments": (1, 600),
        "*.range": (1, 1000),
        "*.opponents": (2, 100),
        "*.attackers": (1, 100),
        "maiming.*": (0, 1000),
        "armour.sfe": (0, 100),
        "melee_weapons.ve": (0, HIGHEST_VALUE),
        "shields.ve": (0, HIGHEST_VALUE),
        "*.mgt": (0, HIGHEST_SKILL),
        "*.battle_experience": (0, 100),
        "*_parts.*": (0, 500),
    },
    words={
        "foes.weapons": Words("melee_weapons ranged_weapons"),
        "foes.armour": Words("armour"),
        "foes.shield": Words("shields"),
        "foes.size": Words("target_sizes"),
        "reload_times.segments": Words("reload_times"),
        "ranged_weapons.kind": Words("reload_times"),
        "called_shots.body_part": Words("maiming"),
        "situations.ke": Words("cell", (marks.FIRST, marks.FORFEIT)),
        "situations.te": Words("cell", (marks.FORBIDDEN, marks.RIDING, marks.HALF_RIDING)),
        "situations.ve": Words("cell", (marks.BY_STANCE, marks.RIDING, marks.HALF_RIDING)),
        "situations.ce": Words("cell", (marks.FORBIDDEN, marks.SOME_WEAPONS)),
    },
    readers={"*.damage": _damage, "foes.spell_dice": _damage},
    breaches=_breaches,
)
