"""A `statblock` fence: a creature in YAML, as Obsidian's Fantasy Statblocks has it."""

import re
from collections.abc import Callable, Mapping
from xml.etree.ElementTree import Element, SubElement

from harcrend import limits
from harcrend.parse.names import folded
from harcrend.problems import SourceError
from harcrend.sources.secrecy import labels_secret
from harcrend.sources.settings import load_yaml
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


def statblock(
    values: Mapping[str, object], above: Element, read_markdown: Callable[[str], Element]
) -> Element:
    """Its name is a heading, unless the one `above` names the creature."""
    block = Element("div", {"class": "statblock"})
    # A block that only names a creature of the plug-in's own bestiary shows that name.
    rest = _shown({"name": values.get("monster") or values.get("creature", "")} | dict(values))
    if name := _text(rest.pop("name", "")):
        is_named = folded(name) == folded(above.text or "")
        tag = "p" if is_named else f"h{min(int(above.tag[1]) + 1, 6)}"
        SubElement(block, tag, {"class": "statblock-name"}).text = name
    size, kind, subtype, alignment = (_text(rest.pop(key, "")) for key in _KIND)
    kind = " ".join(filter(None, (size, kind, subtype and f"({subtype})")))
    if about := ", ".join(filter(None, (kind, alignment))):
        SubElement(block, "p", {"class": "statblock-kind"}).text = about
    for key, value in rest.items():
        if key == "stats" and isinstance(value, list) and len(value) == len(_ABILITIES):
            _add_abilities(block, value)
        elif isinstance(value, list) and (key == "spells" or any(map(_feature, value))):
            _add_features(block, _label(key), value, read_markdown)
        else:
            _add_figure(block, _label(key), _text(value))
    return block


def _add_figure(block: Element, label: str, value: str) -> None:
    if not len(block) or block[-1].get("class") != "statblock-figures":
        SubElement(block, "dl", {"class": "statblock-figures"})
    pair = SubElement(block[-1], "div", {"class": "long"} if len(value) > _SHORT else {})
    SubElement(pair, "dt").text = f"{label} "
    SubElement(pair, "dd").text = value


def _add_abilities(block: Element, scores: list[object]) -> None:
    row = SubElement(block, "dl", {"class": "statblock-abilities"})
    for ability, score in zip(_ABILITIES, scores, strict=True):
        pair = SubElement(row, "div")
        SubElement(SubElement(pair, "dt"), "wording", key=f"site.ability.{ability}")
        SubElement(pair, "dd").text = _text(score)


def _add_features(
    block: Element, label: str, features: list[object], read_markdown: Callable[[str], Element]
) -> None:
    named = [_feature(each) or _line_of_spells(each) for each in features]
    shown = [(name, text) for name, text in named if (name or text) and not labels_secret(name)]
    if [name for name, _ in shown] != [label]:
        SubElement(block, "p", {"class": "statblock-part"}).text = label
    for name, text in shown:
        first, _, others = text.partition("\n")
        paragraph = SubElement(block, "p")
        if name:
            SubElement(paragraph, "strong").text = name if name[-1] in ".:!?" else f"{name}."
        SubElement(paragraph, "bare").text = f" {first}"
        if others:  # Each line is a paragraph, as the plug-in shows it.
            block.extend(read_markdown(_BREAK_OUTSIDE_TABLE.sub("\n\n", f"\n{others}")))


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
    return {_key(key): value for key, value in values.items() if _is_shown(key) and _text(value)}


def _is_shown(key: str) -> bool:
    return not (_NOT_SHOWN.fullmatch(key) or labels_secret(key))


def _key(written: str) -> str:
    return _KEYS.get(written.lower(), written)


def _text(value: object) -> str:
    match value:
        case [[str() as target]]:  # How YAML reads a [[link]] without quotes.
            return f"[[{target}]]"
        case list():
            return ", ".join(filter(None, map(_text, value)))
        case dict():
            texts = {key: _text(each) for key, each in value.items() if _is_shown(key)}
            return ", ".join(f"{_label(key)} {text}" for key, text in texts.items() if text)
    return "" if value in ("~", "null") else str(value).strip()


def _label(key: str) -> str:
    """`hit_dice` is "Hit dice", `trait_01` is "Trait", and `ac` is "AC"."""
    key = _PLAINER.get(key) or re.sub(r"_0\d$", "", key)
    return key.upper() if len(key) <= 2 and key.islower() else readable(key)
