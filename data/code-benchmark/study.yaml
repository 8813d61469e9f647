title: SmolLM2-135M on twelve small functions
description: One model, continuing each function as raw text and asked for it in a chat. No training separates the runs.
benchmarks:
  functions: {problems: problems.jsonl, kind: code}
runs:
  continuation:
    role: base
    sample:
      server: http://127.0.0.1:8391/v1
      model: HuggingFaceTB/SmolLM2-135M-Instruct
      n: 4
      template: humaneval
      max_tokens: 64
      batch: 4
  chat:
    role: instruct
    parent: continuation
    sample:
      server: http://127.0.0.1:8391/v1
      model: HuggingFaceTB/SmolLM2-135M-Instruct
      n: 4
      template: humaneval+
      max_tokens: 128
      batch: 4
