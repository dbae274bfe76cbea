"""Seeded rules files that mix every key, with small goals."""

import json
from random import Random

from pocketpig_tools.errors import Refusal
from pocketpig_tools.games.pig.rules_file import load_rules


def any_keys(random):
    """Many of these are against the limits."""
    family = random.choice(["pig"] * 8 + ["hog", "nudges"])
    sides = 6 if family == "nudges" else random.randint(2, 4)
    setbacks = ["wipe", -1, -4, -60] * (family == "pig" and random.random() < 0.4)
    points = [0, 0, 0, 1, 1, 2, 3, 5, 12, *setbacks]
    keys = {"faces": random.choices(points, k=sides), "goal": random.randint(1, 12)}

    def sometimes(key, chance, *values):
        if random.random() < chance:
            keys[key] = random.choice(values)

    sometimes("weights", 0.3, random.choices([1, 1, 2, 5, 9], k=sides))
    sometimes("labels", 0.1, [*"abcdef"[:sides]])
    sometimes("head_start", 0.3, 1, 2, 7)
    if family != "pig":
        key, values = ("most_dice", [2, 4]) if family == "hog" else ("nudges", [1, 2])
        return keys | {key: random.choice(values)}
    sometimes("dice", 0.3, 2)
    if "dice" in keys and random.random() < 0.3:
        del keys["faces"]
        keys["pairs"] = [random.choices(points, k=sides) for _ in range(sides)]
    elif "dice" in keys:
        sometimes("doubles", 0.4, 2, 3)
        sometimes("double_bust", 0.6, "wipe", "bust", -3, 4)
    sometimes("finish", 0.4, "last-turn", "even-turns", "exact")
    sometimes("most_rolls", 0.35, 1, 2, 3)
    sometimes("rounds", 0.2, 1, 2, 3)
    if "rounds" in keys:
        del keys["goal"]
        sometimes("head_start", 0.3, 90)
    return keys


def written(keys, folder):
    path = folder / "random.toml"
    path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items()))
    return path


def allowed_file(seed, folder):
    random = Random(seed)
    while True:
        path = written(any_keys(random), folder)
        try:
            return path, load_rules(str(path))
        except Refusal:
            continue
