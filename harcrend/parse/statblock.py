"""A `statblock` fence: a creature in YAML, as Obsidian's Fantasy Statblocks has it."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, SubElement

from harcrend import limits
from harcrend.parse.text import set_text
from harcrend.problems import SourceError
from harcrend.sources.secrecy import Secrecy, secrecy
from harcrend.sources.yaml_text import load_yaml
from rules.wording import readable

NEED_THE_PLUG_IN = frozenset({"image", "monster", "creature", "extends"})

_KIND = ("size", "type", "subtype", "alignment")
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
    if any(map(_is_secret, re.findall(r"(?m)^[ -]*([\w -]+):", text))):
        raise SourceError("This stat block is not valid YAML, so its secret would show.", line)


class StatBlock:
    """`name_tag` is a heading's, unless the heading above already names the creature."""

    def __init__(self, values: Mapping[str, object], name_tag: str, line: int) -> None:
        self.element = Element("div", {"class": "statblock"})
        self._line = line
        # A block that only names a creature of the plug-in's own bestiary shows that name.
        rest = _shown({"name": values.get("monster") or values.get("creature", "")} | dict(values))
        if name := _text(rest.pop("name", "")):
            self._add(self.element, name_tag, name, "statblock-name")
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
        self._add(self.element, "p", _label(key), "statblock-part")
        for feature in features:
            name, text = _feature(feature) or ("", _text(feature))
            if _is_secret(name):
                continue
            first, *others = [line for line in text.split("\n") if line.strip()] or [""]
            paragraph = SubElement(self.element, "p")
            if name:
                self._add(paragraph, "strong", name if name[-1] in ".:!?" else f"{name}.")
            self._add(paragraph, "bare", f" {first}")
            for other in others:
                self._add(self.element, "p", other)

    def _add(self, parent: Element, tag: str, text: str, class_name: str = "") -> None:
        set_text(
            SubElement(parent, tag, {"class": class_name} if class_name else {}), self._line, text
        )


def _feature(item: object) -> tuple[str, str] | None:
    """The name and the text of a trait or an action."""
    if isinstance(item, list) and len(item) == 2:
        return _text(item[0]), _text(item[1])
    if not isinstance(item, dict) or not {"name", "desc"} & set(map(str.lower, item)):
        return None
    rest = _shown(item)
    name, text = (_text(rest.pop(key, "")) for key in ("name", "desc"))
    return name, f"{text}\n{_text(rest)}"


def _shown(values: Mapping[str, object]) -> dict[str, object]:
    known = ("name", "desc", "stats", "spells", *_KIND)
    return {
        key.lower() if key.lower() in known else key: value
        for key, value in values.items()
        if _text(value) and not (_NOT_SHOWN.fullmatch(key) or _is_secret(key))
    }


def _is_secret(name: str) -> bool:
    """A trait may well be called "Hide" or "Hidden"."""
    return secrecy(name) is Secrecy.SECRET or (
        secrecy(name) is Secrecy.DOUBTFUL and len(re.split("[ _-]", name)) > 1
    )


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
        if (text := _text(value)) and not (_NOT_SHOWN.fullmatch(key) or _is_secret(key)):
            yield f"{_label(key)} {text}"


def _label(key: str) -> str:
    """`hit_dice` is "Hit dice", and `ac` is "AC"."""
    return key.upper() if len(key) <= 2 and key.islower() else readable(key)
