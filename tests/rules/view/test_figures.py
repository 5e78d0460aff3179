from xml.etree import ElementTree

import pytest

from rules.pictures import Band, Contender, Curve, Histogram, OutcomeBar, Ranking, Series
from rules.result import Step, Sum
from rules.view.figure import figure
from rules.view.html import tag

NAME = '<b>Ork</b> & "Tsa"'


@pytest.fixture
def draw(service):
    return lambda picture: ElementTree.fromstring(figure(picture, service.wording("en")))


def test_text_and_attributes_are_escaped():
    element = ElementTree.fromstring(tag("p", NAME, tag("i", NAME), title=NAME))
    assert [element.text, element[0].text, element.get("title")] == [NAME] * 3


def test_a_sums_total_keeps_the_decimals_of_its_terms():
    assert Sum("Load", [Step("Rope", 1.5), Step("Lamp", 0.75)]).total == 2.25


def test_a_ranking_shows_names_as_typed_and_marks_a_tie(draw):
    places = draw(Ranking("Order", [[Contender(NAME, 9), Contender("B", 9)], [Contender("C")]]))
    assert [name.text for name in places.iter("b")] == [NAME, "B", "C"]
    assert [place.findtext("em") for place in places.iter("li")] == ["at once", None]


def test_an_outcome_bar_is_to_scale(draw):
    bands = [
        Band("Miss", 1, 45, "bad"),
        Band("Hit", 46, 100, "good"),
        Band("No", 101, 100, "great"),
    ]
    bar = draw(OutcomeBar("d100", bands, roll=50))
    assert [(rect.get("x"), rect.get("width")) for rect in bar.iter("rect")] == [
        ("0%", "45%"),
        ("45%", "55%"),
    ]
    assert [faces.text for faces in bar.iter("b")] == ["01–45", "46–00"]
    assert bar.find(".//line").get("x1") == "49.5%"


def test_a_histogram_keeps_room_for_an_impossible_value(draw):
    chart = draw(Histogram("Damage", [(1, 0.5), (3, 0.25), (4, 0.25)]))
    assert [rect.get("height") for rect in chart.iter("rect")] == ["100%", "0%", "50%", "50%"]


def test_a_histogram_folds_a_long_tail_into_its_last_bar(draw):
    chart = draw(Histogram("Damage", [(value, 0.5**value) for value in range(1, 60)]))
    # Less than 0.4% lies above 8.
    assert "9+" in [label.text for label in chart.iter("text")]
    assert len(list(chart.iter("rect"))) == 9


def test_a_curve_spans_its_plot(draw):
    chart = draw(Curve("Hit", [Series("Hit", [(0, 1), (50, 0.5), (100, 0)])], "m", mark=25))
    assert chart.find(".//polyline").get("points") == "0,0 50,50 100,100"
    assert chart.find(".//line[@class='mark']").get("x1") == "25%"
