"""Puts a new site's files together, and writes them into an empty folder."""

import json
import locale
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from harcrend import bundled
from harcrend.calc import site_service
from harcrend.new.wheel import installation
from harcrend.own_tables.gathering import TOML_VERSION
from harcrend.problems import BuildError, Problem
from harcrend.sources.config import VERSION, load_config
from harcrend.sources.files import SYSTEM_LITTER, Scanner
from harcrend.sources.ids import slug
from harcrend.sources.own_games import name_fault
from rules.game import Game
from rules.service.games import bundled_games
from rules.wording import readable

_STARTER = Path(__file__).resolve().parent / "starter"
# Under these names the files would count in Harcrend's own repository.
_RENAMED = {"gitignore": ".gitignore", "pages.yml": ".github/workflows/pages.yml"}
_SHARED_PAGES = ("about.md", "dice.md", "rulings.md")
_FIELD = re.compile(r"@@(\w+)@@")

Files = dict[str, bytes]


def create_site(folder: Path, game: str | None = None, language: str | None = None) -> None:
    """Raises `BuildError`."""
    _check_empty(folder)
    files = starter_files(folder.resolve().name, game, language)
    _write(folder, files | installation(".github/harcrend"))


def starter_files(title: str, game: str | None = None, language: str | None = None) -> Files:
    """A small site, a copy of a bundled game, or a new game.

    Only a copy is in both languages, unless one is named.
    """
    reader = language or _system_language()
    languages: Sequence[str] = (reader,)
    if game is None:
        games, files = list(bundled_games().values()), _small_site(reader)
    elif copied := _bundled_game(game):
        languages = languages if language else bundled.LANGUAGES
        games, files = [copied], _game_copy(copied.name, languages)
    else:
        games, files = [], _new_game(game, reader)
    numbers = {f"tables/{each.name}.toml": _numbers(each, reader) for each in games}
    fields = {
        "version": str(VERSION),
        "title": json.dumps(title, ensure_ascii=False),
        "languages": json.dumps(languages),
        "policy": load_config(bundled.SITE).content_security_policy,
        "switches": "\n".join(map(_switch_example, games)) or '# GAME.RULING = "OPTION"',
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
    }
    every = {_RENAMED.get(name, name): text for name, text in _read("every", fields).items()}
    readme = {"README.md": _read("readme")[f"{reader}.md"]}
    return _joined(every, numbers, files, readme)


def _bundled_game(typed: str) -> Game | None:
    """By its name, or by its title as readers see it."""
    titles = site_service(bundled.SITE).wording("en")
    for name, game in bundled_games().items():
        if slug(typed) in (name, slug(titles.say(f"form.game.{name}"))):
            return game
    return None


def _check_empty(folder: Path) -> None:
    """A repository that was cloned while empty is empty enough."""
    try:
        names = {each.name for each in folder.iterdir()} if folder.exists() else set()
    except OSError as error:
        message = f"{error.strerror}. Name a new folder."
        raise BuildError(Problem(str(folder), None, message)) from error
    if found := sorted(names - {".git", *SYSTEM_LITTER}):
        message = f"The folder already holds '{found[0]}'. Name a new or empty one."
        raise BuildError(Problem(str(folder), None, message))


def _system_language() -> str:
    with suppress(ValueError):  # Of a locale that Python does not know.
        if (locale.getlocale()[0] or "").lower().startswith("hu"):
            return "hu"
    return "en"


def _switch_example(game: Game) -> str:
    lines = (f'# {name} = "{ruling.options[1]}"' for name, ruling in game.switches.items())
    return next(lines, "")


def _small_site(language: str) -> Files:
    """A bundled game may add its own house rules to it."""
    additions = (_read(f"games/{game}/small/{language}") for game in bundled_games())
    reference = _under("pages/", _read(f"reference/{language}"))
    return _joined(_read(f"small/{language}"), *additions, reference)


def _numbers(game: Game, language: str) -> bytes:
    """A game's file of house rules. It lists every number."""
    wording = site_service(bundled.SITE).wording(language)
    lines = [f"# {wording.say('site.data.starter')}", f"version = {TOML_VERSION}", ""]
    lines.append("[numbers]")
    for name, value in game.rules().numbers._asdict().items():
        label = wording.say(f"site.number.{game.name}.{name}")
        lines.append(f"# {f'{name} = {value}':<30}  # {label}")
    return "\n".join([*lines, ""]).encode()


def _new_game(title: str, language: str) -> Files:
    name = slug(title) or title
    if fault := name_fault(name):
        raise BuildError(Problem("--game", None, fault))
    title = readable(name) if title == name else title.strip()
    fields = {"game": name, "game_title": json.dumps(title, ensure_ascii=False)}
    files = _read(f"own/{language}", fields).items()
    game = {path.replace("GAME", name): content for path, content in files}
    return game | _under(f"pages/{name}/", _read(f"reference/{language}"))


def _game_copy(game: str, languages: Sequence[str]) -> Files:
    own = _read(f"games/{game}")
    files = {f"tables/{game}.toml": own["tables.toml"]}
    others_rulings = re.compile(rf"\n## .*\n\n::rulings (?!{game}\n).*\n".encode())
    for language in languages:
        pages = {
            file.name: others_rulings.sub(b"", Path(file.path).read_bytes())
            for file in Scanner(bundled.SITE / "pages" / language).files("")
            if file.name in _SHARED_PAGES or file.name.startswith(f"{game}/")
        }
        shortcuts = own[f"shortcuts.{language}.md"].decode().strip()
        pages |= _read(f"copy/{language}", {"shortcuts": shortcuts})
        files |= _under(f"pages/{language}/" if languages[1:] else "pages/", pages)
    return files


def _under(folder: str, files: Files) -> Files:
    return {folder + name: content for name, content in files.items()}


def _joined(*layers: Files) -> Files:
    """A file that several of them have is their parts, one after another."""
    names = dict.fromkeys(name for layer in layers for name in layer)
    return {name: b"".join(layer.get(name, b"") for layer in layers) for name in names}


def _read(folder: str, fields: Mapping[str, str] = {}) -> Files:
    """A folder of the starter, with each @@field@@ filled in."""
    files = {}
    for file in Scanner(_STARTER / folder).files(""):
        text = _FIELD.sub(lambda match: fields[match[1]], Path(file.path).read_text("utf-8"))
        files[file.name] = text.encode(errors="replace")
    return files


def _write(folder: Path, files: Files) -> None:
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        # Half a site would make a second try refuse the folder.
        for path in {folder / name.partition("/")[0] for name in files}:
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):
                path.unlink()
        message = f"The site cannot be written: {error.strerror}."
        raise BuildError(Problem(str(folder), None, message)) from error
