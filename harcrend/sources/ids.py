"""The id that a name in a site's files gets."""

import re
import unicodedata


def slug(text: str) -> str:
    """An id that ignores case, accents and punctuation: "Hosszú kard +1" is hosszu_kard_plus_1."""
    letters = unicodedata.normalize("NFKD", text.replace("+", " plus ")).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return "_".join(re.findall(r"[^\W_]+", bare))
