"""`![[Note]]`, as Obsidian shows it."""

import re

import pytest

NOTE = """# Note

Opening. %%KILLER%%

## Falling

![map](map.png) [down](#landing)[^1]

### Landing

Hurts. ^hurts

## Climbing

| a |
|---|
| Rope |
^gear

[^1]: Far.
"""


def words(html):
    return re.sub(r'<div class="backlinks">.*?</div>|<[^>]*>', " ", html, flags=re.DOTALL).split()


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("![[Note]]", "Opening. Falling down 1 Landing Hurts. Climbing a Rope"),
        ("![[Note#Falling]]", "Falling down 1 Landing Hurts."),
        ("![[Note#Landing|label]]", "Landing Hurts."),
        ("![[Note#Climbing]]", "Climbing a Rope"),
        ("![[Note#^hurts]]", "Hurts."),
        ("> ![[Note#^gear]]", "a Rope"),
        ("![[Note#^hurts]]\n![[Note#^hurts]]", "Hurts. Hurts."),
        ("See ![[Note]] too", "See Note too"),
        ("![[rules.pdf]]", "rules.pdf"),
    ],
)
def test_a_note_or_its_part_is_included_without_its_ids(linked, written, shown):
    files = {"deep/Note.md": NOTE, "deep/map.png": b"x", "rules.pdf": b"x"}
    linked.build({"index.md": f"# Home\n\n{written}", **files})
    assert words(linked.body()) == shown.split()
    assert " id=" not in linked.body()


def test_included_links_lead_where_they_do_in_the_note(linked):
    home = "# Home\n\n![map](map.png)\n\n![[Note#Falling]]"
    linked.build({"index.md": home, "map.png": b"x", "deep/Note.md": NOTE, "deep/map.png": b"y"})
    expected = ["./map.png", "./deep/map.png", "./deep/Note/#landing", "./deep/Note/#fn:1"]
    assert linked.links() == expected


def test_an_edit_shows_through_two_inclusions(folder):
    folder.build({"index.md": "# Home\n![[a]]", "a.md": "![[b]]", "b.md": "Old"})
    folder.build({"b.md": "New"})
    assert words(folder.body()) == ["New"]


def test_a_page_may_include_its_own_section(linked):
    linked.build({"index.md": "# Home\n![[#A]]\n## A\nText"})
    assert words(linked.body()) == ["A", "Text", "A", "Text"]


@pytest.mark.parametrize(
    "files",
    [
        {"a.md": "Text\n![[a]]"},
        {"a.md": "Text\n![[b]]", "b.md": "![[a]]"},
        {"a.md": "## A\n![[#A]]"},
    ],
)
def test_a_loop_is_refused(linked, files):
    assert re.match(r"a\.md:2: error: .* would include itself", linked.errors(files)[0])
    linked.build(lenient=True)
    assert "included" not in linked.body("a")


def test_notes_that_double_at_each_step_are_refused(linked):
    files = {f"n{n}.md": f"{'x' * 5000}\n![[n{n + 1}]]\n![[n{n + 1}]]" for n in range(25)}
    assert "a page may include 2,000,000" in linked.errors({**files, "n25.md": "x"})[0]


def test_a_draft_is_never_included(folder):
    files = {"index.md": "# Home\n![[plot]]", "plot.md": "---\ndraft: true\n---\nKILLER"}
    assert folder.errors(files)[0].startswith("index.md:2: error:")
    folder.build(lenient=True)
    assert words(folder.body()) == ["plot"]
