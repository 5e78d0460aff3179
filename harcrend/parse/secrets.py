"""Takes out the callouts that are secret, and finds what else in the text may be meant to hide."""

import re
from collections.abc import Iterable, Iterator

from markdown_it.token import Token

from harcrend.parse.attributes import read_attributes
from harcrend.parse.blocks import is_statblock, prose_of
from harcrend.problems import SourceError
from harcrend.sources.comments import names_of
from harcrend.sources.secrecy import Entry, Secrecy, marks_draft, says_game_master_only, secrecy
from harcrend.sources.tags import tags_in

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
_SUMMARY = re.compile(r"<summary>(?:\s*+<\w+>)?([^<]*)")
_SWITCHED_ON = re.compile(r"""(?im)^[ \t-]*+["']?([\w -]++)["']?: *["']?(?:true|yes|igen)\b""")
_STRAY_ENTRY = re.compile(
    r"""^[ \t]*(?:\{ *|const |let )?["']?([\w-]++)["']? *(?:::?|=) *["']?([^\W\d][\w-]*+)"""
    r"""["']?[,;]?(?: *\})?(?:[ \t]+#.*|[ \t]*)$""",
    re.MULTILINE,
)
_LABELS_IN_PROSE = ("Status", "Visibility", "Secret", "Secrets", "Public", "Titok", "Láthatóság")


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


def refuse_stray_marks(tokens: list[Token], line_numbers: list[int]) -> None:
    """A draft's mark in the shown text, as under front matter that is indented or never closed."""
    for index, token in enumerate(tokens):
        is_text = token.type in ("inline", "html_block") or (index, token.type) == (0, "code_block")
        for found in _STRAY_ENTRY.finditer(token.content) if is_text else ():
            key, value = found.groups()
            is_prose = key in _LABELS_IN_PROSE and value.lower() not in ("true", "false")
            if token.map and marks_draft(Entry(key, value)) and not is_prose:
                raise SourceError(
                    f"Is this page for readers? '{found[0].strip()}' is outside its front matter. "
                    "Put it between two lines of --- at the very top, unindented, or in "
                    "`backticks`.",
                    line_numbers[token.map[0]] + token.content.count("\n", 0, found.start()),
                )


def doubts(tokens: Iterable[Token]) -> Iterator[str]:
    """What else in the shown text may be meant to hide some of it, as it is written."""
    for token in tokens:
        if token.nesting and token.type != "callout_open":
            continue
        text = token.meta.get("title") or prose_of(token)
        yield from filter(secrecy, _names_given(token))
        titles = [text] if token.type == "callout_open" else _SUMMARY.findall(text)
        yield from (title for title in titles if secrecy(title) is Secrecy.SECRET)
        if phrase := says_game_master_only(text):
            yield phrase
        if not _MAY_BE_MARKED.search(text):
            continue
        for found in _FOREIGN.findall(text):
            unquoted = re.sub(r"""(["']).*?\1""", "", "".join(found))
            yield from filter(secrecy, re.findall(r"[\w-]+", unquoted))
        for tag in tags_in(text) if "<" in text else ():
            yield from filter(secrecy, names_of(tag))
            yield from _UNDISPLAYED.findall(tag.attributes.get("style", ""))
        if token.type != "table":
            yield from _HIDES_ELSEWHERE.findall(text)


def _names_given(token: Token) -> list[str]:
    match token.type:
        case "callout_open":
            return [token.meta["name"], *token.info.split()]
        case "attributes":
            return read_attributes(token.meta["attributes"]).get("class", "").split()
        case "component":
            return re.findall(r"[\w-]+", token.content)
        case "fence" if is_statblock(token):
            return _SWITCHED_ON.findall(token.content)
    return token.info.split()[:1] if token.type == "fence" else []
