// Token log-probabilities that were computed elsewhere.
import {existsSync, readdirSync} from "node:fs";
import {join} from "node:path";
import {group} from "d3-array";
import * as z from "zod";
import {openInput} from "../../src/lib/dumps/containers/index.js";
import {Notices} from "../../src/lib/dumps/notices.js";
import {tokenLengths} from "../../src/lib/measures/align.js";
import {SOLUTIONS} from "../../src/lib/measures/schema.js";
import {Refusal} from "../../src/lib/refusal.js";
import {publicName} from "../../src/lib/report/site/digest.js";
import {responseKey} from "../../src/lib/store/pooling.js";
import {findDumps, localFile} from "../dumps/files.js";
import {jsonLines, readJournal, writeDurably} from "../sampling/journal.js";
import {benchmarkNames} from "../study/config.js";
import type {Study} from "../study/study.js";
import {byResponse, cleanLogprob, textsOf, traceHash, writtenBy, type Scored, type Written} from "./scored.js";
import {measurePath} from "./setup.js";

export interface ScoresOptions {
  /** Whose responses were scored: a run, or `solutions`. */
  run: string;
  /** The run whose model scored them, or any other model's name. */
  scoredBy: string;
  benchmark?: string;
}

export type Imported = Written & Scored & {benchmark: string; scoredBy: string};

const rowSchema = z.object({
  problem: z.union([z.string(), z.number()]).transform(String),
  sample: z.int().nullish(),
  trace: z.string().nullish(),
  response: z.string().nullish(),
  logprobs: z.array(z.union([z.number().max(1e-4, "must not be above 0"), z.literal(-Infinity)])).min(1),
  tokens: z.array(z.string()).nullish()
});
type Row = z.infer<typeof rowSchema>;

const SHAPE =
  'Each row is like {"problem": "7", "response": "It is 4.", "logprobs": [-1.2, …], "tokens": ["It", …]}, for the response alone.';

/** Stores all the rows or none, and says what it did. A sample that was scored before gets the new score. */
export async function addScores(study: Study, patterns: string[], options: ScoresOptions): Promise<string> {
  const {run} = options;
  const scoredBy = publicName(options.scoredBy);
  const benchmark = benchmarkOf(study, options);
  const problems = await study.problems(benchmark);
  const unscored = group(await writtenBy(study, benchmark, run, problems), ({problem}) => problem);
  const rows: {where: string; row: Row; written: Written}[] = [];
  for await (const {where, row} of readRows(patterns))
    rows.push({where, row, written: claim(unscored, row, run, where)});

  const texts = await textsOf(study, {benchmark, problems}, byResponse(rows.map(({written}) => written)));
  const added = rows.map(({where, row: {logprobs, tokens}, written}): Imported => {
    const lengths = tokens?.length === logprobs.length ? tokenLengths(texts.get(responseKey(written))!, tokens) : null;
    if (tokens && !lengths) {
      throw new Refusal(
        tokens.length === logprobs.length
          ? "Its tokens do not spell the response."
          : `It has ${tokens.length} tokens and ${logprobs.length} logprobs.`,
        "Give the response's tokens as decoded text, with neither the prompt nor the end-of-text token.",
        where
      );
    }
    return {benchmark, scoredBy, ...written, logprobs: logprobs.map(cleanLogprob), lengths};
  });
  const path = measurePath(study, "imported", [scoredBy, run, benchmark]);
  const lines = new Map(
    [...readJournal<Imported>(path), ...added].map((line) => [`${line.sample} ${line.problem}`, line])
  );
  writeDurably(path, jsonLines(lines.values()));
  return `Added ${scoredBy}'s scores of ${added.length} of the responses of ${run} on ${benchmark}.`;
}

export function readImported(study: Study): Imported[] {
  const folder = join(study.dir, "measures", "imported");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".jsonl")) : [];
  return names.sort().flatMap((name) => readJournal<Imported>(join(folder, name)));
}

function benchmarkOf(study: Study, {run, benchmark}: ScoresOptions): string {
  const {runs} = study.config;
  if (run !== SOLUTIONS && !Object.hasOwn(runs, run)) {
    throw new Refusal(`The study has no run named “${run}”.`, "Add its responses first, and then their scores.");
  }
  const names = benchmarkNames(study.config);
  const chosen = benchmark ?? (names.length === 1 ? names[0] : undefined);
  if (chosen !== undefined && names.includes(chosen)) return chosen;
  throw new Refusal(
    benchmark
      ? `The study has no benchmark named “${benchmark}”.`
      : "It is not clear which benchmark these scores belong to.",
    `Give --benchmark, with one of: ${names.join(", ")}.`
  );
}

async function* readRows(patterns: string[]): AsyncGenerator<{where: string; row: Row}> {
  for (const pattern of patterns) {
    const {paths} = await findDumps(pattern, process.cwd());
    if (!paths.length) throw new Refusal("No file matches this.", "Check the path.", pattern);
    for (const path of paths) {
      for await (const batch of (await openInput(await localFile(path), new Notices())).rows()) {
        for (const {where: line, fields} of batch) {
          const where = `${path}, ${line}`;
          const {data: row, error} = rowSchema.safeParse(fields);
          if (!row) throw new Refusal(`${error.issues[0].path.join(".")}: ${error.issues[0].message}.`, SHAPE, where);
          yield {where, row};
        }
      }
    }
  }
}

/** The sample that a row is about. Of several with one text, each row takes the next. */
function claim(
  unscored: Map<string, Written[]>,
  {problem, sample, trace, response}: Row,
  run: string,
  where: string
): Written {
  const hash = response == null ? trace : traceHash(response);
  if (hash == null && sample == null && run !== SOLUTIONS)
    throw new Refusal("It has no `response`, `trace` or `sample`.", SHAPE, where);
  const candidates = unscored.get(problem) ?? [];
  const at = candidates.findIndex(
    (written) => written.trace === (hash ?? written.trace) && written.sample === (sample ?? written.sample)
  );
  if (at >= 0) return candidates.splice(at, 1)[0];
  throw new Refusal(
    `${run} has no such response to problem “${problem}”, or an earlier row has scored it.`,
    "Check --run and --benchmark. A response must match the study's letter for letter.",
    where
  );
}
