"""The two studies that the long training samples into, with the bundled study's names and settings."""

import json
from pathlib import Path

import yaml

import wordings
from progress import replace
from reward import TEMPLATE

STUDY = Path(__file__).parent.parent / "study"
OLD, NEW = "word-problems", "new-wordings"
PORTS = {"trained": 8137, "start": 8138}
FULL, BETWEEN = 128, 32


class Dumper(yaml.SafeDumper):
    def represent_str(self, text: str) -> yaml.Node:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)

    def ignore_aliases(self, data: object) -> bool:
        return data is not TEMPLATE


Dumper.add_representer(str, Dumper.represent_str)


def read_config(study: Path) -> dict:
    return yaml.safe_load((study / "study.yaml").read_text())


def write_config(study: Path, config: dict) -> None:
    for run in config["runs"].values():
        if run["sample"]["template"] == TEMPLATE:
            run["sample"]["template"] = TEMPLATE  # one object, so that it is written once
    replace(study / "study.yaml", yaml.dump(config, Dumper=Dumper, sort_keys=False, width=120).encode())


def run_name(step: int) -> str:
    return f"long-{step}"


def model_name(step: int) -> str:
    return f"SmolLM2-360M-Instruct-GRPO-long-{step}"


def sample_block(port: int, n: int) -> dict:
    """The bundled start run's settings. Those replaced here do not change what a sample is."""
    settings = {
        key: value for key, value in read_config(STUDY)["runs"]["start"]["sample"].items() if key != "benchmarks"
    }
    return settings | {
        "server": f"http://127.0.0.1:{port}/v1",
        "n": n,
        "batch": n,
        "concurrency": 32,
    }


def declare(study: Path, benchmarks: list[str], rest: dict) -> None:
    new = "".join(f"{json.dumps(problem)}\n" for problem in wordings.splits()["benchmark"]).encode()
    sets = {OLD: ("problems.jsonl", (STUDY / "problems.jsonl").read_bytes()), NEW: (f"{NEW}.jsonl", new)}
    for name in benchmarks:
        replace(study / sets[name][0], sets[name][1])
    write_config(
        study, {"benchmarks": {name: {"problems": sets[name][0], "kind": "math"} for name in benchmarks}, **rest}
    )


def declare_start(study: Path) -> None:
    run = {"role": "base", "sample": sample_block(PORTS["start"], FULL)}
    declare(study, [NEW], {"runs": {"start": run}, "measures": {"guess": read_config(STUDY)["measures"]["guess"]}})


def declare_checkpoint(study: Path, step: int, n: int) -> None:
    runs = read_config(study)["runs"] if (study / "study.yaml").exists() else {}
    sample = sample_block(PORTS["trained"], n) | {"model": model_name(step)}
    runs[run_name(step)] = {"role": "rl", "algorithm": "GRPO (long)", "step": step, "sample": sample}
    declare(study, [OLD, NEW], {"runs": runs})
