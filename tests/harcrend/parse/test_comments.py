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
SECRETS = ["SECRET", "SECRET\n\n## SECRET\n\nSECRET", "SECRET\n```\nSECRET\n", "\n- SECRET `\n"]


@pytest.mark.parametrize(("opening", "closing"), SYNTAXES)
def test_a_comment_is_left_out_wherever_it_stands(opening, closing):
    for place in PLACES:
        for secret in SECRETS:
            text = place.replace("@", opening + secret + closing)
            document = parse_text(f"{text}\n\nShown\n\n{text}\n", "a.md")
            assert "SECRET" not in repr(document), text
            assert "Shown" in repr(document), text
            assert document.comments == 2, text


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(*map(st.sampled_from, (PLACES, SYNTAXES, SECRETS))), max_size=5))
def test_no_mixture_of_comments_shows_one(comments):
    texts = (place.replace("@", secret.join(syntax)) for place, syntax, secret in comments)
    assert "SECRET" not in repr(parse_text("\n\n".join(texts), "a.md"))


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("word%%SECRET\n\nSECRET%% b", "<p>word</p><p>b</p>"),
        ("- a\n  b %%SECRET\n- SECRET%%", "<ul><li>a\nb</li></ul>"),
        ("1. a\n%%SECRET%%\n1. b", "<ol><li>a</li><li>b</li></ol>"),
        ("- a\n  - %%SECRET%%\n- b", "<ul><li>a</li><li>b</li></ul>"),
        ("a\n<!-- SECRET -->\n---", "<p>a</p><hr>"),
        ("- a\n<!-- SECRET -->\n- b", "<ul><li>a</li></ul><ul><li>b</li></ul>"),
        ("<div>\n\n    <!-- SECRET -->\n\n</div>", "<div></div>"),
        ("## A {#b} <!-- SECRET -->", '<h2 id="b">A</h2>'),
        ("a\n[//]: # (SECRET (too))\nb", "<p>a\nb</p>"),
        ("`%%a%%` `<!--b-->`", "<p><code>%%a%%</code> <code>&lt;!--b--&gt;</code></p>"),
        ("```\n%%a%%\n```", "<pre><code>%%a%%\n</code></pre>"),
        ("```\na{% comment %}SECRET{% endcomment %}\n```", "<pre><code>a\n</code></pre>"),
        ("```mermaid\nA\n%% SECRET\n```", '<pre><code class="language-mermaid">A\n</code></pre>'),
        ("<script>\na = '%%'\n</script>", "<script>\na = '%%'\n</script>"),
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
    html = render("| a |\n|---|\n<!-- | SECRET | -->\n| 1 |\n%%| SECRET |%%\n| 2 |")
    assert "<tbody><tr><td>1</td></tr><tr><td>2</td></tr></tbody>" in html


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("word%%SECRET\n\nSECRET", "never closed"),
        ("a <!-- SECRET", "never closed"),
        ("{% comment %} SECRET", "never closed"),
        ('<section class="secret"><section>a</section>SECRET', "Add </section>"),
        ("<!-- gm-only -->\nSECRET", "never closed"),
        ("<!-- secret start -->\nSECRET", "never closed"),
        ("<!-- gm-onyl --> SECRET <!-- /gm-only -->", "never began"),
        ("<!-- <!-- a --> SECRET <!-- b --> SECRET -->", "inside another"),
        ("Plan d%% SECRET\n\nSECRET %%", "Does a comment begin"),
    ],
)
def test_where_a_comment_may_begin_or_never_ends_the_build_asks(text, cause):
    with pytest.raises(SourceError, match=cause) as refusal:
        parse_text(f"%%\na\n%%\n{text}", "a.md")
    assert refusal.value.line == 4


@pytest.mark.parametrize(
    "text",
    [
        "> [!secret]\n> SECRET\n>\n> > [!note]\n> > SECRET",
        "> [!Titkos]- SECRET",
        "- a\n\n  > [!gm-only]\n  > SECRET\nSECRET",
        '!!! private "SECRET"\n\n    SECRET[^1]\n\n[^1]: SECRET',
        "<!-- gm-only: the plot -->\nSECRET\n<!-- end -->",
        "<!-- #region titkos -->\nSECRET <!-- GM note -->\n<!-- vége -->\n<!-- #endregion -->",
        "[//]: # (secret)\nSECRET\n[//]: # (/secret)",
        "```ad-secret\n```js\na\n```\nSECRET\n```",
        '<img hidden src="SECRET.png">',
        "<div hidden>\n\n<!-- </div> --> `</div>` SECRET\n\n</div>",
        "<!-- gm-only -->\n<!-- gm-only -->a<!-- /gm-only -->\nSECRET\n<!-- /gm-only -->",
    ],
)
def test_a_passage_marked_as_secret_is_left_out_with_no_question(text):
    document = parse_text(f"{text}\n\nShown", "a.md")
    assert "SECRET" not in repr(document)
    assert "Shown" in repr(document)
    assert (document.marks, document.comments) == ([], 1)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("> [!gm]\n> a", "gm"),
        ("> [!spoiler]-\n> a", "spoiler"),
        ("> [!note] Titkos\n> a", "Titkos"),
        ("> a\n> [!secret]\n> b", "secret"),
        ('!!! secret "A"\nNot indented', "secret"),
        ("## GM only\n\na", "GM only"),
        ("**Csak a mesélőnek:**\n\na", "Csak a mesélőnek"),
        ("# Inn (GM only)", "GM only"),
        ("<details><summary>DM secrets</summary>a</details>", "DM secrets"),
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


def test_lines_keep_their_numbers_below_comments(linked):
    text = "---\na: b\n---\n%%a%%\nb %%c\n\nd%% [e](e.md)\n\n<!--\n\n-\n-->\n[f](f.md)"
    assert [error.split(":")[1] for error in linked.errors({"a.md": text})] == ["7", "13"]


@pytest.mark.slow
def test_no_published_file_holds_a_secret(folder):
    page = (
        "---\ndescription: Traps %%SECRET%%\nnav: Traps <!-- SECRET -->\n---\n"
        "# Traps %%SECRET%%\n\nShown%%SECRET\n\n## SECRET\n\n%%\n\n<!-- SECRET -->\n"
    )
    draft = "+++\ndraft = true\n+++\n# SECRET"
    files = {"book/a.md": page, "book/b.md": "![[a]]\n\n![[c]]", "book/c.md": draft}
    folder.build(files, lenient=True, search=True)
    published = {
        path: gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
        for path, content in folder.published().items()
    }
    assert any(b"Shown" in content for path, content in published.items() if "fragment" in path)
    assert b"Shown" in published["book/book/index.html"]
    assert [path for path, content in published.items() if b"SECRET" in content] == []
