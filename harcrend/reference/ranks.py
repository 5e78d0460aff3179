"""The number that a cell sorts by."""

import re
import unicodedata
from functools import lru_cache

from harcrend.reference.dice import read_dice
from rules.dice.odds import mean_of
from rules.keyboard import plain

_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3})+(?!\d)")
_FIGURE = re.compile(
    r"(?P<sign>[-+]?)(?=[\d¼-¾⅐-⅞])"
    r"(?P<whole>\d{1,15}(?:[.,]\d+)?(?![\d/]))? ?"
    r"(?:(?P<above>\d{1,9})(?:/(?P<below>[1-9]\d{0,8})|(?=/))|(?P<part>[¼-¾⅐-⅞]))?"
)


@lru_cache(maxsize=4096)
def rank(text: str) -> str:
    """The figure that it begins with, such as 1/4 or 1,500, or its dice's mean. Empty for words."""
    text = plain(text).rstrip("*†?")
    if not any(map(str.isnumeric, text)):
        return ""
    if dice := read_dice(text) or read_dice(text.partition(" ")[0]):
        return f"{mean_of(dice):.12g}"
    text = _THOUSANDS.sub(lambda number: re.sub("[, ]", "", number[0]), text)
    if not (figure := _FIGURE.match(text)) or figure.lastgroup == "sign":
        return ""
    value = float((figure["whole"] or "0").replace(",", "."))
    if figure["above"]:
        value += int(figure["above"]) / int(figure["below"] or 1)
    if figure["part"]:
        value += unicodedata.numeric(figure["part"])
    return f"{-value if figure['sign'] == '-' else value:.12g}"
