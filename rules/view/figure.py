"""Any picture, with its caption."""

from collections.abc import Iterable, Iterator
from math import ceil, floor, gcd

from rules import pictures
from rules.sheet import Sheet
from rules.view.html import Child, Html, drawing, share, tag
from rules.view.table import sheet_html
from rules.wording import Catalogue, Message

_MOST_BARS = 40
_MOST_LABELS = 9
_MOST_MODES = 3
# An open-ended roll's bars stop where less than this chance is left.
_THIN_TAIL = 0.004


def figure(picture: pictures.Picture, wording: Catalogue) -> Html:
    match picture:
        case Sheet():
            return sheet_html(picture, wording)
        case pictures.OutcomeBar():
            body = _outcome_bar(picture, wording)
        case pictures.ShareBar():
            body = _share_bar(picture, wording)
        case pictures.Timeline():
            body = _timeline(picture, wording)
        case pictures.Histogram():
            body = _histogram(picture, wording)
        case pictures.Curve():
            body = _curve(picture, wording)
        case pictures.Ranking():
            body = _ranking(picture, wording)
    return tag("figure", tag("figcaption", wording.text(picture.title)), body, class_="picture")


def _outcome_bar(bar: pictures.OutcomeBar, wording: Catalogue) -> Child:
    """An outcome that no face of the die gives is left out."""
    bands = [band for band in bar.bands if band.first <= band.last]
    faces = max(band.last for band in bands)
    style = "02" if faces == 100 else ""  # A k100 shows two digits: 01 to 00.
    blocks, entries = [], []
    for label, first, last, tone in bands:
        blocks.append(_block(first - 1, last - first + 1, faces, tone))
        entries.append((tone, wording.text(label), _span(first, last, wording, style)))
    if bar.roll is not None:
        x = share(bar.roll - 0.5, faces)
        blocks.append(tag("line", x1=x, x2=x, y1="-25%", y2="125%", class_="mark"))
    return drawing("bar", blocks), _legend(entries)


def _share_bar(bar: pictures.ShareBar, wording: Catalogue) -> Child:
    blocks, entries, start = [], [], 0.0
    for label, chance, tone in bar.shares:
        blocks.append(_block(start, chance, 1, tone))
        entries.append((tone, wording.text(label), wording.text(chance, "%")))
        start += chance
    return drawing("bar", blocks), _legend(entries)


def _timeline(timeline: pictures.Timeline, wording: Catalogue) -> Iterator[Child]:
    count = timeline.segments
    numbers = [tag("text", n + 1, x=share(n + 0.5, count), y="55%") for n in range(count)]
    for name, stretches in timeline.lanes:
        blocks, entries = [_block(0, count, count, "idle")], []
        for label, start, length, tone in stretches:
            if start < count:
                blocks.append(_block(start, min(length, count - start), count, tone))
            entries.append((tone, wording.text(label), _span(start + 1, start + length, wording)))
        yield tag("p", wording.text(name), class_="lane-name")
        yield drawing("lane", blocks, numbers), _legend(entries)


def _histogram(chart: pictures.Histogram, wording: Catalogue) -> Child:
    chances = {value: chance for value, chance in chart.chances if chance > 0}
    last = _last_shown(chances)
    bars = _bars(chances, last)
    count, tallest, lowest = len(bars), max(bars.values()), chart.highlight_from
    blocks = (
        tag(
            "rect",
            x=share(index + 0.08, count),
            y=share(tallest - chance, tallest),
            width=share(0.84, count),
            height=share(chance, tallest),
            class_="good" if lowest is None or value >= lowest else "neutral",
        )
        for index, (value, chance) in enumerate(bars.items())
    )
    labels = [wording.text(value) for value in bars]
    if last < max(chances):
        labels[-1] += "+"
    every = ceil(count / _MOST_LABELS) if count > _MOST_LABELS + 3 else 1
    ticks = [(share(index + 0.5, count), labels[index]) for index in range(count - 1, -1, -every)]
    return _chart("chart", blocks, ticks), tag("p", wording.text(_likeliest(chances)))


def _last_shown(chances: dict[int, float]) -> int:
    """The value whose bar takes in the thin tail. A small roll's rare totals keep their own."""
    values = list(chances)
    last = values.pop()
    tail = chances[last]
    while len(chances) > _MOST_BARS // 2 and values and tail + chances[values[-1]] < _THIN_TAIL:
        last = values.pop()
        tail += chances[last]
    return last


def _bars(chances: dict[int, float], last: int) -> dict[int, float]:
    """One bar for each value up to `last`, or for each few where there would be too many."""
    first = min(chances)
    # Multiplied dice skip totals, and the bars skip them too.
    stride = gcd(*(value - first for value in chances)) or 1
    width = ((last - first) // stride // _MOST_BARS + 1) * stride
    bars = dict.fromkeys(range(first, last + 1, width), 0.0)
    for value, chance in chances.items():
        bars[first + (min(value, last) - first) // width * width] += chance
    return bars


def _likeliest(chances: dict[int, float]) -> Message:
    best = max(chances.values())
    modes = [value for value, chance in chances.items() if chance == best]
    if len(modes) <= _MOST_MODES:
        return Message("core.answer.likeliest", values=modes, count=len(modes), chance=best)
    return Message("core.answer.even", first=modes[0], last=modes[-1], chance=best)


def _curve(chart: pictures.Curve, wording: Catalogue) -> Child:
    xs = [x for series in chart.series for x, _ in series.points]
    left, width = min(xs), (max(xs) - min(xs)) or 1
    plot, lines = [], []
    for chance, y in ((1.0, "0"), (0.5, "50%"), (0.0, "100%")):
        plot.append(tag("line", x2="100%", y1=y, y2=y, class_="grid"))
        plot.append(tag("text", wording.text(chance, "%"), x=-6, y=y, class_="scale"))
    for series in chart.series:
        points = (f"{100 * (x - left) / width:.4g},{100 - 100 * y:.4g}" for x, y in series.points)
        lines.append(tag("polyline", points=" ".join(points), class_=series.tone))
    plot.append(tag("svg", lines, viewBox="0 0 100 100", preserveAspectRatio="none"))
    if chart.mark is not None and left <= chart.mark <= left + width:
        mark = share(chart.mark - left, width)
        plot.append(tag("line", x1=mark, x2=mark, y2="100%", class_="mark"))
    values = _round_values(left, left + width)
    labels = [wording.text(value) for value in values]
    labels[-1] = f"{labels[-1]} {wording.text(chart.unit)}".strip()
    ticks = [(share(x - left, width), label) for x, label in zip(values, labels, strict=True)]
    entries = [(series.tone, wording.text(series.label), "") for series in chart.series]
    return _chart("chart with-scale", plot, ticks), _legend(entries)


def _round_values(low: float, high: float) -> list[float]:
    """A few multiples of 1, 2 or 5 times a power of ten."""
    steps = (base * 10**power for power in range(9) for base in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= 5)
    return [step * index for index in range(ceil(low / step), floor(high / step) + 1)] or [low]


def _ranking(ranking: pictures.Ranking, wording: Catalogue) -> Child:
    places = []
    for place in ranking.places:
        at_once = len(place) > 1 and tag("em", wording.say("core.answer.at_once"))
        places.append(tag("li", (_contender(each, wording) for each in place), at_once))
    return tag("ol", places, class_="ranking")


def _contender(contender: pictures.Contender, wording: Catalogue) -> Html:
    name, remark = wording.text(contender.name), wording.text(contender.remark)
    score = contender.score is not None and tag("span", wording.text(contender.score))
    return tag("div", tag("b", name), " ", remark and tag("small", remark), " ", score)


def _chart(kind: str, plot: Child, ticks: Iterable[tuple[str, str]]) -> Html:
    axis = (tag("text", label, x=x, y="60%") for x, label in ticks)
    return tag("div", drawing("plot", plot), drawing("axis", axis), class_=kind)


def _block(start: float, length: float, whole: float, tone: str) -> Html:
    x, width = share(start, whole), share(length, whole)
    return tag("rect", x=x, width=width, height="100%", class_=tone)


def _legend(entries: Iterable[tuple[str, str, str]]) -> Html:
    items = (
        tag("li", label, " ", value and tag("b", value), class_=tone)
        for tone, label, value in entries
    )
    return tag("ul", items, class_="legend")


def _span(first: int, last: int, wording: Catalogue, style: str = "") -> str:
    start = wording.text(first, style)
    return start if first >= last else f"{start}–{wording.text(last, style)}"
