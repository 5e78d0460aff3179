"""What a GM writes in a comment reaches no reader."""

import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harcrend.parse.page import parse_text
from harcrend.problems import SourceError

SYNTAXES = [
    ("%%", "%%"),
    ("<!--", "-->"),
    ("{% comment %}", "{% endcomment %}"),
    ("{%- comment -%}", "{%- endcomment -%}"),
    ("{% #", "%}"),
    ("{::comment}", "{:/comment}"),
    ("{{< comment >}}", "{{< /comment >}}"),
    ("{/*", "*/}"),
    ("{>>", "<<}"),
    ("{# ", " #}"),
    ("{{!-- {{a}}", "--}}"),
    ("{{! ", "}}"),
    ("<%#", "%>"),
]
PASSAGES = [
    ('<section id="secret-1" class="secret">', "</section>"),
    ("<SECTION CLASS=secret>", "</SECTION>"),
    ("<section class = 'a  secret  b'>", "</section>"),
    ("<div hidden><div>a</div>", "</div>"),
    ('<span title="a>b" class="titkos">', "</span>"),
    ("<GmOnly>", "</GmOnly>"),
    ("<!-- gm-only -->", "<!-- /gm-only -->"),
    ("<!-- BEGIN GM -->", "<!-- END GM -->"),
    ("%% csak KM-nek %%", "%% csak KM-nek vége %%"),
]
PLACES = [
    "@",
    "word@word",
    "## Heading @",
    "- a\n  - @\n- b",
    "> [!note] Title @\n> Body",
    '!!! note "Title"\n\n    @',
    "| a | b |\n|---|---|\n| ` | @ ` |",
    "<div>\n@\n</div>",
    "<pre>@</pre>",
    "<div>\n\n    @\n\n</div>",
    "![alt @](map.png)",
    "a[^1]\n\n[^1]: @",
    "- a `\n- @\n- b `",
    "```ad-note\n@\n```",
    "```\n%% <!--\n```\n\n@",
]
SECRETS = ["KILLER", "KILLER\n\n## KILLER\n\nKILLER", "\n- KILLER `\n"]


def secrets_between(opening, closing):
    """A comment ends at its first closing mark. A passage's may be quoted in code."""
    if (opening, closing) in SYNTAXES:
        return ["KILLER\n```\nKILLER\n", *SECRETS]
    return [f"`{closing}` KILLER\n~~~\n{closing}\n~~~\nKILLER", *SECRETS]


@pytest.mark.parametrize(("opening", "closing"), SYNTAXES + PASSAGES)
def test_a_comment_is_left_out_wherever_it_stands(opening, closing):
    for place in PLACES:
        for secret in secrets_between(opening, closing):
            text = place.replace("@", opening + secret + closing)
            document = parse_text(f"{text}\n\nShown\n\n{text}\n", "a.md")
            assert "KILLER" not in repr(document), text
            assert "Shown" in repr(document), text
            assert document.comments == 2, text


HIDDEN = [secret.join(marks) for marks in SYNTAXES + PASSAGES for secret in secrets_between(*marks)]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(PLACES), st.sampled_from(HIDDEN)), max_size=5))
def test_no_mixture_of_comments_shows_one(comments):
    texts = (place.replace("@", hidden) for place, hidden in comments)
    assert "KILLER" not in repr(parse_text("\n\n".join(texts), "a.md"))


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("word%%KILLER\n\nKILLER%% b", "<p>word</p><p>b</p>"),
        ("- a\n  b %%KILLER\n- KILLER%%", "<ul><li>a\nb</li></ul>"),
        ("1. a\n%%KILLER%%\n1. b", "<ol><li>a</li><li>b</li></ol>"),
        ("- a\n  - %%KILLER%%\n- b", "<ul><li>a</li><li>b</li></ul>"),
        ("a\n<!-- KILLER -->\n---", "<p>a</p><hr>"),
        ("- a\n<!-- KILLER -->\n- b", "<ul><li>a</li></ul><ul><li>b</li></ul>"),
        ("<div>\n\n    <!-- KILLER -->\n\n</div>", "<div></div>"),
        ("## A {#b} <!-- KILLER -->", '<h2 id="b">A</h2>'),
        ("a\n[//]: # (KILLER (too))\nb", "<p>a\nb</p>"),
        ("`%%a%%` `<!--b-->`", "<p><code>%%a%%</code> <code>&lt;!--b--&gt;</code></p>"),
        ("```\n%%a%%\n```", "<pre><code>%%a%%\n</code></pre>"),
        ("```\na{% comment %}KILLER{% endcomment %}\n```", "<pre><code>a\n</code></pre>"),
        ("```mermaid\nA\n%% KILLER\n```", '<pre><code class="language-mermaid">A\n</code></pre>'),
        ("<script>\na = '%%'\n</script>", "<script>\na = '%%'\n</script>"),
        ("\ta %%KILLER%% b d%%", "<pre><code>a  b d%%\n</code></pre>"),
        ("a <!-- KILLER <!-- KILLER --> b", "<p>a  b</p>"),
        ("a {{!}} {{!-}} b", "<p>a {{!}} {{!-}} b</p>"),
        ('<section data-class="secret">a</section>',) * 2,
        *[
            (f'<section class="{name}">a</section>',) * 2
            for name in ("secret revealed", "revealed secret", "secret-door", "no-secret")
        ],
        ("Roll d%% or 1k%%.", "<p>Roll d%% or 1k%%.</p>"),
    ],
)
def test_the_text_around_a_comment_reads_as_before(render, text, html):
    assert render(text) == html


def test_a_table_goes_on_past_a_row_in_a_comment(render):
    html = render("| a |\n|---|\n<!-- | KILLER | -->\n| 1 |\n%%| KILLER |%%\n| 2 |")
    assert "<tbody><tr><td>1</td></tr><tr><td>2</td></tr></tbody>" in html


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("word%%KILLER\n\nKILLER", "never closed"),
        ("a <!-- KILLER", "never closed"),
        ("{% comment %} KILLER", "never closed"),
        ('<section class="secret"><section>a</section>KILLER', "Add </section>"),
        ("<!-- gm-only -->\nKILLER", "never closed"),
        ("<!-- secret -->\nKILLER", "Add <!-- /secret -->"),
        ("<!-- secret -->\nKILLER\n<!-- /secert -->", "never closed"),
        ("<!-- secret --> KILLER <!-- secret --> KILLER <!-- /secret -->", "never closed"),
        ("<!-- secret -->\n```\n<!-- /secret -->\n```\nKILLER", "never closed"),
        ("%% Titkos! %%\nKILLER", "never closed"),
        ("<!-- === GM only: === -->\nKILLER", "Add <!-- /GM only -->"),
        ("<!-- begin secret: the plot -->\nKILLER", "never closed"),
        ("<!-- secret start -->\nKILLER", "never closed"),
        ("<!-- gm-onyl --> KILLER <!-- /gm-only -->", "never began"),
        ("<!-- <!-- a --> KILLER <!-- b --> KILLER -->", "inside another"),
        ("Plan d%% KILLER\n\nKILLER %%", "Does a comment begin"),
    ],
)
def test_where_a_comment_may_begin_or_never_ends_the_build_asks(text, cause):
    with pytest.raises(SourceError, match=cause) as refusal:
        parse_text(f"%%\na\n%%\n{text}", "a.md")
    assert refusal.value.line == 4


@pytest.mark.parametrize("marks", [("<!--", "-->"), ("{% comment %}", "{% endcomment %}")])
def test_a_comment_inside_another_is_refused_in_front_matter_too(marks):
    nested = f" {' a '.join(marks)} KILLER ".join(marks)
    with pytest.raises(SourceError, match="inside another") as refusal:
        parse_text(f'---\ndescription: "Traps {nested}"\n---', "a.md")
    assert refusal.value.line == 2


@pytest.mark.parametrize(
    "text",
    [
        "> [!secret]\n> KILLER\n>\n> > [!note]\n> > KILLER",
        "> [!Titkos]- KILLER",
        "- a\n\n  > [!gm-only]\n  > KILLER\nKILLER",
        '!!! private "KILLER"\n\n    KILLER[^1]\n\n[^1]: KILLER',
        "<!-- gm-only: the plot -->\nKILLER\n<!-- end -->",
        "<!-- #region titkos -->\nKILLER <!-- GM note: he lies -->\n<!-- #endregion -->",
        "<!-- BEGIN_SECRET -->\nKILLER\n<!-- END_SECRET -->",
        "<!-- secret: start -->\nKILLER\n<!-- secret: end -->",
        "<!-- innen titkos -->\nKILLER\n<!-- eddig titkos -->",
        "<!— nem nyilvános —>\nKILLER\n<!— /nem nyilvános —>",
        "<!-- GM note: KILLER -->",
        "[//]: # (secret)\nKILLER\n[//]: # (/secret)",
        "```ad-secret\n```js\na\n```\nKILLER\n```",
        '<img hidden src="KILLER.png">',
        "<div hidden>\n\n<!-- </div> --> `</div>` KILLER\n\n</div>",
        "<!-- gm-only -->\n<!-- gm-only -->a<!-- /gm-only -->\nKILLER\n<!-- /gm-only -->",
    ],
)
def test_a_passage_marked_as_secret_is_left_out_with_no_question(text):
    document = parse_text(f"{text}\n\nShown", "a.md")
    assert "KILLER" not in repr(document)
    assert "Shown" in repr(document)
    assert (document.marks, document.comments) == ([], 1)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("> [!gm]\n> a", "gm"),
        ("> [!note|secret]\n> a", "secret"),
        ("[titkos]a[/titkos]", "titkos"),
        ("```statblock\nname: A\ntraits:\n- name: B\n  secret: true\n```", "secret"),
        ("> [!spoiler]-\n> a", "spoiler"),
        ("> [!note] Titkos\n> a", "Titkos"),
        ("> a\n> [!secret]\n> b", "secret"),
        ('!!! secret "A"\nNot indented', "secret"),
        ("## GM only\n\na", "GM only"),
        ("**Csak a mesélőnek:**\n\na", "Csak a mesélőnek"),
        ("# Inn (GM only)", "GM only"),
        ("<details><summary>DM secrets</summary>a</details>", "DM secrets"),
        ("<details><summary><b>Titkos</b></summary>a</details>", "Titkos"),
        ("| Name | GM only |\n|-|-|\n| a | b |", "GM only"),
        ('!!! note secret "A"\n    b', "secret"),
        ("```secret\na\n```", "secret"),
        ("secret:: He is a werewolf", "secret"),
        ("a #titkos", "titkos"),
        ("a\n{: .secret }", "secret"),
        ("[a]{.secret}", "secret"),
        ("::: {.content-hidden}\na\n:::", "content-hidden"),
        ("{% if false %}a{% endif %}", "{% if false"),
        ("{% if site.gm %}a{% endif %}", "gm"),
        ("| a |\n|-|\n| {{< secret >}}b{{< /secret >}} |", "secret"),
        ("a\n% A comment of MyST", "%"),
        ('<p class="gm-note">a</p>', "gm-note"),
        ('<p style="display: none">a</p>', "display: none"),
    ],
)
def test_what_may_mark_a_secret_is_a_doubt(text, named):
    [mark] = parse_text(text, "a.md").marks
    assert mark.reason.startswith(f"'{named}' in its text")


@pytest.mark.parametrize(
    "text",
    [
        "## Secrets\n\n## For the GM\n\nThe GM rolls in secret.\n\n## Secret doors {#secret}",
        "> [!tip] GM\n> [a](#secret) `[!secret]` `<div hidden>`",
        '<p aria-hidden="true" title="secret" id="secret">a</p> <input hidden>',
        '<div hidden="until-found">a</div>',
        "```\n<!-- gm-only -->\n<div hidden>\n```",
        "The GM only rolls for foes.",
        "% | Result\n-|-\n5 | a",
        '{% include figure.html caption="The GM" %}',
    ],
)
def test_a_public_chapter_may_speak_of_secrets(text):
    document = parse_text(text, "a.md")
    assert (document.marks, document.comments) == ([], 0)


def test_a_note_for_the_gm_takes_no_text_with_it(render):
    text = "<!-- GM: he lies -->\nShown\n\n<!-- secret -->\nKILLER\n<!-- /secret -->"
    assert render(text) == "<p>Shown</p>"


def test_lines_keep_their_numbers_below_comments(linked):
    text = "---\na: b\n---\n%%a%%\nb %%c\n\nd%% [e](e.md)\n\n<!--\n\n-\n-->\n[f](f.md)"
    assert [error.split(":")[1] for error in linked.errors({"a.md": text})] == ["7", "13"]


@pytest.mark.slow
def test_no_published_file_holds_a_secret(folder):
    page = (
        "---\ndescription: Traps %%KILLER%%\nnav: Traps <!-- KILLER -->\n---\n"
        "# Traps %%KILLER%%\n\nShown%%KILLER\n\n## KILLER\n\n%%\n\n<!-- KILLER -->\n"
    )
    draft = "+++\ndraft = true\n+++\n# KILLER"
    files = {"book/a.md": page, "book/b.md": "![[a]]\n\n![[c]]", "book/c.md": draft}
    folder.build(files, lenient=True, search=True)
    published = {
        path: gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
        for path, content in folder.published().items()
    }
    assert any(b"Shown" in content for path, content in published.items() if "fragment" in path)
    assert b"Shown" in published["book/book/index.html"]
    assert [path for path, content in published.items() if b"KILLER" in content] == []
