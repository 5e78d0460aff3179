"""Spells and psi against a weapon: who is quicker, and what needs calm."""

from typing import NamedTuple

from rules.dice.distribution import Distribution
from rules.magus.refs import Rule
from rules.magus.reroll import k10_difference, k10_outcomes
from rules.magus.tables import Rules
from rules.magus.terms import Term, modifier
from rules.result import Note
from rules.wording import Message


class RaceOdds(NamedTuple):
    caster: float
    tie: float
    fighter: float


def time_bonuses(casting_segments: int, fighter_segments: int) -> tuple[int, int]:
    """The Időigény-módosító of the caster and of the fighter: the quicker gets the difference."""
    difference = fighter_segments - casting_segments
    return max(difference, 0), max(-difference, 0)


def race_odds(caster_score: int, fighter_score: int, rules: Rules) -> RaceOdds:
    """The scores are skill and time modifier together, before the k10."""
    return _odds(k10_difference(rules), caster_score, fighter_score)


def odds_of_rolls(
    scores: tuple[int, int], rolls: tuple[int | None, int | None], rules: Rules
) -> RaceOdds:
    """The odds with some dice on the table. Each pair is the caster's, then the fighter's."""
    if rolls == (None, None):
        return race_odds(*scores, rules)
    return _odds(k10_outcomes(rolls[0], rules) - k10_outcomes(rolls[1], rules), *scores)


def race_winner(caster_total: int, fighter_total: int) -> str:
    if caster_total == fighter_total:
        return "tie"
    return "caster" if caster_total > fighter_total else "fighter"


def needs_calm(casting_segments: int, rules: Rules) -> bool:
    """Whether a spell or a discipline is possible only in calm, or in Védekező harc."""
    return casting_segments > rules.numbers.quick_spell_segments


def calm_note(rules: Rules) -> Note:
    longest = Message("magus.unit.segments", count=rules.numbers.quick_spell_segments)
    return Note(Message("magus.timeline.needs_calm", time=longest), Rule.PSI)


def _odds(leads: Distribution, caster_total: int, fighter_total: int) -> RaceOdds:
    """`leads` is what the dice still to be rolled add to the caster's lead."""
    weights = leads.tally(lambda lead: race_winner(caster_total + lead, fighter_total))
    return RaceOdds(*(weights.get(winner, 0) / leads.total for winner in RaceOdds._fields))


def race_terms(skill: str, value: int, bonus: int, rolled: int | None) -> list[Term]:
    """One side's score. `skill` names the skill that it adds."""
    return [
        Term(f"term.{skill}", value, Rule.SPELL_RACE),
        *modifier("term.time_modifier", bonus, Rule.TIME_MODIFIER),
        *modifier("term.k10", rolled or 0, Rule.SPELL_RACE),
    ]
