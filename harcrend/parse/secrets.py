"""The passages that a page marks as secret: between markers, in an element, or in a callout."""

import re
from collections.abc import Callable, Iterable, Iterator

from markdown_it.common.html_re import open_tag
from markdown_it.token import Token

from harcrend.parse.blocks.parser import is_statblock, prose_of
from harcrend.parse.tags import Tag, tags_in
from harcrend.problems import SourceError
from harcrend.sources.secrecy import Secrecy, letters, says_game_master_only, secrecy

_MARKER = re.compile(
    r"(?:<![-–—]|%%|\{/\*|\{#|\[//\]: *# *\()(?P<says>[^<>%{}()]{2,80}?)"
    r"(?:(?:--|[–—])>|%%|\*/\}|#\}|\))"
)
_CODE = r"^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)(?s:.*?)^[ \t>]*+(?P=fence)|`[^`\n]*`"
_BEGINS = re.compile(r"(?i)start|begin|region|eleje|kezdete|innen")
_ENDS = re.compile(r"(?i)/|end(?: of)?|stop|v[eé]ge|eddig")
_OPEN_TAG = re.compile(open_tag)
_VOID = ("img", "input", "br", "hr", "source", "link", "meta")
# Other tools' ways to mark text. Each has names in it, which may be words for a secret.
_FOREIGN = re.compile(
    r"\[!([^\[\]]+)\]|\{(?:%|\{[<%#]|:? ?\.|:)([^{}]*+)\}|^:::(.*)|(?<!\S)#(\S+)"
    r"|\{ *([\w.]++) *&&|^([\w-]++)::|\[/([\w-]++)\]",
    re.MULTILINE,
)
_HIDES_ELSEWHERE = re.compile(
    r"\{%-? *(?:if +(?:false|nil)|unless +true)\b|\{ *false *&&|^% (?=\S)", re.MULTILINE
)
_MAY_BE_MARKED = re.compile(r"[{<#%]|\[[!/]|::")  # Spares most paragraphs the slower searches.
_UNDISPLAYED = re.compile(r"(?i)display: *none|visibility: *hidden")
_SWITCHED_ON = re.compile(r"""(?im)^[ \t-]*+["']?([\w -]++)["']?: *["']?(?:true|yes|igen)\b""")


def passage_end(text: str, start: int) -> int | None:
    """Where the secret ends, if an element or a marker such as `<!-- gm-only -->` begins one."""
    if tag := secret_element(text, start):
        if tag.name in _VOID or text.endswith("/>", start, start + tag.end):
            return start + tag.end
        namesakes = rf"(?s:<!--.*?-->)|<(?P<says>/?){re.escape(tag.name)}(?=[\s>])[^<>]*>"
        if end := _partner(text, start + tag.end, namesakes, lambda slash: -1 if slash else 1):
            return end
        raise SourceError(f"This secret is never closed. Add </{tag.name}>")
    opening = _MARKER.match(text, start)
    if not opening or not _marks_secret(says := opening["says"]):
        return None
    if _nesting(says) < 0:
        raise SourceError(f"'{opening[0]}' ends a secret that never began. Mark where it begins.")
    end = _partner(text, opening.end(), _MARKER.pattern, _nesting)
    if not end and _nesting(says):
        closing = f"<!-- /{says.strip('-=:! ')} -->"
        raise SourceError(f"This secret is never closed. Add {closing}, or remove this marker.")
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
        if Secrecy.SECRET in map(secrecy, _names_of(tag)) or (is_hidden and tag.name != "input"):
            return tag
    return None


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
        case "fence" if is_statblock(token):
            return _SWITCHED_ON.findall(token.content)
    return token.info.split()[:1] if token.type == "fence" else []
