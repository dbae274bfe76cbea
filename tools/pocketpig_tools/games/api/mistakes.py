"""One form of words for every kind's mistakes. MicroPython can run this."""


def mistake_in_words(where: str, did: str, better: str, cost: float) -> str:
    return f"{where}, you {did}; {better} was better by {percentage_points(cost)}"


def percentage_points(chance: float) -> str:
    """Never just "points", which are the score."""
    amount = f"{100 * chance:.2f}" if chance >= 5e-5 else "under 0.01"
    return f"{amount} percentage points"
