"""Tells the stars of `2*k6 + 3*k10`, which multiply, from those of `1*st*` and `*1*d6`."""

import re

# A lone star between two words, beside a digit or a bracket.
PRODUCT = r"\*(?:(?<=[\d)]\*)(?=[\w(])|(?<=\w\*)(?=[\d(]))"
_OPENING = re.compile(r"(?<![\w*)])\*(?=[^\s*])")
_CLOSING = re.compile(r"(?<=[^\s*])\*(?![\w*(])")
_CLEAR_STAR = re.compile(f"(?P<opening>{_OPENING.pattern})|{_CLOSING.pattern}")
_ORDINAL = re.compile(r"\d\*[^\W\d]+\*$")  # Its last star closes only its first.
_STARRED_WORD = re.compile(r"\*\w+\*(?![\w*(]|[-+−]\d)")
_REMARK = r"\((?=[^()]*[^\W\d]{3})[^()+*/×−]*\)"  # "(optional)" is one, but "(k6+1)" is a sum.
_REMARK_AFTER = re.compile(_REMARK)
_REMARK_BEFORE = re.compile(rf"{_REMARK}$")


def multiplies(text: str, star: int) -> bool:
    """It does, unless it encloses one word together with a star that cannot multiply."""
    if _is_beside_remark(text, star):
        return False
    before = [*_CLEAR_STAR.finditer(text, 0, star + 2)]
    if not before or not before[-1]["opening"] or "*" in text[before[-1].end() : star]:
        return not _STARRED_WORD.match(text, star)
    after = _CLEAR_STAR.search(text, star + 1)
    is_closed_later = bool(
        after and not after["opening"] and not _ORDINAL.search(text, star + 1, after.end())
    )
    return is_closed_later or " " in text[before[-1].end() : star]


def _is_beside_remark(text: str, star: int) -> bool:
    """As in `*Level 3*(optional)`, where the nearest star on the other side is its partner."""
    if _REMARK_AFTER.match(text, star + 1):
        return bool(_OPENING.match(text, max(text.rfind("*", 0, star), 0), star))
    is_after_remark = _REMARK_BEFORE.search(text, max(text.rfind("(", 0, star), 0), star)
    return bool(is_after_remark and _CLOSING.match(text, max(text.find("*", star + 1), star)))
