"""Requests for any calculator, made from its declaration: sound ones, and ones with rubbish in."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from rules.service.games import bundled_games

CALCULATOR_NAMES = [
    *(f"{game.name}.{name}" for game in bundled_games().values() for name in game.calculators),
    "dice",
]
SEEDED = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)

RUBBISH = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**53), 2**53)
    | st.sampled_from([0.5, -12.25, 1e-3])
    | st.text(max_size=8)
    | st.sampled_from(["", "-", "00", "1e9", "12,5", "k1", "99999k6", "<b>", "{x}", "٣"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["ke", "x"]), inner, max_size=2)
    ),
    max_leaves=3,
)
DICE = st.builds(
    "{}k{}{:+}".format, st.integers(1, 8), st.sampled_from([1, 2, 3, 6, 10, 20]), st.integers(-9, 9)
) | st.sampled_from(["0", "5", "k100", "1k6-1k8", "-2k6"])


def sound_values(field, rules, spoil):
    match field.control:
        case "number" | "roll":
            usual = st.integers(max(field.lowest, -5), max(field.lowest, min(field.highest, 12)))
            ends = st.sampled_from([field.lowest, field.highest])
            return usual | ends | st.integers(field.lowest, field.highest)
        case "flag":
            return st.booleans()
        case "choice" | "preset":
            return st.sampled_from([option.value for option in field.options(rules)])
        case "choices":
            options = [option.value for option in field.options(rules)]
            return st.lists(st.sampled_from(options), max_size=3)
        case "dice":
            return DICE
        case "group":
            return inputs_of(field.inputs, rules, spoil)
        case "rows":
            return st.lists(inputs_of(field.inputs, rules, spoil), max_size=4)
    return st.text(max_size=8)


def inputs_of(inputs, rules, spoil):
    values = {name: sound_values(field, rules, spoil) for name, field in inputs.fields.items()}
    sound = st.fixed_dictionaries({}, optional=values)
    if not spoil:
        return sound
    spoilt = st.dictionaries(st.sampled_from(list(values)), RUBBISH, max_size=1)
    return st.builds(lambda good, bad: good | bad, sound, spoilt)


def requests(service, name):
    calculator = service.calculator(name)
    rules = service.rules(calculator.game)
    game = service.game(calculator.game)
    declared = game.switches if game else {}
    switches = {name: st.sampled_from(ruling.options) for name, ruling in declared.items()}
    return st.fixed_dictionaries(
        {
            "calculator": st.just(name),
            "inputs": inputs_of(calculator.inputs, rules, spoil=False)
            | inputs_of(calculator.inputs, rules, spoil=True),
            "rulings": st.fixed_dictionaries({}, optional=switches),
            "language": st.sampled_from(["hu", "en"]),
            "roll": st.booleans() if calculator.roll else st.just(False),
            "seed": st.integers(0, 999),
            "root": st.just("/repo/"),
        }
    )
