import errno
import locale
import re
import tomllib
from pathlib import Path

import pytest

from harcrend.builder import Builder
from harcrend.calc import site_service
from harcrend.cli import main
from harcrend.new import creating
from harcrend.new.creating import starter_files
from rules.service.games import bundled_games


@pytest.fixture
def no_wheel(monkeypatch):
    """Packing it takes longer than all the rest. test_installed.py installs a real one."""
    monkeypatch.setattr(creating, "installation", lambda folder: {f"{folder}/x.whl": b""})


pytestmark = pytest.mark.usefixtures("no_wheel")


def built(site):
    assert Builder(site, site / "dist").build(keep_index=True).warnings == []
    return lambda route: (site / "dist" / route / "index.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("language", "weapons", "falling", "texts"),
    [
        ("en", "weapons", "falling", ("at least 40", "Moonblade</th>", "Damage: 2d6")),
        ("hu", "fegyverek", "zuhanas", ("legalább 40", "Holdpenge</th>", "Sebzés: 2k6")),
    ],
)
@pytest.mark.slow
def test_the_small_site_shows_each_kind_of_house_rule(tmp_path, language, weapons, falling, texts):
    assert main(["new", str(tmp_path / "site"), "--language", language]) == 0
    page = built(tmp_path / "site")
    assert texts[0] in page(weapons)
    assert texts[1] in page(weapons)
    assert texts[2] in page(falling)
    assert 'class="term"' in page(falling)


@pytest.mark.parametrize(
    ("game", "other", "options", "english"),
    [("magus", "adnd", ["--language", "en"], ""), ("adnd", "magus", [], "en/")],
)
@pytest.mark.slow
def test_a_copy_of_a_game_builds_without_the_other(tmp_path, game, other, options, english):
    site = tmp_path / "site"
    assert main(["new", str(site), "--game", game, *options]) == 0
    examples = site / f"tables/{game}.toml"
    text = examples.read_text(encoding="utf-8")
    examples.write_text(text.replace("\n# ", "\n"), encoding="utf-8")
    page = built(site)
    assert {"magus": "Holdpenge", "adnd": "Katana"}[game] in page(f"{english}{game}/equipment")
    assert f'data-fight="{game}"' in page(f"{english}{game}/fight")
    assert f"calculators/{game}-damage/" in page(english)
    assert other not in page(f"{english}rulings")
    assert not (site / "dist" / other).exists()


def test_the_folders_name_and_the_systems_language_are_the_defaults(tmp_path, monkeypatch):
    monkeypatch.setattr(locale, "getlocale", lambda: ("Hungarian_Hungary", "1250"))
    site = tmp_path / "Az 'Ork' @@python@@ klánja"
    main(["new", str(site)])
    settings = tomllib.loads((site / "site.toml").read_text(encoding="utf-8"))
    assert (settings["title"], settings["languages"]) == (site.name, ["hu"])


def test_inside_a_site_it_need_not_be_named(tmp_path, monkeypatch):
    (tmp_path / "site.toml").write_text("")
    (tmp_path / "index.md").write_text("# Our own")
    monkeypatch.chdir(tmp_path)
    assert main(["build"]) == 0
    assert "Our own" in (tmp_path / "dist/index.html").read_text(encoding="utf-8")


def test_a_folder_with_files_in_it_is_left_alone(tmp_path, capsys):
    (tmp_path / "README.md").write_text("mine")
    for target, reason in ((tmp_path, "holds 'README.md'"), (tmp_path / "README.md", "new folder")):
        assert main(["new", str(target)]) == 1
        assert reason in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.slow
def test_an_empty_clone_will_do_and_a_full_disk_leaves_it_empty(tmp_path, monkeypatch, capsys):
    def write_bytes(path, content, write=Path.write_bytes):
        if path.suffix == ".whl":
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, content)

    (tmp_path / ".git").mkdir()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", write_bytes)
        assert main(["new", str(tmp_path)]) == 1
    assert "No space left" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == [".git"]
    assert main(["new", str(tmp_path), "--language", "en"]) == 0
    assert site_service(tmp_path).rules("magus").numbers.overstrike_margin == 40


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "title", "game", "route", "chance"),
    [
        ("en", "night_watch", "night_watch", "combat", "Hit: 55%"),
        ("hu", 'Az "Éjjeli" <őrség>', "az_ejjeli_orseg", "harc", "Találat: 55%"),
    ],
)
def test_a_new_name_starts_a_game(tmp_path, language, title, game, route, chance):
    assert main(["new", str(tmp_path), "--game", title, "--language", language]) == 0
    page = built(tmp_path)
    assert chance in page(f"{game}/{route}")  # 12 on a d20 with +2.
    assert f'data-game="{game}"' in page(game)
    assert {"en": "Night watch</h1>", "hu": "&lt;őrség&gt;</h1>"}[language] in page(game)


@pytest.mark.parametrize("name", ["dice", "7th sea", "?", ""])
def test_a_name_that_no_game_can_have_writes_nothing(tmp_path, capsys, name):
    assert main(["new", str(tmp_path), "--game", name]) == 1
    assert "--game: error: " in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("typed", "game"), [("AD&D", "adnd"), ("M.A.G.U.S.", "magus")])
def test_a_bundled_game_is_known_by_its_title(tmp_path, typed, game):
    assert main(["new", str(tmp_path), "--game", typed, "--language", "en"]) == 0
    assert (tmp_path / f"pages/{game}/attack.md").is_file()


@pytest.mark.parametrize(
    ("language", "line"),
    [
        ("hu", "# overstrike_margin = 50  # Túlütés"),
        ("en", "# run_factor = 3  # Run (times Speed)"),
    ],
)
def test_the_starter_lists_every_number_with_its_label(language, line):
    files = starter_files("Ours", language=language)
    assert line in re.sub("  +", "  ", files["tables/magus.toml"].decode())
    for name, game in bundled_games().items():
        listed = re.findall(r"(?m)^# (\w+ = .*)", files[f"tables/{name}.toml"].decode())
        assert tomllib.loads("\n".join(listed)) == game.rules().numbers._asdict()


def test_the_version_is_the_projects(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text("utf-8"))
    assert capsys.readouterr().out == f"harcrend {project['project']['version']}\n"
