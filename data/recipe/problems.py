"""Draws the benchmark, the pilot and the training problems. No two share a family and its numbers.

    python problems.py > ../study/problems.jsonl
"""

import json
import random
from collections.abc import Iterator
from itertools import count

from families import FAMILIES, Family

SEED = 1
# Each family's problems are dealt out in this order.
SHARES = [("benchmark", 2), ("pilot", 2), ("training", 40), ("benchmark", 2)]
NAMES = "Ava Ben Carla Dev Elena Femi Grace Hugo Ines Jack Kim Leo Maya Noor Omar Priya".split()
THINGS = "marbles stamps pencils cookies stickers shells cards buttons oranges balloons".split()


def draw(family: Family) -> Iterator[dict]:
    """Distinct problems whose answer is a whole number above 10 that the question does not state."""
    rng = random.Random(f"{SEED} {family.name}")
    seen = set()
    while True:
        numbers = {letter: rng.randint(*span) for letter, span in zip("abcd", family.ranges)}
        values = tuple(sorted(numbers.values()))
        gold = eval(family.formula, dict(numbers))
        if values in seen or gold != int(gold) or gold <= 10 or gold in values:
            continue
        seen.add(values)
        passes = eval(f"lambda x: {family.condition}", dict(numbers))
        assert [x for x in range(1000) if passes(x)] == [gold], (family.name, numbers)
        name, other = rng.sample(NAMES, 2)
        blanks = {"name": name, "other": other, "things": rng.choice(THINGS), **numbers}
        yield {
            "question": family.text.format(**blanks),
            "answer": str(int(gold)),
            "difficulty": family.difficulty,
            "family": family.name,
            "wording": "seen in training" if family.trained else "not seen in training",
            "blanks": blanks,
        }


def splits() -> dict[str, list[dict]]:
    result = {"benchmark": [], "pilot": [], "training": []}
    for family in FAMILIES:
        problems, dealt = draw(family), {split: count(1) for split in result}
        for split, size in SHARES:
            if family.trained or split != "training":
                result[split] += [{"id": f"{family.name}-{next(dealt[split])}", **next(problems)} for _ in range(size)]
    return result


if __name__ == "__main__":
    for problem in splits()["benchmark"]:
        del problem["blanks"]
        print(json.dumps(problem))
