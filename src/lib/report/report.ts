import {expandBlock, gunzip, type ProblemBlock} from "./site/blocks.js";
import {splitTraces} from "../store/trace-block.js";
import type {
  BenchmarkInfo,
  BenchmarkSummary,
  Manifest,
  ProblemDetail,
  ProblemRow,
  SiteSample,
  VerdictSet,
  Votes
} from "./schema.js";
import type {Extent, Source} from "../store/source.js";

const BLOCKS_KEPT = 64;

/** The one way in which pages reach a study's data. It works in a page, in a worker and in Node. */
export class Report {
  private files = new Map<string, Promise<unknown>>();
  private blocks = new Map<string, Promise<unknown>>();

  private constructor(
    readonly source: Source,
    readonly manifest: Manifest
  ) {}

  static async open(source: Source): Promise<Report> {
    return new Report(source, parseJson(await source.read("manifest.json")));
  }

  async summary(benchmark: string): Promise<BenchmarkSummary> {
    return this.json(`${this.info(benchmark).folder}/summary.json`);
  }

  async problems(benchmark: string): Promise<ProblemRow[]> {
    return this.json(`${this.info(benchmark).folder}/problems.json`);
  }

  /** Each problem's maj@k curve, or null where the run's answers cannot vote. */
  async votes(benchmark: string, run: string, verdicts: VerdictSet = "standing"): Promise<Votes | null> {
    const {runs} = await this.summary(benchmark);
    const index = runs.findIndex((summary) => summary.run === run);
    if (!runs[index]?.counts[verdicts]?.maj) return null;
    return this.json(`${this.info(benchmark).folder}/${votesFile(index, runs[index].verdicts, verdicts)}`);
  }

  /** One problem with its samples, or null if the benchmark has no such problem. */
  async problem(benchmark: string, id: string): Promise<ProblemDetail | null> {
    const [{problems}, extents] = await Promise.all([this.summary(benchmark), this.extents(benchmark)]);
    const extent = extents[problems.indexOf(id)];
    return extent ? this.block(extent, (bytes) => expandBlock(benchmark, parseJson<ProblemBlock>(bytes))) : null;
  }

  /** Every problem in order, with one request for each file rather than for each problem. */
  async *eachProblem(benchmark: string): AsyncGenerator<ProblemDetail> {
    let pack: {file: string; bytes: Uint8Array} | undefined;
    for (const [file, offset, length] of await this.extents(benchmark)) {
      if (pack?.file !== file) pack = {file, bytes: await this.source.read(file)};
      yield expandBlock(benchmark, parseJson(await gunzip(pack.bytes.subarray(offset, offset + length))));
    }
  }

  /** A sample's response, or null where the site has no text for it. Neighbouring samples share one request. */
  async trace({text}: Pick<SiteSample, "text">): Promise<string | null> {
    return text && (await this.block(text.block, splitTraces))[text.row];
  }

  /** A JSON file among the manifest's attachments, or null if this site has none of that name. */
  async attachment<T>(name: string): Promise<T | null> {
    return this.manifest.attachments.includes(name) ? this.json<T>(name) : null;
  }

  image(name: string): Promise<Uint8Array> {
    return this.source.read(`images/${name}`);
  }

  private info(benchmark: string): BenchmarkInfo {
    const info = this.manifest.benchmarks.find(({name}) => name === benchmark);
    if (!info) throw new Error(`This study has no benchmark named “${benchmark}”.`);
    return info;
  }

  private extents(benchmark: string): Promise<Extent[]> {
    return this.json(`${this.info(benchmark).folder}/blocks.json`);
  }

  private json<T>(name: string): Promise<T> {
    return remember(this.files, name, async () => parseJson<T>(await this.source.read(name)));
  }

  private block<T>([file, offset, length]: Extent, decode: (bytes: Uint8Array) => T): Promise<T> {
    if (this.blocks.size > BLOCKS_KEPT) this.blocks.delete(this.blocks.keys().next().value!);
    return remember(this.blocks, `${file}:${offset}`, async () =>
      decode(await gunzip(await this.source.read(file, {offset, length})))
    );
  }
}

/** The votes of the grader whose verdicts stand are stored once, as `standing`. */
export function votesFile(run: number, standing: string, verdicts: VerdictSet): string {
  return `votes-${run}-${verdicts === standing ? "standing" : verdicts}.json`;
}

/** A failure is forgotten, so that the next call tries again. */
function remember<T>(cache: Map<string, Promise<unknown>>, key: string, load: () => Promise<T>): Promise<T> {
  let value = cache.get(key) as Promise<T> | undefined;
  if (!value) {
    cache.set(key, (value = load()));
    value.catch(() => cache.delete(key));
  }
  return value;
}

function parseJson<T>(bytes: Uint8Array): T {
  return JSON.parse(new TextDecoder().decode(bytes)) as T;
}
