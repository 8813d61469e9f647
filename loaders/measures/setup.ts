// From a measurement's entry in study.yaml to its model, its problems and its file.
import {join} from "node:path";
import type {Kind, Problem} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import {fileStem, forBenchmark, namedBenchmarks, type RecipeConfig, type Serving} from "../study/sample-config.js";
import {benchmarksOf} from "../sampling/benchmarks.js";
import {readJournal} from "../sampling/journal.js";
import {askedHash, type ImageReader} from "../sampling/prompt.js";
import type {Study} from "../study/study.js";
import type {ModelConfig, SubsetConfig} from "../study/measures-config.js";

export interface Setup {
  benchmark: string;
  /** The run's `sample:` block, with the entry's own keys laid over it. */
  serving: Serving & RecipeConfig;
  problems: Problem[];
  kind: Kind;
  image: ImageReader;
}

/** One for each benchmark that an entry covers. With no `problems` in the entry, `usual` of them are taken. */
export async function setUp(
  study: Study,
  measure: string,
  entry: ModelConfig & SubsetConfig,
  usual: number
): Promise<Setup[]> {
  const where = `${join(study.dir, "study.yaml")}, measures.${measure}`;
  const sample = study.config.runs[entry.run]?.sample;
  if (!sample && !(entry.server && entry.model && entry.template)) {
    throw new Refusal(
      `“${entry.run}” is not a run with a \`sample:\` block, so its model is unknown.`,
      "Correct `run`, or give this entry a `server`, a `model` and the `template` of its prompts.",
      where
    );
  }
  const setups: Setup[] = [];
  const named = entry.benchmarks ?? (sample && namedBenchmarks(sample));
  for (const benchmark of benchmarksOf(study, named, `measures.${measure}`)) {
    const serving = {...(sample && forBenchmark(sample, benchmark)), ...entry} as Setup["serving"];
    const problems = subset(await study.problems(benchmark), entry.problems ?? usual);
    setups.push({benchmark, serving, problems, kind: study.kind(benchmark), image: (name) => study.image(name)});
  }
  const found = new Set(setups.flatMap(({problems}) => problems.map(({id}) => id)));
  const unknown = Array.isArray(entry.problems) ? entry.problems.find((id) => !found.has(String(id))) : undefined;
  if (unknown !== undefined) throw new Refusal(`There is no problem “${unknown}”.`, "Correct `problems`.", where);
  return setups;
}

/** Benchmarks are often sorted by subject or difficulty, so a number of problems is spread evenly over them. */
function subset(problems: Problem[], wanted: number | (string | number)[]): Problem[] {
  if (Array.isArray(wanted)) return problems.filter(({id}) => wanted.map(String).includes(id));
  if (wanted >= problems.length) return problems;
  return Array.from({length: wanted}, (_, i) => problems[Math.floor(((i + 0.5) * problems.length) / wanted)]);
}

/** Measurements under other settings go to another file, and the old one is kept. */
export function measurePath(study: Study, measure: string, names: string[], ...settings: unknown[]): string {
  return join(study.dir, "measures", measure, `${fileStem(names, ...settings)}.jsonl`);
}

/** A measurement's lines. Those for a question that has since been edited are left out. */
export function readLines<T extends {problem: string; asked: string}>(path: string, problems: Problem[]): T[] {
  const asked = new Map(problems.map((problem) => [problem.id, askedHash(problem)]));
  return readJournal<T>(path).filter((line) => asked.get(line.problem) === line.asked);
}
