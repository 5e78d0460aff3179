"""A folder as a list, and which keys of front matter that publishes."""

import re
from html import unescape

import pytest

SPELLS = {
    "index.md": "# Home",
    "magic/spells/fire.md": (
        "---\nlevel: 3\nClasses:\n  - wizard\n  - '[[Sorcerers|sorcerer]]'\nweakness: Zorblax\n"
        "casting time: 1 round %%Zorblax%%\n---\n# Fire\n\nIt burns."
    ),
    "magic/spells/ice/index.md": "+++\nlevel = 1\nclasses = '<b>A</b> & B'\n+++\n# Ice",
    "magic/spells/more/plain.md": "# Plain",
    "magic/spells/plot.md": "---\ndraft: true\nlevel: 9\n---\n# Zorblax",
}
ROWS = [
    ["Name", "Level", "Classes", "Casting time"],
    ["Fire", "3", "wizard, sorcerer", "1 round"],
    ["Ice", "1", "<b>A</b> & B", ""],
    ["Plain", "", "", ""],
]
DECLARED = 'languages = ["en"]\n[lists]\n\'{}\' = ["level", "classes", "casting time"]'


def text(html):
    return " ".join(unescape(re.sub("<[^>]*>", "", html)).split())


def rows(folder, route="magic/spells"):
    found = re.findall("<tr>(.*?)</tr>", folder.body(route))
    return [list(map(text, re.findall("<t[dh].*?</t[dh]>", row))) for row in found]


@pytest.mark.parametrize(
    "files",
    [
        {
            "site.toml": 'languages = ["en"]',
            "magic/spells/index.md": '# Spells\n\n::list level, classes "casting time"',
        },
        {"site.toml": DECLARED.format("magic/spells")},
        {"site.toml": DECLARED.format(".\\Magic\\spells/"), "magic/spells.md": "# Spells\n\nAll."},
    ],
)
def test_only_the_named_keys_are_published(folder, files):
    assert folder.build(SPELLS | files) == []
    assert rows(folder) == ROWS
    assert "cards" not in folder.body("magic/spells")
    entry = text(folder.body("magic/spells/fire").replace("</div>", " "))
    assert entry == "Level 3 Classes wizard, sorcerer Casting time 1 round It burns."
    assert [name for name, data in folder.published().items() if b"Zorblax" in data] == []


def test_yes_and_no_are_ticks_only_in_a_column_of_nothing_else(folder):
    keys = {"a": ("Yes", "no"), "b": ("nem", "half"), "c": ("true", "yes")}
    spells = {f"{n}.md": f"---\nritual: {a}\nsave: {b}\n---\n# {n}" for n, (a, b) in keys.items()}
    folder.build(spells | {"index.md": "# Spells\n\n::list ritual save"})
    assert rows(folder, "")[1:] == [["a", "✓", "no"], ["b", "", "half"], ["c", "✓", "yes"]]


def test_a_rebuild_follows_an_entry_and_a_key_that_is_no_longer_named(folder):
    folder.build(SPELLS | {"magic/spells/index.md": "# Spells\n\n::list level weakness"})
    folder.build({"magic/spells/more/plain.md": "---\nlevel: 7\n---\n# Plain"})
    assert rows(folder)[-1] == ["Plain", "7", ""]
    folder.build({"magic/spells/index.md": "# Spells\n\n::list level"})
    assert [name for name, data in folder.published().items() if b"Zorblax" in data] == []


def test_a_misspelt_key_or_folder_is_named(folder):
    (warning,) = folder.build(SPELLS | {"magic/spells/index.md": "# Spells\n\n::list levle"})
    assert warning.startswith("magic/spells/index.md:3: warning: No page of this list has 'levle'")
    assert warning.endswith("Did you mean 'level'?")
    errors = folder.errors({"site.toml": DECLARED.format("magic/spels")})
    assert errors[-1].endswith("no such folder has pages. Did you mean 'magic/spells'?")
    (error,) = folder.errors({"site.toml": '[lists]\nspells = "level"'})
    assert '"spells" = ["level", "school"]' in error


def test_the_build_points_out_a_folder_that_could_have_a_list(folder):
    beasts = {
        f"beasts/{n}.md": f"---\ntitle: B{n}\nsize: {n % 3}\nplot: It knows {n}\n---\n"
        for n in range(12)
    }
    folder.write(beasts | {"index.md": "# Home"})
    (hint,) = folder.builder.build(keep_index=True).hints
    assert hint.endswith('under [lists]: "beasts" = ["size"]')
    assert "entry-keys" not in folder.body("beasts/1")
    folder.write({"site.toml": "[lists]\n" + hint.partition("[lists]: ")[2]})
    assert folder.builder.build(keep_index=True).hints == []
    assert len(rows(folder, "beasts")) == 1 + 12
