// The two kinds of gzip block that a page fetches by range.
import {UNKNOWN, type Sample} from "../../model/sample.js";
import type {ProblemDetail, SiteSample} from "../schema.js";
import type {Extent} from "../../store/source.js";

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

export async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
