"""A made-up Hungarian rule book of any length, in Markdown that every generator here can read."""

import random
from itertools import accumulate
from pathlib import Path

TERMS = 300
_PAGES_PER_CHAPTER = 25
_SECTIONS = 5
_STEMS = 6000
_TERM_SHARE = 0.04  # Of all words.
_SMALL_WORDS = ("a", "az", "és", "ha", "nem", "vagy", "is", "egy", "de", "csak", "akkor", "mint")
# A stem's vowels, and the endings that agree with them. Most words have none.
_HARMONIES = (
    ("aaáoóu", ("", "", "", "t", "ban", "nak", "ra", "hoz", "ok", "ai")),
    ("eeeéi", ("", "", "", "t", "ben", "nek", "re", "hez", "ek", "ei")),
)
_CONSONANTS = (*"bdfghklmnprstvz", "sz", "gy")

_SCHOOLS = ("tűz", "víz", "föld", "levegő", "idő", "tér", "elme", "halál")
_CLASSES = ("varázsló", "pap", "bárd", "boszorkány", "sámán", "paplovag")

_Stem = tuple[str, tuple[str, ...]]


def write_book(folder: Path, pages: int, *, is_reference: bool = False) -> list[Path]:
    """Writes that many rule pages, a home page and a glossary. Gives the rule pages.

    In a reference, each chapter is a list, and each page has dice and a random table of 12 rows.
    """
    author = _Author(pages)
    texts = {_path(number): author.page() for number in range(pages)}
    front = {"index.md": f"# Szabálykönyv\n\n{author.prose(3)}\n", "glossary.md": author.glossary()}
    if is_reference:
        texts = {name: author.as_entry(text) for name, text in texts.items()}
        for chapter in dict.fromkeys(Path(name).parent for name in texts):
            front[f"{chapter}/index.md"] = f"# {chapter}\n\n::list szint iskola kaszt\n"
    for name, text in (texts | front).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return [folder / name for name in texts]


def front_matter(generator: random.Random) -> str:
    level, school = generator.randrange(10), generator.choice(_SCHOOLS)
    classes = ", ".join(generator.sample(_CLASSES, 2))
    return f"---\nszint: {level}\niskola: {school}\nkaszt: [{classes}]\n---\n\n"


def _path(number: int) -> str:
    return f"chapter-{number // _PAGES_PER_CHAPTER + 1:02}/page-{number:04}.md"


class _Author:
    """Seeded. Words follow Zipf's law, so the search index grows as a real one does."""

    def __init__(self, pages: int) -> None:
        self._pages = pages
        self._random = random.Random(1)
        self._stems = [self._stem(1, 3) for _ in range(_STEMS)]
        self._weights = list(accumulate(1 / rank for rank in range(1, _STEMS + 1)))
        self._terms = [self._stem(3, 4) for _ in range(TERMS)]

    def glossary(self) -> str:
        entries = (
            f"## {stem} {{#term-{number}}}\n\n{self.prose(2)} {self._link('')}"
            for number, (stem, _) in enumerate(self._terms)
        )
        return "\n\n".join(["# Szószedet", *entries]) + "\n"

    def page(self) -> str:
        blocks = [f"# {self._phrase(3)}", self.prose(2)]
        extras = self._random.sample(
            [self._table, self._list, self._list, self._callout, self._paragraph], _SECTIONS
        )
        for number, extra in enumerate(extras):
            blocks += [f"## {self._phrase(2)} {{#rule-{number}}}", self._paragraph(), extra()]
        blocks[-2] += "[^note]"
        return "\n\n".join([*blocks, f"[^note]: {self.prose(1)}"]) + "\n"

    def as_entry(self, page: str) -> str:
        dice = [f"{self._random.randint(1, 4)}k6+{self._random.randint(1, 9)}" for _ in range(4)]
        sentences = " ".join(f"{self._phrase(3)} {each}." for each in dice)
        rows = "".join(f"| {face} | {self._phrase(3)} |\n" for face in range(1, 13))
        table = f"| k12 | {self._phrase(1)} |\n|---|---|\n{rows}"
        return f"{front_matter(self._random)}{page}\n{sentences}\n\n{table}"

    def prose(self, sentences: int) -> str:
        return " ".join(f"{self._phrase(self._random.randint(6, 16))}." for _ in range(sentences))

    def _paragraph(self) -> str:
        dice = f"`{self._random.randint(1, 4)}k6+{self._random.randint(1, 9)}`"
        marked = self._random.choice([f"**{self._phrase(2)}**", f"*{self._phrase(2)}*", dice])
        return f"{self.prose(2)} {marked}: {self.prose(1)}\n{self.prose(1)} {self._link('../')}."

    def _list(self) -> str:
        return "\n".join(f"- **{self._phrase(1)}:** {self.prose(1)}" for _ in range(3))

    def _callout(self) -> str:
        return f'!!! example "{self._phrase(2)}"\n\n    {self.prose(3)}'

    def _table(self) -> str:
        rows = [[self._phrase(1) for _ in range(4)], ["---", "--:", "--:", "--:"]]
        for _ in range(6):
            rows.append(
                [self._phrase(2), *(f"{self._random.randint(-50, 50):+}" for _ in range(3))]
            )
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)

    def _link(self, root: str) -> str:
        page, section = self._random.randrange(self._pages), self._random.randrange(_SECTIONS)
        return f"[{self._phrase(2)}]({root}{_path(page)}#rule-{section})"

    def _phrase(self, words: int) -> str:
        return " ".join(self._word() for _ in range(words)).capitalize()

    def _word(self) -> str:
        chance = self._random.random()
        if chance > 0.7:
            return self._random.choice(_SMALL_WORDS)
        if chance < _TERM_SHARE:
            stem, endings = self._random.choice(self._terms)
        else:
            stem, endings = self._random.choices(self._stems, cum_weights=self._weights)[0]
        return stem + self._random.choice(endings)

    def _stem(self, fewest: int, most: int) -> _Stem:
        choice = self._random.choice
        vowels, endings = choice(_HARMONIES)
        count = self._random.randint(fewest, most)
        syllables = (choice(_CONSONANTS) + choice(vowels) for _ in range(count))
        return "".join(syllables) + choice("lnrsz"), endings
