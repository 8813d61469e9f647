// Writes each problem with its samples as a gzip block, and says where each sample's text is.
import {joinBytes} from "../../bytes.js";
import type {Problem} from "../../model/study.js";
import {auditProblems} from "../../labels/audit.js";
import {SAMPLE_FIELDS, type OwnColumn} from "../../model/sample.js";
import {writeFile, type Storage} from "../../store/storage.js";
import type {Part, TraceFile} from "../../store/store-index.js";
import type {Store} from "../../store/store.js";
import {HOST_LIMIT, readTraces, traceBlocks, TraceWriter} from "../../store/trace-file.js";
import type {BlockColumns, ProblemBlock} from "./blocks.js";
import {readOwnTable, readRunTable, type RunTable} from "./run-table.js";
import type {Manifest, StoredRun} from "../schema.js";
import type {Extent, Source} from "../../store/source.js";

/** A site's files as they are written. */
export interface SiteStorage extends Storage {
  /** Takes over a file of the store under the same name. */
  adopt(name: string): Promise<void>;
}

/** A host that ignores Range sends a whole pack for one problem. */
const PACK_BYTES = 4 * 2 ** 20;
const BLOCKS_AT_ONCE = 16;

/** Collects a benchmark's blocks one run at a time, so that only one run's table is ever in memory. */
export class BlockWriter {
  private drafts: {extents: Extent[]; runs: string[]}[];

  constructor(
    private store: Store,
    private site: SiteStorage,
    private problems: Problem[],
    private traces: Manifest["traces"],
    private ownColumns: OwnColumn[],
    private pinned: ReadonlySet<string | null>
  ) {
    this.drafts = problems.map(() => ({extents: [], runs: []}));
  }

  async addRun({run, n, counts}: StoredRun, parts: Part[]): Promise<void> {
    const table = await readRunTable(this.store.storage, parts, SAMPLE_FIELDS);
    const ownTable = await readOwnTable(this.store.storage, parts, this.ownColumns);
    const audited = auditProblems(n, counts.standing.c);
    const queue = new Set(this.problems.filter((_, i) => audited[i]).map(({id}) => id));
    const texts = await this.publish(table, parts, queue);
    const fields = SAMPLE_FIELDS.filter(
      (field) => field !== "problem" && table.columns[field].some((value) => value !== null)
    );

    this.problems.forEach(({id}, i) => {
      const rows = table.rows.get(id);
      if (!rows) return;
      const {extents, runs} = this.drafts[i];
      const columns: Record<string, unknown[]> = {};
      for (const field of fields) {
        const column: unknown[] = table.columns[field];
        columns[field] = rows.map((row) => column[row]);
      }
      const numbered = new Map<Extent, number>();
      const numberOf = (extent: Extent): number =>
        numbered.get(extent) ?? (numbered.set(extent, extents.length), extents.push(extent) - 1);
      columns.block = rows.map((row) => (texts.extents[row] ? numberOf(texts.extents[row]) : null));
      columns.row = rows.map((row) => (texts.extents[row] ? texts.rows[row] : null));
      const own = ownTable.map(([name, values]): (typeof ownTable)[number] => [name, rows.map((row) => values[row])]);
      runs.push(JSON.stringify({run, columns: columns as BlockColumns, own} satisfies ProblemBlock["runs"][number]));
    });
  }

  /** Returns where each problem's block is. */
  async write(folder: string): Promise<Extent[]> {
    const encoder = new TextEncoder();
    const placed: Extent[] = [];
    let [pack, size, packs] = [[] as Uint8Array[], 0, 0];
    const name = (): string => `${folder}/blocks-${packs}.bin`;
    const flush = async (): Promise<void> => {
      await writeFile(this.site, name(), joinBytes(pack));
      [pack, size, packs] = [[], 0, packs + 1];
    };
    for (let start = 0; start < this.problems.length; start += BLOCKS_AT_ONCE) {
      const zipping = this.problems
        .slice(start, start + BLOCKS_AT_ONCE)
        .map(({tests, missingImages, ...published}, i) => {
          const problem = {...published, absentImages: missingImages?.length || undefined};
          const {extents, runs} = this.drafts[start + i];
          const json = `{"problem":${JSON.stringify(problem)},"extents":${JSON.stringify(extents)},"runs":[${runs}]}`;
          // With a thousand samples a run, this block is most of what opening a trace fetches.
          return this.store.platform.gzip(encoder.encode(json), 6);
        });
      for (const block of await Promise.all(zipping)) {
        if (size > 0 && size + block.length > PACK_BYTES) await flush();
        placed.push([name(), size, block.length]);
        pack.push(block);
        size += block.length;
      }
    }
    await flush();
    return placed;
  }

  /** Puts the traces that are to be published in the site. */
  private async publish({columns}: RunTable, parts: Part[], queue: Set<string>): Promise<TextPlaces> {
    const {storage, platform} = this.store;
    const files = parts.flatMap(({traces}) => traces);
    const withText = columns.trace.flatMap((trace, row) => (trace === null ? [] : [row]));
    if (this.traces === "none") return {extents: [], rows: []};
    // The files of a study of format 1 may be too large to publish as they are.
    if (this.traces === "all" && files.every(({bytes}) => bytes <= HOST_LIMIT)) {
      for (const {file} of files) await this.site.adopt(file);
      return place(storage, files, withText, columns.trace.length);
    }
    const writer = new TraceWriter(this.site, platform);
    const kept: number[] = [];
    let at = 0;
    for await (const response of readTraces(storage, platform, files)) {
      const row = withText[at++];
      const wanted = this.traces === "all" || (columns.correct[row] && queue.has(columns.problem[row]));
      if (!wanted && !this.pinned.has(columns.trace[row])) continue;
      kept.push(row);
      writer.add(response);
      await writer.drain();
    }
    return place(this.site, await writer.close(), kept, columns.trace.length);
  }
}

/** For each row of a table: the block that holds its text, if any does, and its row there. */
interface TextPlaces {
  extents: (Extent | undefined)[];
  rows: ArrayLike<number>;
}

async function place(source: Source, files: TraceFile[], tableRows: number[], size: number): Promise<TextPlaces> {
  const places = {extents: new Array<Extent | undefined>(size), rows: new Int32Array(size)};
  let at = 0;
  for (const {extent, rows} of await traceBlocks(source, files)) {
    for (let row = 0; row < rows; row++, at++) {
      places.extents[tableRows[at]] = extent;
      places.rows[tableRows[at]] = row;
    }
  }
  if (at !== tableRows.length) throw new Error(`The store is damaged: ${tableRows.length} samples have ${at} traces.`);
  return places;
}
