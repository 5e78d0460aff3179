"""AD&D, as the rest of the project finds it."""

from rules.adnd.rulings import RULINGS
from rules.game import Game, lazy

_CALCULATORS = ("attack", "damage", "initiative", "movement", "compare")

GAME = Game(
    "adnd",
    rules=lazy("rules.adnd.tables", "RULES"),
    page_tables=lazy("rules.adnd.page_tables", "PAGE_TABLES"),
    limits=lazy("rules.adnd.limits", "LIMITS"),
    rulings=RULINGS,
    calculators={
        name: lazy(f"rules.adnd.calculators.{name}", "CALCULATOR") for name in _CALCULATORS
    },
    table=lazy("rules.adnd.table", "TABLE"),
    order=2,
)
