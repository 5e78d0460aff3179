"""Text that an author hides: comments in the common tools' syntaxes, and secret passages.

A passage lies between two markers such as `<!-- gm-only -->`, or in an HTML element.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from markdown_it.common.html_re import open_tag

from harcrend.problems import SourceError
from harcrend.sources.secrecy import Secrecy, letters, secrecy
from harcrend.sources.tags import Tag, tags_in

# Of a link's definition. It may stand on the next line, and run over several.
_TITLE = "\n?(?:{})".format(
    "|".join(
        rf"{start}(?:[^{start}{end}\n]|\n(?![ \t]*\n))*+{end}"
        for start, end in ((r"\(", r"\)"), '""', "''")
    )
)


class Syntax(NamedTuple):
    opening: str
    closing: str
    advice: str  # If it is never closed. Without any, the opening is then just text.


SYNTAXES = {
    "obsidian": Syntax("%%", "%%", r"Add %% at its end, or write \%\% for the signs."),
    "html": Syntax(r"<!--(?!-?>|\s*-->)", "--!?>", r"Add --> at its end, or write \<!--"),
    # A word processor joins the two hyphens into a dash.
    "dashed": Syntax("<![–—]", "(?:[–—]|--)>", "Add --> at its end."),
    "liquid": Syntax(
        r"\{%-?\s*comment\b[^{}]*%\}", r"\{%-?\s*endcomment\s*-?%\}", "Add {% endcomment %}"
    ),
    "liquid_line": Syntax(r"\{%-?\s*#", r"%\}", "Add %} at its end."),
    "kramdown": Syntax(r"\{::comment\}", r"\{:/(?:comment)?\}", "Add {:/comment}"),
    "hugo": Syntax(
        r"\{\{[<%]\s*comment\s*[>%]\}\}",
        r"\{\{[<%]\s*/\s*comment\s*[>%]\}\}",
        "Add {{< /comment >}}",
    ),
    "mdx": Syntax(r"\{(?:\{(?:- )?)?/\*", r"\*/(?: -)?\}\}?", "Add */} at its end."),
    "handlebars_block": Syntax(r"\{\{~?!--", r"--~?\}\}", "Add --}} at its end."),
    # In text from a wiki, {{!}} and its like draw a table.
    "handlebars": Syntax(r"\{\{~?!(?![-+!()]?\}\})", r"\}\}", "Add }} at its end."),
    "ejs": Syntax("<%#", "%>", "Add %> at its end."),
    "critic": Syntax(r"\{>>", r"<<\}", "Add <<} at its end."),
    "jinja": Syntax(r"\{#(?![^\s{}#]+(?:\s[^{}]*)?(?<!#)\})", r"#\}", ""),
    "definition": Syntax(
        r"\[(?://|_|[Cc]omment)\]: *(?:#|<>)(?=[\s(])", rf"{_TITLE}.*|(?=\n)|\Z", ""
    ),
}
ANY_OPENING = re.compile("|".join(each.opening for each in SYNTAXES.values()))
ELEMENT = "<(?=[A-Za-z])"
MAY_HIDE = re.compile(f"{ANY_OPENING.pattern}|{ELEMENT}")
DICE = re.compile(r"(?<=[dkDK])(?<![^\W\d].)%%(?![\w%])")  # The percentile dice, d%%.
NESTED = "This comment is inside another, and would end both. Remove its two marks."

_MARKER = re.compile(
    r"(?:<![-–—]|%%|\{/\*|\{#|\[//\]: *# *\()(?P<says>[^<>%{}()]{2,80}?)"
    r"(?:(?:--|[–—])>|%%|\*/\}|#\}|\))"
)
_CODE = r"^[ \t>]*+(?P<fence>`{3,}+|~{3,}+)(?s:.*?)^[ \t>]*+(?P=fence)|`[^`\n]*`"
_BEGINS = re.compile(r"(?i)start|begin|region|eleje|kezdete|innen")
_ENDS = re.compile(r"(?i)/|end(?: of)?|stop|v[eé]ge|eddig")
_OPEN_TAG = re.compile(open_tag)
_VOID = ("img", "input", "br", "hr", "source", "link", "meta")


def plain_without_comments(text: str, line: int | None = None) -> str:
    """For text that is not Markdown, such as a ruling or a page's description."""
    if not MAY_HIDE.search(text):
        return text
    position = 0
    while mark := MAY_HIDE.search(text, position):
        if end := passage_end(text, mark.start(), line):
            text = text[: mark.start()] + text[end:]
        position = mark.start() if end else mark.end()
    for opening, closing, advice in SYNTAXES.values():
        opening = rf"(?<!\\)(?!{DICE.pattern})(?:{opening})"
        comment = re.compile(rf"(?s){opening}(.*?)(?:{closing})")
        holds_another = any(re.search(opening, inside) for inside in comment.findall(text))
        text = comment.sub("", text)
        if advice and holds_another and re.search(closing, text):
            raise SourceError(NESTED, line)
        if advice and (unclosed := re.search(opening, text)):
            raise SourceError(f"The comment at '{unclosed[0]}' is never closed. {advice}", line)
    return text.strip()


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
