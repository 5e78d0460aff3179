"""Markdown as people write it. The expected HTML is GitHub's, but where a test says why not."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harcrend.parse.page import parse_text
from harcrend.problems import SourceError


def cells(html):
    rows = re.findall(r"<tr>(.*?)</tr>", html)
    return [re.findall(r"<t[hd](?: [^>]*)?>(.*?)</t[hd]>", row) for row in rows]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("3. szinten a harcos", '<ol start="3"><li>szinten a harcos</li></ol>'),
        ("3. szinten\n5. szinten", '<ol start="3"><li>szinten</li><li value="5">szinten</li></ol>'),
        ("a harcos a\n3. szinten", "<p>a harcos a\n3. szinten</p>"),
        ("1. a\n1. b", "<ol><li>a</li><li>b</li></ol>"),
        ("1) a\n2) b", "<ol><li>a</li><li>b</li></ol>"),
        ("Text:\n- a\n- b", "<p>Text:</p><ul><li>a</li><li>b</li></ul>"),
        ("- a\n  - b\n- c", "<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("- a\n    - b", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("- a\n\t- b", "<ul><li>a<ul><li>b</li></ul></li></ul>"),
        ("1. a\n   - b", "<ol><li>a<ul><li>b</li></ul></li></ol>"),
        ("1. a\n  - b", "<ol><li>a</li></ol><ul><li>b</li></ul>"),
        ("1.\ta\n2.\tb", "<ol><li>a</li><li>b</li></ol>"),
        ("- a\n\n- b", "<ul><li><p>a</p></li><li><p>b</p></li></ul>"),
        ("- a\nlazy\n\ntext", "<ul><li>a\nlazy</li></ul><p>text</p>"),
        ("- a\n1. b", "<ul><li>a</li></ul><ol><li>b</li></ol>"),
        ("- a\n  ```\n  x\n  ```", "<ul><li>a<pre><code>x\n</code></pre></li></ul>"),
        ("-5 TÉ", "<p>-5 TÉ</p>"),
    ],
)
def test_lists(render, text, html):
    assert render(text) == html


@pytest.mark.parametrize(
    "text",
    [
        "2*k6 + 3*k10",
        "k6*2 vagy (k6+1)*3",
        "2 * k6 + 3 * k10",
        "{{ x }} and {% x %}",
        "#tag",
        "fp_runs_out or zero_ep",
        "a == b == c",
        "a==1 or b==2",
        "~5 or ~6",
        "[not a link]",
    ],
)
def test_text_that_only_looks_like_markup_stays(render, text):
    assert render(text) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*a* **2k6** ~~c~~", "<em>a</em> <strong>2k6</strong> <del>c</del>"),
        ("~~(a)~~b ~c~", "<del>(a)</del>b ~c~"),
        (r"\&amp; **a *&#42;b&#42;***", "&amp;amp; <strong>a <em>*b*</em></strong>"),
        ("**Túlütés**t ==x==", "<strong>Túlütés</strong>t <mark>x</mark>"),
        ("AD&D, 1 < 2 &amp; &copy;", "AD&amp;D, 1 &lt; 2 &amp; ©"),
        ("`<b> &amp; [[x]]`", "<code>&lt;b&gt; &amp;amp; [[x]]</code>"),
        (r"\*a\* \:value[x] \[\[x]]", "*a* :value[x] [[x]]"),
        ("a  \nb\\\nc", "a<br>b<br>c"),
        ("a <kbd>b</kbd>", "a <kbd>b</kbd>"),
        ("a %%aside%% b", "a  b"),
        (
            "(www.example.org/a_b).",
            '(<a href="https://www.example.org/a_b">www.example.org/a_b</a>).',
        ),
        ("[http://example.org](page.md)", '<a href="./page/">http://example.org</a>'),
        (
            "[a](http://example.org/?a=1&copy=2)",
            '<a href="http://example.org/?a=1&amp;copy=2">a</a>',
        ),
        ("<gm@example.org>", '<a href="mailto:gm@example.org">gm@example.org</a>'),
        ('[a][B]\n\n[b]: page.md "T"', '<a href="./page/" title="T">a</a>'),
        ("![a](map.png){ width=30 }", '<img src="./map.png" alt="a" width="30">'),
        ("![[map.png|30]]", '<img src="./map.png" alt="map" width="30">'),
    ],
)
def test_inline_markup(render, text, html):
    assert render(text) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("## A {{ x }}", '<h2 id="a--x-">A {{ x }}</h2>'),
        ("## A {% x %}", '<h2 id="a--x-">A {% x %}</h2>'),
        ("## A ## {: #b .c }", '<h2 id="b">A</h2>'),
        ("## C#", '<h2 id="c">C#</h2>'),
        ("A\n---", '<h2 id="a">A</h2>'),
        ("# A\n## B", '<h2 id="a">A</h2><h3 id="b">B</h3>'),
        ("## A\n## A", '<h2 id="a">A</h2><h2 id="a-1">A</h2>'),
        ("## A\n## B {#a}", '<h2 id="a-1">A</h2><h2 id="a">B</h2>'),
        ("## *Védő* Érték (VÉ)", '<h2 id="védő-érték-vé"><em>Védő</em> Érték (VÉ)</h2>'),
        (
            "```py\n# a\n\n::table x\n```",
            '<pre><code class="language-py"># a\n\n::table x\n</code></pre>',
        ),
        ("    <b>\n", "<pre><code>&lt;b&gt;\n</code></pre>"),
        ("> a\nb\n\n***", "<blockquote><p>a\nb</p></blockquote><hr>"),
        ("<details>\n\n*a*\n\n</details>", "<details><p><em>a</em></p></details>"),
        ("%%\nsecret\n\nplot\n%% shown", "<p>shown</p>"),
        ("[TOC]\n\na", "<p>a</p>"),
    ],
)
def test_blocks(render, text, html):
    assert render(text) == html


def test_anchors_do_not_move_when_a_similar_heading_is_added(render):
    assert re.findall('id="(.*?)"', render("## Kór\n## Kor")) == ["kór", "kor"]
    assert re.findall('id="(.*?)"', render("## Kör\n## Kór\n## Kor")) == ["kör", "kór", "kor"]


def test_a_table_needs_no_blank_lines_around_it(render):
    html = render("Text\n| a | b |\n|:-:|--:|\n| 1 | 2 |\n## After")
    assert html.startswith('<p>Text</p><div class="table-box" tabindex="0" role="region"')
    assert html.endswith('</table></div><h2 id="after">After</h2>')
    assert '<td class="align-center">1</td><td class="align-right">2</td>' in html


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("| [[page|label]] | 2 |", ['<a href="./page/">label</a>', "2"]),
        (r"| [[page\|label]] | 2 |", ['<a href="./page/">label</a>', "2"]),
        (r"| x \| y | `x|y` |", ["x | y", "<code>x|y</code>"]),
        ("1 | 2", ["1", "2"]),
        ("| 1 |", ["1", ""]),
        ("| | 2 |", ["", "2"]),
        ("| 1 | 2 | 3 |", ["1", "2", "3"]),  # GitHub would drop the third.
    ],
)
def test_no_cell_is_lost(render, row, expected):
    assert cells(render(f"| a | b |\n|---|---|\n{row}"))[1] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Szint\tHM\n1.\t5\n2.\t", [["Szint", "HM"], ["1.", "5"], ["2.", ""]]),
        ("Text\nFegyver \tSp\nTőr \t1k6", [["Fegyver", "Sp"], ["Tőr", "1k6"]]),
        ("\tKÉ\tTÉ\nTőr\t\t8\n-\t1\t2", [["", "KÉ", "TÉ"], ["Tőr", "", "8"], ["-", "1", "2"]]),
        ("one\tline", []),
        ("\tcode\twith\n\ttabs\tin it", []),
    ],
)
def test_pasted_rows_are_a_table(render, text, expected):
    assert cells(render(text)) == expected


@pytest.mark.parametrize(
    ("text", "kind", "title"),
    [
        ("> [!NOTE]\n> Body", "note", "Note"),
        ("> [!example] A *hit*\n> Body", "example", "A <em>hit</em>"),
        ("> [!danger]\n> Body", "caution", "Danger"),
        ('!!! warning "Careful"\n    Body', "warning", "Careful"),
        ("!!! note\n\n    Body", "note", "Note"),
        ('=== "Elves"\n\n    Body', "note", "Elves"),
        ('!!! tip ""\n    Body', "tip", None),
        ("> [!FORMULA]\n> Body", "formula", None),
    ],
)
def test_callouts(render, text, kind, title):
    heading = f'<p class="callout-title">{title}</p>' if title else ""
    expected = f'<aside class="callout {kind}">{heading}<p>Body</p></aside><p>After</p>'
    assert render(f"{text}\n\nAfter") == expected


@pytest.mark.parametrize("text", ["> [!tip]- More\n> Body", '??? tip "More"\n    Body'])
def test_folded_callouts(render, text):
    assert render(text) == (
        '<details class="callout tip"><summary class="callout-title">More</summary>'
        "<p>Body</p></details>"
    )


def test_footnotes_are_numbered_by_first_use(render):
    html = render("One[^z] two[^a] again[^z]\n[^a]: Second\n[^z]: First\n    goes on\n[^u]: Unused")
    assert re.findall(r'href="#fn:(\w)">(\d)', html) == [("z", "1"), ("a", "2"), ("z", "1")]
    assert re.findall(r'<li id="fn:\w">([\w\s]+)', html) == ["First\ngoes on", "Second", "Unused"]
    assert html.count('id="fnref:z"') == html.count('href="#fnref:z"') == 1


def test_tasks(render):
    assert re.findall(r"disabled( checked)?> (\w)", render("- [x] a\n- [ ] b")) == [
        (" checked", "a"),
        ("", "b"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (">" * 5000 + " a", "nested at most 32"),
        ("- " * 5000 + "a", "nested at most 32"),
        ("[^a]: " * 100, "nested at most 32"),
        ("|a" * 200 + "\n" + "|-" * 200 + "\nb" * 300, "50,000 cells"),
        ("[" * 100, "32 brackets"),
        ("a " * 30_000, "50,000 characters"),
        ("*a " * 5000, "1,000 formatting marks"),
        ("a\t" * 300 + "\n" + "b\t" * 300, "200 columns"),
        ("---\na: " + "x" * 30_000 + "\n---", "20,000 characters"),
        ("---\norder: first\n---", "must be a number"),
        ("<!-- a\n\nb", "never closed"),
        ("%% a\n\nb", "never closed"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(SourceError, match=cause):
        parse_text(text, "a.md")


PIECES = [
    *("\n", "\n", "\n\n", " ", "  ", "    ", "\t", "a", "é", "1. ", "- ", "* ", "> ", "# ", "|"),
    *("|-|-|", "---", "===", "```", "`", "*", "**", "_", "[", "]", "[[", "]]", "(", ")", "!", "\\"),
    *(
        "[^a]",
        "[^a]: ",
        "[!note]",
        "!!! note",
        "{#a}",
        "<b>",
        "<div>",
        "&amp;",
        "%%",
        ":value[",
        "[ ] ",
    ),
    *(":::", ":::tip", "```ad-note", "```statblock", "{% hint %}", "<div hidden>", "name: "),
    *("::pages", "http://a.b", "~~", "==", '"', "<", ">", "[a]: b"),
    *(
        "<!--",
        "-->",
        "{: .note }",
        "{:toc}",
        "^abcd",
        ": ",
        "![[a]]",
        "[TOC]",
        "+++",
        "a: b",
        "[a]",
    ),
]


@settings(max_examples=400, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30).map("".join), st.sampled_from(["a.md", "a.mdx"])
)
def test_any_text_parses_or_is_refused_and_no_placeholder_leaks(text, name):
    try:
        document = parse_text(text, name)
    except SourceError:
        return
    assert r"\x02" not in repr(document)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("[`K<6`]\n\n[`k<6`]: page.md", '<p><a href="./page/"><code>K&lt;6</code></a></p>'),
        ("[`k6`][]\n\n[`k6`]: page.md", '<p><a href="./page/"><code>k6</code></a></p>'),
        ("[`k8`]\n\n[`k6`]: page.md", "<p>[<code>k8</code>]</p>"),
        ("[a [b](page.md)](map.png)", '<p>[a <a href="./page/">b</a>](map.png)</p>'),
        ("[a [b] c](page.md)", '<p><a href="./page/">a [b] c</a></p>'),
    ],
)
def test_link_labels(render, text, html):
    assert render(text) == html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a %%KILLER\n\n## KILLER\n\nKILLER%% b", "<p>a</p><p>b</p>"),
        ("a %%x%% b %%KILLER\n- KILLER\n%%", "<p>a  b</p>"),
        ("`%%` and \\%\\%\n\n`%%`", "<p><code>%%</code> and %%</p><p><code>%%</code></p>"),
        ("![[map.png|A map|300x200]]", '<p><img src="./map.png" alt="A map" width="300"></p>'),
        ("d%%\n\nk%%", "<p>d%%</p><p>k%%</p>"),
        ("![A map|300](map.png)", '<p><img src="./map.png" alt="A map" width="300"></p>'),
        ("> a\n\n^a1b2c3", '<blockquote id="a1b2c3"><p>a</p></blockquote>'),
    ],
)
def test_obsidians_comments_sizes_and_block_ids(render, text, html):
    assert render(text) == html


def test_an_attribute_list_is_no_part_of_a_title_or_a_description():
    document = parse_text("# ![](a.png){ width=9 } Orcs\n\n*Big*{.red} ones", "a.md")
    assert (document.title.title, "".join(document.lead)) == ("Orcs", "Big ones")


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [("![](a.png){ width=30 } Orcs", "-width30--orcs"), ("*Big*{.red} &amp; bad", "bigred--bad")],
)
def test_an_attribute_list_stays_in_an_anchor_as_on_github(heading, anchor):
    document = parse_text(f"# {heading}\n\n## {heading}", "a.md")
    assert list(document.anchors) == [anchor, f"{anchor}-1"]


def test_a_placeholder_in_angle_brackets_is_text(render):
    assert render("<Név> <kbd>üt</kbd>") == "<p>&lt;Név&gt; <kbd>üt</kbd></p>"


def test_html_that_mkdocs_marks_as_markdown_needs_no_blank_line(render):
    html = render(
        '<figure markdown="span">\n  ![a](map.png)\n  <figcaption>b</figcaption>\n</figure>'
    )
    assert '<img src="./map.png" alt="a">' in html
    assert html.endswith("<figcaption>b</figcaption></figure>")


@pytest.mark.parametrize(
    "text",
    [
        "| Item\t| Price\t|\n|---\t|---\t|\n| Rope\t\t| 1 gp\t|",
        "Item\t| Price\n---\t| ---\nRope\t\t| 1 gp",
        "Text\n|\tItem\t|\tPrice\t|\n|\t---\t|\t---\t|\n|\tRope\t|\t1 gp\t|",
        "- | Item\t| Price\n  |---\t|---\n  | Rope\t| 1 gp",
        "> Item\tPrice\n> Rope\t1 gp",
    ],
)
def test_tabs_that_pad_a_pipe_table_separate_nothing(render, text):
    assert cells(render(text)) == [["Item", "Price"], ["Rope", "1 gp"]]


def test_pasted_rows_with_an_empty_corner_need_no_blank_line_above(render):
    html = render("Text\n\tKÉ\tTÉ\nTőr\t10\t8\nKard\t6\t14")
    assert html.startswith("<p>Text</p>")
    assert cells(html) == [["", "KÉ", "TÉ"], ["Tőr", "10", "8"], ["Kard", "6", "14"]]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_block_id_under_a_table_names_the_table(render, gap):
    html = render(f"| a | b |\n|---|---|\n| 1 | 2 |{gap}^gear\n\n[[#^gear]]")
    assert cells(html) == [["a", "b"], ["1", "2"]]
    assert '<table id="gear">' in html
    assert 'href="#gear"' in html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("A rule ^a1b2c3", '<p id="a1b2c3">A rule</p>'),
        ("A rule. ^123456", '<p id="123456">A rule.</p>'),
        ("Cost is level ^2000", '<p id="2000">Cost is level ^2000</p>'),
        ("Cost is 2 ^level", '<p id="level">Cost is 2 ^level</p>'),
        ("Cost is level ^2", "<p>Cost is level ^2</p>"),
        ("- a ^item\n- b", '<ul><li><span id="item"></span>a</li><li>b</li></ul>'),
        ("- a\n- b\n\n^list", '<ul id="list"><li>a</li><li>b</li></ul>'),
    ],
)
def test_a_block_id_is_hidden_but_an_exponent_is_kept(render, text, html):
    assert render(text) == html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("1*st* and 2*nd*.", "1<em>st</em> and 2<em>nd</em>."),
        ("*1*d6 + *2*d8", "<em>1</em>d6 + <em>2</em>d8"),
        ("*1*d6 in the 1*st* round", "<em>1</em>d6 in the 1<em>st</em> round"),
        ("*2*k6 + 3*k10*", "<em>2*k6 + 3*k10</em>"),
        ("*deals 2*k6*", "<em>deals 2*k6</em>"),
        ("*2*k6 damage*", "<em>2*k6 damage</em>"),
        ("*a* 2*k6*3 *b*", "<em>a</em> 2*k6*3 <em>b</em>"),
        ("**2*k6** + **3*k10**", "<strong>2*k6</strong> + <strong>3*k10</strong>"),
        ("*Level 3*(optional)", "<em>Level 3</em>(optional)"),
        ("*Fire Bolt*(2 slots)", "<em>Fire Bolt</em>(2 slots)"),
        ("(optional)*Level 3*", "(optional)<em>Level 3</em>"),
        ("*Note: 2*(level+1)", "*Note: 2*(level+1)"),
        ("2*(level) or (level)*3", "2*(level) or (level)*3"),
        ("un*believ*able", "un<em>believ</em>able"),
    ],
)
def test_stars_within_a_word(render, text, html):
    assert render(text) == f"<p>{html}</p>"


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Use [Str] [shove]\n\n[shove]: page.md", 'Use [Str] <a href="./page/">shove</a>'),
        ("[Str][none] [shove]\n\n[shove]: page.md", '[Str][none] <a href="./page/">shove</a>'),
        ("[level](rounded down)", "[level](rounded down)"),
        ("[level](1/2 rounded down, min. 1)", "[level](1/2 rounded down, min. 1)"),
        ("[a](my page.md)", '<a href="./my%20page/">a</a>'),  # As in MkDocs.
        ("[a](<my page.md>)", '<a href="./my%20page/">a</a>'),
        ("[a]({{ site.baseurl }}{% link page.md %})", '<a href="./page/">a</a>'),
        ("[a]({{ '/page/' | relative_url }})", '<a href="./page/">a</a>'),
        ("[![a](map.png)](page.md)", '<a href="./page/"><img src="./map.png" alt="a"></a>'),
        ("![a][m]\n\n[m]: map.png", '<img src="./map.png" alt="a">'),
    ],
)
def test_brackets_are_a_link_only_where_github_or_an_address_says_so(linked, render, text, html):
    linked.write({"my page.md": "# Mine"})
    assert render(text) == f"<p>{html}</p>"


NOTE = '<aside class="callout note"><p class="callout-title">{}</p><p>Body</p></aside>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("{: .note }\nBody", NOTE.format("Note")),
        ("Body\n{: .note }", NOTE.format("Note")),
        ("> Body\n{:.note}", NOTE.format("Note")),
        ("{: .note-title }\n> Mind\n>\n> Body", NOTE.format("Mind")),
        ("> [!note] Mind\nBody", NOTE.format("Mind")),
        ("!!! note\n\n\n    Body", NOTE.format("Note")),
        ("## A\n{: .no_toc #b }", '<h2 class="no_toc" id="b">A</h2>'),
        ("1. TOC\n{:toc}\n\nBody", "<p>Body</p>"),
        ("{a=1}", "<p>{a=1}</p>"),
    ],
)
def test_attribute_lines_and_loose_callouts(render, text, html):
    assert render(text) == html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*Prone*\n: Down\n: Slow", "<dl><dt><em>Prone</em></dt><dd>Down</dd><dd>Slow</dd></dl>"),
        ("A\n\n:   a\n\n    b", "<dl><dt>A</dt><dd><p>a</p><p>b</p></dd></dl>"),
        ("A\n: a\nB\n: b", "<dl><dt>A</dt><dd>a</dd><dt>B</dt><dd>b</dd></dl>"),
        ("Range\n~ 5 m", "<p>Range\n~ 5 m</p>"),
    ],
)
def test_definition_lists(render, text, html):
    assert render(text) == html


def test_no_break_spaces_from_a_word_processor_count_as_spaces(render):
    html = render("##\xa0A\na\n\xa0\nb\n-\xa0c")
    assert html == '<h2 id="a">A</h2><p>a</p><p>b</p><ul><li>c</li></ul>'


def test_lists_nest_up_to_the_limit_and_lose_nothing(render):
    assert render("- " * 32 + "a") == "<ul><li>" * 32 + "a" + "</li></ul>" * 32


def test_a_centred_html_heading_is_the_title(folder):
    folder.build({"README.md": '<h1 align="center">Dice &amp; odds</h1>\n<p align="center">x</p>'})
    assert "<title>Dice &amp; odds</title>" in folder.html()
    assert folder.html().count("<h1") == 1
