"""GRPO with TRL on one CPU core. The reward is 1 for the right final answer, and otherwise 0.

    python train.py OUT STEPS    # resumes from OUT's last checkpoint, if there is one
"""

import sys

import torch
from datasets import Dataset
from peft import LoraConfig
from transformers.trainer_utils import get_last_checkpoint
from trl import GRPOConfig, GRPOTrainer

import tree
from problems import splits
from reward import TEMPLATE, correct

LORA = LoraConfig(r=8, lora_alpha=32, target_modules="all-linear", task_type="CAUSAL_LM")


class Trainer(GRPOTrainer):
    """TRL's advantages, loss and optimiser, with its two passes through the model done by tree.py."""

    def _generate_single_turn(self, prompts, images):
        prompts = self.processing_class(prompts).input_ids
        completions = tree.generate(
            self.model, prompts, lambda ids: ids[-1] == self.eos_token_id, self.max_completion_length, self.temperature
        )
        return prompts, completions, None, {}

    def _compute_loss(self, model, inputs):
        self.advantages = inputs["advantages"]
        return super()._compute_loss(model, inputs)

    def _get_per_token_logps_and_entropies(self, model, ids, mask, width, *_, **__):
        # A rollout with no advantage adds nothing to the gradient, so it is not scored.
        rows = self.advantages.nonzero()[:, 0].tolist() or [0]
        prompts = [ids[i, :-width][mask[i, :-width] > 0].tolist() for i in rows]
        completions = [ids[i, -width:][mask[i, -width:] > 0].tolist() for i in rows]
        logprobs = torch.zeros(len(ids), width)
        for i, scores in zip(rows, tree.score(model, prompts, completions, self.temperature)):
            logprobs[i, : len(scores)] = scores
        return logprobs, torch.full_like(logprobs, torch.nan)


if __name__ == "__main__":
    out, steps = sys.argv[1:]
    torch.manual_seed(1)
    model, tokenizer = tree.load()
    rows = [{"prompt": TEMPLATE.replace("{question}", p["question"]), "answer": p["answer"]} for p in splits()["training"]]
    config = GRPOConfig(
        out,
        max_steps=int(steps),
        per_device_train_batch_size=48,  # 6 problems
        num_generations=8,
        temperature=0.8,
        max_completion_length=80,
        learning_rate=2e-4,
        lr_scheduler_type="constant",
        beta=0,
        loss_type="dapo",
        seed=1,
        use_cpu=True,
        bf16=False,  # no autocast: the model is bfloat16 already, and the adapter stays float32
        gradient_checkpointing=False,
        logging_steps=1,
        save_steps=2,
        report_to="none",
    )
    trainer = Trainer(model, correct, config, Dataset.from_list(rows), processing_class=tokenizer, peft_config=LORA)
    trainer.train(resume_from_checkpoint=get_last_checkpoint(out))
