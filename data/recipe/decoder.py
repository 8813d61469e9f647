"""The start model with a LoRA adapter, arranged to sample and train quickly on one CPU core.

The matrix products are bfloat16 where the CPU multiplies it, and float32 elsewhere. Both hold the released weights exactly.
Requests are decoded together, so that the products stay large, and samples that agree so far are computed once.
"""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn.functional import pad, scaled_dot_product_attention, silu
from transformers import AutoModelForCausalLM, AutoTokenizer, LlamaForCausalLM

from tree import MODEL, REVISION

RANK, ALPHA = 8, 32
ROWS = 384  # a step with this many sequences is bound by arithmetic, and not by reading the weights

Adapter = dict[str, Tensor]  # "<linear layer>.A" and "<linear layer>.B"; empty for the start model
Past = list[tuple[Tensor, Tensor]]  # keys and values for each layer, as (key head, token, width)
# From a layer's number, its queries as (token, key head, query head, width), its keys and its values.
Attend = Callable[[int, Tensor, Tensor, Tensor], Tensor]
# Gives the logarithm of the softmax's denominator too.
attention = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu


def padded(x: Tensor) -> Tensor:
    """oneDNN compiles a product anew for each number of rows, so those are kept to multiples of 16."""
    return pad(x, (0, 0, 0, -len(x) % 16)) if len(x) % 16 else x


class Model:
    def __init__(self, source: LlamaForCausalLM) -> None:
        self.config, self.dtype = source.config, source.dtype
        self.weights = {name.removesuffix(".weight"): w.detach() for name, w in source.state_dict().items()}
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
            a, b = (adapter[f"{name}.{part}"].to(self.dtype) for part in "AB")
            y = y.addmm_(x @ a.T, b.T, alpha=ALPHA / RANK)
        return y

    def norm(self, name: str, x: Tensor) -> Tensor:
        squares = torch.linalg.vector_norm(x, dim=-1, keepdim=True) ** 2 / x.shape[-1]
        return (x * (squares + self.config.rms_norm_eps).rsqrt()).to(self.dtype) * self.weights[name]

    def hidden(self, adapter: Adapter, tokens: list[int], positions: list[int], attend: Attend) -> Tensor:
        heads, width = self.config.num_key_value_heads, self.config.head_dim
        angles = (torch.tensor(positions)[:, None] * self.frequencies)[:, None, None]
        cos, sin = torch.cat([angles.cos()] * 2, -1), torch.cat([-angles.sin(), angles.sin()], -1)
        cos, sin, count = cos.to(self.dtype), sin.to(self.dtype), len(tokens)
        x = padded(self.weights["model.embed_tokens"][tokens].float())
        for layer in range(self.config.num_hidden_layers):
            at = f"model.layers.{layer}"
            h = self.norm(f"{at}.input_layernorm", x)
            q, k, v = (
                self.linear(f"{at}.self_attn.{p}_proj", h, adapter)[:count].view(count, heads, -1, width)
                for p in "qkv"
            )
            q, k = (torch.addcmul(part * cos, part.roll(width // 2, -1), sin) for part in (q, k))
            mixed = attend(layer, q, k[:, :, 0], v[:, :, 0])
            x = x + self.linear(f"{at}.self_attn.o_proj", padded(mixed.reshape(count, -1)), adapter)
            h = self.norm(f"{at}.post_attention_layernorm", x)
            h = silu(self.linear(f"{at}.mlp.gate_proj", h, adapter)) * self.linear(f"{at}.mlp.up_proj", h, adapter)
            x = x + self.linear(f"{at}.mlp.down_proj", h, adapter)
        return x[:count]

    def logits(self, hidden: Tensor) -> Tensor:
        return self.linear("lm_head", self.norm("model.norm", padded(hidden)), {})[: len(hidden)].float()

    def read(
        self, adapter: Adapter, tokens: list[int], past: Past, paths: list[list[int]] | None = None
    ) -> tuple[Tensor, Past]:
        """Runs tokens that follow `past`. Each sees the new tokens on its path, which by default is all up to itself."""
        paths = paths or [list(range(i + 1)) for i in range(len(tokens))]
        before = past[0][0].shape[1] if past else 0
        mask = torch.full((len(tokens), before + len(tokens)), -torch.inf, dtype=self.dtype)
        mask[:, :before] = 0
        for row, path in zip(mask[:, before:], paths):
            row[path] = 0
        after: Past = []

        def attend(layer: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
            k, v = k.transpose(0, 1), v.transpose(0, 1)
            if past:
                k, v = torch.cat([past[layer][0], k], 1), torch.cat([past[layer][1], v], 1)
            after.append((k, v))
            by_head = q.flatten(1, 2).transpose(0, 1)
            return scaled_dot_product_attention(by_head[None], k[None], v[None], mask, enable_gqa=True)[0].transpose(0, 1)

        return self.hidden(adapter, tokens, [before + len(path) - 1 for path in paths], attend), after


def load() -> tuple[Model, AutoTokenizer]:
    has = torch.cpu.get_capabilities().get
    dtype = torch.bfloat16 if has("amx_bf16") or has("avx512_bf16") else torch.float32
    source = AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION, dtype=dtype)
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
        # The keys and values of the `length` tokens drawn so far, as (layer, 2, row, key head, token, width).
        self.length, (heads, _, width) = 0, prompt[0][0].shape
        self.own = torch.empty(len(prompt), 2, 1, heads, 0, width, dtype=prompt[0][0].dtype)

    def advance(self, logits: Tensor, end: int) -> None:
        request, rows = self.request, {}
        for parent, (members, row) in enumerate(zip(self.rows, logits)):
            chances = [self.generators[i].random() for i in members]
            for i, token in zip(members, draw(row, chances, request.temperature, request.top_p)):
                request.completions[i].append(token)
                if token != end and len(request.completions[i]) < request.max_tokens:
                    rows.setdefault((parent, token), []).append(i)
        # A row keeps its parent's place where it can, so that few keys and values are copied.
        stay = {key[0]: key for key in rows if key[0] < len(rows)}
        move = (key for key in rows if stay.get(key[0]) != key)
        order = [stay.get(place) or next(move) for place in range(len(rows))]
        self.rows = [rows[key] for key in order]
        self.follow([parent for parent, _ in order])

    def follow(self, parents: list[int]) -> None:
        """Gives each row its parent's keys and values, and room for one more token."""
        old, length = self.own, self.length
        if len(parents) > old.shape[2] or length == old.shape[4]:
            room = min(len(self.generators), 2 * len(parents))
            self.own = old.new_empty(len(old), 2, room, old.shape[3], length + 12, old.shape[5])
        for place, parent in enumerate(parents):
            if place != parent or self.own is not old:
                self.own[:, :, place, :, :length] = old[:, :, parent, :, :length]
        self.length += 1

    def attend(self, layer: int, q: Tensor, k: Tensor, v: Tensor) -> Tensor:
        self.own[layer, :, : len(q), :, self.length - 1] = torch.stack([k, v])
        # Attention over the prompt and over a row's own tokens, each weighted by its share of the softmax.
        own, own_total = attention(q, *self.own[layer, :, : len(q), :, : self.length])
        shared, total = attention(q.transpose(0, 1).flatten(1, 2)[None], *(x[None] for x in self.prompt[layer]))
        by_row = lambda x: x[0].unflatten(1, (len(q), -1)).transpose(0, 1)
        return own.float().lerp(by_row(shared).float(), (by_row(total) - own_total).sigmoid()[..., None]).to(q.dtype)


class Decoder:
    """Decodes the requests of one adapter together."""

    def __init__(self, model: Model, adapter: Adapter) -> None:
        self.model, self.adapter = model, {name: w.detach().to(model.dtype) for name, w in adapter.items()}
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
