// A simulated sweep of trainings: made-up dumps, and the study.yaml that declares them.
import {mkdirSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {seededRandom} from "../../src/lib/random.js";

/**
 * Writes the dumps, and gives each run's keys in study.yaml. Training sharpens each problem's success rate: the common
 * successes become more so and the rare ones rarer, at a pace that differs by algorithm and a little by seed.
 * @param benchmarks The number of problems of each.
 * @param n The number of samples at a step. The starting model's step is 0.
 */
export function writeSweep(folder, {algorithms, seeds, steps, benchmarks, n}) {
  mkdirSync(folder, {recursive: true});
  const random = seededRandom(1);
  const rates = Object.entries(benchmarks).map(([name, size], b) => [
    name,
    Array.from({length: size}, () => random() ** (2 + b / 2))
  ]);
  const dumpsOf = (run, step, progress) =>
    Object.fromEntries(
      rates.map(([benchmark, own]) => {
        const path = join(folder, `${run}.${benchmark}.jsonl`);
        const sharpened = own.map((p) => 1 / (1 + (((1 - p) / p) * 0.12) ** (1 + 1.5 * progress) / 0.12));
        writeFileSync(
          path,
          sharpened.map((rate, i) => linesOf(benchmark, i, rate, n(step), progress, random)).join("")
        );
        return [benchmark, path];
      })
    );
  const runs = {base: {role: "base", dumps: dumpsOf("base", 0, 0)}};
  for (const [a, algorithm] of algorithms.entries()) {
    for (const seed of seeds) {
      const pace = (1 - 0.3 * a) * (0.75 + 0.5 * random());
      for (const step of steps) {
        const run = `${algorithm}${seeds.length > 1 ? `-s${seed}` : ""}-${step}`;
        runs[run] = {
          role: "rl",
          algorithm,
          step,
          training_seed: seed,
          dumps: dumpsOf(run, step, (pace * step) / steps.at(-1))
        };
      }
    }
  }
  return runs;
}

function linesOf(benchmark, i, rate, n, progress, random) {
  const problem = {id: `${benchmark}-${i}`, question: `In ${benchmark}, what is ${i} + 100?`, gold: `${i + 100}`};
  return Array.from({length: n}, () => {
    const correct = random() < rate;
    const answer = i + 100 + (correct ? 0 : 1 + Math.floor(20 * random() ** (1 + 4 * progress)));
    const tokens = 100 + Math.floor(400 * random());
    return `${JSON.stringify({...problem, response: `A made-up response of ${tokens} tokens: $\\boxed{${answer}}$.`, correct, tokens})}\n`;
  }).join("");
}

/** The folder of a study of such a sweep. */
export function sweepStudy(folder, shape) {
  const runs = writeSweep(join(folder, "dumps"), shape);
  mkdirSync(join(folder, "study"), {recursive: true});
  writeFileSync(
    join(folder, "study", "study.yaml"),
    JSON.stringify({title: "A simulated sweep", simulated: true, runs})
  );
  return join(folder, "study");
}
