"""The envelope of a request: everything in it but the calculator's own inputs."""

import json
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from rules.dice.rolling import Generator
from rules.errors import InputError, quote
from rules.wording import Message

_KEYS = ("calculator", "inputs", "rulings", "language", "seed", "roll", "root")


class Request(NamedTuple):
    """With `roll`, the core rolls the dice. With `root`, the answer also comes as HTML.

    `remarks` has the keys that mean nothing here, such as a comment or the expected outputs.
    """

    calculator: str
    inputs: Mapping[str, Any]
    rulings: Mapping[str, str]
    seed: int | str | None
    roll: bool
    root: str | None
    remarks: Mapping[str, object]

    def generator(self) -> Generator:
        return new_generator(self.seed)

    def check_remarks(self, fields: Collection[str]) -> None:
        """Refuses inputs that stand outside `inputs`, which would get the defaults' answer."""
        for key, value in self.remarks.items():
            if key in fields:
                raise InputError(key, Message("core.error.stray_input", name=key))
            holds_inputs = isinstance(value, Mapping) and value and set(value) <= set(fields)
            if holds_inputs and not self.inputs and key != "outputs":
                raise _slip(key, "inputs")


def new_generator(seed: int | str | None = None) -> Generator:
    # Imported here to keep it out of the browser's start-up.
    from random import Random

    return Random(seed.encode(errors="replace") if isinstance(seed, str) else seed)


def read_request(raw: Mapping[str, Any], languages: Sequence[str]) -> Request:
    """Keys that mean nothing here are ignored, unless they look like a slip for one that does."""
    remarks = {str(key): value for key, value in raw.items() if key not in _KEYS}
    check_keys(remarks, _KEYS)
    language = raw.get("language")
    if language is not None and language not in languages:
        message = Message("core.error.unknown_option", value=quote(language), known=languages)
        raise InputError("language", message)
    return Request(
        calculator=_part(raw, "calculator", str, "core.error.not_text") or "",
        inputs=_part(raw, "inputs", Mapping, "core.error.not_an_object") or {},
        rulings=_part(raw, "rulings", Mapping, "core.error.not_an_object") or {},
        seed=_part(raw, "seed", int | str, "core.error.not_a_seed"),
        roll=bool(_part(raw, "roll", bool, "core.error.roll_is_a_flag")),
        root=_part(raw, "root", str, "core.error.not_text"),
        remarks=remarks,
    )


def check_keys(keys: Collection[str], known: Sequence[str]) -> None:
    """Refuses a key that looks like a slip for a known one."""
    for key in (each for each in keys if each not in known):
        if meant := next((each for each in known if _is_slip_for(key, each)), None):
            raise _slip(key, meant)


def with_rolls(inputs: Mapping[str, Any], rolled: Mapping[str, object]) -> dict[str, Any]:
    """A copy of raw inputs, with values set by their dotted paths."""
    copy: dict[str, Any] = json.loads(json.dumps(inputs))
    for path, value in rolled.items():
        *parents, name = path.split(".")
        holder: Any = copy
        for parent in parents:
            if isinstance(holder, list):
                holder = holder[int(parent)]
            else:
                holder[parent] = holder.get(parent) or {}
                holder = holder[parent]
        if isinstance(holder, list):  # Of rolls, which may end before this one.
            holder += [None] * (int(name) + 1 - len(holder))
            holder[int(name)] = value
        else:
            holder[name] = value
    return copy


def _is_slip_for(key: str, known: str) -> bool:
    """Cut short, in the plural or in capitals; or, if long, with one letter wrong or misplaced."""
    key = key.strip().lower()
    if key == f"{known}s" or (len(key) >= 4 and known.startswith(key)):
        return True
    typed, right = Counter(key), Counter(known)
    return len(known) >= 6 and max((typed - right).total(), (right - typed).total()) <= 1


def _slip(key: str, meant: str) -> InputError:
    return InputError(quote(key), Message("core.error.unknown_key", name=quote(key), meant=meant))


def _part(raw: Mapping[str, Any], name: str, kind: Any, complaint: str) -> Any:
    value = raw.get(name)
    if value is not None and not isinstance(value, kind):
        raise InputError(name, Message(complaint))
    return value
