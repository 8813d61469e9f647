"""Fine-tunes the start model on worked solutions of the training problems, with TRL on one CPU core.

    python distill.py OUT    # resumes from OUT's last checkpoint, if there is one

A language model wrote one solution for each trained family, and this program fills in the numbers.
"""

import sys

import torch
from datasets import Dataset
from transformers.trainer_utils import get_last_checkpoint
from trl import SFTConfig, SFTTrainer

import tree
from problems import splits
from train import LORA, TEMPLATE

SOLUTIONS = {
    "gain": "Buying adds to the {things}, so {name} has {a} + {b} = {a + b}.",
    "loss": "Losing takes {things} away, so {a} - {b} = {a - b} are left.",
    "boxes": "Each of the {a} boxes holds {b}, so there are {a} * {b} = {a * b} {things}.",
    "share": "The {things} go into {b} equal parts, so each child gets {a} / {b} = {a // b}.",
    "compare": "How many more is the difference, which is {a} - {b} = {a - b}.",
    "start": "At first {name} had those left and those given away, which is {b} + {a} = {a + b}.",
    "times": "{name} has {b} times {other}'s {a}, which is {b} * {a} = {a * b}.",
    "pages": "Taking away the pages read leaves {a} - {b} = {a - b}.",
    "bus": "After {b} get off, there are {a} - {b} = {a - b}. After {c} get on, there are {a - b} + {c} = {a - b + c}.",
    "packs": "The packs hold {a} * {b} = {a * b} {things}. After giving {c} away, {a * b} - {c} = {a * b - c} are left.",
    "three-days": "Monday and Tuesday make {a} + {b} = {a + b}. With Wednesday, that is {a + b} + {c} = {a + b + c}.",
    "change": "The tickets cost {b} * {c} = {b * c} dollars. That leaves {a} - {b * c} = {a - b * c}.",
    "together": "{other} has {a} + {b} = {a + b}. Together they have {a} + {a + b} = {2 * a + b}.",
    "shopping": "The books cost {a} * {b} = {a * b}. The pens cost {c} * {d} = {c * d}. In all, that is {a * b} + {c * d} = {a * b + c * d}.",
    "stock": "The morning leaves {a} - {b} = {a - b}. The afternoon leaves {a - b} - {c} = {a - b - c}. With the new ones, there are {a - b - c} + {d} = {a - b - c + d}.",
    "wages": "One day pays {a} * {b} = {a * b}. All {c} days pay {a * b} * {c} = {a * b * c}. After spending, {a * b * c} - {d} = {a * b * c - d} are left.",
    "think": "Before {b} was added, the result was {c} - {b} = {c - b}. Before multiplying, it was {c - b} / {a} = {(c - b) // a}.",
    "sum-difference": "The sum and the difference add up to twice the larger number: {a} + {b} = {a + b}. So it is {a + b} / 2 = {(a + b) // 2}.",
}


def example(problem: dict) -> dict:
    working = eval(f"f{SOLUTIONS[problem['family']]!r}", dict(problem["blanks"]))
    assert working.rsplit("= ", 1)[1].replace(".", " ").split()[0] == problem["answer"], working
    return {
        "prompt": TEMPLATE.replace("{question}", problem["question"]),
        "completion": f"{working} The answer is {problem['answer']}.",
    }


class Trainer(SFTTrainer):
    """TRL's data handling and optimiser, with the pass through the model done by tree.py."""

    def compute_loss(self, model, inputs, **_):
        ids, taught = inputs["input_ids"], inputs["labels"] >= 0
        prompts = [row.tolist() for row in map(torch.masked_select, ids, ~taught & (inputs["attention_mask"] > 0))]
        completions = [row.tolist() for row in map(torch.masked_select, ids, taught)]
        return -torch.cat(tree.score(model, prompts, completions)).mean()


if __name__ == "__main__":
    (out,) = sys.argv[1:]
    torch.manual_seed(1)
    model, tokenizer = tree.load()
    config = SFTConfig(
        out,
        num_train_epochs=1,
        per_device_train_batch_size=12,
        learning_rate=2e-4,
        lr_scheduler_type="linear",
        seed=1,
        use_cpu=True,
        bf16=False,  # as in train.py
        gradient_checkpointing=False,
        logging_steps=1,
        save_steps=10,
        report_to="none",
    )
    rows = Dataset.from_list([example(problem) for problem in splits()["training"]])
    trainer = Trainer(model, config, train_dataset=rows, processing_class=tokenizer, peft_config=LORA)
    trainer.train(resume_from_checkpoint=get_last_checkpoint(out))
