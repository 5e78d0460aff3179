"""Rates as the books write them."""


def written_rate(rate: float) -> str | float:
    """Three attacks in two rounds are 3/2."""
    return f"{rate * 2:.0f}/2" if rate % 1 == 0.5 else rate
