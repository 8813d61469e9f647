// The measurements, as a site publishes them. Nothing here holds a server's address, a path or a trace's text.
import {rollup} from "d3-array";
import {guessed} from "../../src/lib/measures/guess.js";
import {perplexity} from "../../src/lib/measures/perplexity.js";
import {
  MEASURES_FILE,
  SOLUTIONS,
  surpriseFile,
  type Measures,
  type PerplexitySet,
  type Score,
  type SurpriseFile
} from "../../src/lib/measures/schema.js";
import {sum} from "../../src/lib/stats/count.js";
import {responseKey} from "../../src/lib/store/pooling.js";
import {benchmarkNames} from "../study/config.js";
import type {Study} from "../study/study.js";
import {entropyResults} from "./entropy.js";
import {guessResults} from "./guess.js";
import {readImported, type Imported} from "./imported.js";
import {readScores, scorings} from "./perplexity.js";
import {writtenBy, type Written} from "./scored.js";

/** About 150 kB of JSON. */
const TOKENS_A_FILE = 25_000;

type Line = Imported & {imported: boolean};

/** Attachments by name; none for a study with no measurements. */
export async function measureFiles(study: Study): Promise<Map<string, Uint8Array>> {
  const lines = await scoredLines(study);
  const [entropy, guess] = [await entropyResults(study), await guessResults(study)];
  if (!lines.length && !entropy.length && !guess.length) return new Map();

  const sets = new Map<string, {set: PerplexitySet; scores: Score[]}>();
  const surprises = new Map<string, SurpriseFile>();
  const tokens = sum(lines.map(({logprobs}) => logprobs.length));
  const surpriseDigits = Math.max(1, Math.ceil(Math.log2(tokens / TOKENS_A_FILE) / 4));
  for (const {benchmark, scoredBy, imported, run, problem, sample, trace, length, logprobs, lengths} of lines) {
    const key = JSON.stringify([benchmark, scoredBy]);
    const file = `measures/perplexity-${sets.size}.json`;
    if (!sets.has(key)) sets.set(key, {set: {benchmark, scoredBy, imported, file}, scores: []});
    const value = perplexity(logprobs);
    sets.get(key)!.scores.push({run, problem, sample, tokens: logprobs.length, perplexity: value});

    if (!lengths || run === SOLUTIONS) continue;
    const name = surpriseFile(trace, surpriseDigits);
    const shown = ((surprises.get(name) ?? surprises.set(name, {}).get(name)!)[trace] ??= []);
    if (
      shown.some((other) => other.benchmark === benchmark && other.problem === problem && other.scoredBy === scoredBy)
    )
      continue;
    const start = length - sum(lengths);
    const surprise = logprobs.map((logprob) => logprob && Number((-logprob).toPrecision(3)));
    shown.push({benchmark, problem, scoredBy, perplexity: value, start, lengths, surprise});
  }
  const measures: Measures = {perplexity: [...sets.values()].map(({set}) => set), surpriseDigits, entropy, guess};
  const files = [
    [MEASURES_FILE, measures] as const,
    ...[...sets.values()].map(({set, scores}) => [set.file, scores] as const),
    ...surprises
  ];
  return new Map(files.map(([name, value]) => [name, Buffer.from(JSON.stringify(value))]));
}

/** Further columns of a benchmark's problems, by id, on which every curve can be filtered. */
export async function problemColumns(study: Study, benchmark: string): Promise<Map<string, {guessable: boolean}>> {
  const [probe] = await guessResults(study, benchmark);
  const classes = probe && guessed(probe);
  return new Map(classes?.map((how, i) => [probe.problems[i], {guessable: how === "rarely"}]));
}

/** The scores of responses that the study still shows, one for each sample and scoring model. */
async function scoredLines(study: Study): Promise<Line[]> {
  const lines: Line[] = [];
  const shown = new Map<string, Map<string, number[]>>();
  for (const line of readImported(study)) {
    const {benchmark, run} = line;
    const key = JSON.stringify([benchmark, run]);
    if (!shown.has(key)) shown.set(key, await samplesByTrace(study, benchmark, run));
    // A dump that is added again may come in another order. The text is what was scored.
    const samples = shown.get(key)!.get(responseKey(line));
    if (samples)
      lines.push({...line, sample: samples.includes(line.sample) ? line.sample : samples[0], imported: true});
  }
  for (const scoring of await scorings(study)) {
    const {benchmark, scoredBy, wanted} = scoring;
    const scores = readScores(scoring);
    // A run that is still to be scored has scores only for the texts that it shares with another, which are not typical.
    const groupOf = ({run, problem}: Written): string => JSON.stringify([run, problem]);
    const unfinished = new Set(wanted.filter((written) => !scores.has(responseKey(written))).map(groupOf));
    for (const written of wanted) {
      const scored = scores.get(responseKey(written));
      if (scored && !unfinished.has(groupOf(written)))
        lines.push({...scored, ...written, benchmark, scoredBy, imported: false});
    }
  }
  const identity = ({benchmark, scoredBy, run, problem, sample}: Line): string =>
    JSON.stringify([benchmark, scoredBy, run, problem, sample]);
  return [...new Map(lines.map((line) => [identity(line), line])).values()];
}

async function samplesByTrace(study: Study, benchmark: string, run: string): Promise<Map<string, number[]>> {
  const isRun = run === SOLUTIONS || Object.hasOwn(study.config.runs, run);
  if (!isRun || !benchmarkNames(study.config).includes(benchmark)) return new Map();
  const written = await writtenBy(study, benchmark, run, await study.problems(benchmark));
  return rollup(written, (same) => same.map(({sample}) => sample), responseKey);
}
