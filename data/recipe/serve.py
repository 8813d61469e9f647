"""Serves the start model and its adapters on 127.0.0.1:8137, with as much of vLLM's API as the study needs.

    python serve.py NAME=CHECKPOINT...

It has no stop strings: a response ends at the end-of-turn token or at max_tokens. A request's choices
share one random generator, so the samples depend on `batch` as well as on `seed`.
"""

import json
import sys
import threading
from contextlib import nullcontext
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import torch
from peft import PeftConfig, PeftModel

import tree

model, tokenizer = tree.load()
for layer in model.modules():
    if isinstance(layer, torch.nn.Linear):
        # Otherwise oneDNN rearranges every weight for every token.
        packed = torch.ops.mkldnn._reorder_linear_weight(layer.weight.data, 32)
        layer.forward = lambda x, w=packed: torch.ops.mkldnn._linear_pointwise(x, w, None, "none", [], "")

# Adapters stay unmerged: much of their change is smaller than a step of bfloat16.
adapters = dict(argument.split("=") for argument in sys.argv[1:])
first = next(iter(adapters))
model = PeftModel(model, PeftConfig.from_pretrained(adapters[first]), first)
for name, checkpoint in adapters.items():
    model.load_adapter(checkpoint, name)
busy = threading.Lock()


def encode(prompt):
    return tokenizer.encode(prompt) if isinstance(prompt, str) else prompt


def logprobs(before, ids, top):
    """Raw log-probabilities of `ids` after `before`, with the likeliest tokens at each step."""
    sequence = tree.Tree()
    last = sequence.add(before + ids[:-1])
    rows = sequence.forward(model, sequence.paths[last][len(before) - 1 :]).log_softmax(-1)
    return {
        "tokens": tokenizer.batch_decode(ids),
        "token_logprobs": rows[range(len(ids)), ids].tolist(),
        "top_logprobs": [{f"token_id:{i}": float(row[i]) for i in row.topk(top).indices.tolist()} for row in rows],
    }


@cache
def prefilled(name, examples):
    return tree.prefill(model, list(examples))


def complete(body):
    prompt, top, end = encode(body["prompt"]), body.get("logprobs"), tokenizer.eos_token_id
    if body.get("echo"):
        scores = {key: [None, *values] for key, values in logprobs(prompt[:1], prompt[1:], top).items()}
        scores["tokens"][0] = tokenizer.decode(prompt[0])
        return {"choices": [{"index": 0, "text": tokenizer.decode(prompt), "logprobs": scores}]}
    turns = [i for i, token in enumerate(prompt) if token == tokenizer.bos_token_id]
    completions = tree.generate(
        model,
        [prompt] * body["n"],
        lambda ids: ids[-1] == end,
        body["max_tokens"],
        body["temperature"],
        body["top_p"],
        torch.Generator().manual_seed(body["seed"]),
        prefilled(body["model"], tuple(prompt[: turns[-2]])) if len(turns) > 2 else None,
    )
    choices = [
        {
            "index": i,
            "text": tokenizer.decode(ids, skip_special_tokens=True),
            "token_ids": ids,
            "finish_reason": "stop" if ids[-1] == end else "length",
            "logprobs": logprobs(prompt, ids, top) if top else None,
        }
        for i, ids in enumerate(completions)
    ]
    return {"choices": choices}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/v1/models":
            return self.send_error(404)
        self.reply({"data": [{"id": name} for name in [tree.MODEL, *adapters]]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path == "/tokenize":
            return self.reply({"tokens": encode(body["prompt"])})
        if self.path != "/v1/completions":
            return self.send_error(404)
        start = body["model"] == tree.MODEL
        with busy, torch.no_grad():
            model.set_adapter(first if start else body["model"])
            with model.disable_adapter() if start else nullcontext():
                self.reply(complete(body))

    def reply(self, value):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())


ThreadingHTTPServer(("127.0.0.1", 8137), Handler).serve_forever()
