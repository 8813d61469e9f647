// The two kinds of gzip block that a page fetches by range.
import type {Sample} from "../model.js";
import type {Extent, ProblemDetail, SiteSample} from "./schema.js";

/** A problem's block, as JSON. Samples are held by column, and a column of nothing but nulls is left out. */
export interface ProblemBlock {
  problem: ProblemDetail["problem"];
  /** The trace blocks that `block` counts into. */
  extents: Extent[];
  runs: {run: string; columns: BlockColumns}[];
}

export type BlockColumns = {[Key in Exclude<keyof Sample, "problem">]?: Sample[Key][]} & {
  sample: number[];
  block?: (number | null)[];
  row?: (number | null)[];
};

/** A sample about which nothing is known. */
export const UNKNOWN: Omit<Sample, "problem" | "sample" | "correct"> = {
  trace: null,
  length: null,
  tokens: null,
  finish: null,
  seed: null,
  dumpCorrect: null,
  dumpAnswer: null,
  dumpGroup: null,
  passkCorrect: null,
  answer: null,
  answerStart: null,
  answerEnd: null,
  group: null,
  outcome: null,
  reason: null,
  fallbackCorrect: null,
  fallbackGroup: null
};

export function expandBlock(benchmark: string, {problem, extents, runs}: ProblemBlock): ProblemDetail {
  const samples = runs.flatMap(({run, columns: {block, row, ...facts}}) => {
    const columns = Object.entries(facts);
    return facts.sample.map((_, i) => {
      const text = block?.[i] == null ? null : {block: extents[block[i]], row: row![i]};
      const sample: Record<string, unknown> = {...UNKNOWN, problem: problem.id, run, text};
      for (const [name, values] of columns) sample[name] = values[i];
      return sample as unknown as SiteSample;
    });
  });
  return {benchmark, problem, samples};
}

/** The texts of an unzipped trace block, which is a Parquet PLAIN page: each text follows its length in four bytes. */
export function splitTraces(page: Uint8Array): string[] {
  const view = new DataView(page.buffer, page.byteOffset, page.byteLength);
  const decoder = new TextDecoder("utf-8", {ignoreBOM: true});
  const texts: string[] = [];
  for (let at = 0; at < page.length;) {
    const end = at + 4 + view.getUint32(at, true);
    texts.push(decoder.decode(page.subarray(at + 4, end)));
    at = end;
  }
  return texts;
}

export async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
