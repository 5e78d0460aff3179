"""Parses one page."""

from pathlib import Path
from xml.etree.ElementTree import Element

from harcrend.parse import front_matter, summary
from harcrend.parse.blocks import is_statblock
from harcrend.parse.comments import without_comments
from harcrend.parse.document import Document
from harcrend.parse.flatten import Flattener
from harcrend.parse.inline import expand_inline
from harcrend.parse.secrets import doubts, refuse_stray_marks, without_secret_callouts
from harcrend.parse.tree import TreeBuilder, promote_first_heading
from harcrend.parse.unrendered import unrendered
from harcrend.problems import Problem, Severity, SourceError
from harcrend.sources.decoding import read
from harcrend.sources.files import SourceFile
from harcrend.sources.secrecy import DRAFT, Hiding, Mark, cascade_mark, own_mark

_PROSE_IN_FRONT_MATTER = (
    "This is between two lines of --- at the top, so it is front matter, and is not shown. "
    "To show it, begin the page with *** instead."
)


def parse_file(file: SourceFile) -> Document:
    """Never raises over the file's content: what is wrong is among the document's problems."""
    try:
        decoded = read(Path(file.path))
        document = parse_text(decoded.text, file.name)
        document.problems += decoded.warnings(file.name)
        return document
    except SourceError as error:
        problem = error.in_file(file.name)
    except RecursionError:
        problem = Problem(file.name, None, "The formatting is nested too deeply. Simplify it.")
    return Document(problems=[problem], readable=False)


def parse_text(text: str, name: str) -> Document:
    """Of a draft, nothing is read but that it is one."""
    document = Document()
    if metadata := front_matter.find_metadata(text):
        if mark := own_mark(metadata.entries):
            document.marks.append(mark)
        if mark is DRAFT:
            cascade = cascade_mark(metadata.entries, name)
            return Document(front_matter.FrontMatter(cascade=cascade), marks=[DRAFT])
        document.front_matter = front_matter.read_front_matter(metadata, name)
        if line := metadata.prose_line:
            document.problems.append(Problem(name, line, _PROSE_IN_FRONT_MATTER, Severity.WARNING))
        text = metadata.text_without_it()

    shown = without_comments(text, is_mdx=name.lower().endswith(".mdx"))
    tokens, callouts = without_secret_callouts(shown.tokens)
    document.comments = shown.comments + callouts
    refuse_stray_marks(tokens, shown.line_numbers)
    if f"/{name}".endswith(f"/{summary.NAME}") and (menu := summary.read_summary(tokens, name)):
        return Document(menu=menu)
    if doubt := next(doubts(tokens), None):
        reason = f"'{doubt.strip()}' in its text, which may mark a secret (%% … %% hides one)"
        document.marks.append(Mark(Hiding.PERHAPS, reason))
    builder = TreeBuilder(shown.line_numbers)
    body = builder.fill(Element("div"), iter(tokens))
    document.unrendered = [*unrendered(tokens, shown.line_numbers), *builder.unrendered]
    if not document.front_matter.title:
        promote_first_heading(body, name)
    expand_inline([body, *builder.footnotes.values()], shown.links)
    # A footnote that nothing shown cites may be that of a comment, or of a stat block's secret.
    statblock_cites = any("[^" in each.content and is_statblock(each) for each in tokens)
    shows_uncited = not (document.comments or statblock_cites)
    Flattener(document, name, builder.footnotes).flatten(body, shows_uncited=shows_uncited)
    return document
