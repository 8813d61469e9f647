title: SmolLM2-360M before and after GRPO
description: >-
  Real samples from a small model, SmolLM2-360M-Instruct: as released (start), after 20 steps of GRPO (grpo-20), after
  40 (grpo), and fine-tuned on worked solutions instead (distilled). They answer 120 arithmetic word problems written
  for this study, four in each of 30 wordings. The bands count each wording once.
  The paper's models are about 20 to 90 times larger and trained for far longer, so these results show
  how the method works, and neither confirm nor refute the paper.
benchmarks:
  word-problems: {problems: problems.jsonl, kind: math, cluster: family}
runs:
  start:
    role: base
    sample:
      server: http://127.0.0.1:8137/v1
      model: HuggingFaceTB/SmolLM2-360M-Instruct
      n: 128
      batch: 64
      concurrency: 1
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: &prompt |
        <|im_start|>user
        Tom picks 14 pears and 9 plums, then eats 5. How many fruits are left?<|im_end|>
        <|im_start|>assistant
        He picks 14 + 9 = 23 fruits. After eating, 23 - 5 = 18 are left. The answer is 18.<|im_end|>
        <|im_start|>user
        A baker puts 42 rolls on 6 equal trays. How many rolls are on a tray?<|im_end|>
        <|im_start|>assistant
        Each tray holds 42 / 6 = 7 rolls. The answer is 7.<|im_end|>
        <|im_start|>user
        A hall has 4 rows of 13 chairs and 8 spare chairs. How many chairs are there?<|im_end|>
        <|im_start|>assistant
        The rows have 4 * 13 = 52 chairs. With the spares, there are 52 + 8 = 60. The answer is 60.<|im_end|>
        <|im_start|>user
        {question}<|im_end|>
        <|im_start|>assistant
  grpo:
    role: rl
    parent: start
    algorithm: GRPO
    step: 40
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-GRPO-40
      n: 128
      batch: 64
      concurrency: 1
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: *prompt
  grpo-20:
    role: rl
    parent: start
    algorithm: GRPO
    step: 20
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-GRPO-20
      n: 128
      batch: 64
      concurrency: 1
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: *prompt
  distilled:
    role: distilled
    parent: start
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-SFT
      n: 128
      batch: 64
      concurrency: 1
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: *prompt
routes: true
measures:
  # Five tokens hold a three-digit answer and its closing brace, but no working.
  guess: {run: start, n: 128, batch: 128, lead_in: 'The answer is $\boxed{', max_tokens: 5}
  perplexity:
    - {run: start, of: [start, grpo, grpo-20, distilled], problems: 6, samples: 8}
    - {run: grpo, of: [grpo], problems: 6, samples: 8}
  entropy:
    - {run: start, problems: 10, samples: 2}
    - {run: grpo, problems: 10, samples: 2}
    - {run: grpo-20, problems: 10, samples: 2}
    - {run: distilled, problems: 10, samples: 2}
tags:
  slips: {builtin: slips}
  loops: {builtin: loops}
