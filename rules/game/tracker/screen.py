"""What the fight shows and offers."""

from rules.dice.faces import asked_for
from rules.game.tracker.attacks import Attacks, aim_at, outlook_of, target_of
from rules.game.tracker.points import Points, toggle_down
from rules.game.tracker.rounds import Rounds, act_now, next_turn, roll_again
from rules.game.tracker.sheets import Sheets
from rules.game.tracker.state import Fight, Fighter, say
from rules.game_rules import GameRules
from rules.result import Line, Note, Result
from rules.screen.actions import Action, Badge, Gauge, Picks, Prompt, Row, action, chip
from rules.table import counters
from rules.wording import Phrase

_NEXT_TURN = action(say("do.next_turn"), next_turn)


class Screen:
    def __init__(self, sheets: Sheets, points: Points, rounds: Rounds, attacks: Attacks) -> None:
        self.sheets = sheets
        self.points = points
        self.rounds = rounds
        self.attacks = attacks
        self._has_scores = bool(rounds.dice.pools) or not rounds.by_side

    def default_action(self, fight: Fight, rules: GameRules) -> Action:
        rounds = self.rounds
        if fight.phase != "declare":
            if self.attacks.named and target_of(fight) and not self.attacks.lacking(fight.actor):
                return action(say("do.attack"), self.attacks.attack)
            return _NEXT_TURN
        if not self._has_scores:
            return action(say("do.lead.party"), rounds.lead_with, "party")
        return action(say("do.roll" if rounds.dice.pools else "do.order"), rounds.roll_initiative)

    def prompt(self, fight: Fight, rules: GameRules) -> Prompt:
        main = self.default_action(fight, rules)
        if fight.phase == "declare":
            return self._declare_prompt(main)
        prompt = self._turn_prompt(fight)
        if self.attacks.named and (reason := self.attacks.lacking(fight.actor)):
            others = Picks(say("picks.attack"), self.attacks.chips(fight.actor))
            told = prompt.result._replace(headline=[Line(reason, tone="bad")])
            return prompt._replace(result=told, picks=[others, *prompt.picks])
        return prompt if main is _NEXT_TURN else self._with_attack(prompt, fight, rules, main)

    def row(self, fight: Fight, rules: GameRules, fighter: Fighter) -> Row:
        rounds, sheet, initiative = self.rounds, fighter.sheet, fighter.round.initiative
        rollers = rounds.rollers(fight) if fight.phase == "declare" and rounds.dice.pools else ()
        is_modified = sheet.modifier and initiative is None and not rounds.by_side
        return Row(
            say("modifier", modifier=sheet.modifier) if is_modified else "",
            [Gauge(k, fighter.left(k), sheet.points.get(k, 0)) for k in self.points.kinds],
            [Badge(say("down"), "bad")] if fighter.is_down else [],
            score=initiative if self._has_scores else None,
            entry=rounds.entry(fighter) if fighter in rollers else None,
            figures=[*self.sheets.shown(fighter.sheet), *counters.figures(fighter)],
            effects=self.points.effects.badges(fighter),
        )

    def panel(self, fight: Fight, rules: GameRules, fighter: Fighter) -> dict[str, list[Picks]]:
        mend = action(say("do.mend"), self.points.mend, fighter).asking("amounts", {})
        hurt = self._hurt(say("do.hurt"), fighter).with_icon("wound")
        amounts = [hurt, mend.with_icon("heal")] if self.points.kinds else []
        down = action(say("down"), toggle_down, fighter).on(fighter.is_down)
        initiative = action(say("do.initiative"), self.rounds.set_initiative, fighter)
        asked = initiative.asking("initiative", {"initiative": fighter.round.initiative})
        return {
            "round": [Picks("", [asked] if fight.round and self._has_scores else [])],
            "wounds": [Picks("", [*amounts, down])],
            "state": [self.points.effects.picks(fighter)],
        }

    def _declare_prompt(self, main: Action) -> Prompt:
        rounds, title = self.rounds, say("prompt.initiative")
        if not self._has_scores:
            foes = action(say("do.lead.foe"), rounds.lead_with, "foe")
            advice = Result(facts=[Line(say("advice.lead"))])
            return Prompt(title, main, advice, picks=[Picks("", [foes])])
        if rounds.dice.pools:
            said = [
                say(f"advice.{rounds.first}", dice=rounds.dice.phrase()),
                say("advice.typing", dice=asked_for(rounds.dice)),
            ]
        else:
            said = [say(f"advice.modifiers.{rounds.first}")]
        if rounds.by_side:
            said.insert(1, say("advice.sides"))
        return Prompt(title, main, Result(facts=[*map(Line, said)]))

    def _turn_prompt(self, fight: Fight) -> Prompt:
        actor = fight.actor
        hurt = [self._hurt(each.name, each) for each in fight.opponents(actor)]
        picks = [Picks(say("picks.hurt"), hurt)] if self.points.kinds else []
        if self.rounds.by_side and not fight.turn.is_begun:
            mates = [
                action(fight.fighter(turn.fighter).name, act_now, place)
                for place, turn in enumerate(fight.turns)
                if place and turn.moment == fight.turn.moment
            ]
            picks.append(Picks(say("picks.instead"), mates, folded=True))
        standing = [each for each in fight.fighters if not each.is_down]
        if fight.round > 1 and len(fight.turns) == len(standing) and not fight.turn.is_begun:
            again = say("do.roll_again" if self.rounds.dice.pools else "do.order_again")
            picks.append(Picks("", [action(again, roll_again)]))
        effects = [*map(self.points.effects.worded, actor.condition.effects)]
        facts = [Line(say("effects", effects=effects))] if effects else []
        result = Result(facts=facts, notes=[Note(say("last_blow"))] if actor.is_down else [])
        return Prompt(say("prompt.turn", name=actor.name), _NEXT_TURN, result, picks=picks)

    def _with_attack(self, plain: Prompt, fight: Fight, rules: GameRules, main: Action) -> Prompt:
        """The attack comes first. The rest stays at hand for whatever else a fighter does."""
        actor, target, attacks = fight.actor, target_of(fight), self.attacks
        assert target
        blow = attacks.blow(actor, self.sheets.person(target), rules)
        outlook = outlook_of(blow, fight.turn.rolls)
        picks = [Picks("", [_NEXT_TURN._replace(label=say("do.no_attack"))])]
        if not fight.turn.is_begun:
            targets = [
                chip(each.name, each is target, aim_at, each) for each in fight.opponents(actor)
            ]
            chips = {"picks.target": targets, "picks.attack": attacks.chips(actor)}
            picks[:0] = [Picks(say(key), each) for key, each in chips.items() if each[1:]]
        picks += (each._replace(folded=bool(each.label)) for each in plain.picks)
        title = say("prompt.attack", name=actor.name, target=target.name, attack=blow.attack.title)
        result = Result({}, outlook.lines[:1], outlook.lines[1:]).plus(plain.result)
        if outlook.entry:
            main = main._replace(label=outlook.entry.label)
        return Prompt(title, main, result, outlook.entry, picks)

    def _hurt(self, label: Phrase, fighter: Fighter) -> Action:
        return action(label, self.points.hurt, fighter).asking("amounts", {})
