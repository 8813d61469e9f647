"""Draws the second benchmark and its pilot from wordings.txt, one problem from each wording.

    python wordings.py > new-wordings.jsonl

A formula computes each gold. A search then confirms that it alone meets a condition, which restates the question
with the numbers read back from its text.
"""

import json
import random
import re
from collections import Counter
from itertools import combinations, permutations, product
from math import lcm
from pathlib import Path
from typing import NamedTuple

SEED = 1
PILOTS_PER_LEVEL = 6
MOST_WITH_ONE_GOLD = 3
BLANK = re.compile(r"\{(\d+)-(\d+)\}")
TOOLS = {"combinations": combinations, "permutations": permutations, "product": product, "lcm": lcm}


class Wording(NamedTuple):
    name: str
    text: str
    formula: str
    condition: str


def levels() -> dict[int, list[Wording]]:
    result: dict[int, list[Wording]] = {}
    for line in (Path(__file__).parent / "wordings.txt").read_text().splitlines():
        if line.startswith("level "):
            level = result[int(line.split()[1])] = []
        elif line and not line.startswith("#"):
            level.append(Wording(*line.split(" | ")))
    return result


def solutions(wording: Wording, question: str) -> list[int]:
    stated = dict(zip("abcd", map(int, re.findall(r"\d+", question))))
    passes = eval(f"lambda x: {wording.condition}", TOOLS | stated)
    return [x for x in range(1000) if passes(x)]


def draw(wording: Wording, golds: Counter[int]) -> tuple[str, int]:
    """A question whose gold is hard to guess: above 20, not a multiple of 5, not stated and not yet common."""
    rng = random.Random(f"{SEED} {wording.name}")
    for _ in range(10_000):
        numbers = [rng.randint(int(low), int(high)) for low, high in BLANK.findall(wording.text)]
        gold = eval(wording.formula, TOOLS | dict(zip("abcd", numbers)))
        if gold == int(gold) and gold > 20 and gold % 5 and gold not in numbers and golds[gold] < MOST_WITH_ONE_GOLD:
            question = BLANK.sub("{}", wording.text).format(*numbers)
            if solutions(wording, question) != [gold]:
                raise ValueError(f"{wording.name}: the formula gives {gold}, and the condition does not: {question}")
            return question, int(gold)
    raise ValueError(f"{wording.name}: no numbers in its ranges give a gold that is hard to guess")


def splits() -> dict[str, list[dict]]:
    result: dict[str, list[dict]] = {"benchmark": [], "pilot": []}
    golds = {split: Counter() for split in result}
    for level, wordings in levels().items():
        for i, wording in enumerate(wordings):
            split = "benchmark" if i < len(wordings) - PILOTS_PER_LEVEL else "pilot"
            question, gold = draw(wording, golds[split])
            golds[split][gold] += 1
            result[split].append({"id": wording.name, "question": question, "answer": str(gold), "difficulty": level})
    return result


if __name__ == "__main__":
    for problem in splits()["benchmark"]:
        print(json.dumps(problem))
