"""The start model in float32, with a LoRA adapter, arranged to sample and train quickly on one CPU core.

Many CPUs have no bfloat16 arithmetic, and float32 holds the released weights exactly. Requests are decoded
together, so that the matrix products stay large, and samples that agree so far are computed once.
"""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn.functional import rms_norm, silu
from transformers import AutoModelForCausalLM, AutoTokenizer, LlamaForCausalLM

from tree import MODEL, REVISION

RANK, ALPHA = 8, 32
ROWS = 96  # a step with this many sequences is bound by arithmetic, and not by reading the weights

Adapter = dict[str, Tensor]  # "<linear layer>.A" and "<linear layer>.B"; empty for the start model
Past = list[tuple[Tensor, Tensor]]  # keys and values for each layer, as (key head, token, width)
# From a layer's number, its scaled queries as (token, key head, query head, width), its keys and its values.
Attend = Callable[[int, Tensor, Tensor, Tensor], Tensor]


class Model:
    def __init__(self, source: LlamaForCausalLM) -> None:
        self.config = source.config
        self.weights = {name.removesuffix(".weight"): w.detach().float() for name, w in source.state_dict().items()}
        self.weights["lm_head"] = self.weights["model.embed_tokens"]
        self.frequencies = source.model.rotary_emb.inv_freq.float()
        self.adapted = [name for name in self.weights if name.endswith("_proj")]
        # Otherwise oneDNN rearranges every weight for every token.
        pack = torch.ops.mkldnn._reorder_linear_weight
        self.packed = {name: pack(self.weights[name], ROWS) for name in [*self.adapted, "lm_head"]}

    def new_adapter(self, seed: int) -> Adapter:
        """PEFT's initial values."""
        generator, adapter = torch.Generator().manual_seed(seed), {}
        for name in self.adapted:
            outputs, inputs = self.weights[name].shape
            adapter[f"{name}.A"] = torch.empty(RANK, inputs).uniform_(-1, 1, generator=generator) / inputs**0.5
            adapter[f"{name}.B"] = torch.zeros(outputs, RANK)
        return adapter

    def linear(self, name: str, x: Tensor, adapter: Adapter) -> Tensor:
        if torch.is_grad_enabled():
            y = x @ self.weights[name].T
        else:
            y = torch.ops.mkldnn._linear_pointwise(x, self.packed[name], None, "none", [], "")
        if f"{name}.A" in adapter:
            y = y.addmm_(x @ adapter[f"{name}.A"].T, adapter[f"{name}.B"].T, alpha=ALPHA / RANK)
        return y

    def norm(self, name: str, x: Tensor) -> Tensor:
        return rms_norm(x, x.shape[-1:], self.weights[name], self.config.rms_norm_eps)

    def hidden(self, adapter: Adapter, tokens: list[int], positions: list[int], attend: Attend) -> Tensor:
        heads, width = self.config.num_key_value_heads, self.config.head_dim
        angles = (torch.tensor(positions)[:, None] * self.frequencies)[:, None, None]
        cos, sin = torch.cat([angles.cos()] * 2, -1), torch.cat([-angles.sin(), angles.sin()], -1)
        x = self.weights["model.embed_tokens"][tokens]
        for layer in range(self.config.num_hidden_layers):
            at = f"model.layers.{layer}"
            h = self.norm(f"{at}.input_layernorm", x)
            q, k, v = (
                self.linear(f"{at}.self_attn.{p}_proj", h, adapter).view(len(x), heads, -1, width) for p in "qkv"
            )
            q, k = (part * cos + part.roll(width // 2, -1) * sin for part in (q, k))
            mixed = attend(layer, q * width**-0.5, k[:, :, 0], v[:, :, 0])
            x = x + self.linear(f"{at}.self_attn.o_proj", mixed.reshape(len(x), -1), adapter)
            h = self.norm(f"{at}.post_attention_layernorm", x)
            h = silu(self.linear(f"{at}.mlp.gate_proj", h, adapter)) * self.linear(f"{at}.mlp.up_proj", h, adapter)
            x = x + self.linear(f"{at}.mlp.down_proj", h, adapter)
        return x

    def logits(self, hidden: Tensor) -> Tensor:
        return self.linear("lm_head", self.norm("model.norm", hidden), {})

    def read(
        self, adapter: Adapter, tokens: list[int], past: Past, paths: list[list[int]] | None = None
    ) -> tuple[Tensor, Past]:
        """Runs tokens that follow `past`. Each sees the new tokens on its path, which by default is all up to itself."""
        paths = paths or [list(range(i + 1)) for i in range(len(tokens))]
        before = past[0][0].shape[1] if past else 0
        mask = torch.full((len(tokens), before + len(tokens)), -torch.inf)
        mask[:, :before] = 0
        for row, path in zip(mask[:, before:], paths):
            row[path] = 0
        after: Past = []

        def attend(layer: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
            k, v = k.transpose(0, 1), v.transpose(0, 1)
            if past:
                k, v = torch.cat([past[layer][0], k], 1), torch.cat([past[layer][1], v], 1)
            after.append((k, v))
            q = q.permute(1, 2, 0, 3)
            weights = ((q.flatten(1, 2) @ k.mT).unflatten(1, q.shape[1:3]) + mask).softmax(-1)
            return (weights.flatten(1, 2) @ v).view(q.shape).permute(2, 0, 1, 3)

        return self.hidden(adapter, tokens, [before + len(path) - 1 for path in paths], attend), after


def load() -> tuple[Model, AutoTokenizer]:
    source = AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION, dtype=torch.float32)
    return Model(source), AutoTokenizer.from_pretrained(MODEL, revision=REVISION)


def examples_of(model: Model, prompt: list[int]) -> list[int]:
    """The turns before the last question, which all prompts share."""
    turns = [i for i, token in enumerate(prompt) if token == model.config.bos_token_id]
    return prompt[: turns[-2]] if len(turns) > 2 else prompt[:1]


def draw(logits: Tensor, chances: list[float], temperature: float, top_p: float) -> list[int]:
    """The token at each of some uniform numbers: temperature first and then top-p, as in vLLM."""
    if temperature == 0:
        return [int(logits.argmax())] * len(chances)
    p = torch.softmax(logits / temperature, -1)
    # Tokens this unlikely hold less than 1 - top_p between them, so they need not be sorted.
    ids = (p > (1 - top_p) / len(p)).nonzero()[:, 0]
    p = p[ids].double()
    if top_p < 1:
        p, order = p.sort(descending=True, stable=True)
        ids, p = ids[order], p[p.cumsum(0) - p < top_p]
    ends = p.cumsum(0)
    return ids[torch.searchsorted(ends, torch.tensor(chances, dtype=ends.dtype) * ends[-1])].tolist()


@dataclass(eq=False)
class Request:
    """One completion for each seed. A completion depends on its seed alone, but for rounding."""

    prompt: list[int]
    seeds: Iterable[int | str]
    max_tokens: int
    temperature: float
    top_p: float
    completions: list[list[int]] = field(default_factory=list)


class Decoding:
    """A request under way. A row is a distinct unfinished sequence, and lists the completions that share it."""

    def __init__(self, request: Request, prompt: Past) -> None:
        self.request, self.prompt = request, prompt
        self.generators = [random.Random(seed) for seed in request.seeds]
        request.completions = [[] for _ in self.generators]
        self.rows = [list(range(len(self.generators)))]
        self.parents = torch.tensor([0])
        self.own = [(k[None, :, :0], v[None, :, :0]) for k, v in prompt]

    def advance(self, logits: Tensor, end: int) -> None:
        request, rows = self.request, {}
        for parent, (members, row) in enumerate(zip(self.rows, logits)):
            chances = [self.generators[i].random() for i in members]
            for i, token in zip(members, draw(row, chances, request.temperature, request.top_p)):
                request.completions[i].append(token)
                if token != end and len(request.completions[i]) < request.max_tokens:
                    rows.setdefault((parent, token), []).append(i)
        self.rows, self.parents = list(rows.values()), torch.tensor([parent for parent, _ in rows])

    def attend(self, layer: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        keys, values = self.own[layer] = tuple(
            torch.cat([old.index_select(0, self.parents), new[:, :, None]], 2)
            for old, new in zip(self.own[layer], (k, v))
        )
        shared_keys, shared_values = self.prompt[layer]
        by_head = lambda x: x.transpose(0, 1).flatten(1, 2)
        by_row = lambda x: x.unflatten(1, (len(q), -1)).transpose(0, 1)
        weights = torch.cat([by_row(by_head(q) @ shared_keys.mT), q @ keys.mT], -1).softmax(-1)
        shared, own = weights.split([shared_keys.shape[1], keys.shape[2]], -1)
        return by_row(by_head(shared) @ shared_values) + own @ values


class Decoder:
    """Decodes the requests of one adapter together."""

    def __init__(self, model: Model, adapter: Adapter) -> None:
        self.model, self.adapter = model, adapter
        self.waiting: list[Request] = []
        self.active: list[Decoding] = []
        self.examples: dict[tuple[int, ...], Past] = {}

    def run(self, requests: list[Request]) -> None:
        self.waiting += requests
        while self.waiting or self.active:
            self.step()

    @torch.no_grad()
    def step(self) -> list[Request]:
        """Adds a token to every active completion, and returns the requests that are then complete."""
        model = self.model
        # A young request has few rows, but will soon have nearly one for each completion.
        while self.waiting and sum(len(row) for each in self.active for row in each.rows) < ROWS:
            self.active.append(self.begin(self.waiting.pop(0)))
        if going := [each for each in self.active if each.rows]:
            sizes = [len(each.rows) for each in going]
            tips = [(each.request, each.request.completions[row[0]]) for each in going for row in each.rows]

            def attend(layer: int, *parts: Tensor) -> Tensor:
                return torch.cat(
                    [each.attend(layer, *own) for each, *own in zip(going, *(p.split(sizes) for p in parts))]
                )

            positions = [len(request.prompt) + len(ids) - 1 for request, ids in tips]
            hidden = model.hidden(self.adapter, [ids[-1] for _, ids in tips], positions, attend)
            for each, logits in zip(going, model.logits(hidden).split(sizes)):
                each.advance(logits, model.config.eos_token_id)
        complete = [each.request for each in self.active if not each.rows]
        self.active = [each for each in self.active if each.rows]
        return complete

    def begin(self, request: Request) -> Decoding:
        examples = tuple(examples_of(self.model, request.prompt))
        if examples not in self.examples:
            self.examples[examples] = self.model.read(self.adapter, list(examples), [])[1]
        hidden, past = self.model.read(self.adapter, request.prompt[len(examples) :], self.examples[examples])
        decoding = Decoding(request, past)
        decoding.advance(self.model.logits(hidden[-1:]), self.model.config.eos_token_id)
        return decoding
