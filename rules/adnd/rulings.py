"""What we do where the rule text is silent or unclear. A switch lists its default first."""

from rules.game import Ruling, Rulings, switches_of


class Ruled(Rulings):
    ROUND_NAMES = "adnd.round_names", Ruling(("book",))
    AC_DIRECTION = "adnd.ac_direction", Ruling(("book",))
    ATTACK_ROLL = "adnd.attack_roll", Ruling(("book",))
    RANGE = "adnd.range", Ruling(("book",))
    PARRY = "adnd.parry", Ruling(("book",), ("same", "warrior_bonus"))
    FROM_BEHIND = "adnd.from_behind", Ruling(("book", "ours"))
    DEXTERITY = "adnd.dexterity", Ruling(("book",))
    CHARGE = "adnd.charge", Ruling(("text",))
    DOUBLE_DAMAGE = "adnd.double_damage", Ruling(("book",), ("dice", "total"))
    LEAST_DAMAGE = "adnd.least_damage", Ruling(("book",))
    HALF_RATE = "adnd.half_rate", Ruling(("ours",), ("round_down", "loaded_shot"))
    SECOND_WEAPON = "adnd.second_weapon", Ruling(("ours",))
    SHIELD = "adnd.shield", Ruling(("ours",))
    WARRIOR_ATTACKS = "adnd.warrior_attacks", Ruling(("book",))
    COVERING = "adnd.covering", Ruling(("text",))
    HELD_SPELL = "adnd.held_spell", Ruling(("ours",))
    INTERRUPTING = "adnd.interrupting", Ruling(("ours",))
    TIES = "adnd.ties", Ruling(("ours",))
    FURTHER_ATTACKS = "adnd.further_attacks", Ruling(("ours",))
    FLEEING = "adnd.fleeing", Ruling(("book",))
    FLED = "adnd.fled", Ruling(("ours",))
    SPELL_DAMAGE = "adnd.spell_damage", Ruling(("ours",))
    COUNTERS = "adnd.counters", Ruling(("ours",))
    EFFECTS = "adnd.effects", Ruling(("ours",))


RULINGS = Ruled.by_name()
Switches = switches_of(RULINGS)
