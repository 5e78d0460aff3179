"""Callouts between marks, MDX and stat blocks, and the word about all that is not rendered."""

import gzip
import re

import pytest

from harcrend.parse.page import parse_text
from harcrend.problems import SourceError


def callout(kind, title, body="<p>A <em>b</em></p>"):
    return f'<aside class="callout {kind}"><p class="callout-title">{title}</p>{body}</aside>'


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (":::tip\nA *b*\n:::", callout("tip", "Tip")),
        ("::: warning Mind\n\nA *b*\n\n:::", callout("warning", "Mind")),
        (":::info[A `b`]\nA *b*\n:::", callout("note", "A <code>b</code>")),
        ('{% hint style="success" %}\nA *b*\n{% endhint %}', callout("tip", "Success")),
        ("```ad-note\nA *b*\n```", callout("note", "Note")),
        ("~~~ad-tip\ntitle: Mind\nicon: dice\nA *b*\n~~~", callout("tip", "Mind")),
        ("```ad-statblock\ntitle: Orc\nA *b*\n```", callout("statblock", "Orc")),
        (":::note\n:::tip\nA *b*\n:::\n:::", callout("note", "Note", callout("tip", "Tip"))),
        (
            "````ad-note\n```ad-tip\nA *b*\n```\n````",
            callout("note", "Note", callout("tip", "Tip")),
        ),
        (":::tip\n```\n:::\n```\n:::", callout("tip", "Tip", "<pre><code>:::\n</code></pre>")),
        ("- :::tip\n\n  A *b*\n- c", f"<ul><li>{callout('tip', 'Tip')}</li><li>c</li></ul>"),
        ("> ```ad-tip\n> A *b*\n> ```", f"<blockquote>{callout('tip', 'Tip')}</blockquote>"),
        (
            "```ad-tip\ncollapse: open\n- a\n```",
            '<details class="callout tip" open=""><summary class="callout-title">Tip</summary>'
            "<ul><li>a</li></ul></details>",
        ),
    ],
)
def test_a_callout_between_marks_holds_markdown(render, text, html):
    assert render(f"Before\n{text}\n\nAfter") == f"<p>Before</p>{html}<p>After</p>"


@pytest.mark.parametrize(
    "text",
    [
        ":::tip\na\n:::",
        ":::tip Mind\na\n:::",
        '{% hint style="tip" %}\na\n{% endhint %}',
        "```ad-tip\ntitle: Mind\na\n```",
        "!!! tip\n    a",
        "> [!tip]\n> a",
    ],
)
def test_spaces_at_the_ends_of_its_lines_change_no_callout(render, text):
    assert render(text.replace("\n", "  \n") + "  ") == render(text)


def test_a_table_ends_with_its_callout(render):
    assert render(":::tip\n| a |\n|-|\n| 1 |\n:::\nAfter").endswith("</aside><p>After</p>")


@pytest.mark.parametrize(
    "text",
    [
        ":::secret\nKILLER\n:::tip\nKILLER\n:::\nKILLER\n:::",
        ":::titkos[KILLER]\nNever closed\n\nKILLER",
        "```ad-gm-only\ntitle: KILLER\nKILLER\n```",
        "```statblock\nname: Orc\nsecret: KILLER\ngm_notes: [KILLER]\n# KILLER\n```",
        "```statblock\nname: Orc %%KILLER%%\ntraits:\n- name: GM only\n  desc: KILLER\n```",
        "```statblock\nname: Orc\nsecret: He lies[^1]\n```\n\n[^1]: KILLER",
        "```statblock\nactions:\n- name: Axe\n  titkos: KILLER\nsaves: {secret: KILLER}\n```",
    ],
)
def test_a_secret_in_any_of_them_is_left_out(text):
    assert "KILLER" not in repr(parse_text(text, "a.md"))


def test_an_mdx_file_is_a_page(linked):
    page = """import Tabs from '@theme/Tabs';
import {
  TabItem,
} from '@theme/TabItem';

export const Dice = ({n}) => (

  <b>{n}</b>
);

# Folk

Import taxes are high. {/* KILLER */}

<Tabs groupId="folk"
      values={[{label: 'a>b'}]}>
    <TabItem value="elf" label="Elves">
    They *see* [far](./sight).
    </TabItem>
</Tabs>
"""
    warnings = linked.build({"folk.mdx": page, "sight.mdx": ""})
    assert linked.body("folk") == (
        '<p class="lead">Import taxes are high.</p><p><strong>Elves</strong></p>'
        '<p>They <em>see</em> <a href="../sight/">far</a>.</p>'
    )
    assert [re.findall(r":(\d+):.*(<\w+>)", each) for each in warnings] == [
        [("15", "<Tabs>")],
        [("17", "<TabItem>")],
    ]


@pytest.mark.parametrize(
    "text", ["<Show when={{role: 'gm'}}>\n\na\n\n</Show>", "{isGM && <b>a</b>}", "{false && 'a'}"]
)
def test_a_component_that_may_hide_its_text_is_a_doubt(text):
    assert parse_text(text, "a.mdx").marks


def test_each_kind_that_is_not_rendered_is_named_once(linked):
    files = {
        "a.md": "# A\n\nText\n{% include a.html %} {{ page.x }}\n\n```mermaid\nA\n```",
        "b.md": "{% include b.html %} {% tabs %}{% endtabs %}\n\n| {{< ref a >}} |\n|-|",
        "c.md": "`{% raw %}` [a]({{ site.baseurl }}{% link a.md %}) <B>b</B>\n```\n{{ x }}\n```",
        "d.md": "---\ndraft: true\n---\n{% include c.html %}",
    }
    assert linked.build(files) == [
        f"{place}: warning: Harcrend does not render {kind}, which is used {count}. "
        f"It shows as {how}."
        for place, kind, count, how in (
            ("a.md:4", "{% include %}", "2 times, first here", "typed"),
            ("a.md:4", "{{ … }}", "once, here", "typed"),
            ("a.md:6", "```mermaid", "once, here", "code"),
            ("b.md:1", "{% tabs %}", "once, here", "typed"),
            ("b.md:3", "{{< ref >}}", "once, here", "typed"),
        )
    ]


OGRE = """```statblock
layout: Basic
name: Marsh Ogre
size: Large
type: giant
subtype: swamp
alignment: hungry
ac: 011
Fp: 1.10
hit_dice: ""
lair: [[page]]
stats: [19, 8, 16, 5, 7, 7]
saves:
  - strength: +6
languages: [Giant, Frog]
actions:
  - name: Club
    desc: *Melee:* reach 5 ft. Hit: <b>hard</b>
    attack_bonus: 6
  - name: Roar!
    desc: |
      Loud.
      Very loud.
    uses: 1/day
```"""


def text_of(html):
    return [
        each.strip() for each in re.split(r"(?:<(?:/?(?:p|div|dl|h\d))\b[^>]*>)+", html) if each
    ]


def test_a_stat_block_shows_every_figure_as_typed(render):
    lines = [re.sub("<[^>]*>", "", each) for each in text_of(render(OGRE))]
    assert lines == [
        "Marsh Ogre",
        "Large giant (swamp), hungry",
        *("AC 011", "Fp 1.10", "Lair page"),
        *("STR19", "DEX8", "CON16", "INT5", "WIS7", "CHA7"),
        *("Saves Strength +6", "Languages Giant, Frog"),
        *(
            "Actions",
            "Club. Melee: reach 5 ft. Hit: hard",
            "Roar! Loud.",
            "Very loud.",
            "Uses 1/day",
        ),
    ]
    assert '<a href="./page/">page</a>' in render(OGRE)


@pytest.mark.slow
def test_a_stat_block_is_searched_as_text(folder):
    folder.build({"index.md": f"# Giants\n{OGRE}", "page.md": ""}, search=True)
    fragments = (folder.out / "search/fragment").iterdir()
    indexed = b"".join(gzip.decompress(path.read_bytes()) for path in fragments).decode()
    assert all(words in indexed for words in ("Marsh Ogre", "Giant, Frog", "Very loud."))
    assert "desc" not in indexed


def test_a_trait_may_hold_a_list_and_a_table(render):
    desc = r"Moods:\n- calm\n- cross\n| a | b |\n|-|-|\n| c | d |\n* * *\n    Last"
    html = render(f'```statblock\ntraits:\n- name: ""\n- name: Seep\n  desc: "{desc}"\n```')
    assert "Traits</p><p><strong>Seep.</strong> Moods:</p><ul><li><p>calm</p>" in html
    assert "<td>c</td>" in html
    assert html.endswith("<hr><p>Last</p></div>")


def test_a_stat_block_may_be_in_hungarian(render):
    html = render("```statblock\nNév: Ork\nelőnyök:\n- név: Szívós\n  leírás: Nem fárad.\n```")
    assert ">Ork</h2>" in html
    assert "<strong>Szívós.</strong> Nem fárad." in html


def test_a_stat_block_shows_no_name_twice_and_no_number_of_a_key(render):
    html = render("```statblock\ntrait_01: Plant\nskillsaves:\n- {name: Skills, desc: Swim}\n```")
    assert re.sub("<[^>]*>", "", html) == "Trait PlantSkills. Swim"


def test_markdown_goes_on_below_the_summary_of_a_fold(render):
    summary = '<details markdown="block">\n  <summary>\n    More\n  </summary>'
    html = render(f"{summary}\n  {{: .text-delta }}\n- *a*\n- b\n</details>")
    assert "<li><em>a</em></li>" in html
    assert "{:" not in html


def test_a_line_of_spells_keeps_its_colon(render):
    html = render("```statblock\nspells:\n- At will: light\n- secret: Zorblax\n```")
    assert "<strong>At will:</strong> light" in html
    assert "Zorblax" not in html


def test_its_name_is_a_heading_unless_the_one_above_says_it(render):
    assert '<h3 class="statblock-name" id="marsh-ogre">' in render(f"## Giants\n{OGRE}")
    assert '<p class="statblock-name">' in render(f"## Marsh ogre\n{OGRE}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name: [Orc", "not valid YAML"),
        ("Just words", "not a list of 'key: value'"),
        ("a:\n- &a [x]\n- [*a, *a]", "an alias"),
        ("a: " + "{b: " * 9000, "nested too deeply"),
        ("a: " + "x" * 60_000, "over 50,000"),
    ],
    ids=lambda value: value[:12],
)
def test_a_stat_block_that_cannot_be_read_shows_as_code_with_a_warning(linked, text, cause):
    [warning] = linked.build({"index.md": f"Text\n\n```statblock\n{text}\n```"})
    assert warning.startswith("index.md:3: warning:")
    assert cause in warning
    assert "<pre>" in linked.body()


def test_a_stat_block_that_cannot_be_read_does_not_show_its_secret():
    with pytest.raises(SourceError, match="its secret would show"):
        parse_text("```statblock\nname: [Orc\nsecret: a\n```", "a.md")


def test_what_only_the_plug_in_has_is_named(linked):
    [warning] = linked.build({"index.md": "```statblock\nmonster: Goblin\nhp: 3\n```"})
    assert "does not render 'monster' in a stat block" in warning
    assert ">Goblin</h2>" in linked.body()
