"""The exact odds of a duel, as a Markov chain written from the rule texts. It uses no rules code.

A duel's state is a pair of whatever each duellist's wounds are. The party's duellist is first.
"""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple


class Magus(NamedTuple):
    """With a weapon that adds nothing and does 1k6. At 3 Ép, a blow that maims also fells."""

    ke: int
    te: int
    ve: int
    sfe: int
    fp: int
    attacks: int
    ep: int = 3
    excess_comes_off_ep: bool = False

    @property
    def unhurt(self):
        return self.fp, self.ep, False

    def initiative(self, wounds):
        """Lower is sooner. A ten is rolled again and added; one who lost Ép last round is last."""
        rolls = (
            (10 * tens + last, 0.1 ** (tens + 1)) for tens in range(5) for last in range(1, 10)
        )
        return [((wounds[2], -self.ke - roll), chance) for roll, chance in rolls]

    def attacks_in(self, round_number):
        return self.attacks

    def begins_round(self, wounds):
        return *wounds[:2], False

    def is_down(self, wounds):
        return min(wounds[:2]) <= 0

    def attacked_by(self, attacker, wounds):
        for roll, die in product(range(1, 101), range(1, 7)):
            fp, ep, lost_ep = wounds
            margin = attacker.te + roll - self.ve
            if roll == 100 or (roll > 1 and margin > 0):
                damage = die if roll == 100 else max(die - self.sfe, 0)
                excess = max(damage - fp, 0) if self.excess_comes_off_ep else 0
                to_ep = damage if margin >= 50 else excess
                ep_lost = to_ep + (3 if roll == 100 else 0)
                fp, ep = max(fp - (damage - to_ep) - 2 * ep_lost, 0), max(ep - ep_lost, 0)
                lost_ep = lost_ep or ep_lost > 0
            yield (fp, ep, lost_ep), 1 / 600


class Adnd(NamedTuple):
    """`attacks` are those of an odd round and of an even one."""

    thac0: int
    ac: int
    hp: int
    speed: int
    die: int
    attacks: tuple[int, int] = (1, 1)

    @property
    def unhurt(self):
        return self.hp

    def initiative(self, hp):
        return [(roll + self.speed, 0.1) for roll in range(1, 11)]

    def attacks_in(self, round_number):
        return self.attacks[round_number % 2 == 0]

    def begins_round(self, hp):
        return hp

    def is_down(self, hp):
        return hp <= 0

    def attacked_by(self, attacker, hp):
        for roll, die in product(range(1, 21), range(1, attacker.die + 1)):
            is_hit = roll == 20 or (roll > 1 and roll >= attacker.thac0 - self.ac)
            yield max(hp - die * is_hit, 0), 1 / 20 / attacker.die


def endings(*pair):
    """The chance of each (round, first's wounds, second's wounds) in which the duel can end."""
    going, ended, number = {tuple(each.unhurt for each in pair): 1.0}, Counter(), 0
    while sum(going.values()) > 1e-5:
        number += 1
        after = Counter()
        for state, chance in going.items():
            for left, share in _round(pair, state, number % 2).items():
                if _is_over(pair, left):
                    ended[number, *left] += chance * share
                else:
                    after[left] += chance * share
        going = after
    return ended


def _is_over(pair, state):
    return any(each.is_down(wounds) for each, wounds in zip(pair, state, strict=True))


@cache
def _round(pair, state, number):
    """All first attacks, then all second ones. Those who tie strike at once."""
    orders = Counter()
    for (own, p), (other, q) in product(*(pair[at].initiative(state[at]) for at in (0, 1))):
        orders[((0, 1),) if own == other else ((0,), (1,)) if own < other else ((1,), (0,))] += (
            p * q
        )
    result = Counter()
    for order, chance in orders.items():
        states = {tuple(pair[at].begins_round(state[at]) for at in (0, 1)): chance}
        for wave, moment in product(range(max(each.attacks_in(number) for each in pair)), order):
            strikers = tuple(at for at in moment if wave < pair[at].attacks_in(number))
            states = _after_moment(pair, states, strikers)
        result.update(states)
    return result


def _after_moment(pair, states, strikers):
    after = Counter()
    for state, chance in states.items():
        outcomes = [
            _blow(pair[at], pair[1 - at], state[at])
            if 1 - at in strikers and not _is_over(pair, state)
            else [(state[at], 1)]
            for at in (0, 1)
        ]
        for (first, p), (second, q) in product(*outcomes):
            after[first, second] += chance * p * q
    return after


@cache
def _blow(victim, attacker, wounds):
    outcomes = Counter()
    for left, chance in victim.attacked_by(attacker, wounds):
        outcomes[left] += chance
    return list(outcomes.items())
