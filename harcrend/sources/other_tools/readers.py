"""The tools whose settings say no more than which files are left out."""

import json
import re
from contextlib import suppress
from pathlib import Path

from harcrend.problems import SourceError
from harcrend.sources.decoding import read_text
from harcrend.sources.drafts import default_mark
from harcrend.sources.other_tools.settings import (
    Rule,
    ToolSettings,
    as_entries,
    read_yaml,
    setting_names,
    unfollowed,
)
from harcrend.sources.patterns import inside, like_gitignore
from harcrend.sources.secrecy import Hiding, Mark

_QUARTZ_LIST = re.compile(r"""ignorePatterns:\s*\[((?:\s*["'`].+?["'`],?)*)\s*\]""")
_QUOTED = re.compile(r"""["'`](.+?)["'`]""")
_HUGO_SETTINGS = re.compile(r"(hugo|config|zola|module|cascade)\.(toml|ya?ml|json)")


def unknown(path: Path) -> ToolSettings:
    """Settings that are only searched for something that may hide pages."""
    files = sorted(path.glob("config.*")) if path.is_dir() else [path]
    return ToolSettings(unfollowed(setting_names("\n".join(map(read_text, files))), path.name))


def skipping_underscores(path: Path) -> ToolSettings:
    mark = Mark(Hiding.BY_DEFAULT, f"a leading _, beside {path.name}")
    return ToolSettings([Rule(mark, like_gitignore(["_*"])), *unknown(path).rules], pages="docs/")


def ignore_file(path: Path) -> ToolSettings:
    # What is kept out of a repository is a secret, or else is made by a script before a build.
    mark = Mark(Hiding.PERHAPS if path.name == ".gitignore" else Hiding.SURELY, path.name)
    return ToolSettings([Rule(mark, like_gitignore(read_text(path).split("\n")))])


def quartz(path: Path) -> ToolSettings:
    text = read_text(path)
    ignored = like_gitignore(_QUOTED.findall(" ".join(_QUARTZ_LIST.findall(text))))
    rule = Rule(
        Mark(Hiding.SURELY, f"'ignorePatterns' in {path.name}"), inside("content/", ignored)
    )
    others = setting_names(_QUARTZ_LIST.sub("", text))
    rules = [rule, *unfollowed(others, path.name, inside("content/", bool))]
    return ToolSettings(rules, pages="content/")


def hugo(content: Path) -> ToolSettings:
    """Hugo's and Zola's settings lie beside `content/`, under names that others use too."""
    paths = sorted((*content.parent.glob("*.*"), *content.parent.glob("config/_default/*")))
    texts = {path.name: read_text(path) for path in paths if _HUGO_SETTINGS.fullmatch(path.name)}
    covers, whole = inside("content/", bool), str(texts)
    rules = [
        rule
        for file, text in texts.items()
        for rule in unfollowed(setting_names(text), file, covers)
    ]
    # In any other book, a date may be the story's.
    if re.search(r"'hugo\.|baseURL", whole) and not re.search(r"(?i)buildFuture\W+true", whole):
        rules.append(Rule(Mark(Hiding.UNTIL_ITS_DATE, "a date in the future, as in Hugo"), covers))
    return ToolSettings(rules, pages="content/")


def page_defaults(path: Path) -> ToolSettings:
    """Front matter for a folder, as in `gm/.meta.yml` or `gm/gm.json`, or else for one page."""
    stem = path.stem.removesuffix(".11tydata")
    is_for_folder = stem in (".meta", path.parent.name)
    covers = like_gitignore(["*" if is_for_folder else f"/{stem}.md"])
    if not is_for_folder and not path.with_name(f"{stem}.md").is_file():
        return ToolSettings()
    with suppress(SourceError, ValueError):
        values = (
            read_yaml(path) if path.suffix in (".yml", ".yaml") else json.loads(read_text(path))
        )
        mark = default_mark(as_entries(values), f"a draft's mark in {path.name}")
        return ToolSettings([Rule(mark, covers)] if mark else [])
    if stem != ".meta" and stem == path.stem:  # Any other data, such as a list of monsters.
        return ToolSettings()
    return ToolSettings(unfollowed(setting_names(read_text(path)), path.name, covers))
