import pytest

PAGE = "# Rules\n\nMargin :value[magus.numbers.overstrike_margin]."
HOUSE_RULES = {
    "tables/magus.toml": "numbers.overstrike_margin = 40",
    "tables/magus.armour.csv": "Vért;SFÉ\nleather;2",
    "tables/magus.armour.xlsx": b"PK",
    "calculators/one.py": "from rules.house import calculator\n@calculator\ndef one(): return 1",
    "calculators/_secret.py": "",
}


def own_files(folder):
    return sorted(
        name for name in folder.published() if name.startswith(("tables/", "calculators/"))
    )


@pytest.mark.parametrize(
    "layout",
    [
        {"site.toml": "", "pages/index.md": PAGE},
        {"site.toml": "", "index.md": PAGE},
        {"index.md": PAGE},
    ],
    ids=["with a folder of pages", "with pages at the top", "with no site.toml"],
)
def test_house_rules_count_and_are_not_published(folder, layout):
    assert folder.build(layout | HOUSE_RULES) == [
        "calculators/one.py: warning: "
        "No page shows this calculator. Add the line '::calculator one' to one."
    ]
    assert "Margin 40." in folder.body()
    assert own_files(folder) == []


def test_chapters_of_the_same_names_in_plain_notes_are_only_chapters(folder):
    attachments = {
        "calculators/odds.py": "raise SystemExit('never run')",
        "tables/loot.csv": "a,b",
        "tables/magus-names.csv": "a,b",
        "tables/settings.toml": "[",
    }
    links = " ".join(f"[a](../{name})" for name in attachments)
    assert folder.build({"index.md": PAGE, "tables/loot.md": links} | attachments) == []
    assert "Margin 50." in folder.body()
    assert {*attachments, "tables/loot/index.html"} <= set(own_files(folder))


def test_a_workbook_that_was_never_saved_as_csv_gets_a_warning(house):
    [warning] = house.folder.build({"tables/magus.armour.xlsx": b"PK"})
    assert warning.endswith("Save a copy as CSV.")
    assert own_files(house.folder) == []


def test_a_link_out_of_the_site_is_not_read(house, tmp_path):
    (tmp_path / "outside.toml").write_text("numbers.overstrike_margin = 40")
    house.folder.write({"pages/index.md": PAGE, "tables/adnd.toml": ""})
    (house.folder.source / "tables/magus.toml").symlink_to(tmp_path / "outside.toml")
    assert "Left out" in house.folder.build()[0]
    assert "Margin 50." in house.folder.body()
