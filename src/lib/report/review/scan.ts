// Reading every trace in a scope. The page fetches the blocks, and a worker that it can stop unzips and examines them.
import {gunzip} from "../site/blocks.js";
import {splitTraces} from "../../store/trace-block.js";
import type {Report} from "../report.js";
import type {SiteSample} from "../schema.js";
import {inScope, type TraceScope} from "./scope.js";

/** Neighbouring blocks are fetched together, up to this many bytes. */
const BATCH_BYTES = 2 ** 19;

export type ScannedSample = Pick<SiteSample, "problem" | "run" | "sample" | "trace" | "correct">;

/** Bytes of a file, and the rows to examine in each block within them. */
export interface ScanTask {
  bytes: Uint8Array;
  blocks: {offset: number; length: number; rows: number[]}[];
}

export interface Located {
  /** In the order of the files. */
  blocks: Block[];
  characters: number;
  /** Samples in the scope whose text this report lacks. */
  withoutText: number;
}

interface Block {
  file: string;
  offset: number;
  length: number;
  rows: number[];
  samples: ScannedSample[];
}

/** Yields each batch of samples with what was found in them. `examine` gives one finding for each row. */
export async function* scanBlocks<Found>(
  report: Report,
  blocks: Block[],
  examine: (task: ScanTask) => Promise<Found[]>
): AsyncGenerator<[ScannedSample, Found][]> {
  for (const batch of batches(blocks)) {
    const [{file, offset}, last] = [batch[0], batch.at(-1)!];
    // A copy: the source may give a view of a whole file, and all of that would be sent to the worker.
    const bytes = (await report.source.read(file, {offset, length: last.offset + last.length - offset})).slice();
    const findings = await examine({
      bytes,
      blocks: batch.map(({offset: at, length, rows}) => ({offset: at - offset, length, rows}))
    });
    yield batch.flatMap((block) => block.samples).map((sample, i) => [sample, findings[i]]);
  }
}

/** The worker's half: the texts that a task names, in order. */
export async function taskTexts({bytes, blocks}: ScanTask): Promise<string[]> {
  const texts: string[][] = [];
  for (const {offset, length, rows} of blocks) {
    const block = splitTraces(await gunzip(bytes.subarray(offset, offset + length)));
    texts.push(rows.map((row) => block[row]));
  }
  return texts.flat();
}

/** Where the scope's text is. It gives up once that is more than `characters`. */
export async function locateTraces(
  report: Report,
  scope: TraceScope,
  {signal, characters: most = Infinity}: {signal?: AbortSignal; characters?: number} = {}
): Promise<Located> {
  const selected = inScope(scope);
  const blocks = new Map<string, Block>();
  let [withoutText, characters] = [0, 0];
  for await (const {samples} of report.eachProblem(scope.benchmark, scope.problems)) {
    if (characters > most) break;
    signal?.throwIfAborted();
    for (const {text, problem, run, sample, trace, correct, length: size} of samples.filter(selected)) {
      if (!text) {
        withoutText++;
        continue;
      }
      characters += size ?? 0;
      const [file, offset, length] = text.block;
      const key = `${offset} ${file}`;
      if (!blocks.has(key)) blocks.set(key, {file, offset, length, rows: [], samples: []});
      blocks.get(key)!.rows.push(text.row);
      blocks.get(key)!.samples.push({problem, run, sample, trace, correct});
    }
  }
  const inFileOrder = (a: Block, b: Block): number =>
    a.file === b.file ? a.offset - b.offset : a.file < b.file ? -1 : 1;
  return {blocks: [...blocks.values()].sort(inFileOrder), characters, withoutText};
}

function batches(blocks: Block[]): Block[][] {
  const all: Block[][] = [];
  for (const block of blocks) {
    const batch = all.at(-1);
    if (batch?.[0].file === block.file && block.offset + block.length - batch[0].offset <= BATCH_BYTES)
      batch.push(block);
    else all.push([block]);
  }
  return all;
}
