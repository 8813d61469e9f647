"""One step of GRPO, with the settings and the loss of train.py, in little memory."""

import random

import torch
from torch import Tensor
from transformers import PreTrainedTokenizerBase

from decoder import Adapter, Decoder, Model, Request, examples_of
from problems import splits
from reward import TEMPLATE, correct
from tree import Tree

SEED = 1
PROBLEMS, ROLLOUTS = 6, 8
TEMPERATURE, MAX_TOKENS = 0.8, 80
LEARNING_RATE = 2e-4
POOL = splits()["training"]


def problems_of(step: int) -> list[dict]:
    """Steps count from 1. Each pass through the pool has an order of its own."""
    epoch, at = divmod((step - 1) * PROBLEMS, len(POOL))
    return random.Random(f"{SEED} {epoch}").sample(POOL, len(POOL))[at : at + PROBLEMS]


def backward(model: Model, adapter: Adapter, groups: list[Request], advantages: Tensor) -> None:
    """Adds the gradient of -advantage × log-probability, averaged over all of the batch's tokens.

    The groups go through one at a time. Their gradients gather on the keys and values of the shared examples,
    and pass through those once.
    """
    total = sum(len(ids) for group in groups for ids in group.completions)
    examples = examples_of(model, groups[0].prompt)
    _, shared = model.read(adapter, examples, [])
    past = [(k.detach().requires_grad_(), v.detach().requires_grad_()) for k, v in shared]
    for group, weights in zip(groups, advantages):
        if not weights.any():
            continue
        tree, question = Tree(), group.prompt[len(examples) :]
        before = [tree.paths[tree.add(question + ids[:-1])][len(question) - 1 :] for ids in group.completions]
        wanted, rows = torch.tensor(sum(before, [])).unique(return_inverse=True)
        hidden, _ = model.read(adapter, tree.tokens, past, tree.paths)
        logprobs = (model.logits(hidden[wanted]) / group.temperature).log_softmax(-1)[rows, sum(group.completions, [])]
        weights = weights.repeat_interleave(torch.tensor([len(ids) for ids in group.completions]))
        (-(weights * logprobs).sum() / total).backward()
    torch.autograd.backward([x for pair in shared for x in pair], [x.grad for pair in past for x in pair])


def train_step(
    model: Model, tokenizer: PreTrainedTokenizerBase, adapter: Adapter, optimiser: torch.optim.Optimizer, step: int
) -> dict[str, str]:
    problems = problems_of(step)
    groups = [
        Request(
            tokenizer.encode(TEMPLATE.replace("{question}", problem["question"])),
            [f"{SEED} {step} {problem['id']} {i}" for i in range(ROLLOUTS)],
            MAX_TOKENS,
            TEMPERATURE,
            top_p=1,
        )
        for problem in problems
    ]
    Decoder(model, adapter).run(groups)
    texts = [tokenizer.batch_decode(group.completions, skip_special_tokens=True) for group in groups]
    rewards = torch.tensor([correct(group, [problem["answer"]] * ROLLOUTS) for group, problem in zip(texts, problems)])
    advantages = (rewards - rewards.mean(1, keepdim=True)) / (rewards.std(1, keepdim=True) + 1e-4)
    for weight in adapter.values():
        weight.grad = torch.zeros_like(weight)
    if advantages.any():
        backward(model, adapter, groups, advantages)
    torch.nn.utils.clip_grad_norm_(adapter.values(), 1)
    optimiser.step()
    rollouts = [ids for group in groups for ids in group.completions]
    return {
        "mean_reward": f"{rewards.mean():.3f}",
        "mean_tokens": f"{sum(map(len, rollouts)) / len(rollouts):.1f}",
        "truncated_share": f"{sum(ids[-1] != tokenizer.eos_token_id for ids in rollouts) / len(rollouts):.3f}",
    }
