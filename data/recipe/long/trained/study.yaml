benchmarks:
  word-problems:
    problems: problems.jsonl
    kind: math
  new-wordings:
    problems: new-wordings.jsonl
    kind: math
runs:
  long-40:
    role: rl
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
      template: &id001 |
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
  long-80:
    role: rl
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
      template: *id001
  long-120:
    role: rl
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
      template: *id001
  long-200:
    role: rl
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
      template: *id001
  long-320:
    role: rl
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
      template: *id001
