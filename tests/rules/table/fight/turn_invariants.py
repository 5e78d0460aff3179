"""The turn belongs to whoever has it: what must hold across any tap, in any game."""

from typing import NamedTuple

# By these the GM hands the turn to someone on purpose.
BREAKING_IN = {"move_turn", "release", "shoot_from_cover", "interrupt", "extra_attack"}
ROSTER = {"add", "create", "clone", "join", "remove"}


def _magus_has_no_turn(fighter):
    """In full defence, or with a reload, a run or a slow action that can fill the round."""
    is_slow = any((each.segments or 0) > 10 for each in fighter.sheet.weapons)
    is_late = fighter.round.gap or fighter.round.rested_at or fighter.round.delay
    is_reloading = any(fighter.condition.loaded_at.values())
    return "defensive" in fighter.condition.situations or is_slow or is_late or is_reloading


def _adnd_has_no_turn(fighter):
    return "sleeping_or_held" in fighter.condition.situations


HAS_NO_TURN = {"magus": _magus_has_no_turn, "adnd": _adnd_has_no_turn, "tracker": lambda _: False}


class Seen(NamedTuple):
    """What is on the screen. `box` is the key under which the page keeps a typed roll."""

    fight: object
    target: str | list[str] | None
    box: str | None

    @classmethod
    def at(cls, table):
        target = getattr(table.prompt.title, "arguments", {}).get("target")
        entry = table.prompt.entry
        return cls(table.fight, target, entry and table.boxes[entry.name])

    @property
    def turn(self):
        return [(each.fighter, each.identity) for each in self.fight.turns[:1]]


def check_turn_is_kept(before, after, action, subject):
    """No change to another fighter takes the turn or the typed roll from the active one.

    `subject` is the fighter whose panel the action is in. A change to the target may end an attack.
    """
    fight, event = before.fight, action.partition(":")[0]
    if not fight.turns or event in BREAKING_IN or subject == fight.actor.id:
        return
    if subject is None and event not in ROSTER:
        return
    targets = before.target if isinstance(before.target, list) else [before.target]
    if subject and fight.fighter(subject).name in targets:
        was, now = fight.fighter(subject), after.fight.find(subject)
        if now is None or was.is_down or now.is_down or event in ("edit", "change_sides"):
            return
        assert after.turn == before.turn
        return
    assert after.turn == before.turn
    if before.box:
        assert (after.box, after.target) == (before.box, before.target)


def check_the_fallen_stay_down(before, after, action):
    """Whoever is down takes no turn but one of the very moment in which another felled them."""
    fight = before.fight
    # Where one tap plays several foes, the blow may have come in any of their moments.
    played = _turns_of_foes(fight) if action == "play_foes" else fight.turns[:1]
    for turn in after.fight.turns:
        if not after.fight.fighter(turn.fighter).is_down or turn.is_begun:
            continue
        had = [each for each in fight.turns if each.fighter == turn.fighter]
        assert had, "one who is down got a turn"
        if not fight.fighter(turn.fighter).is_down:
            assert turn.moment in {each.moment for each in played}
            assert turn.fighter != fight.actor.id or getattr(turn, "is_under_way", False)


def check_no_player_is_played(before, after):
    """Playing the foes takes the next turn from no player who could still have it."""
    waiting = {turn.fighter for turn in after.turns}
    for turn in before.turns:
        was, now = before.fighter(turn.fighter), after.fighter(turn.fighter)
        if (
            was.side == "party"
            and was.is_down == now.is_down
            and not getattr(now.condition, "maimings", ())
        ):
            assert was.id in waiting


def _turns_of_foes(fight):
    return [turn for turn in fight.turns if fight.fighter(turn.fighter).side == "foe"]


def served_after(served, before, after, action, subject):
    """Those who have had a turn in this round, or whose turn the GM has passed over."""
    fight, (event, *arguments) = before.fight, action.split(":")
    if after.fight.phase != "act":
        return frozenset()
    if not after.fight.turns:
        return frozenset(range(after.fight.last_id + 1))
    if event == "skip":
        return served | {fight.turns[int(arguments[0])].fighter}
    if event == "play_foes":
        left = {(turn.fighter, turn.identity) for turn in after.fight.turns if not turn.is_begun}
        played = (t for t in _turns_of_foes(fight) if (t.fighter, t.identity) not in left)
        return served | {turn.fighter for turn in played}
    is_played = subject is None and event not in ROSTER
    return (
        served | {fight.actor.id} if fight.turns and (is_played or fight.turn.is_begun) else served
    )


def check_everyone_gets_a_turn(game, fight, served):
    """Whoever can act and has not, has a turn to come."""
    waiting = {turn.fighter for turn in fight.turns}
    for fighter in fight.fighters if fight.turns else ():
        if not (fighter.is_down or fighter.id in served or HAS_NO_TURN[game](fighter)):
            assert fighter.id in waiting
