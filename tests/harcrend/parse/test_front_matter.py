"""Metadata in the spellings of the common tools, and their ways to mark a draft."""

import pytest

from harcrend.parse.page import parse_text
from harcrend.problems import Severity, SourceError
from harcrend.sources.secrecy import DRAFT, Hiding


def parse(text):
    return parse_text(text, "a.md")


@pytest.mark.parametrize(
    ("top", "title"),
    [
        ("---\ntitle: 00\n---", "00"),
        ("---\ntitle: Harc: alapok\n---", "Harc: alapok"),
        ("---\ntags:\n  - a\nTitle: 'A'\n---", "A"),
        ("---\n\n# A comment\ntitle: A\n...", "A"),
        ('+++\ntitle = "A"\n[params]\ntitle = "B"\n+++', "A"),
        ('{\n  "title": "A"\n}', "A"),
        ("Title: A\n    and B\nAuthor: C\n", "A and B"),
        ("level: 1\nclasses: wizard\n         druid\n", ""),
        ("Level: 1\nSchool: Evocation\n\n# Fire", ""),
        ("level: 1\n# Fire", ""),
    ],
)
def test_metadata_is_read_and_not_shown(top, title):
    document = parse(f"{top}\nThe rule.")
    assert (document.front_matter.title, document.lead) == (title, ["The rule."])
    assert document.problems == []


@pytest.mark.parametrize(
    "text",
    [
        "Range: 30 m\nDuration: Kept\n\nThe rule.",
        "note: Kept, as this is a sentence.",
        "Warning: Kept above the title\n\n# Title",
        "level: Kept\nand goes on",
        "https://example.org/Kept",
        "---\nKept\n---",
        "---\n\nNote: Kept, as this is a sentence.\n\n---",
        "---\nKept as prose.\nNote: this\n---",
    ],
)
def test_text_that_looks_like_metadata_is_kept(text):
    assert "Kept" in repr(parse(text).parts)


@pytest.mark.parametrize(
    ("block", "line"), [("Note: this rule is optional.", 2), ("title: A\nSome prose.", 3)]
)
def test_prose_that_is_taken_for_front_matter_is_reported(block, line):
    [problem] = parse(f"---\n{block}\n---\nText").problems
    assert (problem.line, problem.severity) == (line, Severity.WARNING)


@pytest.mark.parametrize(
    ("block", "order", "redirect"),
    [
        ("nav_order: 2\nredirect_to: /a/", 2, "/a/"),
        ("nav_order: 2\norder: 1,5\nredirect_to:\n  - /a/\n  - /b/", 1.5, "/a/"),
        ("nav_order: last\nweight: 3", None, ""),  # In a rule book, a weight is in pounds.
    ],
)
def test_jekylls_keys(block, order, redirect):
    front_matter = parse(f"---\n{block}\n---").front_matter
    assert (front_matter.order, front_matter.redirect_to) == (order, redirect)


@pytest.mark.parametrize(
    "top",
    [
        *(
            f"---\n{block}\n---"
            for block in (
                "draft: true",
                "Draft: 'True' # for now",
                "draft:true",
                "published: false",
                "publish: no",
                "dg-publish: false",
                "private: yes",
                "titkos: true",
                "Piszkozat: igen",
                "csak_km: true",
                "gmOnly: true",
                "visibility: gm",
                "láthatóság: mesélő",
                "nyilvános: nem",
                "láthatóság: nem nyilvános",
                "do-not-publish: true",
                "status: draft",
                "permalink: false",
                "_build:\n  render: never",
                "publishDate: 2999-01-01",
                "expiryDate: 2001-01-01",
                "\ndraft: true",
                "title: A\n\ndraft: true",
                'title: A: b\ndraft: "true" # for now',
                "title: [a\n  draft: true",
                "Some prose.\ndraft: true",
                "draft: true\ndraft: false",
                "order: first\nhidden: true\ndraft: true",
                "{ title: A, draft: true }",
            )
        ),
        "\n\n---\ndraft: true\n---",
        "<!-- lint: off -->\n---\ndraft: true\n---",
        "+++\ndraft = true\n+++",
        "+++\ntitle = unquoted\ndraft = true\n+++",
        '{\n  "draft": true\n}',
        "Title: A\nStatus: draft\n",
        "draft: true\n",
        "Private: true\n",
    ],
)
def test_a_draft_is_not_even_read(top):
    document = parse(f"{top}\n# KILLER %% never closed")
    assert document.marks == [DRAFT]
    assert "KILLER" not in repr(document)


@pytest.mark.parametrize(
    "block",
    [
        "draft: false",
        "draft:",
        "published: 2020-01-01",
        "publishDate: 2001-01-01",
        "date: 3019-03-25",
        "status: new",
        "title: Secrets\nparent: GM\ncategory: gm\ngm: Anna\ntags: [gm-screen, secret-doors]",
        "hide:\n  - toc",
    ],
)
def test_other_pages_are_published(block):
    document = parse(f"---\n{block}\n---\nText")
    assert (document.lead, document.marks) == (["Text"], [])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("---\ntitkos: igen\n\nNever closed", 2),
        ("---\nsecret: true\n\nNever closed", 2),
        ("---\nstatus: draft\n\nNever closed", 2),
        ("# Title\n---\ngm_only: true\n---", 3),
        ("---\ntitle: A\ndraft: true # for now\n\nNever closed", 3),
        ("# Title\n---\npublished: false\n---", 3),
        ("Text\n\ndraft:: true", 3),
        ("    ---\n    title: A\n    draft: true\n    ---", 3),
        ("\t+++\n\tdraft = true\n\t+++", 2),
    ],
)
def test_where_it_cannot_be_told_the_build_asks(text, line):
    with pytest.raises(SourceError, match=r"for readers\?") as refusal:
        parse(text)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    "block",
    [
        "draft: maybe",
        "publish: later",
        "password: KILLER",
        "params:\n  draft: true",
        "rejtett: igen",
        "jelszó: KILLER",
        "tags: [gm]",
        "tags: npc titkos",
        "type: gm-notes",
        "közönség: mesélő",
        "show: false",
        "gm: true",
        "audience: KM",
        "level: gm",
        "title: Inn (GM only)",
        "type: secret",
        "címkék: [njk, titkos]",
        "tags: ['#status/draft']",
        "tags: npc, private",
        "látható: nem",
    ],
)
def test_a_key_that_may_hide_the_page_is_a_doubt(block):
    [mark] = parse(f"---\n{block}\ndraft: false\n---").marks
    assert mark.hiding is Hiding.PERHAPS
    assert "KILLER" not in mark.reason


def test_a_mark_in_code_is_an_example():
    assert not parse("`draft: true`\n\n```\ndraft: true\n```").marks


def test_aliases_of_aliases_are_not_multiplied_out():
    lists = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    assert parse("\n".join(["---", "a0: &a0 [x]", *lists, "---", "Text"])).lead == ["Text"]
