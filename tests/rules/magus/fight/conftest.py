"""Plain fighters, so that each test can do its sums in its head.

Unless a test says otherwise: KÉ 20, TÉ 50, VÉ 100, CÉ 40, 30 Fp, 10 Ép, no armour, and a cutting
weapon of size 3 (5 segments, two attacks) that adds nothing. So a 51 hits, and a 00 overstrikes.
"""

import pytest

from rules.screen.log import worded
from tests.fights import Table

PLAIN = {"ke": 20, "te": 50, "ve": 100, "ce": 40, "max_fp": 30, "max_ep": 10, "weapon_skill": 10}


class MagusTable(Table):
    @staticmethod
    def weapon(size=3, **figures):
        return {"dice": "1k6", "size": size, "cutting": True} | figures

    def fighter(self, name, side="party", *, size=3, **sheet):
        bare = {"armour": "", "sfe": 0, "weapons": [self.weapon(size)]}
        return self.create(name, side, **PLAIN | bare | sheet)

    def duel(self, a=None, b=None):
        """A of the party and B of the foes, with round 1's declarations open."""
        self.fighter("A", **a or {})
        self.fighter("B", "foe", **b or {})
        self.main()

    def aim(self, name, target):
        self.on(name, "aim_at", self[target].id)

    def hit(self, roll, damage):
        """`damage` is the finished Sp."""
        self.roll(roll)
        self.tap("deal_total", total=damage)

    def miss_until_round_ends(self):
        while self.fight.turns:
            self.roll(1) if self.prompt.entry else self.main()

    def next_round(self, **rolls):
        self.miss_until_round_ends()
        self.main()
        if rolls:
            self.initiative(rolls)

    @property
    def totals(self):
        """The TÉ or CÉ, and the VÉ, of the attack on the screen."""
        return tuple(each.total for each in self.prompt.result.sums)

    @property
    def last_report(self):
        return worded(self.done[-1], self.service.wording(self.language)).lines[0].result

    def badges(self, name):
        row = self.offers().row(self[name])
        return [self.service.wording(self.language).text(badge.text) for badge in row.badges]

    def points(self, name):
        return self[name].fp, self[name].ep


@pytest.fixture
def table(service):
    return MagusTable(service, "magus")
