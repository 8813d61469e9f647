import type {Problem} from "../model/study.js";
import type {Sample} from "../model/sample.js";
import {Catalogue, gradedBy} from "./catalogue.js";
import type {Tools} from "./draft.js";
import {Graders} from "./grade.js";
import {ImageWriter} from "./images.js";
import {Numbers} from "./numbering.js";
import {readCounts, readSamples, sampleColumns} from "./sample-file.js";
import type {Platform, Storage} from "./storage.js";
import type {Part, StoredBenchmark, StoreIndex} from "./store-index.js";
import {readTraces} from "./trace-file.js";

/** A study's problems and samples. Changes write new files and alter `index`; nothing counts until that is saved. */
export class Store implements Tools {
  readonly images: ImageWriter;
  readonly graders = new Graders();
  private catalogues = new Map<string, Catalogue>();
  private problemIds = new Map<string, string[]>();
  /** By the ids of the parts that use them. */
  private numbers = new Map<string, Numbers>();

  constructor(
    readonly storage: Storage,
    readonly platform: Platform,
    readonly index: StoreIndex
  ) {
    this.images = new ImageWriter(storage, platform);
  }

  find(benchmark: string): StoredBenchmark | undefined {
    return this.index.benchmarks.find(({name}) => name === benchmark);
  }

  /** Makes the benchmark if it is new. */
  benchmark(name: string): StoredBenchmark {
    if (!this.find(name)) this.index.benchmarks.push({name, kind: null, problems: null, set: null});
    return this.find(name)!;
  }

  async catalogue(benchmark: string): Promise<Catalogue> {
    let catalogue = this.catalogues.get(benchmark);
    if (!catalogue) {
      catalogue = await Catalogue.read(this.storage, this.find(benchmark)?.problems ?? null);
      this.catalogues.set(benchmark, catalogue);
    }
    return catalogue;
  }

  partsOf(benchmark: string, run?: string): Part[] {
    return this.index.parts.filter((part) => part.benchmark === benchmark && (run === undefined || part.run === run));
  }

  /** The parts that share one sequence of sample numbers. */
  siblings({benchmark, run, origin}: Pick<Part, "benchmark" | "run" | "origin">): Part[] {
    return this.partsOf(benchmark, run).filter((part) => part.origin === origin);
  }

  /** The numbers that these parts use. The caller may take more, and hands them back to `addPart`. */
  async numbersOf(siblings: Part[]): Promise<Numbers> {
    const key = siblings.map(({id}) => id).join();
    const known = this.numbers.get(key);
    if (known && this.numbers.delete(key)) return known;
    const numbers = new Numbers();
    for (const part of siblings) {
      for await (const {problem, sample} of sampleColumns(this.storage, part.samples, ["problem", "sample"]))
        problem.forEach((id, i) => numbers.take(id, sample[i]));
    }
    return numbers;
  }

  addPart(part: Part, numbers: Numbers): void {
    this.index.parts.push(part);
    const ids = this.siblings(part).map(({id}) => id);
    this.numbers.set(ids.join(), numbers);
  }

  /** The ids of the problems that these parts have samples or counts of. */
  async problemsIn(parts: Part[]): Promise<Set<string>> {
    const ids = new Set<string>();
    // A run's seeds share one file of problems.
    for (const [key, part] of new Map(parts.map((part) => [part.problems ?? part.id, part]))) {
      if (!this.problemIds.has(key)) this.problemIds.set(key, await this.readProblemIds(part));
      for (const id of this.problemIds.get(key)!) ids.add(id);
    }
    return ids;
  }

  private async readProblemIds({problems, counts, samples}: Part): Promise<string[]> {
    if (problems) return (await Catalogue.read(this.storage, problems)).problems.map(({id}) => id);
    const ids = new Set((await readCounts(this.storage, counts)).map(({problem}) => problem));
    for await (const {problem} of sampleColumns(this.storage, samples, ["problem"]))
      problem.forEach((id) => ids.add(id));
    return [...ids];
  }

  /** Stores a dump's problems. The file is named by its content, so a run's seeds share one. */
  async keepProblems(problems: Problem[]): Promise<string> {
    const {sha256} = this.platform;
    const name = `problems/${sha256(problems.map((problem) => sha256(JSON.stringify(problem))).join("")).slice(0, 16)}.jsonl`;
    const known = this.index.parts.some((part) => part.problems === name);
    return known ? name : new Catalogue(problems).write(this.storage, name);
  }

  /** Deletes parts, and all that only they said of the problems: a problem is again what the other dumps make it. */
  async dropParts(parts: Part[]): Promise<void> {
    const {index} = this;
    const dropped = new Set(parts.map(({id}) => id));
    index.parts = index.parts.filter(({id}) => !dropped.has(id));
    index.sources = index.sources.filter(({part}) => part === null || !dropped.has(part));
    for (const benchmark of new Set(parts.map((part) => part.benchmark))) {
      const left = this.partsOf(benchmark);
      const [catalogue, used, told] = [
        await this.catalogue(benchmark),
        await this.problemsIn(left),
        new Map<string, Problem>()
      ];
      for (const file of new Set(left.map(({problems}) => problems))) {
        for (const problem of (await Catalogue.read(this.storage, file)).problems) {
          if (told.has(problem.id)) catalogue.enrich(told.get(problem.id)!, problem, false);
          else told.set(problem.id, problem);
        }
      }
      const listed = this.benchmark(benchmark).set?.size ?? 0;
      const kept = catalogue.problems.flatMap((problem, i) =>
        i < listed ? [problem] : used.has(problem.id) ? [told.get(problem.id) ?? problem] : []
      );
      if (kept.some((problem) => gradedBy(problem) !== gradedBy(catalogue.get(problem.id)!)))
        this.goldsChanged(benchmark);
      catalogue.replace(kept);
    }
  }

  /** Marks a benchmark's verdicts as out of date. */
  goldsChanged(benchmark: string): void {
    for (const part of this.partsOf(benchmark)) part.grading = null;
  }

  /** The samples of a part that have a response, each with it. */
  async *traces<T extends Sample>(part: Part, samples?: T[]): AsyncGenerator<{sample: T; response: string}> {
    const responses = readTraces(this.storage, this.platform, part.traces);
    for (const sample of samples ?? ((await readSamples(this.storage, part.samples)) as T[])) {
      if (sample.trace !== null) yield {sample, response: (await responses.next()).value};
    }
  }

  /** Writes the problems that changed, so that the index is whole. Returns whether any did. */
  async saveProblems(): Promise<boolean> {
    const changed = [...this.catalogues].filter(([name, catalogue]) => catalogue.changed && this.find(name));
    for (const [name, catalogue] of changed) this.benchmark(name).problems = await catalogue.write(this.storage);
    return changed.length > 0;
  }

  async allProblems(): Promise<Problem[]> {
    const catalogues = await Promise.all(this.index.benchmarks.map(({name}) => this.catalogue(name)));
    return catalogues.flatMap(({problems}) => problems);
  }
}
