"""All that a site's own calculator is likely to import. See docs/adding-a-calculator.md."""

from rules.dice.distribution import Distribution
from rules.dice.notation import parse_dice
from rules.dice.odds import odds_of
from rules.errors import InputError
from rules.fields import (
    Choice,
    Choices,
    DiceField,
    Flag,
    Integer,
    Number,
    OptionalInteger,
    Roll,
    Text,
)
from rules.house.attacks import attack
from rules.house.declaring import calculator
from rules.house.rolls import DiceRoll
from rules.pictures import Histogram
from rules.result import Line, Note, Result, Step, Sum
from rules.wording import percent, signed

__all__ = [
    "Choice",
    "Choices",
    "DiceField",
    "DiceRoll",
    "Distribution",
    "Flag",
    "Histogram",
    "InputError",
    "Integer",
    "Line",
    "Note",
    "Number",
    "OptionalInteger",
    "Result",
    "Roll",
    "Step",
    "Sum",
    "Text",
    "attack",
    "calculator",
    "odds_of",
    "parse_dice",
    "percent",
    "signed",
]
