"""How the forecast fights. Keep `assumptions` and its wording in step with the rest."""

from rules.magus import blow, gear
from rules.magus.fight import attacks, state
from rules.magus.fight.state import Context, Fight
from rules.magus.hitting import MELEE
from rules.magus.sheet import Fighter
from rules.magus.tables import Rules
from rules.magus.wounds import DEAD, DYING
from rules.screen.actions import Action, action
from rules.table.counters import shortage
from rules.table.game import Tactics
from rules.table.spells import about_spells
from rules.wording import Message, Phrase


def declared(fight: Fight, rules: Rules, fighter: Fighter) -> Fighter:
    target = fight.find(fighter.target)
    if target and (target.is_down or target.side == fighter.side):
        fighter = state.disengaged(fighter)
    if fighter.spell_dice and not shortage(fighter, fighter.spell):
        casting = fighter.with_round(plan="spell")
        if not state.is_disturbed(fight, casting, rules):
            return casting
    if fighter.round.plan != "weapon" or "defensive" in fighter.condition.situations:
        fighter = state.without_situations(fighter, ["defensive"]).with_round(plan="weapon")
    if blow.is_fencing(fighter, rules) and blow.is_attacking(fighter, rules):
        return fighter
    return _armed(fighter, bool(state.melee_attackers(fight, fighter, rules)), rules)


def choice(fight: Fight, context: Context) -> Action | None:
    if hit := fight.turn.hit:
        if not hit.maimings:
            return None
        maiming = hit.maimings[context.generator.randint(0, len(hit.maimings) - 1)]
        return action("", attacks.maim, maiming.part)
    actor = fight.actor
    return action("", attacks.stand_up) if attacks.can_rise(actor) and not actor.is_down else None


def assumptions(fight: Fight, rules: Rules) -> list[Phrase]:
    able = [each for each in fight.fighters if not each.is_down]
    spells = about_spells(able, [each for each in able if each.round.plan == "spell"])
    own = ("weapons", "situations", "maiming", "dying")
    return [*spells, *(Message(f"magus.assumes.{key}") for key in own)]


def _armed(fighter: Fighter, is_beset: bool, rules: Rules) -> Fighter:
    """With the first weapons that let them attack. One who is beset tries melee weapons first."""
    weapons, held = fighter.sheet.weapons, gear.hands(fighter, rules).main.id
    melee = [each.id for each in weapons if is_beset and each.kind == MELEE]
    mains = [*melee, held, *(each.id for each in weapons), gear.BARE_HANDS]
    grips = [(main, fighter.condition.second) for main in mains]
    grips += [(held, each.id) for each in gear.second_weapon_choices(fighter, rules)]
    upright = state.without_situations(fighter, ["prone"]) if attacks.can_rise(fighter) else fighter
    for wielded, second in grips:
        if blow.is_attacking(upright.with_condition(wielded=wielded, second=second), rules):
            return fighter.with_condition(wielded=wielded, second=second)
    return fighter


TACTICS = Tactics(
    declared,
    choice,
    assumptions,
    fates={
        "dying": lambda began, ended: ended.state in (DYING, DEAD),
        "maimed": lambda began, ended: (
            len(ended.condition.maimings) > len(began.condition.maimings)
        ),
    },
)
