"""What a built form says before any script has run."""

from harcrend.embeds.forms import FormBuilder
from rules.fields import Choice, Choices, DiceField, Flag, Inputs, Integer, Preset, Roll


class Ambush(Inputs):
    roll = Roll(20)
    named = Roll(20, label="Attack (d20)")
    weapon = Preset(lambda rules: {"axe": {"dice": "1k8", "heavy": True}}, start="axe", fold="more")
    dice = DiceField(fold="more")
    heavy = Flag(fold="more")
    bonus = Integer(0, 9, fold="more")
    cover = Choice(["none", "half cover"], start="half cover", fold="more")
    light = Choice(["day", "dusk"], start="dusk", fold="more")
    size = Choice(["small", "large"], fold="more")
    states = Choices(["prone", "blind"], start=["blind"], fold="more")
    hidden = Integer(0, 9, start=5, shown_when={"size": ("large",)}, fold="more")


def built(service):
    return FormBuilder([], None, service.wording("en")).view(Ambush)


def test_a_fold_names_all_that_is_set_in_it_and_nothing_else(service):
    [fold] = built(service).folds.values()
    assert fold.holds == "axe, Dice 1d8, Heavy, half cover, Light – dusk, blind"


def test_a_roll_names_its_die_once(service):
    assert [view.dice for view in built(service).common] == ["1d20", ""]
