"""Finds texts that say a part twice where two were joined, such as "00: 00: a sure hit!"."""

import re

_LABEL_TWICE = r"(?<!\S)([^:\n]+): \1:"
_MARK_TWICE = r"\w[.!?…]\.(?!\.)|: :|, ,"
_TWICE = re.compile(f"{_LABEL_TWICE}|{_MARK_TWICE}", re.IGNORECASE)


def doubled(*texts):
    return [text for text in texts if _TWICE.search(text)]
