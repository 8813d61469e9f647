"""The long training's records, and the rules of PLAN.md that read them."""

import csv
import io
import os
from pathlib import Path

CHECKPOINTS = [40, 80, 120, 200, 320, 480]
FEWEST_STEPS = 160
PILOT_EVERY = 40
ENTROPY_SHARE = 1 / 3
MOST_CPU_SECONDS = 5 * 3600


def replace(path: Path, content: bytes) -> None:
    """Whole, or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.tmp")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


class Table:
    """A CSV file with a row for each of some steps."""

    def __init__(self, path: Path) -> None:
        self.path = path
        lines = path.read_text().splitlines() if path.exists() else []
        self.rows = {int(row["step"]): row for row in csv.DictReader(lines)}

    def put(self, step: int, values: dict[str, str]) -> None:
        self.rows[step] = {"step": str(step), **values}
        text = io.StringIO()
        writer = csv.DictWriter(text, self.rows[step], lineterminator="\n")
        writer.writeheader()
        writer.writerows(self.rows.values())
        replace(self.path, text.getvalue().encode())


def needs_pilot(step: int) -> bool:
    return step == 0 or step >= FEWEST_STEPS and step % PILOT_EVERY == 0


def reason_to_stop(step: int, steps: Table, pilot: Table) -> str | None:
    if step < FEWEST_STEPS or step not in pilot.rows:
        return None
    if float(pilot.rows[step]["answer_entropy"]) <= ENTROPY_SHARE * float(pilot.rows[0]["answer_entropy"]):
        return "the pilot's answer entropy has fallen to a third of the start model's"
    if sum(float(row["cpu_seconds"]) for row in steps.rows.values()) >= MOST_CPU_SECONDS:
        return "five core-hours of training are spent"
    return None
