"""A `statblock` fence: a creature in YAML, as Obsidian's Fantasy Statblocks has it."""

import re
from collections.abc import Callable, Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement

from harcrend import limits
from harcrend.parse.anchors import folded
from harcrend.parse.text import set_text
from harcrend.problems import SourceError
from harcrend.sources.secrecy import labels_secret
from harcrend.sources.yaml_text import load_yaml
from rules.wording import readable

NEED_THE_PLUG_IN = frozenset({"image", "monster", "creature", "extends"})

_KIND = ("size", "type", "subtype", "alignment")
_KEYS = {
    **{key: key for key in ("name", "desc", "stats", "spells", *_KIND)},
    **{"név": "name", "leírás": "desc", "abilitymods": "stats"},
}
_PLAINER = {"skillsaves": "skills", "ac_class": "armour"}
_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")  # What six `stats` stand for.
# These only steer the plug-in, or repeat what an action's text says.
_NOT_SHOWN = re.compile(
    r"layout|dice|render|bestiary|statblock|columns?(width|height)?|forcecolumns|image|token"
    r"|monster|creature|attack_bonus|damage_dice|damage_bonus",
    re.IGNORECASE,
)
# People leave out the quotes around "Hit: 5", "**Bite**" and "[[Ogre]]", which YAML needs.
_NEEDS_QUOTES = re.compile(
    r"^([ -]*[^\W\d][\w ]*: +)(?=[*`@&!]|\[\[|[^\s\"'|>\[{].*(?::(?: |$)| #))(.+)", re.MULTILINE
)
_BREAK_OUTSIDE_TABLE = re.compile(r"(?<!\|)\n[ \t]*|\n[ \t]*+(?!\|)")
_SHORT = 24  # Characters. A longer figure gets a line of its own.


def read_statblock(text: str) -> dict[str, object]:
    if len(text) > limits.PARAGRAPH_CHARACTERS:
        raise SourceError(f"It is over {limits.PARAGRAPH_CHARACTERS:,} characters.")
    text = text.expandtabs(4)
    try:
        values = load_yaml(text, allows_aliases=False)
    except SourceError:
        values = load_yaml(_NEEDS_QUOTES.sub(_quoted, text), allows_aliases=False)
    if not isinstance(values, dict):
        raise SourceError("It is not a list of 'key: value' lines.")
    return values


def _quoted(entry: re.Match[str]) -> str:
    return "{}'{}'".format(entry[1], entry[2].strip().replace("'", "''"))


def refuse_secret(text: str, line: int) -> None:
    """For a block that cannot be read, and so would show whole."""
    if any(map(labels_secret, re.findall(r"(?m)^[ -]*([\w -]+):", text))):
        raise SourceError("This stat block is not valid YAML, so its secret would show.", line)


class StatBlock:
    """Its name is a heading, unless the one `above` names the creature. `blocks` reads Markdown."""

    def __init__(
        self,
        values: Mapping[str, object],
        above: Element,
        line: int,
        blocks: Callable[[str], Element],
    ) -> None:
        self.element = Element("div", {"class": "statblock"})
        self._line = line
        self._blocks = blocks
        # A block that only names a creature of the plug-in's own bestiary shows that name.
        rest = _shown({"name": values.get("monster") or values.get("creature", "")} | dict(values))
        if name := _text(rest.pop("name", "")):
            is_named = folded(name) == folded(above.text or "")
            tag = "p" if is_named else f"h{min(int(above.tag[1]) + 1, 6)}"
            self._add(self.element, tag, name, "statblock-name")
        size, kind, subtype, alignment = (_text(rest.pop(key, "")) for key in _KIND)
        kind = " ".join(filter(None, (size, kind, subtype and f"({subtype})")))
        if about := ", ".join(filter(None, (kind, alignment))):
            self._add(self.element, "p", about, "statblock-kind")
        for key, value in rest.items():
            if key == "stats" and isinstance(value, list) and len(value) == len(_ABILITIES):
                self._abilities(value)
            elif isinstance(value, list) and (key == "spells" or any(map(_feature, value))):
                self._features(key, value)
            else:
                self._figure(key, _text(value))

    def _figure(self, key: str, value: str) -> None:
        is_open = len(self.element) and self.element[-1].get("class") == "statblock-figures"
        if not is_open:
            SubElement(self.element, "dl", {"class": "statblock-figures"})
        pair = SubElement(self.element[-1], "div", {"class": "long"} if value[_SHORT:] else {})
        self._add(pair, "dt", f"{_label(key)} ")
        self._add(pair, "dd", value)

    def _abilities(self, scores: list[object]) -> None:
        row = SubElement(self.element, "dl", {"class": "statblock-abilities"})
        for ability, score in zip(_ABILITIES, scores, strict=True):
            pair = SubElement(row, "div")
            SubElement(SubElement(pair, "dt"), "wording", key=f"site.ability.{ability}")
            self._add(pair, "dd", _text(score))

    def _features(self, key: str, features: list[object]) -> None:
        named = [_feature(each) or _line_of_spells(each) for each in features]
        shown = [(name, text) for name, text in named if (name or text) and not labels_secret(name)]
        if [name for name, _ in shown] != [_label(key)]:
            self._add(self.element, "p", _label(key), "statblock-part")
        for name, text in shown:
            first, _, others = text.partition("\n")
            paragraph = SubElement(self.element, "p")
            if name:
                self._add(paragraph, "strong", name if name[-1] in ".:!?" else f"{name}.")
            self._add(paragraph, "bare", f" {first}")
            if others:  # Each line is a paragraph, as the plug-in shows it.
                self.element.extend(self._blocks(_BREAK_OUTSIDE_TABLE.sub("\n\n", f"\n{others}")))

    def _add(self, parent: Element, tag: str, text: str, class_name: str = "") -> None:
        set_text(
            SubElement(parent, tag, {"class": class_name} if class_name else {}), self._line, text
        )


def _feature(item: object) -> tuple[str, str] | None:
    """The name and the text of a trait or an action."""
    if isinstance(item, list) and len(item) == 2:
        return _text(item[0]), _text(item[1])
    if not isinstance(item, dict) or not {"name", "desc"} & set(map(_key, item)):
        return None
    rest = _shown(item)
    name, text = (_text(rest.pop(key, "")) for key in ("name", "desc"))
    return name, f"{text}\n{_text(rest)}".strip()


def _line_of_spells(item: object) -> tuple[str, str]:
    """YAML reads "At will: light" as a key and its value."""
    if isinstance(item, dict) and len(item) == 1 and _text(item):
        [(name, spells)] = item.items()
        return f"{name}:", _text(spells)
    return "", _text(item)


def _shown(values: Mapping[str, object]) -> dict[str, object]:
    return {
        _key(key): value
        for key, value in values.items()
        if _text(value) and not (_NOT_SHOWN.fullmatch(key) or labels_secret(key))
    }


def _key(written: str) -> str:
    return _KEYS.get(written.lower(), written)


def _text(value: object) -> str:
    match value:
        case [[str() as target]]:  # How YAML reads a [[link]] without quotes.
            return f"[[{target}]]"
        case list():
            return ", ".join(filter(None, map(_text, value)))
        case dict():
            return ", ".join(_pairs(value))
    return "" if value in ("~", "null") else str(value).strip()


def _pairs(values: Mapping[str, object]) -> Iterator[str]:
    for key, value in values.items():
        if (text := _text(value)) and not (_NOT_SHOWN.fullmatch(key) or labels_secret(key)):
            yield f"{_label(key)} {text}"


def _label(key: str) -> str:
    """`hit_dice` is "Hit dice", `trait_01` is "Trait", and `ac` is "AC"."""
    key = _PLAINER.get(key) or re.sub(r"_0\d$", "", key)
    return key.upper() if len(key) <= 2 and key.islower() else readable(key)
