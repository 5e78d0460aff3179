"""Typed inputs. A calculator declares them once; its form and its validation follow."""

from rules.fields.base import Field, Group, Inputs, Rows
from rules.fields.choices import Choice, Choices, Flag, Option, Preset
from rules.fields.numbers import Integer, Number, OptionalInteger, Roll
from rules.fields.text import DiceField, LongText, Text

__all__ = [
    "Choice",
    "Choices",
    "DiceField",
    "Field",
    "Flag",
    "Group",
    "Inputs",
    "Integer",
    "LongText",
    "Number",
    "Option",
    "OptionalInteger",
    "Preset",
    "Roll",
    "Rows",
    "Text",
]
