title: SmolLM2-360M before and after GRPO
description: >-
  This is one small model, SmolLM2-360M-Instruct, trained once with GRPO for 800 steps, until its answers had lost much
  of their variety. It answers arithmetic word problems written for this study: new-wordings has 150 that training never
  saw, and word-problems has 30 wordings, of which training used 18. The runs named long are that training’s
  checkpoints. The others are a training of 40 steps (grpo) and a fine-tuning on worked solutions (distilled).
  The paper’s models are about 20 to 90 times larger, so these results show how a crossover can come about, and neither
  confirm nor refute the paper.
benchmarks:
  word-problems: {problems: problems.jsonl, kind: math, cluster: family}
  new-wordings: {problems: new-wordings.jsonl, kind: math}
default_benchmark: new-wordings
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
      benchmarks: [word-problems]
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
      benchmarks: [word-problems]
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
      benchmarks: [word-problems]
  long-40:
    role: rl
    parent: start
    algorithm: GRPO (long)
    step: 40
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-GRPO-long-40
      n: 32
      batch: 32
      concurrency: 32
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: *prompt
  long-80:
    role: rl
    parent: start
    algorithm: GRPO (long)
    step: 80
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-GRPO-long-80
      n: 32
      batch: 32
      concurrency: 32
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: *prompt
  long-120:
    role: rl
    parent: start
    algorithm: GRPO (long)
    step: 120
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-GRPO-long-120
      n: 32
      batch: 32
      concurrency: 32
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: *prompt
  long-200:
    role: rl
    parent: start
    algorithm: GRPO (long)
    step: 200
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-GRPO-long-200
      n: 32
      batch: 32
      concurrency: 32
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: *prompt
  long-320:
    role: rl
    parent: start
    algorithm: GRPO (long)
    step: 320
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-GRPO-long-320
      n: 32
      batch: 32
      concurrency: 32
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: *prompt
  long-480:
    role: rl
    parent: start
    algorithm: GRPO (long)
    step: 480
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-GRPO-long-480
      n: 32
      batch: 32
      concurrency: 32
      temperature: 0.8
      top_p: 0.95
      max_tokens: 128
      seed: 1
      template: *prompt
  long-800:
    role: rl
    parent: start
    algorithm: GRPO (long)
    step: 800
    sample:
      server: http://127.0.0.1:8137/v1
      model: SmolLM2-360M-Instruct-GRPO-long-800
      n: 128
      batch: 128
      concurrency: 32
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
    - {run: start, of: [start, grpo, grpo-20, distilled, long-800], problems: 6, samples: 8}
    - {run: grpo, of: [grpo], problems: 6, samples: 8}
    - {run: long-800, of: [long-800], problems: 6, samples: 8}
  entropy:
    - {run: start, problems: 10, samples: 2}
    - {run: grpo, problems: 10, samples: 2, benchmarks: [word-problems]}
    - {run: grpo-20, problems: 10, samples: 2, benchmarks: [word-problems]}
    - {run: distilled, problems: 10, samples: 2, benchmarks: [word-problems]}
    - {run: long-800, problems: 10, samples: 2}
tags:
  slips: {builtin: slips}
  loops: {builtin: loops}
