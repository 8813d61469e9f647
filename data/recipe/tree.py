"""Samples and scores many completions at once, computing whatever they share only once.

On a CPU, a few-shot prompt costs more than the answer. So a batch is laid out as one sequence, in
which each token attends only to its own ancestors. The probabilities equal those of separate sequences.
"""

from copy import deepcopy

import torch
from transformers import AttentionInterface, AutoModelForCausalLM, AutoTokenizer, DynamicCache

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
REVISION = "a10cc1512eabd3dde888204e902eca88bddb4951"


def attend(module, query, key, value, mask, scaling, **_):
    """Query heads that share a key head go in as one longer query, which saves copying the keys."""
    folded = query.reshape(1, key.shape[1], -1, query.shape[-1])
    out = ((folded * scaling) @ key.mT).add_(mask).softmax(-1) @ value
    return out.reshape(query.shape).transpose(1, 2), None


def load():
    AttentionInterface.register("folded", attend)
    model = AutoModelForCausalLM.from_pretrained(
        MODEL, revision=REVISION, dtype=torch.bfloat16, attn_implementation="folded"
    )
    return model, AutoTokenizer.from_pretrained(MODEL, revision=REVISION)


class Tree:
    """A prefix tree of token sequences. Nodes are numbered in the order they were added."""

    def __init__(self):
        self.tokens, self.paths, self.nodes = [], [], {}

    def add(self, tokens: list[int], node: int = -1) -> int:
        """Extends the sequence that ends at `node`, and returns its new last node."""
        for token in tokens:
            if (node, token) not in self.nodes:
                self.nodes[node, token] = len(self.tokens)
                self.paths.append((self.paths[node] if node >= 0 else []) + [len(self.tokens)])
                self.tokens.append(token)
            node = self.nodes[node, token]
        return node

    def prune(self, tips: dict[int, int], cache: DynamicCache) -> dict[int, int]:
        """Forgets the nodes that lead to no tip, once they are many. Returns the tips' new numbers."""
        live = sorted({node for tip in tips.values() for node in self.paths[tip]})
        if len(live) > 0.8 * len(self.tokens):
            return tips
        cached = [node for node in live if node < cache.get_seq_length()]
        for layer in cache.layers:
            layer.keys, layer.values = layer.keys[:, :, cached], layer.values[:, :, cached]
        new = {node: i for i, node in enumerate(live)}
        self.tokens = [self.tokens[node] for node in live]
        self.paths = [[new[step] for step in self.paths[node]] for node in live]
        self.nodes = {}
        return {i: new[tip] for i, tip in tips.items()}

    def forward(self, model, wanted: list[int], cache: DynamicCache | None = None) -> torch.Tensor:
        """Runs the nodes that are not yet in the cache, and returns the logits after each wanted node."""
        start = cache.get_seq_length() if cache is not None else 0
        paths = self.paths[start:]
        mask = torch.full((len(paths), len(self.tokens)), -torch.inf, dtype=model.dtype)
        for row, path in zip(mask, paths):
            row[path] = 0
        return model(
            input_ids=torch.tensor([self.tokens[start:]]),
            position_ids=torch.tensor([[len(path) - 1 for path in paths]]),
            attention_mask=mask.repeat(model.config.num_attention_heads // model.config.num_key_value_heads, 1)[None, None],
            past_key_values=cache,
            use_cache=cache is not None,
            logits_to_keep=torch.tensor(wanted) - start,
        ).logits[0].float()


def draw(logits: torch.Tensor, count: int, temperature: float, top_p: float, generator) -> list[int]:
    """Independent draws of the next token: temperature first and then top-p, as in vLLM."""
    if temperature == 0:
        return [int(logits.argmax())] * count
    p = torch.softmax(logits / temperature, -1)
    # Tokens this unlikely hold less than 1 - top_p between them, so they need not be sorted.
    ids = (p >= (1 - top_p) / len(p)).nonzero()[:, 0]
    p = p[ids]
    if top_p < 1:
        p, order = p.sort(descending=True)
        ids, p = ids[order], p * (p.cumsum(0) - p < top_p)
    return ids[torch.multinomial(p, count, replacement=True, generator=generator)].tolist()


@torch.no_grad()
def prefill(model, tokens: list[int]) -> tuple[Tree, DynamicCache]:
    tree, cache = Tree(), DynamicCache()
    tree.forward(model, [tree.add(tokens)], cache)
    return tree, cache


@torch.no_grad()
def generate(model, prompts, finished, max_tokens, temperature=1.0, top_p=1.0, generator=None, start=None):
    """One completion for each prompt. `finished(tokens)` says whether one has ended; `start` is from `prefill`."""
    tree, cache = deepcopy(start) if start else (Tree(), DynamicCache())
    completions = [[] for _ in prompts]
    tips = {i: tree.add(prompt) for i, prompt in enumerate(prompts)}
    while tips:
        tips, waiting = tree.prune(tips, cache), {}
        for i, node in tips.items():
            waiting.setdefault(node, []).append(i)
        tips = {}
        for (node, rows), logits in zip(waiting.items(), tree.forward(model, list(waiting), cache)):
            for i, token in zip(rows, draw(logits, len(rows), temperature, top_p, generator)):
                completions[i].append(token)
                if len(completions[i]) < max_tokens and not finished(completions[i]):
                    tips[i] = tree.add([token], node)
    return completions


def score(model, prompts, completions, temperature=1.0) -> list[torch.Tensor]:
    """The log-probability of each token of each completion."""
    tree = Tree()
    before = [tree.paths[tree.add(p + c[:-1])][len(p) - 1 :] for p, c in zip(prompts, completions)]
    wanted, rows = torch.tensor(sum(before, [])).unique(return_inverse=True)
    logprobs = (tree.forward(model, wanted.tolist()) / temperature).log_softmax(-1)
    return logprobs[rows, torch.tensor(sum(completions, []))].split([len(c) for c in completions])
