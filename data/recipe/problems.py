"""Draws the benchmark, the pilot and the training problems. No two share a family and its numbers.

    python problems.py > ../study/problems.jsonl
"""

import json
import random
from collections.abc import Iterator

from families import FAMILIES, Family

SEED = 1
BENCHMARK_PER_FAMILY = 2
PILOT_PER_FAMILY = 2
TRAINING_PER_FAMILY = 40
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
        yield {
            "question": family.text.format(name=name, other=other, things=rng.choice(THINGS), **numbers),
            "answer": str(int(gold)),
            "difficulty": family.difficulty,
            "family": family.name,
            "wording": "seen in training" if family.trained else "not seen in training",
        }


def splits() -> dict[str, list[dict]]:
    result = {"benchmark": [], "pilot": [], "training": []}
    for family in FAMILIES:
        problems = draw(family)
        sizes = [BENCHMARK_PER_FAMILY, PILOT_PER_FAMILY, TRAINING_PER_FAMILY if family.trained else 0]
        for rows, size in zip(result.values(), sizes):
            rows += [{"id": f"{family.name}-{i + 1}", **next(problems)} for i in range(size)]
    return result


if __name__ == "__main__":
    for problem in splits()["benchmark"]:
        print(json.dumps(problem))
