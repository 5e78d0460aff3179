"""What are my totals, may I attack, what does this roll do, and what does this wound do.

The calculators' filling, the play page, the fight and the forecast all ask here.
"""

from typing import Literal, TypeAlias

from rules.dice.faces import one_die
from rules.dice.notation import Dice, parse_dice
from rules.magus import aiming, gear, initiative, melee, wounds
from rules.magus.explain.attack import Attempt
from rules.magus.hitting import MELEE
from rules.magus.numbers import K100
from rules.magus.refs import Rule, Ruled
from rules.magus.sheet import BODY_PARTS, BodyPart, Fighter, Maiming, Sheet, Weapon, Weather
from rules.magus.situations import Circumstances, Column, marked
from rules.magus.tables import FORBIDDEN, SOME_WEAPONS, Rules
from rules.magus.terms import Term, modifier, sum_of, total
from rules.magus.words import row_name, say
from rules.magus.wounds import DEAD, SEVERED, Blow, Victim, Wound
from rules.records.copying import replace
from rules.result import Note, Sum
from rules.screen.boxes import Entry
from rules.table.counters import shortage
from rules.table.person import per_condition
from rules.wording import Message

# A known fighter, a mark at a distance, a VÉ that the GM has told, or None for a secret one.
Target: TypeAlias = Fighter | aiming.Target | int | None
# The sums that an effect can modify. "attack" is TÉ and CÉ alike.
Modified: TypeAlias = Literal["attack", "ve", "ke", "damage"]

ATTACK_ENTRY = Entry("roll", Message("magus.field.roll"), one_die(K100))
_DAMAGE_LABEL = say("entry.damage")


def circumstances(fighter: Fighter) -> Circumstances:
    condition = fighter.condition
    own = Circumstances(condition.situations, fighter.sheet.riding, condition.stance)
    return melee.on_bad_legs(own, "leg") if fighter.has_lost("leg") else own


def modifiers(fighter: Fighter, modified: Modified) -> list[Term]:
    """What the GM has put on a fighter: a plain modifier, and each effect by its name."""
    condition, label = fighter.condition, "term.gm_modifier"
    plain = {
        "attack": condition.attack_modifier,
        "ve": condition.ve_modifier,
        "ke": condition.ke_modifier,
    }
    terms = modifier(label, plain.get(modified, 0), Rule.SITUATIONS)
    for effect in condition.effects:
        if effect.modifies == modified:
            terms.append(Term(label, effect.modifier, Rule.SITUATIONS, named=effect.name))
    return terms


def armed_ke(sheet: Sheet, weapon: Weapon) -> int:
    """What a weapon adds to the KÉ, with the skill in it."""
    return weapon.ke + (0 if weapon.id == gear.BARE_HANDS else sheet.skill_ke)


def armed_value(sheet: Sheet, weapon: Weapon) -> int:
    """The TÉ or the CÉ with a weapon, in no situation."""
    return (sheet.te if weapon.kind == MELEE else sheet.ce) + weapon.value


def armed_ve(fighter: Fighter, rules: Rules) -> int:
    """The VÉ with what is in both hands, in no situation."""
    hands = gear.hands(fighter, rules)
    return fighter.sheet.ve + hands.weapon_ve + hands.other_ve


def with_ep_penalty(fighter: Fighter) -> Fighter:
    """One who has lost Ép since the last initiative goes last in this round."""
    if not fighter.condition.last_next_round:
        return fighter
    return fighter.with_condition(last_next_round=False).with_round(wounded=True)


def at_next_initiative(fighter: Fighter) -> Fighter:
    if fighter.round.is_open:
        fighter = replace(fighter, round=fighter.round.ended())
    return with_ep_penalty(fighter)


def entrant(fighter: Fighter) -> initiative.Entrant:
    now = fighter.round
    return initiative.Entrant(
        fighter.sheet.ke,
        now.roll,
        now.wounded,
        other_action=now.plan != "weapon",
        situations=circumstances(fighter).situations,
        size_bonus=now.size_bonus,
        yields=now.yielding != "no",
    )


def ke_terms(fighter: Fighter, rules: Rules) -> list[Term]:
    """With the initiative roll, once there is one."""
    return _ke_terms(fighter, rules, entrant(fighter))


@per_condition
def _ke_terms(fighter: Fighter, rules: Rules, entered: initiative.Entrant) -> list[Term]:
    base, *rest = initiative.initiative_terms(entered, rules)
    held = gear.hands(fighter, rules).leading
    weapon = 0 if entered.other_action else armed_ke(fighter.sheet, held)
    return [base, *modifier("ke_parts.weapon", weapon, Rule.KE), *modifiers(fighter, "ke"), *rest]


def attack_terms(
    fighter: Fighter, weapon: Weapon, rules: Rules, opponent: Fighter | None = None
) -> list[Term]:
    """The TÉ or the CÉ. Only a known opponent can give a size bonus."""
    size = _size_bonus(fighter, opponent, rules) if opponent and not opponent.is_down else 0
    return _attack_terms(fighter, rules, weapon, size)


@per_condition
def _attack_terms(fighter: Fighter, rules: Rules, weapon: Weapon, size: int) -> list[Term]:
    if weapon.kind == MELEE:
        base, *rest = melee.attack_terms(fighter.sheet.te, circumstances(fighter), rules, size=size)
        own = modifier("te_parts.weapon", weapon.value, Rule.TE)
    else:
        base, *rest = aiming.aim_terms(fighter.sheet.ce, circumstances(fighter), rules)
        own = modifier("ce_parts.weapon", weapon.value, Rule.CE)
    return [base, *own, *rest, *modifiers(fighter, "attack")]


def defence_terms(
    fighter: Fighter, rules: Rules, opponents: int = 1, attacker: Fighter | None = None
) -> list[Term]:
    """The VÉ in melee. An unknown attacker comes from the front."""
    size = _size_bonus(fighter, attacker, rules) if attacker else 0
    direction = attacker.round.direction if attacker else "front"
    return _defence_terms(fighter, rules, opponents, direction, size)


@per_condition
def _defence_terms(
    fighter: Fighter, rules: Rules, opponents: int, direction: str, size: int
) -> list[Term]:
    if fighter.is_down:
        rulings = Ruled.HELPLESS, Ruled.DEFENCELESS
        return [Term("fight.term.helpless", rules.numbers.paralysed_ve, Rule.HELPLESS, rulings)]
    hands = gear.hands(fighter, rules)
    defender = melee.Defender(
        fighter.sheet.ve,
        hands.weapon_ve,
        hands.other_ve,
        circumstances(fighter),
        opponents=opponents,
        two_weapons=hands.guards_with_both,
        battle_experience=fighter.sheet.battle_experience,
    )
    base, *rest = melee.defence_terms(defender, rules, direction=direction, size=size)
    other_hand = modifier(
        "term.second_weapon" if hands.second else "term.shield", hands.other_ve, Rule.VE
    )
    if fighter.sheet.shield_ve and gear.takes_both_hands(hands.main, rules):
        other_hand.append(Term("term.shield", 0, Rule.VE, (Ruled.TWO_HANDED,)))
    weapon = modifier("ve_parts.weapon", hands.weapon_ve, Rule.VE)
    return [base, *weapon, *other_hand, *rest, *modifiers(fighter, "ve")]


def _size_bonus(fighter: Fighter, opponent: Fighter, rules: Rules) -> int:
    sizes = crossed_sizes(fighter, opponent, rules)
    return melee.size_bonus(*sizes, rules) if sizes else 0


def crossed_sizes(fighter: Fighter, opponent: Fighter, rules: Rules) -> tuple[int, int] | None:
    """The sizes of their weapons, if the two fence and `fighter` won the initiative."""
    if not (fighter.round.rank and fighter.round.rank < opponent.round.rank):
        return None
    if not (is_fencing(fighter, rules) and is_fencing(opponent, rules)):
        return None
    return gear.hands(fighter, rules).leading.size, gear.hands(opponent, rules).leading.size


def target_size(fighter: Fighter, rules: Rules) -> str:
    size = fighter.round.target_size or fighter.sheet.target_size
    return size if size in rules.target_sizes else Sheet.target_size


def mark(target: Fighter, distance: float, weather: Weather, rules: Rules) -> aiming.Target:
    """A fighter as a shooter sees them."""
    return aiming.Target(
        distance,
        "still" if target.is_down else target.round.behaviour,
        target_size(target, rules),
        weather.rain,
        weather.wind,
        weather.fog,
        max(total(defence_terms(target, rules)), 0) if target.sheet.martial_artist else None,
    )


def is_fencing(fighter: Fighter, rules: Rules) -> bool:
    """Whether they mean to fight hand to hand, if only in defence."""
    return fighter.round.plan == "weapon" and gear.hands(fighter, rules).leading.kind == MELEE


def is_shooting(fighter: Fighter, rules: Rules) -> bool:
    return fighter.round.plan == "weapon" and gear.hands(fighter, rules).leading.kind != MELEE


def is_attacking(fighter: Fighter, rules: Rules) -> bool:
    """One who falls still strikes in that moment, so this does not ask whether they are down."""
    return fighter.round.plan == "weapon" and obstacle(fighter, rules) is None


@per_condition
def obstacle(fighter: Fighter, rules: Rules) -> Note | None:
    """Why they cannot attack with the weapon in hand."""
    hands, situations = gear.hands(fighter, rules), fighter.condition.situations
    if not hands.striking:
        return Note(say("note.no_arm"), Rule.PARALYSIS)
    if lacking := shortage(fighter, hands.leading):
        return Note(lacking)
    kind = hands.leading.kind
    if kind != MELEE and (unknown := gear.unknown_kind(hands.leading, rules)):
        return Note(unknown, Rule.RELOADING)
    if not situations:
        return None
    column: Column = "te" if kind == MELEE else "ce"
    if forbidding := marked(column, FORBIDDEN, situations, rules):
        situation = row_name("situations", forbidding[0])
        text = Message(f"magus.error.forbidden_{column}", situation=situation)
        return Note(text, Rule.SITUATIONS)
    is_prone = marked(column, SOME_WEAPONS, situations, rules)
    if is_prone and not rules.reload_times[kind].shoots_prone:
        return Note(Message("magus.aiming.prone_unfit"), Rule.SITUATIONS)
    return None


def attempt(
    attacker: Fighter,
    weapon: Weapon,
    target: Target,
    rules: Rules,
    *,
    called_shot: str = "none",
    opponents: int = 1,
    opponent: Fighter | None = None,
) -> Attempt:
    """`opponents` beset the target. `opponent` is who the target is, if it is given as a VÉ."""
    now = attacker.round
    ve: list[Term] = []
    notes: list[Note] = []
    rulings: list[Ruled] = []
    if isinstance(target, Fighter) and weapon.kind != MELEE:
        target = mark(target, now.distance, now.weather or Weather(), rules)
    if isinstance(target, Fighter):
        opponent, ve = target, defence_terms(target, rules, opponents, attacker)
        if opponents > (room := rules.room["open"].attackers) and not target.is_down:
            notes.append(Note(say("note.crowded", count=room), Rule.ROOM))
    elif isinstance(target, aiming.Target):
        ve = aiming.target_terms(target, rules)
        ve += modifier("term.gm_modifier", now.shot_modifier, Rule.TARGET_SIZE)
        if weapon.range is not None and target.distance > weapon.range:
            too_far = Message("magus.aiming.too_far", range=weapon.range)
            notes.append(Note(too_far, Rule.WEAPON_RANGE))
            rulings.append(Ruled.BEYOND_RANGE)
    elif target is not None:
        ve = [Term("term.ve", target, Rule.VE)]
    ve = [*ve, *melee.called_shot_terms(called_shot, rules)]
    value = attack_terms(attacker, weapon, rules, opponent)
    return Attempt(gear.attack_kind(weapon, rules), value, ve, target is None, notes, rulings)


def damage_entry(dice: str, kind: str, rules: Rules) -> Entry:
    bare_dice = parse_dice(dice).without_bonus()
    return Entry("damage", _DAMAGE_LABEL, bare_dice, wounds.damage_rerolls(kind, rules))


def damage_dice(fighter: Fighter, weapon: Weapon) -> Dice:
    """With the effects on damage in their bonus."""
    dice = parse_dice(weapon.dice)
    return dice._replace(bonus=dice.bonus + total(modifiers(fighter, "damage")))


def damage_sum(fighter: Fighter, dice: str, roll: int) -> Sum:
    """The Sp before the SFÉ. `roll` is what the dice show."""
    terms = wounds.damage_terms(roll, parse_dice(dice), modifiers(fighter, "damage"))
    return sum_of("damage", terms)


def victim_of(fighter: Fighter) -> Victim:
    is_player = fighter.side == "party" and not fighter.sheet.npc
    return Victim(fighter.sheet.sfe, fighter.fp, fighter.ep, is_player)


def wounded(fighter: Fighter, hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> Fighter:
    """After the wound that `wounds.wound` gave for this blow. An aimed blow maims at once."""
    left, before = wounds.after(hurt, victim), fighter.condition
    maimings = before.maimings
    if blow.body_part != "none":
        # A blow that is aimed at an arm takes the weapon arm, which is listed first.
        maimings += tuple(possible_maimings(hurt, blow, victim, rules)[:1])
    fighter = fighter.with_points(left.fp or 0, left.ep or 0)
    if not (hurt.ep_lost or hurt.overstrike or victim.is_dying):
        return fighter
    return fighter.with_condition(
        maimings=maimings,
        dead=before.dead or wounds.state_after(hurt, blow, victim, rules) == DEAD,
        last_next_round=before.last_next_round or hurt.ep_lost > 0,
    )


def possible_maimings(hurt: Wound, blow: Blow, victim: Victim, rules: Rules) -> list[Maiming]:
    if not hurt.overstrike:
        return []
    fates = wounds.maimable(hurt, blow, victim, rules)
    return [
        Maiming(part=part, severed=fates[row] == SEVERED)
        for part in BODY_PARTS
        if (row := maiming_row(part)) in fates and blow.body_part in ("none", row)
    ]


def maiming_row(part: BodyPart) -> str:
    """The row of the maiming table, which does not tell the arms apart."""
    return "arm" if part.endswith("_arm") else part


def is_vital(part: BodyPart, rules: Rules) -> bool:
    return rules.maiming[maiming_row(part)].vital
