"""What a site's sources tell the rules core. The build and `calc` both start from here."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from harcrend import bundled
from harcrend.problems import SourceError
from harcrend.sources.catalogues import Catalogues
from harcrend.sources.decoding import read_text
from harcrend.sources.find import Sources
from harcrend.sources.own_games import OwnGame
from rules.setup import Setup

_QUOTED_KEY = re.compile(r"""["']([\w.-]*\w)\.?["'{]""")


def own_wording_keys(sources: Sources) -> frozenset[str]:
    """The keys, or their prefixes, that a site's own games, templates and calculators may use."""
    scopes = ("", "form.game.", "fight.game.")
    own = [game.name for game in sources.config.games if not game.is_bundled]
    keys = {scope + game for game in own for scope in scopes}
    for file in (*sources.theme, *sources.house.calculators):
        if file.name.endswith((".html", ".py")) and not file.path.startswith(str(bundled.SITE)):
            with suppress(SourceError):  # The stage that needs the file reports it.
                keys.update(_QUOTED_KEY.findall(read_text(Path(file.path))))
    return frozenset(keys)


def core_setup(sources: Sources, catalogues: Catalogues) -> Setup:
    """All but the house rules, and the links, which are known only when the pages are."""
    return games_setup(sources.config.games, catalogues)._replace(rulings=sources.config.rulings)


def games_setup(games: Sequence[OwnGame], catalogues: Catalogues) -> Setup:
    """The site's games and its wording, which may reword what their declarations say."""
    wording = {
        language: {key: text for game in games for key, text in game.wording(language).items()}
        | entries
        for language, entries in catalogues.entries.items()
    }
    declared = {game.name: game.declaration() for game in games}
    return Setup(wording, language=next(iter(wording)), games=declared)
