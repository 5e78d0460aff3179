"""Finds dice in text, and marks them up for js/dice/ to roll."""

import json
import re
from functools import lru_cache
from html import escape

from rules.dice.notation import Dice, Pool, parse_dice
from rules.errors import BadValueError

# With no number in front, only real dice count: "K7" is more likely a room on a map.
_USUAL_SIDES = r"(?:100|66+|30|20|12|10|[23468]|%)"
# "Roll 1d6!" ends a sentence, while the die of "1d6! damage" explodes.
_EXPLODES = r"!(?=[-+−)]|[ ][-+−a-z])"
_NO_THOUSANDS = r"(?!\s\d{3}(?!\d))"  # Not the start of "1 000".
_THROW = (
    r"(?:\d+(?:×|\s?\*\s?))?"
    rf"(?:\d+[kdwKDW](?:\d+|%|F)|[kdwKDW]{_USUAL_SIDES})"
    rf"(?:k[hl]\d*|[<>≤≥]=?\d+|{_EXPLODES})?(?:\s?[×x*]\s?\d+{_NO_THOUSANDS})?"
)
# Not the start of "1,000", "10%", "1/level" or "3rd".
_WHOLE = r"(?![\w%]|[.,]\d)"
_BONUS = rf"\d+{_WHOLE}{_NO_THOUSANDS}(?!/|\s?[×*]\s?\w)"
# Between spaces, an en dash is a minus in "(1d4 – 1)", but not in "Roll 1d6 – 1 is a miss".
_SIGN = r"(?:\s?[-+−]\s?|–|\s–\s(?!\d+\s\w))"
_DICE = re.compile(
    rf"(?<![\w#@])(?<![^\W\d][./-](?=[kdwKDW]))(?<!\d[.,])(?P<dice>(?:\d+\s?\+\s?)?{_THROW}{_WHOLE}"
    rf"(?:{_SIGN}(?:{_THROW}{_WHOLE}|{_BONUS}))*)(?P<ending>-[^\W\d]+)?"
)
_MAY_HAVE_DICE = re.compile(r"[\d%F](?<=[kdwKDW].)").search
# Obsidian's Dice Roller: `dice: 1d6`, or `dice-mod: 1d6|nodice` with options.
_ROLLER = re.compile(r"dice(?:-mod|[-+])?:\s*([^|]+?)\s*(?:\|.*)?", re.IGNORECASE)
_DIGIT_DICE = re.compile(r"(?<!\w)1?[kdw](66+)(?!\d)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def read_dice(notation: str) -> Dice | None:
    """In a book, d66 is not one die of 66 sides, but two d6 that are read as digits."""

    def as_digits(die: re.Match[str]) -> str:
        return "+".join(f"d6*{10**place}" for place in reversed(range(len(die[1]))))

    try:
        dice = parse_dice(_DIGIT_DICE.sub(as_digits, notation))
    except BadValueError:
        return None
    return dice if dice.pools else None


def dice_in(text: str) -> list[str]:
    if text.endswith("!") and read_dice(text):
        return [text]
    return [found["dice"] for found in _DICE.finditer(text)]


def with_dice(text: str) -> str:
    """The text as HTML, in which dice can be tapped."""
    if not _MAY_HAVE_DICE(text):
        return escape(text, quote=False)
    if text.endswith("!") and (alone := _tappable(text)):
        return alone
    pieces, position = [], 0
    for found in _DICE.finditer(text):
        if marked := _tappable(found["dice"]):
            if found["ending"]:  # It stays on the line of its word: "k100-zal".
                marked = f'<span class="whole">{marked}{found["ending"]}</span>'
            pieces += [escape(text[position : found.start()], quote=False), marked]
            position = found.end()
    return "".join(pieces) + escape(text[position:], quote=False)


def roller_dice(code: str) -> str:
    """HTML for a piece of code that asks Obsidian for a roll. Empty for any other code."""
    found = _ROLLER.fullmatch(code)
    return _tappable(found[1]) if found else ""


def dice_json(dice: Dice) -> str:
    """The type `Dice` of js/dice/rolling.js."""
    throws = [_throw_json(throw) for throw in dice.pools]
    return json.dumps({"throws": throws, "bonus": dice.bonus}, separators=(",", ":"))


def _throw_json(throw: Pool) -> dict[str, object]:
    plain = Pool(throw.number, throw.sides)
    special = {
        name: [value[0], value[-1]] if isinstance(value, range) else value
        for name, value in throw._asdict().items()
        if value != getattr(plain, name)
    }
    return {"number": throw.number, "sides": throw.sides, **special}


@lru_cache(maxsize=4096)
def _tappable(notation: str) -> str:
    # A <button> would let a line break between it and the comma or bracket beside it.
    if dice := read_dice(notation):
        text = escape(notation, quote=False)
        return f"""<span role="button" tabindex="0" data-dice='{dice_json(dice)}'>{text}</span>"""
    return ""
