"""House rules: a game's frozen rules, with some of their values replaced."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, TypeVar

from rules.game_rules import GameRules

RulesT = TypeVar("RulesT", bound=GameRules)


def overridden(rules: RulesT, changes: Mapping[str, Mapping[str, Any]]) -> RulesT:
    """Apply changes such as `{"numbers": {"overstrike_margin": 40}, "fog": {"light": {"ve": 5}}}`.

    A row that a table lacks is added. The build has checked the changes already.
    """
    parts = {name: _changed(getattr(rules, name), cells) for name, cells in changes.items()}
    return rules._replace(**parts) if parts else rules


def _changed(part: Any, changes: Mapping[str, Any]) -> Any:
    if not isinstance(part, Mapping):
        return part._replace(**changes)
    row_type = type(next(iter(part.values())))
    rows = {
        name: part[name]._replace(**cells) if name in part else row_type(**cells)
        for name, cells in changes.items()
    }
    return MappingProxyType({**part, **rows})
