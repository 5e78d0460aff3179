"""The ten segments of a round: how many attacks, shots and spells fit in it."""

from typing import NamedTuple

from rules.magus.equipment import MeleeWeapon
from rules.magus.tables import Rules


class Rhythm(NamedTuple):
    """An action, and the reload or rest that must follow it, in segments."""

    action: int
    pause: int = 0


class Round(NamedTuple):
    """When each action starts, from 0, and how much of the next round is already taken."""

    starts: tuple[int, ...]
    carried: int


def attack_segments(weapon: MeleeWeapon, rules: Rules) -> int:
    return weapon.segments or size_segments(weapon.size, rules)


def size_segments(size: int, rules: Rules) -> int:
    for category in rules.size_categories.values():
        if category.size == size:
            return category.segments
    raise KeyError(size)


def reload_segments(weapon_kind: str, rules: Rules) -> int:
    segments = rules.reload_times[weapon_kind].segments
    return segments if isinstance(segments, int) else reload_segments(segments, rules)


def shooting(weapon_kind: str, rules: Rules) -> Rhythm:
    return Rhythm(rules.numbers.ranged_attack_segments, reload_segments(weapon_kind, rules))


def casting(segments: int, rules: Rules) -> Rhythm:
    return Rhythm(segments, rules.numbers.spell_rest_segments)


def play_round(rhythm: Rhythm, taken: int, rules: Rules) -> Round:
    """Act as often as possible once the first `taken` segments have passed.

    A pause runs on into the next round. An action that does not fit waits for it,
    unless it is longer than a whole round.
    """
    length = rules.numbers.round_segments
    last_start = length - rhythm.action if rhythm.action <= length else length - 1
    cycle = rhythm.action + rhythm.pause
    starts = tuple(range(taken, last_start + 1, cycle))
    return Round(starts, max(taken + len(starts) * cycle - length, 0))


def overruns_round(rhythm: Rhythm, taken: int, rules: Rules) -> bool:
    """Whether a round can end in the middle of an action or of its pause."""
    cycle = rhythm.action + rhythm.pause
    return bool(rules.numbers.round_segments % cycle or taken % cycle)


def starts_over(rhythm: Rhythm, taken: int, rounds: int, rules: Rules) -> list[int]:
    """When each action starts, in segments from now, over so many rounds or until one does."""
    starts: list[int] = []
    played = 0
    while played < rounds or not starts:
        in_round, taken = play_round(rhythm, taken, rules)
        starts += [played * rules.numbers.round_segments + start for start in in_round]
        played += 1
    return starts


def actions_per_round(rhythm: Rhythm, rules: Rules) -> float:
    """The average over a long fight, in which the rounds come to repeat."""
    seen: dict[int, tuple[int, int]] = {}
    taken = actions = 0
    while taken not in seen:
        seen[taken] = len(seen), actions
        starts, taken = play_round(rhythm, taken, rules)
        actions += len(starts)
    rounds_before, actions_before = seen[taken]
    return (actions - actions_before) / (len(seen) - rounds_before)


def attack_sources(
    segments: int,
    rules: Rules,
    *,
    second_segments: int | None = None,
    skill_attacks: int = 0,
    weapon_skill: int | None = None,
    taken: int = 0,
) -> dict[str, int]:
    """The melee attacks that each source allows. They do not add up: the best one counts.

    `second_segments` is the other hand's attack time, `skill_attacks` what a skill such as
    Harcművészet gives in a whole round, and `weapon_skill` is given against the helpless.
    """
    length = rules.numbers.round_segments
    left = max(length - taken, 0)
    sources = {"weapon": left // segments}
    if second_segments is not None:
        sources["two_weapons"] = left // segments + left // second_segments
    if skill_attacks:
        sources["skill"] = skill_attacks * left // length
    if weapon_skill is not None:
        sources["helpless"] = helpless_attacks(weapon_skill, rules) * left // length
    return sources


def helpless_attacks(weapon_skill: int, rules: Rules) -> int:
    return weapon_skill // rules.numbers.helpless_skill_divisor


def attacks_when_charged(fitting: int, rules: Rules) -> int:
    """A charged defender strikes back even if no attack fits in what is left of the round."""
    return max(fitting, rules.numbers.charged_min_attacks)


def standing_up_segments(foe_segments: int | None, rules: Rules) -> int:
    """In melee it takes as long as the foe's combat action."""
    return foe_segments or rules.numbers.standing_up_segments
