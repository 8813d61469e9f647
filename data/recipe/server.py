"""decoder.py behind as much of vLLM's API as sampling and the measures need.

It has no stop strings: a response ends at the end-of-turn token or at max_tokens. Choice i has the seed plus i.
"""

import json
import subprocess
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue
from threading import Thread

import torch
from transformers import PreTrainedTokenizerBase

from decoder import Adapter, Decoder, Model, Request


class Handler(BaseHTTPRequestHandler):
    """Hands each request to the one thread that computes."""

    server: "Server"

    def do_GET(self) -> None:
        if self.path != "/v1/models":
            return self.send_error(404)
        self.reply({"data": [{"id": name} for name in self.server.decoders]})

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path not in ("/tokenize", "/v1/completions") or body["model"] not in self.server.decoders:
            return self.send_error(404)
        answer: SimpleQueue[dict] = SimpleQueue()
        self.server.inbox.put((self.path, body, answer))
        self.reply(answer.get())

    def reply(self, value: dict) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(value).encode())

    def log_message(self, *_: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(
        self, port: int, model: Model, tokenizer: PreTrainedTokenizerBase, adapters: dict[str, Adapter]
    ) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.model, self.tokenizer = model, tokenizer
        self.decoders = {name: Decoder(model, adapter) for name, adapter in adapters.items()}
        self.inbox: SimpleQueue[tuple[str, dict, SimpleQueue[dict]]] = SimpleQueue()
        # Where each request's reply goes, and how many of the likeliest tokens it asks for.
        self.answers: dict[Request, tuple[SimpleQueue[dict], int]] = {}

    def serve_to(self, command: list[str]) -> None:
        """Runs a client, and serves until it ends."""
        with self, subprocess.Popen(command) as client:
            Thread(target=self.serve_forever, daemon=True).start()
            try:
                while client.poll() is None:
                    self.work()
            finally:
                client.terminate()
                self.shutdown()
        if client.returncode:
            raise SystemExit(f"{' '.join(command)} failed. Nothing is lost: run this again.")

    def work(self) -> None:
        try:
            while True:
                self.take(*self.inbox.get(block=not self.answers, timeout=1))
        except Empty:
            pass
        for decoder in self.decoders.values():
            for request in decoder.step():
                answer, top = self.answers.pop(request)
                choices = [self.choice(*pair) for pair in enumerate(request.completions)]
                for choice in choices if top else []:
                    choice["logprobs"] = self.logprobs(decoder.adapter, request.prompt, choice["token_ids"], top)
                answer.put({"choices": choices})

    def take(self, path: str, body: dict, answer: SimpleQueue[dict]) -> None:
        prompt = self.tokenizer.encode(body["prompt"]) if isinstance(body["prompt"], str) else body["prompt"]
        decoder = self.decoders[body["model"]]
        if path == "/tokenize":
            answer.put({"tokens": prompt})
        elif body.get("echo"):
            answer.put({"choices": [self.echo(decoder.adapter, prompt)]})
        else:
            seeds = range(body["seed"], body["seed"] + body.get("n", 1))
            request = Request(prompt, seeds, body["max_tokens"], body["temperature"], body["top_p"])
            self.answers[request] = answer, body.get("logprobs") or 0
            decoder.waiting.append(request)

    def choice(self, index: int, ids: list[int]) -> dict:
        return {
            "index": index,
            "text": self.tokenizer.decode(ids, skip_special_tokens=True),
            "token_ids": ids,
            "finish_reason": "stop" if ids[-1] == self.tokenizer.eos_token_id else "length",
        }

    @torch.no_grad()
    def logprobs(self, adapter: Adapter, before: list[int], ids: list[int], top: int) -> dict[str, list]:
        """Of `ids` after `before`, with no temperature applied."""
        hidden, _ = self.model.read(adapter, before + ids[:-1], [])
        rows = self.model.logits(hidden[len(before) - 1 :]).log_softmax(-1)
        likeliest = zip(*(part.tolist() for part in rows.topk(top)))
        return {
            "tokens": self.tokenizer.batch_decode(ids),
            "token_logprobs": rows[range(len(ids)), ids].tolist(),
            "top_logprobs": [{f"token_id:{i}": value for value, i in zip(*step)} for step in likeliest],
        }

    def echo(self, adapter: Adapter, ids: list[int]) -> dict:
        scores = self.logprobs(adapter, ids[:1], ids[1:], 0)["token_logprobs"]
        logprobs = {"tokens": self.tokenizer.batch_decode(ids), "token_logprobs": [None, *scores]}
        return {"index": 0, "text": self.tokenizer.decode(ids), "logprobs": logprobs}
