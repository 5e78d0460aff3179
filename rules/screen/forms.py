"""Moves values between a record and a form whose fields have the same names."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Annotated, TypeAlias, TypeVar, get_args, get_origin

from rules.dice.faces import Faces
from rules.dice.notation import Dice, parse_dice
from rules.fields import DiceField, Group, Inputs, Rows
from rules.records.codec import Json, Record, decode, encode
from rules.wording import Catalogue

RecordT = TypeVar("RecordT")

# A form's values as typed, by the names of its fields.
Values: TypeAlias = Mapping[str, Json]


def values_of(record: object, form: type[Inputs]) -> Record:
    return _offered(encode(record), form)


def with_dice_worded(values: Values, form: type[Inputs], wording: Catalogue) -> Record:
    """Dice are stored with one letter, and shown with the reader's."""
    worded = dict(values)
    for name, value in values.items():
        field = form.fields.get(name)
        if isinstance(field, Rows):
            worded[name] = [with_dice_worded(row, field.inputs, wording) for row in value]
        elif isinstance(field, DiceField) and value:
            worded[name] = wording.text(parse_dice(value).phrase())
    return worded


def filled(record: RecordT, inputs: Inputs) -> RecordT:
    """The record with the form's values. Dice are kept as notation, and as "" if left out."""
    kind = type(record)
    return decode(kind, encode(record) | _taken(inputs, kind))


def _offered(values: Record, form: type[Inputs]) -> Record:
    offered = {name: value for name, value in values.items() if name in form.fields}
    for name, value in offered.items():
        field = form.fields[name]
        if isinstance(field, Rows):
            offered[name] = [_offered(row, field.inputs) for row in value]
        elif isinstance(field, Group):
            offered[name] = _offered(value, field.inputs)
    return offered


def _taken(inputs: Inputs, kind: Json) -> Record:
    return {
        field.name: _stored(getattr(inputs, field.name), field.type)
        for field in fields(kind)
        if field.name in inputs.fields
    }


def _stored(value: object, kind: Json) -> object:
    if isinstance(value, Dice):
        return value.written()
    if isinstance(value, Faces):
        return int(value)
    if isinstance(value, tuple):
        return [_stored(item, get_args(kind)[0]) for item in value]
    if isinstance(value, Inputs):
        return _taken(value, kind)
    origin: Json = get_origin(kind)
    is_text = (get_args(kind)[0] if origin is Annotated else kind) is str
    return "" if value is None and is_text else value
