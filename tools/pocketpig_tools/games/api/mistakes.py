"""One form of words for every kind's mistakes. MicroPython can run this."""

# The chance of winning that was given up. Anything less is a slip.
MISTAKE_FROM, BLUNDER_FROM = 0.01, 0.05


def mistake_in_words(where: str, did: str, better: str, cost: float) -> str:
    return f"{where}, you {did}; {better} was better by {percentage_points(cost)}"


def percentage_points(chance: float) -> str:
    """Never just "points", which are the score."""
    amount = f"{100 * chance:.2f}" if chance >= 5e-5 else "under 0.01"
    return f"{amount} percentage points"


def grade_of(cost: float) -> str:
    """Nothing, if it was no mistake."""
    if cost >= BLUNDER_FROM:
        return "blunder"
    return "mistake" if cost >= MISTAKE_FROM else "slip" if cost else ""
