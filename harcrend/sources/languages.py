"""The languages of a folder that does not declare them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from harcrend import bundled
from harcrend.sources.files import SourceFile

# Each language's own name, and short words that fill its texts but are rare in the others'.
# Folders with these codes are taken for languages. The first that exists is put at the root.
_LANGUAGES = {
    "hu": ("Magyar", "az egy nem hogy vagy ha csak és van kell"),
    "en": ("English", "the and of to with you if are it this"),
    "cs": ("Čeština", "jsou nebo když který která které může pokud také při pro jako"),
    "da": ("Dansk", "og ikke af til hvis skal kan eller nogle efter være"),
    "de": ("Deutsch", "der und ist nicht mit ein eine wird von zu für oder wenn auf"),
    "es": ("Español", "el los las del una con por para puede cuando más y"),
    "fi": ("Suomi", "ja että ei jos tai kun ovat voi myös kuin hän"),
    "fr": ("Français", "le les des et est une dans pour qui sur avec du peut"),
    "hr": ("Hrvatski", "ili ako koji koja može nije su kao što biti"),
    "it": ("Italiano", "il di che è della gli può sono nel dei non"),
    "ja": ("日本語", ""),
    "nl": ("Nederlands", "het een van voor niet zijn wordt met als dat"),
    "pl": ("Polski", "się nie jest że lub jeśli może przez dla oraz"),
    "pt": ("Português", "não uma com são você pode em ao dos os"),
    "ro": ("Română", "și este cu pentru sau care să în dacă poate"),
    "ru": ("Русский", "и что не это если или как может он с"),
    "sk": ("Slovenčina", "sú alebo keď ktorý ktorá ktoré môže ak aj pre"),
    "sv": ("Svenska", "och inte är att för av till om kan eller"),
    "uk": ("Українська", "і що це якщо або як може він з є"),
}
NAMES = {code: name for code, (name, _) in _LANGUAGES.items()}

_HUNGARIAN = re.compile(r"[áéíóöőúüű]|\b(?:az|egy|nem|hogy|vagy|ha|csak)\b", re.IGNORECASE)
_ENGLISH = re.compile(r"\b(?:the|and|of|to|with|you|for|if|are|on|in|it)\b", re.IGNORECASE)
_SAMPLED_PAGES = 8
_SAMPLED_CHARACTERS = 4000
# Hungarian terms in an English text have accents too, so English words count for more.
_ENGLISH_WEIGHT = 3
_KANA = re.compile("[\u3040-\u30ff]")
_FEWEST_WORDS = 3  # Different ones, so that a name or an abbreviation decides nothing.
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]\w+)?")  # Another tool may write `de` as `de_DE`.


def languages_of(pages: Sequence[SourceFile], prefix: str, declared: str) -> tuple[str, ...]:
    """`prefix` begins every page's name, and `declared` is from another tool's settings."""
    folders = {page: page.name.removeprefix(prefix).partition("/")[0] for page in pages}
    found = tuple(language for language in NAMES if language in folders.values())
    outside = [page for page in pages if folders[page] not in found]
    if not outside or len(found) > 1:
        return found
    if not found:
        code = _CODE.fullmatch(declared.lower())
        return (code[1] if code else _guess(outside, NAMES),)
    # Pages at the top, with a translation in a folder among them. The guess decides addresses
    # here, so it stays between the two languages that it has always been.
    return tuple(dict.fromkeys((_guess(outside, bundled.LANGUAGES), *found)))


def _guess(pages: Sequence[SourceFile], among: Collection[str]) -> str:
    """By a sample of the text. Hungarian or English, unless it is plainly another language."""
    texts = (page.text_if_readable()[:_SAMPLED_CHARACTERS] for page in pages[:_SAMPLED_PAGES])
    sample = "".join(texts)
    words = Counter(re.findall(r"\w+", sample.lower()))
    found = {
        code: [words[word] for word in common.split() if word in words]
        for code, (_, common) in _LANGUAGES.items()
    }
    english = len(_ENGLISH.findall(sample))
    ours = "hu" if len(_HUNGARIAN.findall(sample)) > _ENGLISH_WEIGHT * english else "en"
    scores = {ours: max(sum(found.pop("hu")), sum(found.pop("en")))}
    scores["ja"] = len(_KANA.findall(sample)) // _FEWEST_WORDS
    scores |= {code: sum(counts) for code, counts in found.items() if len(counts) >= _FEWEST_WORDS}
    return max((each for each in scores if each in among), key=scores.__getitem__)
