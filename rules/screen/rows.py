"""What is known of a fighter, as a row of the list shows it."""

from rules.screen.actions import Badge, Figure, Gauge, Row
from rules.view.html import Child, Html, drawing, share, tag
from rules.wording import Catalogue


def face(name: str, side: str, row: Row, wording: Catalogue) -> Child:
    """The inside of a button or a heading."""
    spoken_side = tag("span", wording.say(f"fight.side.{side}"), " ", class_="visually-hidden")
    figures = ((_figure(each, wording), " ") for each in row.figures)
    summary = wording.text(row.summary)
    return (
        tag("b", name, class_="name side-name", data_icon=side),
        " ",
        spoken_side,
        gauges(row, wording),
        " ",
        tag("span", figures, summary, badges(row, wording), class_="summary"),
    )


def gauges(row: Row, wording: Catalogue) -> Html:
    return tag("span", (_gauge(each, wording) for each in row.gauges), class_="gauges")


def badges(row: Row, wording: Catalogue) -> Child:
    return (
        [_badge(each, wording) for each in row.badges],
        [_badge(each, wording, "effect") for each in row.effects],
    )


def score(row: Row, wording: Catalogue) -> Child:
    if row.score is None:
        return None
    name = wording.say("fight.initiative")
    label = tag("span", name, " ", class_="visually-hidden")
    return tag("span", label, wording.text(row.score), class_="score", title=name)


def _figure(figure: Figure, wording: Catalogue) -> Html:
    value = tag("b", wording.text(figure.value))
    return tag("span", wording.text(figure.label), " ", value, class_="figure")


def _badge(badge: Badge, wording: Catalogue, icon: str | None = None) -> Child:
    return " ", tag("span", wording.text(badge.text), class_=f"badge {badge.tone}", data_icon=icon)


def _gauge(gauge: Gauge, wording: Catalogue) -> Html:
    most = max(gauge.most, 1)
    left = min(max(gauge.value, 0), most)
    figures = (tag("b", wording.text(gauge.value)), f"/{gauge.most}") if gauge.most else "–"
    return tag(
        "span",
        figures,
        f" {wording.text(gauge.label)} ",
        gauge.most > 0 and drawing("left", tag("rect", width=share(left, most), height="100%")),
        class_="gauge low" if gauge.most and 4 * left <= most else "gauge",
        data_points=gauge.kind,
        data_value=gauge.value,
    )
