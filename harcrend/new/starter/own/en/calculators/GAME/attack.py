from rules.house import attack


@attack("Attack", refs=["@@game@@.attack"])
def strike(rules, attacker, target, dice):
    """Whether a blow lands, and what it takes."""
    total = dice.roll("1d20", "To hit") + attacker.skill
    needed = rules.numbers.target + (1 if rules.rulings.ties == "miss" else 0)
    if total < needed:
        return {}
    return {"HP": max(dice.roll(attacker.damage, "Damage") - target.armour, 0)}
