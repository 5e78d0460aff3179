"""What the tracker shows and offers."""

from rules.dice.faces import asked_for
from rules.game.tracker.points import PointKinds, toggle_down
from rules.game.tracker.rounds import Rounds, must_roll, next_turn, roll_again
from rules.game.tracker.state import EFFECTS, Fight, Fighter, say
from rules.game_rules import GameRules
from rules.result import Line, Note, Result
from rules.screen.actions import Action, Badge, Gauge, Picks, Prompt, Row, action
from rules.wording import Message, Phrase


class Screen:
    def __init__(self, points: PointKinds, rounds: Rounds) -> None:
        self._points = points
        self._rounds = rounds

    def default_action(self, fight: Fight, rules: GameRules) -> Action:
        if fight.phase == "declare":
            return action(say("do.roll"), self._rounds.roll_initiative)
        return action(say("do.next_turn"), next_turn)

    def prompt(self, fight: Fight, rules: GameRules) -> Prompt:
        main = self.default_action(fight, rules)
        if fight.phase == "declare":
            return self._declare_prompt(main)
        return self._turn_prompt(fight, main)

    def row(self, fight: Fight, rules: GameRules, fighter: Fighter) -> Row:
        points, initiative = fighter.sheet.points, fighter.round.initiative
        gauges = [
            Gauge(kind, fighter.left(kind), points.get(kind, 0)) for kind in self._points.kinds
        ]
        badges = [Badge(say("down"), "bad")] if fighter.is_down else []
        is_rolling = fight.phase == "declare" and must_roll(fighter) and self._rounds.dice.pools
        is_modified = fighter.sheet.modifier and initiative is None
        return Row(
            say("modifier", modifier=fighter.sheet.modifier) if is_modified else "",
            gauges,
            badges,
            score=initiative,
            entry=self._rounds.entry(fighter) if is_rolling else None,
            effects=EFFECTS.badges(fighter),
        )

    def panel(self, fight: Fight, rules: GameRules, fighter: Fighter) -> list[Picks]:
        mend = action(say("do.mend"), self._points.mend, fighter.id).asking("amounts", {})
        hurt = self._hurt(say("do.hurt"), fighter).with_icon("wound")
        amounts = [hurt, mend.with_icon("heal")] if self._points.kinds else []
        down = action(say("down"), toggle_down, fighter.id).on(fighter.is_down)
        initiative = action(say("do.initiative"), self._rounds.set_initiative, fighter.id)
        asked = initiative.asking("initiative", {"initiative": fighter.round.initiative})
        return [
            Picks("", [*amounts, down], group=Message("fight.group.wounds")),
            EFFECTS.picks(fighter),
            Picks("", [asked] if fight.round else [], group=Message("fight.group.round")),
        ]

    def _declare_prompt(self, main: Action) -> Prompt:
        rounds = self._rounds
        facts = [Line(say(f"advice.{rounds.first}", dice=rounds.dice.phrase()))]
        if rounds.dice.pools:
            facts.append(Line(say("advice.typing", dice=asked_for(rounds.dice))))
        return Prompt(say("prompt.initiative"), main, Result({}, facts=facts))

    def _turn_prompt(self, fight: Fight, main: Action) -> Prompt:
        actor = fight.actor
        standing = [each for each in fight.fighters if not each.is_down]
        opponents = [each for each in standing if each.side != actor.side and self._points.kinds]
        picks = [Picks(say("picks.hurt"), [self._hurt(each.name, each) for each in opponents])]
        if fight.round > 1 and len(fight.turns) == len(standing):
            picks.append(Picks("", [action(say("do.roll_again"), roll_again)]))
        effects = [*map(EFFECTS.worded, actor.condition.effects)]
        result = Result(
            {},
            facts=[Line(say("effects", effects=effects))] if effects else [],
            notes=[Note(say("last_blow"))] if actor.is_down else [],
        )
        return Prompt(say("prompt.turn", name=actor.name), main, result, picks=picks)

    def _hurt(self, label: Phrase, fighter: Fighter) -> Action:
        return action(label, self._points.hurt, fighter.id).asking("amounts", {})
