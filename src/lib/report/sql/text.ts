// The rows of a page's `traces` table.
import {Refusal} from "../../refusal.js";
import {sum} from "../../stats/count.js";
import type {Report} from "../report.js";
import {locateTraces, scanBlocks, taskTexts, type Located} from "../review/scan.js";
import type {TraceScope} from "../review/scope.js";

/** DuckDB in a browser has under 4 GB in all, and a query needs room beside the text. */
const MOST_CHARACTERS = 300e6;

export interface TextProgress {
  /** The size of the text, and of what is fetched for it. */
  characters: number;
  bytes: number;
  /** From 0 to 1. */
  done: number;
}

export interface TextSelection {
  /** Names the selection. The table is loaded again when it changes. */
  key?: string;
  /** Only the samples that this report keeps, within a scope. */
  only?: {report: Report; scope: TraceScope};
  onProgress?(progress: TextProgress): void;
  limit?: number;
}

export async function* textRows(
  whole: Report,
  {only, onProgress, limit = MOST_CHARACTERS}: TextSelection
): AsyncGenerator<{trace: string | null; response: string}[]> {
  if (whole.manifest.traces === "none")
    throw new Refusal("This site was published without its traces.", "Its author can query them with passk sql.");
  const report = only?.report ?? whole;
  const located: Located[] = [];
  let characters = 0;
  for (const scope of only ? [only.scope] : report.manifest.benchmarks.map(({name}) => ({benchmark: name}))) {
    located.push(await locateTraces(report, scope, {characters: limit - characters}));
    characters = sum(located.map((each) => each.characters));
    if (characters <= limit) continue;
    throw new Refusal(
      `These traces hold more than ${limit / 1e6} MB of text, which is the most that a page loads.`,
      "Narrow the selection to one comparison, and filter its problems or samples. passk sql has no such limit."
    );
  }
  const blocks = located.flatMap((each) => each.blocks);
  const [bytes, total] = [sum(blocks.map(({length}) => length)), sum(blocks.map(({rows}) => rows.length))];
  const seen = new Set<string | null>();
  let done = 0;
  onProgress?.({characters, bytes, done});
  for await (const found of scanBlocks(report, blocks, taskTexts)) {
    yield found.flatMap(([{trace}, response]) => (!seen.has(trace) && seen.add(trace) ? {trace, response} : []));
    onProgress?.({characters, bytes, done: (done += found.length) / total});
  }
}
