// The two kinds of gzip block that a page fetches by range.
import {UNKNOWN, type Sample} from "../../model/sample.js";
import type {ProblemDetail, ProblemRow, SiteSample} from "../schema.js";
import type {Extent} from "../../store/source.js";
import type {Scalar} from "../../model/study.js";

/** A problem's block, as JSON. Samples are held by column, and a column of nothing but nulls is left out. */
export interface ProblemBlock {
  problem: ProblemDetail["problem"];
  /** The trace blocks that `block` counts into. */
  extents: Extent[];
  /** `own` is by the names of the manifest's `sampleColumns`. */
  runs: {run: string; columns: BlockColumns; own?: [name: string, values: (Scalar | null)[]][]}[];
}

export type BlockColumns = {[Key in Exclude<keyof Sample, "problem">]?: Sample[Key][]} & {
  sample: number[];
  block?: (number | null)[];
  row?: (number | null)[];
};

/** It has every field, so that its copies keep one compact shape. */
const BLANK = {
  ...UNKNOWN,
  ...{benchmark: "", run: "", problem: "", sample: 0, correct: false, text: null, columns: null},
  ...{overruled: false, reviewedCorrect: false, counted: null, kept: true}
};

/** Its samples as they are stored. A report then says what counts of each. */
export function expandBlock({problem, extents, runs}: ProblemBlock): SiteSample[] {
  return runs.flatMap(({run, columns: {block, row, ...facts}, own = []}) => {
    const fields = Object.entries(facts);
    const template = {...BLANK, problem: problem.id, run};
    return facts.sample.map((_, i) => {
      const sample: Record<string, unknown> = {...template};
      sample.text = block?.[i] == null ? null : {block: extents[block[i]], row: row?.[i]};
      sample.columns = Object.fromEntries(
        own.flatMap(([name, values]) => (values[i] === null ? [] : [[name, values[i]]]))
      );
      for (const [name, values] of fields) sample[name] = values[i];
      return sample as unknown as SiteSample;
    });
  });
}

export function problemRow({id, question, gold, columns}: ProblemBlock["problem"]): ProblemRow {
  return {id, question: question ?? null, gold: gold ?? null, columns};
}

export async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
