"""A game that a site declares."""

import re

import pytest

from harcrend.render.accents import accent_styles
from harcrend.sources.own_games import read_game
from rules.service import Service
from rules.setup import Setup
from tests.manual import follow

SITE = 'languages = ["hu", "en"]\nrequire_translations = false\n[games.mine]\n'
RULING = '[games.mine.rulings.ties]\ntext = "Tie"\noptions = ["win", "lose"]\n'
HEAD = "from rules.house import *\n\n"


def with_game(files=None, settings=""):
    return {"site.toml": SITE + settings, **(files or {})}


def cells(table):
    return {name: row._asdict() for name, row in table.items()}


def calculator(body, decorator="@calculator", parameters="rules"):
    """The body begins on line 5."""
    return {"calculators/mine/hit.py": f"{HEAD}{decorator}\ndef hit({parameters}):\n    {body}\n"}


@pytest.mark.slow
def test_the_guides_game_builds_the_same_twice(folder, other_folder):
    for each in (folder, other_folder):
        assert follow("your-own-game.md", each.source) == 1
        assert each.build() == []
    assert folder.published() == other_folder.published()
    page = folder.html("lantern")
    assert 'data-game="lantern"' in page.split("<head>")[0]
    for text in ("At 8 on", "a total of 8", ">Armour<", ">+2<", "Hit: 58.3%"):
        assert text in page
    assert "lantern/#strike" in folder.html("calculators/lantern-strike")


GEAR = {
    "rope": {"name": "Rope", "class": "tool", "bonus": 2, "weight": 0.5, "heavy": False},
    "war-axe": {"name": "Axe, war", "class": "1d8", "bonus": -1, "weight": None, "heavy": True},
}


@pytest.mark.parametrize(
    "files",
    [
        {
            "tables/mine.toml": '[gear.rope]\nclass = "tool"\nbonus = 2\nweight = 0.5\n'
            '[gear.war-axe]\nname = "Axe, war"\nclass = "1d8"\nbonus = -1\nheavy = true'
        },
        {
            "tables/mine.gear.csv": "id,Name,Class,Bonus,Weight,Heavy,#Mine\n"
            'rope,,tool,+2,5E-01,no,x\nwar-axe,"Axe, war",1d8,-1,-,yes,'
        },
        {
            "tables/Mine - Gear.csv": "Felszerelés;;\r\n\r\nNév;CLASS;ID;Bonus;Weight;Heavy\r\n"
            "Rope;tool;rope;2;0,5;\r\n;;;\r\nAxe, war;1d8;war-axe;–1;;IGAZ\r\n".encode("utf-16")
        },
    ],
    ids=["toml", "csv", "spreadsheet"],
)
def test_a_table_has_any_columns_and_reaches_the_browser_whole(house, files):
    setup = house.service(with_game(files)).setup
    gear = Service(Setup.from_json(setup.to_json())).rules("mine").gear
    assert cells(gear) == GEAR
    assert gear["rope"]["class"] == "tool"
    with pytest.raises(AttributeError, match="frozen"):
        gear["rope"].bonus = 9


def test_pages_show_its_tables_values_and_rulings_in_each_language(folder):
    page = (
        "# P\n\n:value[mine.numbers.step] :value[mine.gear.rope.use] :value[mine.numbers.fist]\n\n"
        "::table mine.gear\n\n::table mine.numbers\n\n::ruling mine.ties\n\n::rulings"
    )
    files = {
        "tables/mine.toml": '[numbers]\nstep = 0.125\nfist = "1d4"',
        "tables/mine.gear.csv": "id;Név;Name (en);Use (hu);Use (en)\n"
        "rope;Kötél;Rope;<b>Mászás;Climb",
        "wording/hu/mine.toml": 'mine.column.gear.use = "Mire jó"',
        "wording/en/mine.toml": 'mine.column.gear.use = "Good for"',
        "pages/hu/index.md": page,
        "pages/en/index.md": page,
    }
    settings = 'title = { hu = "Bánya", en = "Mine" }\n' + RULING + '[rulings]\nmine.ties = "lose"'
    assert folder.build(with_game(files, settings)) == []
    for text in ("0,125 &lt;b&gt;Mászás 1d4", ">Kötél<", ">Mire jó<", ">Bánya</h2>", ">0,125<"):
        assert text in folder.body()
    for text in ("0.125 Climb", ">Rope<", ">Good for<", ">Mine</h2>"):
        assert text in folder.body("en")
    assert re.search(r'value="lose"[^>]* checked', folder.body())


def test_a_switch_starts_where_the_site_puts_it_and_a_request_can_move_it(house):
    settings = RULING + '[rulings]\nmine.ties = "lose"'
    service = house.service(with_game(calculator("return rules.rulings.ties"), settings))

    def ask(**switches):
        rulings = {f"mine.{name}": position for name, position in switches.items()}
        return service.answer({"calculator": "mine.hit", "rulings": rulings})

    assert ask()["outputs"] == {"result": "lose"}
    assert ask(ties="win")["outputs"] == {"result": "win"}
    assert ask(ties="draw")["error"]["field"] == "rulings"
    assert "mine.ties" in ask(tie="win")["error"]["message"]


def test_dice_are_rolled_by_the_seed_and_a_typed_total_is_checked(house):
    service = house.service(with_game(calculator("return [d]", parameters='d=DiceRoll("2d6*10")')))

    def ask(**request):
        return service.answer({"calculator": "mine.hit", "language": "en", **request})

    rolls = [ask(roll=True, seed=seed)["outputs"]["result"][0] for seed in [*range(300), 0]]
    assert set(rolls) == set(range(20, 130, 10))
    assert rolls[0] == rolls[-1]
    assert ask(inputs={"d": 25})["error"]["field"] == "d"


@pytest.mark.parametrize(
    ("dice", "typed", "total", "awaited"),
    [
        ("2d6", "3+4", 7, []),
        ("4dF", "-2", -2, []),
        ("2d20kh1", ["4", "15"], 15, []),
        ("2d20kh1", ["4"], None, [20]),
        ("1d6!", 6, None, [6]),
    ],
)
def test_the_function_gets_a_total_only_when_every_die_is_in(house, dice, typed, total, awaited):
    files = calculator('return {"total": d}', parameters=f'd=DiceRoll("{dice}")')
    request = {"calculator": "mine.hit", "inputs": {"d": typed}, "language": "en"}
    answer = house.service(with_game(files)).answer(request)
    assert answer["outputs"] == {"total": total}
    assert [each["die"] for each in answer.get("awaits", [])] == awaited
    assert dice in answer["dice"]["d"]


@pytest.mark.parametrize(
    ("settings", "line", "expected"),
    [
        ('titel = "x"', 4, "Did you mean 'title'?"),
        ('accent = "red; }"', 4, 'a colour such as "#8a4b12"'),
        ("[games.My-Game]", 4, "unaccented small letters"),
        ("[games.magus]", 4, "is a bundled game"),
        ('[games.magus.rulings.reroll]\ntext = "T"', 4, "already has a ruling 'reroll'"),
        ('[games.magus.rulings.mine]\ntext = "{margin}"', 5, "no number 'margin'"),
        ("[games.en]", 4, "for something else"),
        ('[games.mine.fight]\npoints = ["HP"]', 4, "needs 'initiative'"),
        ('[games.mine.fight]\npoints = ["HP"]\ninitiative = "d"', 6, 'such as "1d20"'),
        ('[games.mine.fight]\npoints = ["HP", "hp"]\ninitiative = "d6"', 5, "different names"),
        ('[games.mine.rulings.ties]\ntitle = "T"', 4, "needs 'text'"),
        ('[games.mine.rulings.ties]\ntext = "T"\noptions = ["only"]', 6, "two or more"),
        ('[games.mine.rulings.ties]\n\ntext = "{many}"', 6, "no number 'many'"),
        (RULING + '[rulings]\nmine.ties = "draw"', 8, 'Choose from: "win", "lose"'),
    ],
)
def test_a_mistake_in_the_declaration_names_its_line_and_fix(house, settings, line, expected):
    [error] = house.errors(with_game(settings=settings))
    assert error.startswith(f"site.toml:{line}: error: ")
    assert expected in error


@pytest.mark.parametrize(
    ("file", "content", "line", "expected"),
    [
        ("mine.toml", "target = 8", 1, "under the heading [numbers]"),
        ("mine.toml", '[numbers]\ntarget = "eight"', 2, "Write a number, or dice"),
        ("mine.toml", "[gear]\nrope.weight = nan", 2, "Write a number from"),
        ("mine.toml", "[gear]\nrope.made = 2020-01-01", 2, "text in quotes"),
        ("mine.toml", "[[gear]]\nid = 1", 1, "single brackets"),
        ("mine.toml", "[rulings]\nx = 1", 1, "declared in site.toml"),
        ("mine.toml", "[fight]\nx = 1", 1, "Give it another name"),
        ("mine.gear.csv", "rope,1\npick,2", 1, "such as: id;name"),
        ("mine.gear.csv", "id;cost\nrope;1,500", 2, "two ways"),
        ("mine.gear.csv", "id,cost\nrope,1\nrope,2", 3, "gear.csv:2 gives another value"),
        ("mine.gear.csv", "id,cost\nKör,1\nKor,1", 3, "both have the id kor"),
        ("mine.gear.csv", "id,Cost,cost\nrope,1,", 1, "the column 'Cost' again"),
        ("mine.gear.csv", "id,cost\nrope,#DIV/0!", 2, "a formula has failed"),
        ("mine.gear.csv", "id,cost\n,1", 2, "has no name"),
        ("mine.csv", "id,cost\nrope,1", None, "mine.TABLE.csv"),
        ("mien.toml", "", None, "Did you mean 'mine'?"),
    ],
)
def test_a_mistake_in_a_table_names_its_line_and_fix(house, file, content, line, expected):
    [error] = house.errors(with_game({f"tables/{file}": content}))
    assert error.startswith(f"tables/{file}{f':{line}' if line else ''}: error: ")
    assert expected in error


@pytest.mark.parametrize(
    ("files", "line", "expected"),
    [
        (calculator("return 1", '@calculator(refs=["mine.blwo"])'), 3, "Did you mean 'mine.blow'?"),
        (calculator("return 1", '@calculator(refs=["blow"])'), 3, "GAME.ANCHOR"),
        (calculator("return 1", '@calculator(refs=["magus.blow"])'), 3, "no rule 'magus.blow'"),
        (calculator('return Result({}, notes=[Note("x", "mine." + "cut")])'), 4, "{#cut}"),
        (calculator('return 1\n    Step("never reached", 1, rule="mine.cut")'), 6, "{#cut}"),
        (calculator("return 1", '@calculator(refs=["mine.x"])'), 3, "Choose from: mine.blow."),
    ],
)
def test_what_a_calculator_cites_must_exist(folder, files, line, expected):
    game = {"pages/mine/index.md": "# Blow {#blow}"}
    [error] = [each for each in folder.errors(with_game(game | files, RULING)) if "error:" in each]
    assert error.startswith(f"calculators/mine/hit.py:{line}: error: ")
    assert expected in error


@pytest.mark.parametrize(
    ("files", "line", "expected"),
    [
        (calculator('return Result({}, rulings=["mine.tie"])'), 5, "Did you mean 'mine.ties'?"),
        (calculator("return rules.numbers.target", parameters=""), 5, "Add `rules` to the"),
        (calculator('return rules.rulings.ties == "loose"'), 5, "Did you mean 'lose'?"),
        (calculator('return rules.rulings.ties in ("win", "loose")'), 5, "no option 'loose'"),
        (
            calculator('match rules.rulings.ties:\n        case "wins": pass\n    return 1'),
            6,
            "Did you mean 'win'?",
        ),
        (calculator("return 1", parameters='w=Choice(["a"], labels="gear")'), 4, "GAME.TABLE"),
        (calculator("return rules.numbers.luck"), 5, "no 'luck' here. Choose from: target."),
        (calculator("return rules.numbers.targte"), 5, "Did you mean 'target'?"),
        (calculator('return 1 / (rules.rulings.ties == "win")'), 5, "With mine.ties = 'lose'"),
        (calculator("return 1", parameters='d=DiceRoll("2d")'), 4, "2d6"),
    ],
)
def test_what_a_calculator_uses_of_its_game_must_exist(house, files, line, expected):
    [error] = house.errors(with_game({"tables/mine.toml": "numbers.target = 8"} | files, RULING))
    assert error.startswith(f"calculators/mine/hit.py:{line}: error: ")
    assert expected in error


def test_what_may_be_a_slip_is_only_a_warning(folder):
    files = {
        "pages/index.md": "# Home",
        "tables/mine.toml": "[gear]\na.weight = 1\nb.weight = 2\nc.wieght = 3",
        **calculator("import random; return 1", '@calculator(refs=["magus.overstrike"])'),
    }
    warnings = "\n".join(folder.build(with_game(files)))
    assert "mine.toml:4: warning: 'wieght' is added as a new column" in warnings
    assert "hit.py:3: warning: The site has no copy of the page of 'magus.overstrike'" in warnings
    assert "hit.py:5: warning: With `random`" in warnings


def test_a_game_with_no_tracker_has_no_fight(folder):
    [error] = folder.errors(with_game({"pages/index.md": "::fight mine"}))
    assert "There is no fight 'mine'" in error


@pytest.mark.parametrize("accent", ["#ff0", "#000", "#ffffff", "#0000ff", "#e0a010", "#777"])
def test_any_accent_can_be_read_by_day_and_by_night(accent):
    def luminance(colour):  # As WCAG 2 defines it.
        parts = [each / 255 for each in bytes.fromhex(colour[1:])]
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05

    day, night = re.findall(r"#\w{6}", accent_styles([read_game("mine", {"accent": accent}, "")]))
    assert luminance("#f2ede2") / luminance(day) >= 4.5
    assert luminance(night) / luminance("#2b2723") >= 4.5


@pytest.mark.slow
def test_a_site_can_choose_its_dice_letter(folder):
    page = "::table magus.melee_weapons\n\n::calculator dice\n\n::calculator adnd.damage\n\n"
    files = {
        "site.toml": 'languages = ["en"]',
        "wording/en/dice.toml": '\ncore.dice_letter = "t"',
        "pages/index.md": page + "::calculator own\n\n::calculator magus.damage",
        "calculators/own.py": f'{HEAD}@calculator\ndef own(d=DiceField(start="7d4")): return d',
    }
    [error] = folder.errors(files)
    assert error.startswith("wording/en/dice.toml:2: error: 'core.dice_letter' must be one of")
    assert folder.build({"wording/en/dice.toml": 'core.dice_letter = "w"'}) == []
    for text in (">1w6+2<", 'value="7w4"', "Result: 7w4"):
        assert text in folder.body()
    assert re.findall(r'.{0,60}(?:value="|>)\d+[kd]\d+(?:\+\d)?["<]', folder.body()) == []


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ("return sum(row.cost for row in rules.gear.values())", "tables/mine.gear.csv:3"),
        ('return int(rules.gear["axe"].cost)', "tables/mine.gear.csv:3"),
        ('return rules.gear["axe"].name + 1', "calculators/mine/hit.py:5"),
    ],
)
def test_a_word_among_numbers_is_blamed_for_the_failure_that_it_causes(house, body, place):
    table = {"tables/mine.gear.csv": "id,cost\nrope,1\naxe,two\npick,3"}
    [error] = house.errors(with_game(table | calculator(body)))
    assert error.startswith(f"{place}: error: ")
    assert "calculators/mine/hit.py:5" in error


@pytest.mark.slow
def test_a_calculator_may_cite_a_headings_automatic_anchor(folder):
    body = 'return Result({}, notes=[Note("Why", "mine.heavy-blows")])'
    pages = {
        "pages/en/mine/index.md": "# Rules\n\n## Heavy blows\n\n## Uncited\n::calculator mine.hit",
        "pages/hu/mine/index.md": "# Szabályok\n\n## Nagy ütések",
    }
    files = pages | calculator(body, '@calculator(refs=["mine.heavy-blows"])')
    assert folder.build(with_game(files)) == [
        "calculators/mine/hit.py:3: warning: No heading in 'hu' is 'mine.heavy-blows', "
        "so no link leads there. Add {#heavy-blows} to it in every language."
    ]
    assert "en/mine/#heavy-blows" in folder.html("en/calculators/mine-hit")
    assert "calculators/mine-hit/" in folder.body("en/mine").partition("backlinks")[2]
    [setup] = folder.out.glob("core/*.json")
    assert "uncited" not in setup.read_text(encoding="utf-8")
