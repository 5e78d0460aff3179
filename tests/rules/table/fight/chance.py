"""What a GM might type, drawn from a seeded generator.

Hypothesis would mix in the constants of whichever modules other tests have loaded.
"""

RUBBISH = [
    *(None, True, False, 0, -1, 7, 2**53, 0.5, -12.25, 1e-3),
    *("", "-", "00", "1e9", "12,5", "k1", "99999k6", "<b>", "{x}", "٣"),
    *([], [None], [[1, "x"]], {}, {"ke": 1}, {"$": "x"}),
]
_TEXTS = ["", "Győző", "Ork 2", " ", "<i>{x}</i>"]
_ODD_DICE = ["0", "5", "k100", "1k6-1k8", "-2k6"]


def values_for(form, rules, random):
    """Sound values for about half of a form's fields."""
    fields = [each for each in form.fields.items() if random.random() < 0.5]
    return {name: _value(field, rules, random) for name, field in fields}


def _value(field, rules, random):
    choice, randint = random.choice, random.randint
    match field.control:
        case "number" | "roll":
            usual = min(max(randint(-5, 12), field.lowest), field.highest)
            return choice([usual, usual, field.lowest, field.highest])
        case "flag":
            return choice([True, False])
        case "choice" | "preset":
            return choice([option.value for option in field.options(rules)])
        case "dice":
            dice = f"{randint(1, 8)}k{choice([1, 2, 3, 6, 10, 20])}{randint(-9, 9):+}"
            return choice([dice, dice, choice(_ODD_DICE)])
        case "rows":
            return [values_for(field.inputs, rules, random) for _ in range(randint(0, 4))]
    return choice(_TEXTS)
