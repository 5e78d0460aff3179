"""No sequence of taps breaks a fight of any game, takes a turn from its owner, or defeats undo."""

import json
from random import Random

import pytest

from rules.table.course import RoundInputs
from rules.table.forecast import Run, has_both_sides
from rules.table.stored import Codec, whole_fight
from tests.doubling import doubled
from tests.fights import FIGHTS, TRACKER, RefusedError, Table
from tests.rules.table.fight import turn_invariants as turns
from tests.rules.table.fight.chance import RUBBISH, values_for
from tests.rules.table.fight.vocabulary import MESSAGES, keys_in

HOSTILE_NAME = '<script>Ork</script> & "Tsa" {name}'
FELLING = {
    "magus": ("set_points", {"fp": 0}),
    "adnd": ("change_hit_points", {"damage": 9999}),
    "tracker": ("hurt", {"amount_0": 9999, "amount_1": 9999}),
}


class AnyFight:
    def __init__(self, service, game, seed):
        self.random = Random(seed)
        self.table = Table(service, game, self.random.choice(["hu", "en"]))
        self.table.seed = self.random.getrandbits(30)
        self.forms = {"round": RoundInputs, **self.table.device.table.game.forms}
        self.states = [self.table.state]
        self.served = [frozenset()]

    def tap(self, action, panel=None, **inputs):
        table = self.table
        before, position, seen = table.state, len(table.done), turns.Seen.at(table)
        try:
            table.tap(action, panel, **inputs)
        except RefusedError:
            assert inputs or table.actions(panel)[action].form, "a button on the screen was refused"
            assert table.state == before
        if len(table.done) > position:
            self.states[position + 1 :] = [table.state]
            after = turns.Seen.at(table)
            turns.check_turn_is_kept(seen, after, action, panel)
            turns.check_the_fallen_stay_down(seen, after, action)
            served = turns.served_after(self.served[position], seen, after, action, panel)
            self.served[position + 1 :] = [served]
            unlisted = keys_in(table.done[-1]) - MESSAGES.keys()
            assert not unlisted, "add them, with their arguments, to log-messages.txt"

    def tap_one_of(self, actions, panel=None):
        # By event first, or the many chips of one kind would crowd out the rest.
        by_event = {}
        for each in actions:
            by_event.setdefault(each.event.__name__, []).append(each)
        if not by_event:
            return
        action = self.random.choice(self.random.choice([*by_event.values()]))
        rules = self.table.service.rules(self.table.game)
        inputs = values_for(self.forms[action.form], rules, self.random) if action.form else {}
        self.tap(action.id, panel, **inputs)

    def someone(self):
        return self.random.choice([each.id for each in self.table.fight.fighters] or [None])

    def start(self):
        self.tap("add_samples")
        self.tap("edit:5", 5, name=HOSTILE_NAME)
        if self.table.game != TRACKER:
            few = {"counters": [{"name": "Few", "most": 3}]}
            self.tap("edit:4", 4, spell_dice="2d4", spell_counter="Few", spell_cost=2, **few)
            for archer in (3, 8):
                first, *rest = self.table.actions(archer)[f"edit:{archer}"].values["weapons"]
                weapons = [first | {"counter": "Few", "cost": archer // 3}, *rest]
                self.tap(f"edit:{archer}", archer, weapons=weapons, **few)
        self.tap("next_round")

    def go_on(self):
        for _ in range(self.random.randint(1, 6)):
            self.tap(self.table.prompt.main.id)

    def play_the_foes(self):
        if "play_foes" in self.table.actions():
            before = self.table.fight
            self.tap("play_foes")
            turns.check_no_player_is_played(before, self.table.fight)

    def type_a_roll(self):
        prompt, random = self.table.prompt, self.random
        roll = random.choice([random.randint(0, 6), random.randint(0, 101), random.choice(RUBBISH)])
        if prompt.entry:
            self.tap(prompt.main.id, **{prompt.entry.name: roll})

    def pick_in_the_prompt(self):
        self.tap_one_of(each for picks in self.table.prompt.picks for each in picks.actions)

    def pick_in_a_panel(self):
        panel = self.someone()
        for _ in range(self.random.randint(1, 3)):
            fight = self.table.fight
            if fighter := fight.find(panel):
                lines = self.table.offers().panel(fighter)
                self.tap_one_of((each for picks in lines for each in picks.actions), panel)

    def fell_someone(self):
        """By chance alone this would be too rare, and it is where turns get lost."""
        fighter, (event, inputs) = self.someone(), FELLING[self.table.game]
        if fighter is None:
            return
        self.tap(f"{event}:{fighter}", fighter, **inputs)
        if self.random.random() < 0.5 or self.table.fight.phase == "declare":
            self.tap(self.table.prompt.main.id)
        if self.random.random() < 0.5 and self.table.fight.find(fighter):
            self.tap(f"heal:{fighter}", fighter)

    def tap_anything(self):
        self.tap_one_of(self.table.actions().values())

    def switch_a_ruling(self):
        table = self.table
        if switches := table.service.game(table.game).switches:
            name, log = self.random.choice([*switches]), table.ask("log")["html"]
            table.rulings = {name: self.random.choice(switches[name].options)}
            assert table.ask("log")["html"] == log
            table.ask("show")

    def undo_and_redo(self):
        for _ in range(min(self.random.randint(1, 3), len(self.table.done))):
            self.table.undo()
            self.is_the_state_of_its_step()
        for _ in range(min(self.random.randint(0, 3), len(self.table.undone))):
            self.table.redo()

    def is_the_state_of_its_step(self):
        assert self.table.state == self.states[len(self.table.done)]

    def whoever_can_act_gets_a_turn(self):
        table = self.table
        turns.check_everyone_gets_a_turn(table.game, table.fight, self.served[len(table.done)])

    def the_big_button_is_the_default_action(self):
        fight, main = self.table.fight, self.table.prompt.main
        if fight.winner == "party" and not fight.turns:
            assert main.id == "new_fight"
        elif fight.phase != "setup" or len({each.side for each in fight.fighters}) > 1:
            default = self.table.device.table.course.default_action(fight)
            assert (default.id, default.label, default.form) == (main.id, main.label, None)

    def is_sound(self):
        table = self.table.device.table
        assert not table.is_fight_damaged
        # A new codec remembers nothing, so this is the fight as another tab reads it.
        assert Codec(table.game).fight(whole_fight(table.records.get)) == table.fight
        assert not any("<script>" in part for part in self.table.html.values())
        assert not doubled(*self.table.log[-5:])

    def can_be_forecast_and_saved(self):
        table = self.table
        assert table.service.wording(table.language).say("fight.log.unknown") not in table.log
        if table.device.table.game.tactics and has_both_sides(table.fight):
            Run(table.device.table, 1, Random(table.seed)).finish()
        other = Table(table.service, table.game)
        other.load(json.dumps(table.file))
        assert other.fight == table.fight
        for _ in other.done:
            other.undo()
            assert whole_fight(other.state.get) in [whole_fight(each.get) for each in self.states]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", FIGHTS)
def test_any_sequence_of_taps(service, game, seed):
    fight = AnyFight(service, game, seed)
    weights = {
        fight.go_on: 3,
        fight.play_the_foes: 1,
        fight.type_a_roll: 2,
        fight.pick_in_the_prompt: 3,
        fight.pick_in_a_panel: 3,
        fight.fell_someone: 1,
        fight.tap_anything: 1,
        fight.switch_a_ruling: 0.5,
        fight.undo_and_redo: 1,
    }
    for step in [fight.start, *fight.random.choices([*weights], [*weights.values()], k=40)]:
        step()
        fight.is_the_state_of_its_step()
        fight.whoever_can_act_gets_a_turn()
        fight.the_big_button_is_the_default_action()
        fight.is_sound()
    fight.can_be_forecast_and_saved()
