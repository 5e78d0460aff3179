"""Attribute lists such as `{#anchor also="form"}`. Any other text in braces stays as typed."""

import re

_ONE = r"""([#.])([^\s{}]+)|([\w-]+)=(?:["„“]([^"”“]*)["”“]|'([^']*)'|([^\s{}"'„“]+))"""
_ATTRIBUTE = re.compile(_ONE)
ATTRIBUTE_LIST = re.compile(rf"(?<!\{{)\{{:? *(?:(?:{_ONE})(?: +|(?=\}})))+\}}(?!\}})")


def read_attributes(text: str) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for sign, name, key, *values in _ATTRIBUTE.findall(text):
        if sign == "." and "class" in attributes:
            attributes["class"] += f" {name}"
        else:
            attributes[key or ("id" if sign == "#" else "class")] = name or "".join(values)
    return attributes


def split_attributes(text: str) -> tuple[str, dict[str, str]]:
    """The text without the attribute list at its end, and that list."""
    found = ATTRIBUTE_LIST.fullmatch(text, max(text.rfind("{"), 0))
    return (text[: found.start()].rstrip(), read_attributes(found[0])) if found else (text, {})
