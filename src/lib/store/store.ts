import type {Problem} from "../model/study.js";
import type {Sample} from "../model/sample.js";
import {Catalogue, gradedBy} from "./catalogue.js";
import {EarlyGrading} from "./early-grading.js";
import {Graders} from "./grade.js";
import {Lookup} from "./groups.js";
import {ImageWriter} from "./images.js";
import {readLines, writeLines} from "./json-lines.js";
import {Numbers} from "./numbering.js";
import {ownerKey, readCounts, readSamples, storedRows, type Owner} from "./sample-file.js";
import {Scratch} from "./scratch.js";
import type {Platform, Storage} from "./storage.js";
import {filesOfPart, type DumpSource, type Part, type StoredBenchmark, type StoreIndex} from "./store-index.js";
import {readTraces, type TraceWriter} from "./trace-file.js";

/** A study's problems and samples. Changes write new files and alter `index`; nothing counts until that is saved. */
export class Store {
  readonly images: ImageWriter;
  readonly early: EarlyGrading;
  readonly graders: Graders;
  private catalogues = new Map<string, Catalogue>();
  private closing?: Promise<unknown>;
  private problemIds = new Map<string, string[]>();
  /** By the ids of the parts that use them. */
  private numbers = new Map<string, Numbers>();
  private partsByBenchmark = new Lookup<Part>(({benchmark}) => benchmark);
  private partsByOwner = new Lookup<Part>(ownerKey);
  private sourcesByOwner = new Lookup<DumpSource>(ownerKey);
  private sourcesByFile = new Lookup<DumpSource>(({file}) => file);

  constructor(
    readonly storage: Storage,
    readonly platform: Platform,
    readonly index: StoreIndex,
    /** The files that are missing, or not as they were written, each with what is wrong. */
    readonly damaged = new Map<string, string>(),
    readonly scratch = new Scratch(storage)
  ) {
    this.images = new ImageWriter(storage, platform);
    this.early = new EarlyGrading(platform.grade);
    this.graders = new Graders(this.early);
  }

  /** A file's last responses are compressed while the next file is read. A failure is met by whoever needs its files. */
  async closeSoon(traces?: TraceWriter): Promise<void> {
    await this.closing;
    this.closing = traces?.close().catch(() => {});
  }

  find(benchmark: string): StoredBenchmark | undefined {
    return this.index.benchmarks.find(({name}) => name === benchmark);
  }

  /** Makes the benchmark if it is new. */
  benchmark(name: string): StoredBenchmark {
    const {benchmarks} = this.index;
    return this.find(name) ?? benchmarks[benchmarks.push({name, kind: null, problems: null, set: null}) - 1];
  }

  async catalogue(benchmark: string): Promise<Catalogue> {
    let catalogue = this.catalogues.get(benchmark);
    if (!catalogue) {
      catalogue = await Catalogue.read(this.storage, this.find(benchmark)?.problems ?? null);
      this.catalogues.set(benchmark, catalogue);
    }
    return catalogue;
  }

  /** Takes a benchmark's problems from another file, or from none. */
  useProblems(benchmark: string, file: string | null): void {
    this.benchmark(benchmark).problems = file;
    this.catalogues.delete(benchmark);
  }

  partsOf(benchmark: string, run?: string): readonly Part[] {
    const {parts} = this.index;
    return run === undefined
      ? this.partsByBenchmark.find(parts, benchmark)
      : this.partsByOwner.find(parts, ownerKey({benchmark, run}));
  }

  sourcesOf(owner: Owner): readonly DumpSource[] {
    return this.sourcesByOwner.find(this.index.sources, ownerKey(owner));
  }

  /** What was read from a file for one run, on whichever benchmarks. */
  sourcesAt(file: string, run: string): DumpSource[] {
    return this.sourcesByFile.find(this.index.sources, file).filter((source) => source.run === run);
  }

  sourceOf({file, run, benchmark}: Owner & {file: string}): DumpSource | undefined {
    return this.sourcesAt(file, run).find((source) => source.benchmark === benchmark);
  }

  isDamaged(part: Part): boolean {
    return this.damaged.size > 0 && filesOfPart(part).some((file) => this.damaged.has(file));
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
      for await (const samples of storedRows(this.storage, {samples: this.intact(part.samples)})(["sample"]))
        for (const {problem, sample} of samples) numbers.take(problem, sample);
    }
    return numbers;
  }

  addPart(part: Part, numbers: Numbers): void {
    this.index.parts.push(part);
    const ids = this.siblings(part).map(({id}) => id);
    this.numbers.set(ids.join(), numbers);
  }

  /** The ids of the problems that these parts have samples or counts of. */
  async problemsIn(parts: readonly Part[]): Promise<Set<string>> {
    const all = new Set<string>();
    // A run's seeds share one file of problems.
    for (const [key, part] of new Map(
      parts.map((part) => [this.intact(part.problems) ?? part.samples ?? part.id, part])
    )) {
      const ids = this.problemIds.get(key) ?? (await this.readProblemIds(part));
      this.problemIds.set(key, ids);
      for (const id of ids) all.add(id);
    }
    return all;
  }

  private async readProblemIds({problems, counts, samples}: Part): Promise<string[]> {
    const ids = new Set<string>();
    if (problems && this.intact(problems)) {
      for (const line of await readLines(this.storage, problems)) ids.add((JSON.parse(line) as Problem).id);
      return [...ids];
    }
    for (const {problem} of await readCounts(this.storage, this.intact(counts))) ids.add(problem);
    for await (const rows of storedRows(this.storage, {samples: this.intact(samples)})([]))
      for (const {problem} of rows) ids.add(problem);
    return [...ids];
  }

  private intact(file: string | null): string | null {
    return file && !this.damaged.has(file) ? file : null;
  }

  /** A dump's problems are kept in a file that is named by its content, so that a run's seeds share one. */
  problemsFile(lines: Iterable<string>): string {
    const hasher = this.platform.hasher();
    for (const line of lines) hasher.update(this.platform.sha256(line.trimEnd()));
    return `problems/${hasher.hex().slice(0, 16)}.jsonl`;
  }

  async keepProblems(problems: Problem[]): Promise<string> {
    const name = this.problemsFile(asLines(problems));
    const isKept = this.problemIds.has(name) || Object.hasOwn(this.index.checksums, name);
    if (this.damaged.delete(name) || !isKept) await writeLines(this.storage, name, problems);
    this.problemIds.set(
      name,
      problems.map(({id}) => id)
    );
    return name;
  }

  async setAside(parts: Part[]): Promise<void> {
    await this.dropParts(parts);
    this.index.setAside = [...this.index.setAside, ...parts];
  }

  /** Deletes parts, and all that only they said of the problems: a problem is again what the other dumps make it. */
  async dropParts(parts: Part[]): Promise<void> {
    const {index} = this;
    const dropped = new Set(parts.map(({id}) => id));
    index.parts = index.parts.filter(({id}) => !dropped.has(id));
    index.sources = index.sources.filter(({part}) => part === null || !dropped.has(part));
    for (const benchmark of new Set(parts.map((part) => part.benchmark))) {
      const catalogue = await this.catalogue(benchmark);
      const used = await this.problemsIn(this.partsOf(benchmark));
      const told = await this.toldProblems(benchmark);
      const listed = this.benchmark(benchmark).set?.size ?? 0;
      const kept = catalogue.problems.flatMap((problem, i) =>
        i < listed ? [problem] : used.has(problem.id) ? [told.get(problem.id) ?? problem] : []
      );
      if (kept.some((problem) => gradedBy(problem) !== gradedBy(catalogue.require(problem.id))))
        this.goldsChanged(benchmark);
      catalogue.replace(kept);
    }
  }

  /** A benchmark's problems as its dumps alone make them. */
  async toldProblems(benchmark: string): Promise<Map<string, Problem>> {
    const told = new Map<string, Problem>();
    for (const file of new Set(this.partsOf(benchmark).map(({problems}) => this.intact(problems)))) {
      const own = await Catalogue.read(this.storage, file);
      for (const problem of own.problems) {
        const known = told.get(problem.id);
        if (known) own.enrich(known, problem, false);
        else told.set(problem.id, problem);
      }
    }
    return told;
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

  /** The names of the images that any problem shows, those of set-aside parts too. */
  async imageNames(): Promise<Set<string>> {
    const catalogues: Catalogue[] = [];
    for (const {name} of this.index.benchmarks) catalogues.push(await this.catalogue(name));
    for (const file of new Set(this.index.setAside.map(({problems}) => problems)))
      catalogues.push(await Catalogue.read(this.storage, file).catch(() => new Catalogue([])));
    return new Set(catalogues.flatMap(({problems}) => problems.flatMap(({images = []}) => images)));
  }
}

function* asLines(values: unknown[]): Generator<string> {
  for (const value of values) yield JSON.stringify(value);
}
