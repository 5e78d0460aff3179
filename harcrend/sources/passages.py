"""Secret passages: between two markers such as `<!-- gm-only -->`, or in an HTML element."""

import re
from collections.abc import Callable

from markdown_it.common.html_re import open_tag

from harcrend.problems import SourceError
from harcrend.sources.secrecy import Secrecy, letters, secrecy
from harcrend.sources.tags import Tag, tags_in

_MARKER = re.compile(
    r"(?:<![-–—]|%%|\{/\*|\{#|\[//\]: *# *\()(?P<says>[^<>%{}()]{2,80}?)"
    r"(?:(?:--|[–—])>|%%|\*/\}|#\}|\))"
)
_CODE = r"^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)(?s:.*?)^[ \t>]*+(?P=fence)|`[^`\n]*`"
_BEGINS = re.compile(r"(?i)start|begin|region|eleje|kezdete|innen")
_ENDS = re.compile(r"(?i)/|end(?: of)?|stop|v[eé]ge|eddig")
_OPEN_TAG = re.compile(open_tag)
_VOID = ("img", "input", "br", "hr", "source", "link", "meta")


def passage_end(text: str, start: int, line: int | None) -> int | None:
    """Where the secret ends, if an element or a marker such as `<!-- gm-only -->` begins one."""
    if tag := secret_element(text, start):
        if tag.name in _VOID or text.endswith("/>", start, start + tag.end):
            return start + tag.end
        namesakes = rf"(?s:<!--.*?-->)|<(?P<says>/?){re.escape(tag.name)}(?=[\s>])[^<>]*>"
        if end := _partner(text, start + tag.end, namesakes, lambda slash: -1 if slash else 1):
            return end
        raise SourceError(f"This secret is never closed. Add </{tag.name}>", line)
    opening = _MARKER.match(text, start)
    if not opening or not _marks_secret(says := opening["says"]):
        return None
    if _nesting(says) < 0:
        raise SourceError(f"'{opening[0]}' ends a secret that never began. Mark its start.", line)
    end = _partner(text, opening.end(), _MARKER.pattern, _nesting)
    if not end and _nesting(says):
        closing = f"<!-- /{says.strip('-=:! ')} -->"
        raise SourceError(f"This secret is never closed. Add {closing}, or remove the mark.", line)
    return end


def _partner(text: str, start: int, marks: str, nesting: Callable[[str], int]) -> int | None:
    """The end of the mark that closes what was opened before `start`. One in code is only text."""
    depth = 1
    for found in re.compile(f"(?im){_CODE}|{marks}").finditer(text, start):
        if found["says"] is not None:
            depth += nesting(found["says"])
        if not depth:
            return found.end()
    return None


def _nesting(comment: str) -> int:
    """1 for "secret", -1 for "titkos vége" or "end", and 0 for a whole note: "GM: he lies"."""
    label, _, rest = comment.partition(": ")
    if _name_in(rest):
        if not _BEGINS.search(label) and not _ENDS.search(label):
            return 0
        comment = label
    name = _name_in(comment)
    if _ENDS.search(comment):
        return -1 if secrecy(name) or not name else 0
    return 1 if secrecy(name) else 0


def _marks_secret(comment: str) -> bool:
    return any(secrecy(_name_in(each)) for each in (comment, comment.partition(": ")[0]))


def _name_in(comment: str) -> str:
    """Of "begin secret", it is "secret"."""
    return letters(_BEGINS.sub("", _ENDS.sub("", comment)))


def secret_element(text: str, start: int) -> Tag | None:
    """The tag here, if it is `hidden`, or its name or a class is a word for a secret."""
    written = _OPEN_TAG.match(text, start)
    for tag in tags_in(written[0])[:1] if written else ():
        is_hidden = tag.attributes.get("hidden", "until-found") != "until-found"
        if Secrecy.SECRET in map(secrecy, names_of(tag)) or (is_hidden and tag.name != "input"):
            return tag
    return None


def names_of(tag: Tag) -> list[str]:
    classes = (tag.attributes.get("class") or tag.attributes.get("classname", "")).split()
    return [] if "revealed" in classes else [tag.name, *classes]  # As Foundry marks it.
