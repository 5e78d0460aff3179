"""M.A.G.U.S., as the rest of the project finds it."""

from rules.game import Game, lazy
from rules.magus.rulings import RULINGS

_CALCULATORS = (
    "attack",
    "aiming",
    "damage",
    "initiative",
    "outnumbered",
    "spell_race",
    "timeline",
    "movement",
    "combat_values",
    "compare",
)

GAME = Game(
    "magus",
    rules=lazy("rules.magus.tables", "RULES"),
    page_tables=lazy("rules.magus.page_tables", "PAGE_TABLES"),
    limits=lazy("rules.magus.limits", "LIMITS"),
    rulings=RULINGS,
    calculators={
        name: lazy(f"rules.magus.calculators.{name}", "CALCULATOR") for name in _CALCULATORS
    },
    table=lambda: lazy("rules.magus.table", "TABLE")().bare(),
    order=1,
)
