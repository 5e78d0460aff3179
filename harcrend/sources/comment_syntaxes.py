"""How the common tools open and close a comment, as regular expressions."""

import re
from typing import NamedTuple

from harcrend.problems import SourceError
from harcrend.sources.passages import passage_end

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
        text = re.sub(rf"(?s){opening}.*?(?:{closing})", "", text)
        if advice and (unclosed := re.search(opening, text)):
            raise SourceError(f"The comment at '{unclosed[0]}' is never closed. {advice}", line)
    return text.strip()
