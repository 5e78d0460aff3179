from rules.house import attack


@attack("Támadás", refs=["@@game@@.tamadas"])
def tamadas(rules, attacker, target, dice):
    """Talál-e a támadás, és mennyit sebez?"""
    összeg = dice.roll("1k20", "Támadó dobás") + attacker.harcertek
    kell = rules.numbers.celszam + (1 if rules.rulings.egyezes == "nem_talal" else 0)
    if összeg < kell:
        return {}
    return {"Ép": max(dice.roll(attacker.sebzes, "Sebzés") - target.pancel, 0)}
