"""The GM's screen on a device with characters, in terms that suit both games."""

import json
from pathlib import Path

from rules.table.gm.offers import LIBRARY
from tests.fights import Table
from tests.playing import Player

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"


def fixture_text(name):
    return (FORMATS / name).read_text("utf-8")


def fixture(name):
    return json.loads(fixture_text(name))


def points(fighter):
    """What is left of the first kind of points, Fp or hit points, and their full amount."""
    if hasattr(fighter, "fp"):
        return fighter.fp, fighter.sheet.max_fp
    return fighter.hp, fighter.sheet.full_hp


def lost(fighter):
    left, full = points(fighter)
    return full - left


def effects(fighter):
    return [each.name for each in fighter.condition.effects]


class Gm(Table):
    @property
    def foes(self):
        return [each.name for each in self.fight.fighters if each.side == "foe"]

    @property
    def party(self):
        return [each.character for each in self.fight.fighters if each.side == "party"]

    def character(self, uid):
        return self.device.character(uid)

    def name(self, uid):
        return self.character(uid).name

    def fighting(self, uid):
        return next(each for each in self.fight.everyone if each.character == uid)

    def lost(self, uid):
        """It is the same on the character's page and in the fight."""
        fighters = [each for each in self.fight.everyone if each.character == uid]
        [agreed] = {*map(lost, [self.character(uid), *fighters])}
        return agreed

    def wound(self, name, amount):
        if self.game == "magus":
            return self.on(name, "set_points", fp=self[name].fp - amount)
        return self.on(name, "change_hit_points", damage=amount)

    def fell(self, side):
        for each in self.fight.fighters:
            if each.side == side:
                self.wound(each.name, points(each)[0])

    def rest(self, amount):
        return self.tap(
            "rest", **{"fp_regained" if self.game == "magus" else "hp_regained": amount}
        )

    def bring_in(self, uid):
        self.opened = LIBRARY
        self.perform(f"join_character:{uid}")
        self.opened = ""

    def undo_to(self, steps):
        """Until so many steps of the fight are left."""
        while sum(not each.get("is_edit") for each in self.done) > steps:
            self.undo()

    @property
    def steps(self):
        return sum(not each.get("is_edit") for each in self.done)

    # On the other screens.

    def player(self, uid):
        return Player(self.service, self.game, device=self.device, uid=uid)

    def wound_by_calculator(self, uid, amount):
        figures = self.device.fill(uid, "damage", "defender")["inputs"]
        if self.game == "magus":
            blow = {"damage": amount, "armour": "", "sfe": 0}
        else:
            blow = {"weapon": "", "dice": "1k100", "roll": amount}
        request = {"calculator": f"{self.game}.damage", "slot": "defender", "uid": uid}
        return self.device.ask("filling", "wound", inputs=figures | blow, **request)

    def level_up(self, uid, gain):
        name = "more_fp" if self.game == "magus" else "more_hp"
        return self.device.edit(uid, "level", **{name: gain})
