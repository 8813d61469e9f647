#!/usr/bin/env bash
# Installs llama-server and a small real model, starts it, and takes a study from sampling to a built report.
#
#   scripts/real-server.sh [STUDY]
#
# With no STUDY it writes a small one, with N samples of each problem (4 unless set). A STUDY of your own names
# http://127.0.0.1:8391/v1 and the model below. PORT and THREADS can be set. All it makes is in .cache/real-server.
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
cache=$root/.cache/real-server
model=HuggingFaceTB/SmolLM2-135M-Instruct
port=${PORT:-8391}
n=${N:-4}

passk() { "$root/node_modules/.bin/tsx" "$root/loaders/cli/main.ts" "$@"; }
fail() {
  echo "$1" >&2
  exit 1
}

mkdir -p "$cache"
if [ ! -e "$cache/env/installed" ]; then
  command -v micromamba >/dev/null || fail "This needs micromamba: https://mamba.readthedocs.io"
  rm -rf "$cache/env"
  micromamba create --quiet --yes --prefix "$cache/env" --override-channels --channel conda-forge \
    'llama.cpp=*=cpu*' python gguf huggingface_hub
  touch "$cache/env/installed"
fi
if [ ! -e "$cache/model.gguf" ]; then
  "$cache/env/bin/python" "$root/scripts/real-server.py" "$model" "$cache/draft.gguf"
  mv "$cache/draft.gguf" "$cache/model.gguf"
fi

# More threads than free cores make llama-server many times slower, and a model this small gains little from them.
"$cache/env/bin/llama-server" --model "$cache/model.gguf" --alias "$model" --host 127.0.0.1 --port "$port" \
  --parallel 4 --ctx-size 4096 --threads "${THREADS:-1}" >"$cache/server.log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null' EXIT
until grep -q "server is listening" "$cache/server.log"; do
  kill -0 "$server" 2>/dev/null || fail "llama-server did not start: $(tail -n 5 "$cache/server.log")"
  sleep 0.5
done

study=${1:-$cache/study}
if [ $# -eq 0 ]; then
  rm -rf "$study"
  mkdir "$study"
  cat >"$study/sums.jsonl" <<'PROBLEMS'
{"id": "add", "question": "What is 2 + 3?", "answer": "5"}
{"id": "times", "question": "What is 6 times 7?", "answer": "42"}
{"id": "days", "question": "How many days are in a week?", "answer": "7"}
{"id": "minus", "question": "What is 91 - 38?", "answer": "53"}
PROBLEMS
  cat >"$study/study.yaml" <<STUDY
title: SmolLM2-135M with one worked example and with its chat template
benchmarks:
  sums: {problems: sums.jsonl, kind: math, last_number: true}
runs:
  bare:
    role: base
    sample:
      server: http://127.0.0.1:$port/v1
      model: $model
      n: $n
      template: "Question: What is 4 + 4?\nAnswer: 8\nQuestion: {question}\nAnswer:"
      stop: ["\n"]
      max_tokens: 32
      batch: 4
  chat:
    role: instruct
    parent: bare
    sample:
      server: http://127.0.0.1:$port/v1
      model: $model
      n: $n
      template: chat
      message: "{question} Answer in one short sentence."
      max_tokens: 32
  early:
    role: instruct
    parent: bare
    sample:
      server: http://127.0.0.1:$port/v1
      model: $model
      n: $((4 * n))
      stop_after: {correct: 2, at_least: 3}
      template: chat
      message: "{question} Answer in one short sentence."
      max_tokens: 32
measures:
  guess: {run: bare, n: 4, below: 0.5, max_tokens: 6}
  entropy:
    - {run: bare, problems: 2, samples: 1}
    - {run: chat, problems: 2, samples: 1, sweep: [1]}
STUDY
fi

passk sample "$study"
passk stats "$study"
npm --prefix "$root" run --silent build:pages
passk build "$study" --out "$cache/report" --no-sample

# A model that was converted wrongly, or prompted wrongly, still writes: it just gets nothing right.
[ $# -gt 0 ] || passk stats "$study" --json | node -e '
  const {runs} = JSON.parse(fs.readFileSync(0, "utf8"));
  const [n, early] = [Number(process.argv[1]), runs.pop()];
  assert.deepEqual(runs.map(({samples}) => samples), Array(2).fill(4 * n));
  assert(early.k.length === 4 * n && early.samples < 16 * n, "Stopping early saved nothing, or cut the curve short.");
  assert(runs.some(({pass}) => pass[0] > 0), "The model got nothing right.");' "$n"
echo "The report is in $cache/report" >&2
