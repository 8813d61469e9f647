import type {LabelEvent} from "../labels/label.js";
import {currentLabels, indexLabels, type LabelIndex} from "../labels/log.js";
import {whatCounts} from "../model/verdict.js";
import type {Tally, VerdictSet} from "../model/study.js";
import {majCurve} from "../stats/majority.js";
import type {Extent, Source} from "../store/source.js";
import {splitTraces} from "../store/trace-block.js";
import {contestedProblems, findOverruling, type Overruling} from "./overrulings.js";
import {ENTROPY_FILE, tokensFile, withDetails, type Entropies} from "./run-details.js";
import {LABELS_FILE, OVERRULINGS_FILE, packedName, runFile} from "./schema.js";
import type {BenchmarkInfo, BenchmarkSummary, Manifest, ProblemDetail, ProblemRow} from "./schema.js";
import type {PackIndex, SiteSample, StoredSummary, Votes} from "./schema.js";
import {expandBlock, gunzip, problemRow, type ProblemBlock} from "./site/blocks.js";
import {overrulingsByRow, summaryUnder} from "./summary.js";
import type {GradedProblem} from "./review/readings.js";
import type {Outline} from "../model/comparison.js";

const BLOCKS_KEPT = 64;
/** Above this many problems, reading the benchmark's files whole beats a request for each. */
const FEW_PROBLEMS = 48;
/** The same, where those files hold thousands of problems. */
const FEW_OF_MANY = 500;

/** What a comparison's filters leave of its benchmark. */
export interface Filtered {
  summary: BenchmarkSummary;
  /** The ids that pass the filters on problems, if there are any. */
  problems?: ReadonlySet<string>;
  keeps(sample: Pick<SiteSample, "run" | "problem" | "sample">): boolean;
  /** Where samples were dropped, so that the stored votes no longer hold. */
  votes?(run: string): Votes | null;
  tallies?(run: string): Tally[] | null;
}

/** What figures and tables need of a study, short of its samples. */
export interface Summaries extends Pick<Report, "summary" | "problems" | "labels" | "overrulings"> {
  manifest: Outline & Pick<Manifest, "sampleColumns" | "problemColumns" | "stopsEarly">;
  /** As much of these problems as labels are counted against. */
  eachProblem(benchmark: string, ids: readonly string[]): AsyncIterable<GradedProblem>;
}

/** The one way to reach a study's data. It works in a page, in a worker and in Node. */
export class Report {
  private constructor(
    readonly source: Source,
    readonly manifest: Manifest,
    private shared: {
      files: Map<string, Promise<unknown>>;
      blocks: Map<string, Promise<unknown>>;
      unpublished: LabelEvent[];
    },
    readonly verdicts: VerdictSet = "standing",
    private filtered?: Filtered
  ) {}

  /** @param labelsOf Gives the labels of a study that are not among its files, such as those in a browser. */
  static async open(source: Source, labelsOf?: (study: string) => LabelEvent[]): Promise<Report> {
    const manifest = parseJson<Manifest>(await source.read("manifest.json"));
    return new Report(source, manifest, {
      files: new Map(),
      blocks: new Map(),
      unpublished: labelsOf?.(manifest.id) ?? []
    });
  }

  /** The same study, whose summaries, votes and samples all follow these verdicts and filters. */
  under(verdicts: VerdictSet, filtered?: Filtered): Report {
    return new Report(this.source, this.manifest, this.shared, verdicts, filtered);
  }

  /**
   * @param tokensOf The only runs whose `tokens` are needed. Those of the others may then be null.
   * @param entropy Whether `entropy` is needed.
   */
  async summary(benchmark: string, tokensOf?: readonly string[], entropy = !tokensOf): Promise<BenchmarkSummary> {
    if (this.filtered?.summary.name === benchmark) return this.filtered.summary;
    const {split} = this.info(benchmark);
    const key = JSON.stringify([benchmark, this.verdicts, split && [tokensOf, entropy]]);
    return remember(this.shared.files, key, async () => {
      const [stored, overrulings] = await Promise.all([this.stored(benchmark), this.overrulings()]);
      if (!split) return summaryUnder(stored, this.verdicts, overrulings);
      const entropies = entropy ? await this.file<Entropies[]>(benchmark, ENTROPY_FILE) : [];
      const runs = stored.runs.map(async (run, i) => {
        const isNeeded = tokensOf?.includes(run.run) ?? true;
        return withDetails(
          run,
          isNeeded ? await this.file<number[] | null>(benchmark, tokensFile(i)) : null,
          entropies[i]
        );
      });
      return summaryUnder({...stored, runs: await Promise.all(runs)}, this.verdicts, overrulings);
    });
  }

  keepsProblem(benchmark: string, id: string): boolean {
    return this.filtered?.summary.name !== benchmark || (this.filtered.problems?.has(id) ?? true);
  }

  async problems(benchmark: string): Promise<ProblemRow[]> {
    return this.file(benchmark, "problems.json");
  }

  /** The problems at a few rows of the summary. Of a very large benchmark, only these are fetched. */
  async problemsAt(benchmark: string, rows: readonly number[]): Promise<ProblemRow[]> {
    if (!this.info(benchmark).packed) return this.problems(benchmark).then((all) => rows.map((row) => all[row]));
    const extents = await this.extents(benchmark);
    const blocks = await Promise.all(rows.map((row) => this.block(extents[row], parseJson<ProblemBlock>)));
    return blocks.map(({problem}) => problemRow(problem));
  }

  /** Each problem's maj@k curve, or null where the run's answers cannot vote. */
  async votes(benchmark: string, run: string, verdicts = this.verdicts): Promise<Votes | null> {
    if (this.filtered?.summary.name === benchmark && this.filtered.votes) return this.filtered.votes(run);
    return this.ofRun("votes", benchmark, run, verdicts, (curve) => curve, majCurve);
  }

  /** Each problem's groups of answers, as they vote. Null where they cannot, and in a site from an earlier release. */
  async tallies(benchmark: string, run: string): Promise<Tally[] | null> {
    if (this.filtered?.summary.name === benchmark && this.filtered.tallies) return this.filtered.tallies(run);
    if (!this.info(benchmark).tallies) return null;
    const read = ([n, c, ...wrong]: number[]): Tally => ({n, c, wrong});
    return this.ofRun("tallies", benchmark, run, this.verdicts, read, (after) => after);
  }

  /** One problem with all its samples, or null if the benchmark has no such problem. */
  async problem(benchmark: string, id: string): Promise<ProblemDetail | null> {
    const [block, expand] = await Promise.all([this.problemBlock(benchmark, id), this.expander(benchmark)]);
    return block && expand(block);
  }

  /** Every problem in order, or those of some ids. Many are read with one request for each file. */
  async *eachProblem(benchmark: string, ids?: readonly string[]): AsyncGenerator<ProblemDetail> {
    if (ids && ids.length <= (this.info(benchmark).packed ? FEW_OF_MANY : FEW_PROBLEMS)) {
      for (const detail of await Promise.all(ids.map((id) => this.problem(benchmark, id)))) if (detail) yield detail;
      return;
    }
    const [{problems}, expand, wanted] = [await this.stored(benchmark), await this.expander(benchmark), new Set(ids)];
    let pack: {file: string; bytes: Uint8Array} | undefined;
    for (const [row, [file, offset, length]] of (await this.extents(benchmark)).entries()) {
      if (ids && !wanted.has(problems[row])) continue;
      if (pack?.file !== file) pack = {file, bytes: await this.source.read(file)};
      yield expand(parseJson(await gunzip(pack.bytes.subarray(offset, offset + length))));
    }
  }

  /** A sample's response, or null where the site has no text for it. Neighbouring samples share one request. */
  async trace({text}: Pick<SiteSample, "text">): Promise<string | null> {
    return text && (await this.block(text.block, splitTraces))[text.row];
  }

  /** Each reviewer's current label of each trace, as they were when the report was opened. */
  labels(): Promise<LabelIndex> {
    return remember(this.shared.files, "labels", async () => {
      const published = (await this.attachment<LabelEvent[]>(LABELS_FILE)) ?? [];
      return indexLabels(currentLabels([...published, ...this.shared.unpublished]));
    });
  }

  /** A site comes with its overrulings, so that no chart waits for its labels. A reader's own labels can change them. */
  overrulings(): Promise<Overruling[]> {
    return remember(this.shared.files, "overrulings", async () => {
      const published = (await this.attachment<Overruling[]>(OVERRULINGS_FILE)) ?? [];
      if (this.shared.unpublished.length === 0) return published;
      const [labels, found] = [await this.labels(), [] as Overruling[]];
      for (const {name: benchmark} of this.manifest.benchmarks) {
        for (const problem of contestedProblems(labels, benchmark)) {
          const block = await this.problemBlock(benchmark, problem);
          const samples = block ? expandBlock(block) : [];
          for (const {run, ...rules} of (await this.stored(benchmark)).runs) {
            const own = samples.filter((sample) => sample.run === run);
            const overruling = findOverruling({benchmark, run, problem}, own, rules, labels);
            if (overruling) found.push(overruling);
          }
        }
      }
      return found;
    });
  }

  /** A JSON file among the manifest's attachments, or null if this site has none of that name. */
  async attachment<T>(name: string): Promise<T | null> {
    return this.manifest.attachments.includes(name) ? this.json<T>(name) : null;
  }

  image(name: string): Promise<Uint8Array> {
    return this.source.read(`images/${name}`);
  }

  /** A run's file with a list for each problem. Where reviewers' verdicts count, theirs take the place of those stored. */
  private async ofRun<T>(
    what: "votes" | "tallies",
    benchmark: string,
    run: string,
    verdicts: VerdictSet,
    read: (list: number[]) => T,
    reviewed: (after: Tally) => T
  ): Promise<T[] | null> {
    const stored = await this.stored(benchmark);
    const index = stored.runs.findIndex((summary) => summary.run === run);
    const set = verdicts === "reviewed" ? "standing" : verdicts;
    if (!stored.runs[index]?.counts[set]?.maj) return null;
    const file = runFile(what, index, stored.runs[index].verdicts, set);
    const lists = await this.file<number[][]>(benchmark, file);
    const changed = overrulingsByRow(stored, run, verdicts === "reviewed" ? await this.overrulings() : []);
    return lists.map((list, row) => {
      const overruling = changed.get(row);
      return overruling ? reviewed(overruling.after) : read(list);
    });
  }

  private async expander(benchmark: string): Promise<(block: ProblemBlock) => ProblemDetail> {
    const [{runs, grading}, overrulings] = await Promise.all([this.stored(benchmark), this.overrulings()]);
    const rules = new Map(runs.map(({run, regrade}) => [run, {verdicts: this.verdicts, regrade, ...grading}]));
    const keeps = this.filtered?.summary.name === benchmark ? this.filtered.keeps : () => true;
    return (block) => {
      const here = overrulings.filter((each) => each.benchmark === benchmark && each.problem === block.problem.id);
      const samples = expandBlock(block);
      for (const sample of samples) {
        const rule = rules.get(sample.run) ?? {verdicts: this.verdicts, regrade: false};
        const standing = sample.correct;
        sample.overruled = here.some(
          ({run, traces}) =>
            run === sample.run && traces.some(([trace, graded]) => trace === sample.trace && graded === standing)
        );
        sample.benchmark = benchmark;
        sample.reviewedCorrect = standing !== sample.overruled;
        sample.counted = whatCounts(sample, rule);
        sample.correct = sample.counted.correct ?? standing;
        sample.kept = sample.counted.correct !== null && keeps(sample);
      }
      return {benchmark, problem: block.problem, samples};
    };
  }

  private async problemBlock(benchmark: string, id: string): Promise<ProblemBlock | null> {
    const [{problems}, extents] = await Promise.all([this.stored(benchmark), this.extents(benchmark)]);
    const extent = extents[problems.indexOf(id)];
    return extent ? this.block(extent, parseJson<ProblemBlock>) : null;
  }

  private info(benchmark: string): BenchmarkInfo {
    const info = this.manifest.benchmarks.find(({name}) => name === benchmark);
    if (!info) throw new Error(`This study has no benchmark named “${benchmark}”.`);
    return info;
  }

  private async stored(benchmark: string): Promise<StoredSummary> {
    return this.file(benchmark, "summary.json");
  }

  private async extents(benchmark: string): Promise<Extent[]> {
    if (!this.info(benchmark).packed) return this.file(benchmark, "blocks.json");
    return remember(this.shared.files, JSON.stringify([benchmark]), async () =>
      (await this.file<PackIndex>(benchmark, "blocks.json")).flatMap(([file, lengths]) => {
        let end = 0;
        return lengths.map((length): Extent => [file, (end += length) - length, length]);
      })
    );
  }

  /** A JSON file of a benchmark's folder. */
  private file<T>(benchmark: string, file: string): Promise<T> {
    const {folder, packed} = this.info(benchmark);
    const name = `${folder}/${file}`;
    if (!packed) return this.json(name);
    return remember(this.shared.files, name, async () =>
      parseJson<T>(await gunzip(await this.source.read(packedName(name))))
    );
  }

  private json<T>(name: string): Promise<T> {
    return remember(this.shared.files, name, async () => parseJson<T>(await this.source.read(name)));
  }

  private block<T>([file, offset, length]: Extent, decode: (bytes: Uint8Array) => T): Promise<T> {
    const {blocks} = this.shared;
    const [oldest] = blocks.keys();
    if (blocks.size > BLOCKS_KEPT) blocks.delete(oldest);
    return remember(blocks, `${file}:${offset}`, async () =>
      decode(await gunzip(await this.source.read(file, {offset, length})))
    );
  }
}

/** A failure is forgotten, so that the next call tries again. */
export function remember<T>(cache: Map<string, Promise<unknown>>, key: string, load: () => Promise<T>): Promise<T> {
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
