"""The whole plan in a few steps, with a tiny model and the built command. PASSK names another command."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import torch
from torch import Tensor
from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

import extend
import grpo
import pilot
import progress
import staging
import wordings
from decoder import Model
from progress import Table
from tree import MODEL, REVISION

PASSK = shlex.split(os.environ["PASSK"]) if "PASSK" in os.environ else extend.PASSK


class Terse(Model):
    def logits(self, hidden: Tensor) -> Tensor:
        """Mostly the end of the turn, and otherwise a digit or two."""
        bias = torch.full((self.config.vocab_size,), -30.0)
        bias[2], bias[33:35] = 2, 0
        return super().logits(hidden) + bias


class SmallVocabulary:
    """The real tokeniser, with its ids folded into the tiny model's few."""

    def __init__(self) -> None:
        self.real = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)

    def encode(self, text: str) -> list[int]:
        return [token if token < 64 else 3 + token % 61 for token in self.real.encode(text)]

    def __getattr__(self, name: str) -> object:
        return getattr(self.real, name)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def passk(*arguments: str | Path) -> str:
    return subprocess.check_output([*PASSK, *map(str, arguments)], stderr=subprocess.STDOUT, text=True)


class Plan(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        torch.manual_seed(0)
        torch.set_num_threads(1)
        config = LlamaConfig(64, 16, 16, num_hidden_layers=1, num_attention_heads=2, tie_word_embeddings=True)
        self.model, self.tokenizer = Terse(LlamaForCausalLM(config)), SmallVocabulary()
        for replacement in [
            patch.object(extend, "CHECKPOINTS", []),
            patch.object(progress, "FEWEST_STEPS", 4),
            patch.object(progress, "PILOT_EVERY", 2),
            patch.object(progress, "MOST_CPU_SECONDS", 0),
            patch.object(pilot, "PILOT", pilot.PILOT[:2]),
            patch.object(grpo, "correct", lambda texts, _: [float(not text) for text in texts]),
            patch.dict(staging.PORTS, {name: free_port() for name in staging.PORTS}),
        ]:
            self.enterContext(replacement)

    def extension(self, name: str) -> extend.Extension:
        return extend.Extension(self.scratch / name, PASSK, self.model, self.tokenizer)

    def train(self, name: str, stop_after: int | None = None) -> Path:
        """With no sampling."""
        step = grpo.train_step

        def interruptible(*arguments: object) -> dict[str, str]:
            if stop_after is not None and arguments[-1] > stop_after:
                raise InterruptedError
            return step(*arguments)

        with patch.object(grpo, "train_step", interruptible), patch.object(extend.Extension, "sample"):
            try:
                self.extension(name).trained()
            except InterruptedError:
                pass
        return self.scratch / name

    def test_goes_on_exactly_after_a_stop(self) -> None:
        self.train("stopped", stop_after=2)
        whole, stopped = ((self.train(name) / "adapter.safetensors").read_bytes() for name in ("whole", "stopped"))
        self.assertEqual(whole, stopped)

    def test_goes_on_from_the_committed_files_and_records_that(self) -> None:
        shutil.rmtree(self.train("a", stop_after=2) / ".cache")
        rows = Table(self.train("a") / "steps.csv").rows
        self.assertEqual([row["optimiser_since"] for row in rows.values()], ["0", "0", "2", "2"])

    def test_refuses_records_that_are_ahead_of_the_adapter(self) -> None:
        (self.train("a", stop_after=3) / "adapter.safetensors").unlink()
        with self.assertRaisesRegex(SystemExit, "has 3 steps"):
            self.train("a")

    def test_stops_by_the_rule(self) -> None:
        steps, pilots = Table(self.scratch / "steps.csv"), Table(self.scratch / "pilot.csv")
        for step, entropy in {0: "1.5", 2: "0.1", 4: "0.51", 6: "0.49"}.items():
            pilots.put(step, {"answer_entropy": entropy})
        stops = lambda: [step for step in range(8) if progress.reason_to_stop(step, steps, pilots)]
        with patch.object(progress, "MOST_CPU_SECONDS", 10):
            self.assertEqual(stops(), [6])
            steps.put(1, {"cpu_seconds": "10"})
            self.assertEqual(stops(), [4, 6])

    def test_samples_each_checkpoint_and_measures_the_last(self) -> None:
        extension = self.extension("long")
        with patch.object(extend, "CHECKPOINTS", [2]):
            extension.trained()
        extension.start()
        start, trained = (extension.folder / name for name in ("start", "trained"))
        stats = lambda folder: json.loads(subprocess.check_output([*PASSK, "stats", folder, "--json"]))["runs"]
        sizes = [run["k"][-1] for run in stats(start) + stats(trained) if run["benchmark"] == staging.NEW]
        self.assertEqual(sizes, [128, 32, 128])

        entry = {"run": "long-4", "problems": 2, "samples": 1}
        measures = {"perplexity": [entry | {"of": ["long-2"]}], "entropy": [entry]}
        staging.write_config(trained, staging.read_config(trained) | {"measures": measures})
        extension.complete(trained)
        self.assertEqual(passk("sample", trained, "--dry-run").strip(), "Nothing is missing.")
        self.assertEqual([len(list(trained.glob(f"measures/{name}/long_4-*"))) for name in measures], [2, 2])


class Wordings(unittest.TestCase):
    def test_are_all_different(self) -> None:
        texts = [wordings.BLANK.sub("", each.text) for level in wordings.levels().values() for each in level]
        names = [problem["id"] for split in wordings.splits().values() for problem in split]
        self.assertEqual((len(set(texts)), len(set(names))), (180, 180))

    def test_give_150_golds_that_are_hard_to_guess(self) -> None:
        golds = Counter(int(problem["answer"]) for problem in wordings.splits()["benchmark"])
        self.assertEqual((golds.total(), max(golds.values())), (150, 3))
        self.assertGreater(min(golds), 20)

    def test_are_those_of_the_bundled_study(self) -> None:
        lines = (staging.STUDY / f"{staging.NEW}.jsonl").read_text().splitlines()
        self.assertEqual(list(map(json.loads, lines)), wordings.splits()["benchmark"])

    def test_catch_a_wrong_formula(self) -> None:
        with self.assertRaisesRegex(ValueError, "the condition does not"):
            wordings.draw(wordings.Wording("x", "{41-69} and {12-19}", "a - b", "x - b == a"), Counter())
