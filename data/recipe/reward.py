"""The prompt and the reward that all trainings share."""

import re
from pathlib import Path

TEMPLATE = (Path(__file__).parent / "prompt.txt").read_text()


def final_answer(text: str) -> str | None:
    """The number after "answer is", or after the last "=" of a sum that stands there."""
    match = re.search(r"answer is (?:.*= )?\$?(-?\d+(?:[.,/]\d+)*)[^\d=]*$", text)
    return match and match[1]


def correct(completions: list[str], answer: list[str], **_: object) -> list[float]:
    return [float(final_answer(text) == gold) for text, gold in zip(completions, answer)]
