"""The exact odds of a duel, as a Markov chain written from the rule texts. It uses no rules code.

A duel's state is a pair of whatever each duellist's wounds are. The party's duellist is first.
"""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple


class Magus(NamedTuple):
    """With a weapon that adds nothing. At 3 Ép, a blow that maims also fells."""

    ke: int
    te: int
    ve: int
    sfe: int
    fp: int
    attacks: int
    ep: int = 3
    excess_comes_off_ep: bool = False
    die: int = 6
    charges: int | None = None
    spare_die: int = 0
    poison: tuple[int, ...] = ()

    def in_round(self, number):
        """Each attack takes a charge. In the round after the last, a spare weapon is drawn."""
        left = None if self.charges is None else self.charges - self.attacks * (number - 1)
        if left is None or left > 0:
            return self._replace(attacks=min(self.attacks, left or self.attacks))
        return self._replace(die=self.spare_die)

    def poisoned(self, wounds, damage):
        return max(wounds[0] - damage, 0), *wounds[1:]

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
        for roll, die in product(range(1, 101), range(1, attacker.die + 1)):
            fp, ep, lost_ep = wounds
            margin = attacker.te + roll - self.ve
            if roll == 100 or (roll > 1 and margin > 0):
                damage = die if roll == 100 else max(die - self.sfe, 0)
                excess = max(damage - fp, 0) if self.excess_comes_off_ep else 0
                to_ep = damage if margin >= 50 else excess
                ep_lost = to_ep + (3 if roll == 100 else 0)
                fp, ep = max(fp - (damage - to_ep) - 2 * ep_lost, 0), max(ep - ep_lost, 0)
                lost_ep = lost_ep or ep_lost > 0
            yield (fp, ep, lost_ep), 1 / 100 / attacker.die


class Adnd(NamedTuple):
    """`attacks` are those of an odd round and of an even one. A spell needs no attack roll."""

    thac0: int
    ac: int
    hp: int
    speed: int
    die: int
    attacks: tuple[int, int] = (1, 1)
    spells: int = 0
    spell_die: int = 0
    poison: tuple[int, ...] = ()

    def in_round(self, number):
        """One spell a round while they last, each with a casting time of 1."""
        if number > self.spells:
            return self._replace(spell_die=0)
        return self._replace(speed=1, die=self.spell_die, attacks=(1, 1))

    def poisoned(self, hp, damage):
        return max(hp - damage, 0)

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
            is_hit = (
                attacker.spell_die > 0
                or roll == 20
                or (roll > 1 and roll >= attacker.thac0 - self.ac)
            )
            yield max(hp - die * is_hit, 0), 1 / 20 / attacker.die


def endings(*pair):
    """The chance of each (round, first's wounds, second's wounds) in which the duel can end."""
    going, ended, number = {tuple(each.unhurt for each in pair): 1.0}, Counter(), 0
    while sum(going.values()) > 1e-5:
        number += 1
        after, armed = Counter(), tuple(each.in_round(number) for each in pair)
        for before, chance in going.items():
            state = tuple(map(_as_round_begins, pair, before, (number, number)))
            outcomes = {state: 1} if _is_over(pair, state) else _round(armed, state, number % 2)
            for left, share in outcomes.items():
                if _is_over(pair, left):
                    ended[number, *left] += chance * share
                else:
                    after[left] += chance * share
        going = after
    return ended


def _as_round_begins(duellist, wounds, number):
    """`poison` is the damage of each round, which is taken as the next one begins."""
    return duellist.poisoned(wounds, dict(enumerate(duellist.poison, 2)).get(number, 0))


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
