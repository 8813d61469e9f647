"""Adds the staged runs to a study, leaving every file of samples as it is. It may be run again as they grow."""

import json
import shutil
from pathlib import Path

from progress import replace
from staging import FULL, NEW, OLD, read_config, write_config


def copy_samples(staged: Path, study: Path) -> None:
    """A store's files are named by their content, and the others by run, benchmark and settings, so none collide."""
    ours, theirs = (json.loads((folder / "store/index.json").read_text()) for folder in (study, staged))
    if ours["format"] != theirs["format"]:
        raise SystemExit(f"{staged} and {study} differ in format. Run the current `passk stats` on both first.")
    files = [f"{NEW}.jsonl"]
    for benchmark in theirs["benchmarks"]:
        if all(known["name"] != benchmark["name"] for known in ours["benchmarks"]):
            ours["benchmarks"].append(benchmark)
            files.append(f"store/{benchmark['problems']}")
    for part in theirs["parts"]:
        if all(known["id"] != part["id"] for known in ours["parts"]):
            ours["parts"].append(part)
            files += [f"store/{name}" for name in [part["samples"], *(traces["file"] for traces in part["traces"])]]
    # A journal in sampling/ holds unfinished rounds, which go on in the staged study.
    files += [
        path.relative_to(staged)
        for pattern in ("sampling/*.json", "measures/*/*.jsonl")
        for path in staged.glob(pattern)
    ]
    for name in files:
        (study / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(staged / name, study / name)
    replace(study / "store/index.json", f"{json.dumps(ours, indent=1, ensure_ascii=False)}\n".encode())


def declare(staged: list[Path], study: Path) -> None:
    config = read_config(study)
    runs, measures = config["runs"], config["measures"]
    if NEW not in config["benchmarks"]:
        # What was there before stays on its one benchmark, but for the start model's samples and perplexity.
        for entry in [*(run["sample"] for name, run in runs.items() if name != "start"), *measures["entropy"]]:
            entry["benchmarks"] = [OLD]
    for theirs in map(read_config, staged):
        config["benchmarks"][NEW] = theirs["benchmarks"][NEW]
        for name, run in theirs["runs"].items():
            if name == "start":
                continue
            runs[name] = {"role": run["role"], "parent": "start", **run}
            if run["sample"]["n"] == FULL and all(entry["run"] != name for entry in measures["perplexity"]):
                under_start = next(entry for entry in measures["perplexity"] if entry["run"] == "start")
                under_start["of"].append(name)
                measures["perplexity"].append(under_start | {"run": name, "of": [name]})
    write_config(study, config)


def join(folder: Path, study: Path) -> None:
    staged = [folder / name for name in ("start", "trained") if (folder / name / "store/index.json").exists()]
    for each in staged:
        copy_samples(each, study)
    declare(staged, study)
