"""A character in a link. `test_upgrade.py` has those that the releases wrote."""

import json
import zlib
from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup

from rules.records.copying import replace
from rules.table.facts import Facts
from rules.table.upgrade import upgraded_character
from rules.wording import readable
from tests.device import Device, RefusedError
from tests.rules.table.gm import effects, fixture, fixture_text, lost

PAGE = "https://a-rather-long-name.github.io/house-rules/en/magus/characters/"


@pytest.fixture
def link(device, party):
    return link_of(device, party[0])


def link_of(device, uid):
    return device.ask("passing", "share", uid=uid, page=PAGE)["url"]


def received(device, text):
    """By another device of that game."""
    other = Device(device.service, device.game)
    return other.character(other.ask("passing", "offer", text=text)["uid"])


def released(device):
    records = fixture(f"characters-{device.game}-1.json")
    return [upgraded_character(each, device.table) for each in records]


def packed(content, version=1):
    body = urlsafe_b64encode(zlib.compress(content, 9, -15)).decode().rstrip("=")
    return f"{PAGE}#k={version}.{body}.{zlib.crc32(body.encode()):08x}"


def test_a_usual_character_arrives_whole_in_a_thousand_characters(device, party):
    for uid in [*party, *map(device.enrol, released(device))]:
        link = link_of(device, uid)
        assert len(link) <= 1000
        assert received(device, link) == device.character(uid)


def test_a_link_of_version_2_opens(device):
    sent = received(device, fixture_text(f"character-link-{device.game}-2.txt"))
    [arrows] = sent.sheet.counters
    assert (sent.name, sent.sheet.notes, len(sent.sheet.weapons)) == ("Győző", "Fél a pókoktól", 2)
    assert (lost(sent), effects(sent), sent.left_of(arrows)) == (5, ["Átok"], 17)


@pytest.mark.parametrize(
    "mangled",
    [
        lambda link: f"Itt van: ({link}). Jó játékot!",
        lambda link: f"[{link}]({link})",
        lambda link: "\r\n> ".join(link[at : at + 71] for at in range(0, len(link), 71)),
        lambda link: link.replace("_", "\\_").replace("-", "\\-"),
        lambda link: link[:150] + "\u200b\u00ad%20" + link[150:],
        lambda link: f"https://chat.example/l.php?u={quote(quote(link, safe=''))}&h=AT0",
        lambda link: link.replace("#", "?fbclid=x#") + "?utm_source=chat",
    ],
)
def test_a_link_survives_a_chat(device, party, link, mangled):
    assert received(device, mangled(link)) == device.character(party[0])


def test_no_cut_or_changed_link_is_taken(device, link):
    device.records = {}
    for at in range(len(PAGE) + len("#k=1."), len(link)):
        for broken in (link[:at], link[:at] + ("1" if link[at] == "0" else "0") + link[at + 1 :]):
            with pytest.raises(RefusedError, match="damaged or cut short"):
                device.ask("passing", "offer", text=broken)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no character’s link"),
        (f"{PAGE}#c=1.e30.abc", "no character’s link"),
        (packed(b"{}", version=2), "newer release"),
        (packed(b" " * 20_000_000), "too large"),
        ("x" * 60_000, "too large"),
        (packed(b"[" * 100_000), "damaged"),
        (packed(b"\xff\xfe\xfd"), "damaged"),
        (packed(b"[]"), "damaged"),
        (packed(b'{"game": "cairn"}'), "belongs to cairn"),
        (packed(json.dumps({"game": "magus", "version": 3}).encode()), "newer release"),
    ],
    ids=range(10),
)
def test_a_bad_link_is_refused_with_its_cause(service, text, reason):
    with pytest.raises(RefusedError, match=reason):
        Device(service, "magus").ask("passing", "offer", text=text)


def test_an_offer_tells_a_namesake_from_an_update_and_shows_what_differs(service):
    sender, receiver = Device(service, "magus"), Device(service, "magus")
    uid = sender.enrol_samples()["Knight"]
    knight, first = sender.character(uid), link_of(sender, uid)
    sender.enrol(
        replace(knight, sheet=replace(knight.sheet, te=55, notes="<i>")).with_points(0, 14), uid
    )

    def offer(link):
        answer = receiver.send("passing", "offer", text=link)
        page = BeautifulSoup(answer["html"]["offer"], "html.parser")
        rows = [[*row.stripped_strings] for row in page.select("thead + tbody tr")]
        return page.select_one("[data-effect]")["data-effect"], rows, "change" in answer

    assert offer(first) == ("new", [], True)
    receiver.enrol_samples()
    assert offer(first) == ("namesake", [], True)
    receiver.ask("passing", "offer", text=first)
    assert offer(first) == ("same", [], False)
    differing = [["Fp", "44", "0"], ["TÉ", "52", "55"], ["Notes", "–", "<i>"]]
    assert offer(link_of(sender, uid)) == ("update", differing, True)


def test_every_figure_has_a_hungarian_label(device):
    device.language = "hu"
    facts = [fact for each in released(device) for fact in Facts(device.table).of(each)]
    names = {fact.key[-1]: fact.label for fact in facts if fact.key[-1].isidentifier()}
    assert len(names) > 10
    assert {name for name, label in names.items() if label == readable(name)} <= {"fp"}
