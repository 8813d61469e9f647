"""Samples the pilot problems, which decide when the long training stops."""

from collections import Counter
from math import log
from statistics import fmean

from transformers import PreTrainedTokenizerBase

import problems
import wordings
from decoder import Adapter, Decoder, Model, Request
from reward import TEMPLATE, final_answer

SAMPLES = 16
PILOT = [p for p in problems.splits()["pilot"] if p["id"].endswith("-1")] + wordings.splits()["pilot"]


def entropy(answers: list[str | None]) -> float:
    """In nats. Samples with no final answer count as giving one and the same."""
    return sum(count / len(answers) * log(len(answers) / count) for count in Counter(answers).values())


def measure(model: Model, tokenizer: PreTrainedTokenizerBase, adapter: Adapter, step: int) -> dict[str, str]:
    prompts = [tokenizer.encode(TEMPLATE.replace("{question}", problem["question"])) for problem in PILOT]
    requests = [
        Request(prompt, [f"pilot {step} {problem['id']} {i}" for i in range(SAMPLES)], 128, 0.8, 0.95)
        for prompt, problem in zip(prompts, PILOT)
    ]
    Decoder(model, adapter).run(requests)
    answers = [
        [final_answer(text) for text in tokenizer.batch_decode(r.completions, skip_special_tokens=True)]
        for r in requests
    ]
    right = [given.count(problem["answer"]) for given, problem in zip(answers, PILOT)]
    return {
        "answer_entropy": f"{fmean(map(entropy, answers)):.4f}",
        "pass_at_1": f"{fmean(right) / SAMPLES:.4f}",
        "right_by_problem": " ".join(map(str, right)),
    }
