"""Carries out PLAN.md from wherever the files in long/ leave off. It may be stopped at any moment.

python extend.py            # `start` and then `trained`
python extend.py trained    # only the training and its checkpoints' samples
python extend.py start      # only the start model's samples; it can run beside `trained`
python extend.py complete   # whatever a study lacks of the start model and the latest checkpoint
"""

import argparse
import io
import resource
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import safetensors.torch
import torch
from transformers import PreTrainedTokenizerBase

import decoder
import grpo
import pilot
import staging
from decoder import Adapter, Model
from progress import CHECKPOINTS, Table, needs_pilot, reason_to_stop, replace
from server import Server
from tree import MODEL

HERE = Path(__file__).parent
PASSK = ["node", str(HERE.parent.parent / "dist/cli/passk.js")]
WARM_UP = 5


class Training:
    """The adapter and its optimiser. adapter.safetensors is committed; .cache/ has what is too large for that."""

    def __init__(self, folder: Path, model: Model) -> None:
        self.kept, self.exact = folder / "adapter.safetensors", folder / ".cache" / "training.pt"
        self.step, self.adapter = 0, model.new_adapter(grpo.SEED)
        if self.kept.exists():
            stored = safetensors.torch.load(self.kept.read_bytes())
            self.step = int(stored.pop("step"))
            self.adapter = {name: stored[name].float() for name in self.adapter}
        # The step after which the optimiser last started afresh.
        self.since = self.step
        self.optimiser = torch.optim.AdamW([w.requires_grad_() for w in self.adapter.values()], weight_decay=0)
        exact = torch.load(self.exact) if self.exact.exists() else None
        if exact and all(torch.equal(exact["adapter"][name].half(), w.half()) for name, w in self.adapter.items()):
            for name, weight in self.adapter.items():
                weight.data.copy_(exact["adapter"][name].data)
            self.optimiser.load_state_dict(exact["optimiser"])
            self.since = exact["since"]

    def rounded(self) -> Adapter:
        """The checkpoint: what adapter.safetensors holds."""
        return {name: weight.detach().half().float() for name, weight in self.adapter.items()}

    def begin_step(self) -> None:
        self.step += 1
        share = min(1, (self.step - self.since) / WARM_UP) if self.since else 1
        self.optimiser.param_groups[0]["lr"] = share * grpo.LEARNING_RATE

    def save(self) -> None:
        exact = io.BytesIO()
        torch.save({"adapter": self.adapter, "optimiser": self.optimiser.state_dict(), "since": self.since}, exact)
        halves = {name: weight.detach().half() for name, weight in self.adapter.items()}
        replace(self.exact, exact.getvalue())
        replace(self.kept, safetensors.torch.save(halves | {"step": torch.tensor(self.step)}))


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


class Extension:
    def __init__(self, folder: Path, passk: list[str], model: Model, tokenizer: PreTrainedTokenizerBase) -> None:
        self.folder, self.passk, self.model, self.tokenizer = folder, passk, model, tokenizer

    def sample(self, study: str, run: str, adapters: dict[str, Adapter]) -> None:
        """Notes its CPU time in the study's cpu.csv, also when it is stopped."""
        began = cpu_seconds()
        try:
            server = Server(staging.PORTS[study], self.model, self.tokenizer, adapters)
            server.serve_to([*self.passk, "sample", str(self.folder / study), "--run", run])
        finally:
            with (self.folder / study / "cpu.csv").open("a") as file:
                header = "" if file.tell() else "run,cpu_seconds\n"
                file.write(f"{header}{run},{cpu_seconds() - began:.0f}\n")

    def start(self) -> None:
        staging.declare_start(self.folder / "start")
        self.sample("start", "start", {MODEL: {}})

    def trained(self) -> None:
        training = Training(self.folder, self.model)
        steps, pilots = Table(self.folder / "steps.csv"), Table(self.folder / "pilot.csv")
        # A stop between a step's record and its adapter leaves one row too many, and that step is taken again.
        if len(steps.rows) - training.step not in (0, 1):
            sys.exit(
                f"steps.csv has {len(steps.rows)} steps, but the adapter is of step {training.step}. Restore both from one commit."
            )
        while True:
            step = training.step
            if needs_pilot(step) and step not in pilots.rows:
                began = cpu_seconds()
                result = pilot.measure(self.model, self.tokenizer, training.rounded(), step)
                pilots.put(step, {"cpu_seconds": f"{cpu_seconds() - began:.0f}", **result})
            reason = reason_to_stop(step, steps, pilots)
            if reason or step in CHECKPOINTS:
                staging.declare_checkpoint(self.folder / "trained", step, staging.FULL if reason else staging.BETWEEN)
                self.sample("trained", staging.run_name(step), {staging.model_name(step): training.rounded()})
            if reason:
                return print(f"Training ended at step {step}: {reason}.")
            began = cpu_seconds()
            training.begin_step()
            result = grpo.train_step(self.model, self.tokenizer, training.adapter, training.optimiser, training.step)
            steps.put(
                training.step,
                result | {"cpu_seconds": f"{cpu_seconds() - began:.1f}", "optimiser_since": str(training.since)},
            )
            training.save()
            print(*steps.rows[training.step].values(), flush=True)

    def complete(self, study: Path) -> None:
        training = Training(self.folder, self.model)
        adapters = {MODEL: {}, staging.model_name(training.step): training.rounded()}
        server = Server(staging.PORTS["trained"], self.model, self.tokenizer, adapters)
        server.serve_to([*self.passk, "sample", str(study)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", nargs="?", choices=["trained", "start", "complete"])
    parser.add_argument("--study", type=Path, default=staging.STUDY, help="the study to complete")
    parser.add_argument(
        "--passk",
        type=shlex.split,
        default=PASSK,
        help="the command that runs passk",
    )
    parser.add_argument("--threads", type=int, default=1, help="the cores to compute on")
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped. The same command goes on from here."))
    torch.set_num_threads(arguments.threads)
    extension = Extension(HERE / "long", arguments.passk, *decoder.load())
    if arguments.part in (None, "start"):
        extension.start()
    if arguments.part in (None, "trained"):
        extension.trained()
    if arguments.part == "complete":
        extension.complete(arguments.study)


if __name__ == "__main__":
    main()
