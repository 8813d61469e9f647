"""decoder.py and grpo.py against Transformers and PEFT, on a tiny model with random weights.

python -m unittest discover data/recipe
"""

import random
import unittest
from collections import Counter

import torch
from peft import LoraConfig, get_peft_model
from transformers import LlamaConfig, LlamaForCausalLM

import grpo
from decoder import ALPHA, RANK, Decoder, Model, Request, draw

EXAMPLES = [1, 5, 6, 2, 1, 7, 2]
PROMPTS = [EXAMPLES + [1, *question, 2, 1, 9] for question in ([3, 4], [8, 8, 10, 11], [12])]


class AgainstTransformers(unittest.TestCase):
    def setUp(self) -> None:
        torch.manual_seed(0)
        sizes = {"hidden_size": 48, "intermediate_size": 64, "num_attention_heads": 6, "num_key_value_heads": 2}
        config = LlamaConfig(
            vocab_size=16, num_hidden_layers=3, tie_word_embeddings=True, initializer_range=0.15, **sizes
        )
        source = LlamaForCausalLM(config)
        self.model = Model(source)
        self.reference = get_peft_model(source, LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules="all-linear"))
        self.theirs = {
            name.removeprefix("base_model.model.").replace("lora_", "").removesuffix(".default.weight"): weight
            for name, weight in self.reference.named_parameters()
            if weight.requires_grad
        }
        for weight in self.theirs.values():
            torch.nn.init.normal_(weight, std=0.05)
        self.adapter = {name: weight.detach().clone().requires_grad_() for name, weight in self.theirs.items()}

    def sample(self, seeds: range) -> list[Request]:
        requests = [Request(prompt, seeds, 12, 0.8, 0.95) for prompt in PROMPTS]
        Decoder(self.model, self.adapter).run(requests)
        return requests

    def test_adapts_the_layers_that_peft_does(self) -> None:
        shapes = lambda adapter: {name: weight.shape for name, weight in adapter.items()}
        self.assertEqual(shapes(self.model.new_adapter(1)), shapes(self.theirs))

    def test_samples_as_one_sequence_at_a_time_would(self) -> None:
        for request in self.sample(range(50)):  # more than are admitted at once
            for seed in range(0, 50, 5):
                generator, ids = random.Random(seed), []
                while len(ids) < 12 and ids[-1:] != [2]:
                    logits = self.reference(torch.tensor([request.prompt + ids])).logits[0, -1].detach()
                    ids += draw(logits, [generator.random()], 0.8, 0.95)
                self.assertEqual(request.completions[seed], ids)

    def test_has_the_gradient_of_the_plain_loss(self) -> None:
        groups, advantages = self.sample(range(4)), torch.tensor([[1, -1, 0.5, -0.5], [0, 0, 0, 0], [-2, 1, 1, 0]])
        grpo.backward(self.model, self.adapter, groups, advantages)
        terms = []
        for group, weights in zip(groups, advantages):
            for ids, weight in zip(group.completions, weights):
                logits = self.reference(torch.tensor([group.prompt + ids[:-1]])).logits[0, -len(ids) :]
                terms.append(-weight * (logits / 0.8).log_softmax(-1)[range(len(ids)), ids])
        torch.cat(terms).mean().backward()
        for name, weight in self.theirs.items():
            torch.testing.assert_close(self.adapter[name].grad, weight.grad, atol=1e-5, rtol=1e-3)


class Drawing(unittest.TestCase):
    def test_keeps_the_fewest_tokens_that_reach_top_p(self) -> None:
        logits, chances = torch.tensor([0.1, 0.5, 0.05, 0.35]).log(), [(i + 0.5) / 1700 for i in range(1700)]
        self.assertEqual(Counter(draw(logits, chances, 1, 0.8)), {1: 1000, 3: 700})
        self.assertEqual(Counter(draw(logits, chances, 1, 1)), {0: 170, 1: 850, 2: 85, 3: 595})

    def test_uses_each_training_problem_once_a_pass(self) -> None:
        ids = [problem["id"] for step in range(121, 241) for problem in grpo.problems_of(step)]
        self.assertEqual(sorted(ids), sorted(problem["id"] for problem in grpo.POOL))
