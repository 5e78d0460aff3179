"""A fight as a file. `test_upgrade.py` has those that the releases wrote."""

import copy
import json
from random import Random

import pytest

from rules.service import Service
from rules.table.files import FILE
from rules.table.history import MOST_REVISIONS
from tests.fights import FIGHTS, RefusedError, with_tracker
from tests.rules.table.fight.chance import RUBBISH
from tests.rules.table.gm import Gm, fixture


@pytest.fixture(scope="module")
def service(service):
    return with_tracker(service)


@pytest.fixture(params=FIGHTS)
def under_way(service, request):
    gm = Gm(service, request.param)
    for _ in range(3):
        gm.main()
    return gm


def saved(game, version=2):
    return fixture(f"fight-{game}-{version}.json")


def loaded(service, document, **options):
    gm = Gm(service, document["game"], **options)
    gm.load(json.dumps(document))
    return gm


@pytest.mark.parametrize("game", FIGHTS)
def test_a_file_opens_whole_plays_on_and_undoes_to_its_start(service, game):
    gm = loaded(service, saved(game))
    assert gm.file == saved(game)
    assert "cannot show" not in gm.ask("log", recent=gm.done)["html"]["log"]
    gm.redo()
    gm.main()
    gm.undo_to(0)
    assert gm.state == {}


def test_a_saved_fight_stays_as_it_was_under_other_rules(service):
    changed = {"adnd": {"numbers": {"least_damage": 50, "automatic_hit": 2}}}
    corrected = Service(service.setup._replace(tables=changed))
    before = loaded(service, saved("adnd"))
    after = loaded(corrected, saved("adnd"), rulings={"adnd.double_damage": "total"})
    assert after.ask("log", recent=after.done) == before.ask("log", recent=before.done)
    while before.done:
        assert after.state == before.state
        before.undo()
        after.undo()


def test_an_import_loses_nothing_of_the_fight_before_it(under_way):
    before, steps, file = under_way.state, under_way.steps, saved(under_way.game)
    under_way.load(json.dumps(file))
    assert under_way.state == file["records"]
    under_way.undo_to(steps)
    assert under_way.state == before


def test_a_file_may_be_laid_out_in_any_way(service):
    text = json.dumps(saved("adnd"), indent=4, sort_keys=True).replace("\n", "\r\n")
    table = Gm(service, "adnd")
    table.load(f"\ufeff{text}\r\n")
    assert (table.state, len(table.done[1:])) == (
        saved("adnd")["records"],
        len(saved("adnd")["done"]),
    )


def test_whole_numbers_may_have_a_decimal_point(service):
    table = Gm(service, "adnd")
    table.load(json.dumps(json.loads(json.dumps(saved("adnd")), parse_int=float)))
    assert json.dumps(table.file) == json.dumps(saved("adnd"))


@pytest.mark.parametrize("content", [{"version": 1, "state": None}, {"records": {"fight": None}}])
def test_the_file_of_a_fight_never_begun_loads(under_way, content):
    under_way.load(json.dumps(under_way.file | {"done": []} | content))
    assert under_way.state == {}


def with_state(**changes):
    def spoil(file):
        records = {"fight": file["records"]["fight"] | changes}
        return file | {"records": records, "done": [], "undone": []}

    return spoil


def with_part(part, **changes):
    def spoil(file):
        fighter = file["records"]["fight"]["fighters"][0]
        return with_state(turns=[], fighters=[fighter | {part: fighter[part] | changes}])(file)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: "", "not a saved fight"),
        (lambda file: "name;hp\nOrk;8", "not a saved fight"),
        (lambda file: "[" * 100_000, "not a saved fight"),
        (lambda file: [file], "not a saved fight"),
        (lambda file: " " * (FILE.largest + 1), "larger than 16 MB"),
        (lambda file: json.dumps(file)[:-50], "cut short at line 1"),
        (lambda file: file | {"game": "magus"}, "belongs to M.A.G.U.S."),
        (lambda file: file | {"game": "cairn"}, "belongs to cairn"),
        (lambda file: json.dumps(file).replace("Orc", "\ufffdrc"), "not saved as UTF-8"),
        (lambda file: file | {"done": [file["done"][-1] | {"typed": {"a": 1}}]}, "damaged"),
        (lambda file: file | {"version": 3}, r"newer release \(format 3\)"),
        (lambda file: file | {"version": "1"}, "damaged"),
        (lambda file: file | {"done": [{}] * (MOST_REVISIONS + 1)}, "more than 5000 steps"),
        (lambda file: file | {"done": file["done"][:2] + file["done"][3:]}, "damaged"),
        (lambda file: file | {"undone": file["done"][:1]}, "damaged"),
        (with_state(last_id=2), "damaged"),
        (with_state(turns=[{"fighter": 99}]), "damaged"),
        (with_state(round=float("nan")), "damaged"),
        (with_part("condition", hp_lost="3"), "damaged"),
        (with_part("sheet", weapons=[]), "damaged"),
        (with_part("sheet", weapons=[{"dice": "a lot"}]), "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(service, spoil, complaint):
    bad = spoil(saved("adnd"))
    with pytest.raises(RefusedError, match=complaint):
        Gm(service, "adnd").load(bad if isinstance(bad, str) else json.dumps(bad))


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("game", FIGHTS)
def test_a_file_with_rubbish_anywhere_is_refused_or_works(service, game, version):
    random, file = Random(1), saved(game, version)
    opened = sum(opens_and_works(service, with_rubbish(file, random)) for _ in range(60))
    assert 0 < opened < 60


def with_rubbish(file, random):
    holder = file = copy.deepcopy(random.choice([file, file | {"done": [], "undone": []}]))
    key = random.choice(["records" if "records" in file else "state", "done"])
    while isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.95:
        holder = holder[key]
        key = random.choice([*holder] if isinstance(holder, dict) else range(len(holder)))
    holder[key] = random.choice(RUBBISH)
    return file


def opens_and_works(service, file):
    try:
        gm = loaded(service, file)
    except RefusedError:
        return False
    gm.ask("log", recent=gm.done)
    for _ in range(5):
        gm.main()
    return True


def test_a_damaged_revision_is_refused_and_leaves_the_fight(under_way):
    before = under_way.state
    under_way.done[-1]["changes"][0][2] = "something else"
    with pytest.raises(RefusedError, match="Nothing has changed"):
        under_way.undo()
    assert under_way.state == before


def test_the_log_is_read_in_either_language_and_survives_a_lost_message(under_way):
    table = under_way
    table.language = "hu"
    assert table.log[:2] == ["Megérkeztek a mintaharcolók", "1. kör"]
    table.done[0]["log"][0]["text"] = {"$": "fight.log.of_a_later_release"}
    assert "nem tudja megmutatni" in table.ask("log", recent=table.done)["html"]["log"]
