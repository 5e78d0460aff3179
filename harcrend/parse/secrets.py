"""The passages that a page marks as secret: between markers, in an element, or in a callout."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from markdown_it.common.html_re import open_tag
from markdown_it.token import Token

from harcrend.parse.blocks.parser import prose_of
from harcrend.parse.tags import Tag, tags_in
from harcrend.problems import SourceError
from harcrend.sources.secrecy import Secrecy, letters, says_game_master_only, secrecy

_MARKER = re.compile(
    r"(?:<!--|%%|\{/\*|\{#|\[//\]: *# *\()([/#\w\s:-]{2,60}?)(?:-->|%%|\*/\}|#\}|\))"
)
_BEGINS = re.compile(r"(?i)\b(?:start|begin|region|eleje|kezdete)\b")
_ENDS = re.compile(r"(?i)/|\bend(?: of)?|(?:end|stop|v[eé]ge)\b")
_OPEN_TAG = re.compile(open_tag)
_VOID = ("img", "input", "br", "hr", "source", "link", "meta")
# Other tools' ways to mark text. Each has names in it, which may be words for a secret.
_FOREIGN = re.compile(
    r"\[!([^\[\]]+)\]|\{(?:%|\{[<%#]|:? ?\.)([^{}]*+)\}|^:::(.*)|(?<!\S)#(\S+)"
    r"|\{ *([\w.]++) *&&|^([\w-]++)::",
    re.MULTILINE,
)
_HIDES_ELSEWHERE = re.compile(
    r"\{%-? *(?:if +(?:false|nil)|unless +true)\b|\{ *false *&&|^% (?=\S)", re.MULTILINE
)
_MAY_BE_MARKED = re.compile(r"[{<#%]|\[!|::")  # Spares most paragraphs the slower searches.
_UNDISPLAYED = re.compile(r"display: *none|visibility: *hidden")


def marked_passage_end(text: str, start: int) -> int | None:
    """If the comment here is a marker such as `<!-- gm-only -->`, where its partner ends."""
    opening = _MARKER.match(text, start)
    if not opening or not _marks_secret(opening[1]):
        return None
    if _ENDS.search(opening[1].partition(": ")[0]):
        raise SourceError(f"'{opening[0]}' ends a secret that never began. Mark where it begins.")
    depth, end = 1, None
    for marker in _MARKER.finditer(text, opening.end(), _last_closing(text)):
        if _closes(marker[1]):
            depth, end = depth - 1, marker.end()
        elif _marks_secret(marker[1]):
            depth += 1
        if not depth:
            return end
    # A comment that says just "secret" or "GM note" needs no partner.
    name = opening[1].strip()
    if ": " not in name and (_BEGINS.search(name) or says_game_master_only(name)):
        raise SourceError(f"This secret is never closed. Add <!-- /{name} -->")
    return end


def _marks_secret(comment: str) -> bool:
    return bool(secrecy(_name_in(comment)))


def _closes(comment: str) -> bool:
    """As "/secret", "titkos vége" and a bare "end" do."""
    return bool(_ENDS.search(comment)) and (_marks_secret(comment) or not _name_in(comment))


def _name_in(comment: str) -> str:
    """Of "begin secret: the plot", it is "secret"."""
    return letters(_BEGINS.sub("", _ENDS.sub("", comment)).strip(": ").partition(": ")[0])


@lru_cache(maxsize=1)
def _last_closing(text: str) -> int:
    return max((each.end() for each in _MARKER.finditer(text) if _closes(each[1])), default=0)


def secret_element(text: str, start: int) -> Tag | None:
    """The tag here, if it is `hidden`, or its name or a class is a word for a secret."""
    written = _OPEN_TAG.match(text, start)
    for tag in tags_in(written[0])[:1] if written else ():
        is_hidden = tag.attributes.get("hidden", "until-found") != "until-found"
        if Secrecy.SECRET in map(secrecy, _names_of(tag)) or (is_hidden and tag.name != "input"):
            return tag
    return None


def element_end(text: str, start: int, tag: Tag) -> int:
    if tag.name in _VOID or text.endswith("/>", start, start + tag.end):
        return start + tag.end
    depth = 0
    namesakes = rf"(?is)<!--.*?-->|`[^`\n]*`|<(/?){re.escape(tag.name)}(?=[\s>])[^<>]*>"
    for found in re.compile(namesakes).finditer(text, start):
        depth += {"": 1, "/": -1}.get(found[1], 0)
        if not depth:
            return found.end()
    raise SourceError(f"This secret is never closed. Add </{tag.name}>")


def _names_of(tag: Tag) -> list[str]:
    classes = (tag.attributes.get("class") or tag.attributes.get("classname", "")).split()
    return [] if "revealed" in classes else [tag.name, *classes]  # As Foundry marks it.


def without_secret_callouts(tokens: list[Token]) -> tuple[list[Token], int]:
    """The other tokens, and the number of callouts that were taken out."""
    kept, count, depth = [], 0, 0
    for index, token in enumerate(tokens):
        if depth:
            depth += token.nesting
        elif token.type == "callout_open" and secrecy(token.meta["name"]) is Secrecy.SECRET:
            count, depth = count + 1, 1
            # If it is empty, its text may stand below it by mistake. It stays, to be asked about.
            if tokens[index + 1].nesting < 0 and not (token.markup == ">" and token.meta["title"]):
                kept += tokens[index : index + 2]
        else:
            kept.append(token)
    return kept, count


def doubts(tokens: Iterable[Token]) -> Iterator[str]:
    """What else in the shown text may be meant to hide some of it, as it is written."""
    for token in tokens:
        if token.nesting and token.type != "callout_open":
            continue
        text = token.meta.get("title") or prose_of(token)
        yield from filter(secrecy, _names_given(token))
        if token.type == "callout_open" and secrecy(text) is Secrecy.SECRET:
            yield text
        if phrase := says_game_master_only(text):
            yield phrase
        if not _MAY_BE_MARKED.search(text):
            continue
        for found in _FOREIGN.findall(text):
            unquoted = re.sub(r"""(["']).*?\1""", "", "".join(found))
            yield from filter(secrecy, re.findall(r"[\w-]+", unquoted))
        for tag in tags_in(text) if "<" in text else ():
            yield from filter(secrecy, _names_of(tag))
            yield from _UNDISPLAYED.findall(tag.attributes.get("style", ""))
        if token.type != "table":
            yield from _HIDES_ELSEWHERE.findall(text)


def _names_given(token: Token) -> list[str]:
    match token.type:
        case "callout_open":
            return [token.meta["name"], *token.info.split()]
        case "attributes":
            return str(token.meta["values"].get("class", "")).split()
        case "component":
            return re.findall(r"[\w-]+", token.content)
    return token.info.split()[:1] if token.type == "fence" else []
