"""What a site tells the core."""

import json
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, Never

_NOTHING: Mapping[str, Never] = MappingProxyType({})
# The other catalogue entries are for templates, and a phone need not download them.
_TEMPLATE_ONLY = ("site.", "form.")


class Setup(NamedTuple):
    """wording: each language's catalogue.
    links: for each language, the URL of each rule and calculator, from the site's root.
        A calculator's key is `calculator:<name>`.
    rulings: the site's own positions of switches, by `<game>.<ruling>`.
    tables: changed cells and added rows, by game, table and row. See `overridden`.
    modules: the site's own calculators, one in each module. See `own_name`.
    language: that of a request that names none.
    games: the site's own games, by name. Each is the JSON of a `rules.game.own.Declaration`.
    """

    wording: Mapping[str, Mapping[str, str]]
    links: Mapping[str, Mapping[str, str]] = _NOTHING
    rulings: Mapping[str, str] = _NOTHING
    tables: Mapping[str, Mapping[str, Mapping[str, object]]] = _NOTHING
    modules: Sequence[str] = ()
    language: str = "hu"
    games: Mapping[str, Any] = _NOTHING

    def to_json(self) -> str:
        """The setup as the browser needs it. Order is kept: it is that of a table's new rows."""
        wording = {
            language: {key: entries[key] for key in entries if not key.startswith(_TEMPLATE_ONLY)}
            for language, entries in self.wording.items()
        }
        fields = self._replace(wording=wording)._asdict()
        return json.dumps(fields, default=dict, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> "Setup":
        return cls(**json.loads(text))


def own_name(module: str) -> str:
    """A site's calculator is named by its file: `calculators.<game>.fall` is `<game>.fall`."""
    return module.partition(".")[2]
