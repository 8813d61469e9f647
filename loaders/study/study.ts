import {existsSync} from "node:fs";
import {realpath} from "node:fs/promises";
import {basename, join, resolve} from "node:path";
import {withParents} from "../../src/lib/model/lineage.js";
import type {Sample} from "../../src/lib/model/sample.js";
import type {Kind, Problem} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {StudyView} from "../../src/lib/report/site/write-site.js";
import {addDrawn, type Drawing, type DrawnSample} from "../../src/lib/store/add-part.js";
import {gradingOf, type CodeRunner, type Grading} from "../../src/lib/store/grade.js";
import {IMAGE_NAME} from "../../src/lib/store/images.js";
import type {Declarations} from "../../src/lib/store/ingest.js";
import {readSamples} from "../../src/lib/store/sample-file.js";
import {DamagedIndex, emptyIndex, filesOf, parseIndex, type Part} from "../../src/lib/store/store-index.js";
import {Store} from "../../src/lib/store/store.js";
import {ifThere, listFiles, readText} from "../files.js";
import {BUNDLED_STUDY} from "../package.js";
import {ConfigFile} from "./config-file.js";
import {benchmarkNames, lookUp, type StudyConfig} from "./config.js";
import type {Lock} from "./lock.js";
import {nodePlatform} from "./platform.js";
import {askedOf, namedBenchmarks, samplingOrigin} from "./sample-config.js";
import {StagedStorage} from "./staging.js";

/** Everything in this folder of a study is derived, and can be deleted. */
export const CACHE = ".cache";

export interface OpenOptions {
  /** Without it the study can only be read. */
  lock?: Lock;
  /** Whether a folder with no study.yaml is a new study. */
  create?: boolean;
  /** Whether an index that cannot be read is taken to be empty, so that it can be rebuilt. */
  repair?: boolean;
}

/** A study folder: what study.yaml declares, and what the store holds. */
export class Study implements Declarations {
  /** Runs the programs of code benchmarks. Code is run only once this is set. */
  execute?: CodeRunner;
  /** The only files that a save may delete: those that the index has named. */
  owned: Set<string>;
  private saved: string;

  private constructor(
    readonly dir: string,
    readonly file: ConfigFile,
    readonly store: Store,
    readonly storage: StagedStorage,
    /** The text of store/index.json. */
    public indexOnDisk: string | null,
    private lock?: Lock
  ) {
    this.saved = JSON.stringify(store.index);
    this.owned = new Set(filesOf(store.index));
  }

  static async open(folder: string, {lock, create, repair}: OpenOptions = {}): Promise<Study> {
    // Paths in study.yaml are relative to where it really is.
    const dir = (await ifThere(realpath(folder))) ?? resolve(folder);
    const [indexPath, configPath] = [join(dir, "store", "index.json"), join(dir, "study.yaml")];
    // The index first: a newer format is the cause of whatever its study.yaml has that is unknown here.
    const indexText = await readText(indexPath);
    let [index, isDamaged] = [emptyIndex(), false];
    try {
      if (indexText !== null) index = parseIndex(indexText, indexPath);
    } catch (error) {
      if (!repair || !(error instanceof DamagedIndex)) throw error;
      isDamaged = true;
    }
    const text = await readText(configPath);
    if (text === null && !create) {
      throw new Refusal(
        "There is no study here: it has no study.yaml.",
        "Check the path, or start a study with passk add.",
        dir
      );
    }
    const file = new ConfigFile(configPath, text ?? "");
    if (text === null) file.set(["title"], basename(dir));
    const storage = new StagedStorage(join(dir, "store"), join(dir, CACHE));
    const study = new Study(
      dir,
      file,
      new Store(storage, nodePlatform, index, storage.damaged),
      storage,
      indexText,
      lock
    );
    if (isDamaged) study.saved = "";
    return study;
  }

  get config(): StudyConfig {
    return this.file.config;
  }

  kind(benchmark: string): Kind {
    return lookUp(this.config.benchmarks, benchmark)?.kind ?? this.store.find(benchmark)?.kind ?? "math";
  }

  grading(benchmark: string, run: string): Grading {
    const {
      last_number: lastNumber,
      tolerance,
      tests,
      answer_pattern: answerPattern
    } = lookUp(this.config.benchmarks, benchmark) ?? {};
    const {regrade = false} = lookUp(this.config.runs, run) ?? {};
    return {
      kind: this.kind(benchmark),
      settings: {lastNumber, tolerance, tests, answerPattern},
      regrade: Array.isArray(regrade) ? regrade.includes(benchmark) : regrade
    };
  }

  /** The parts that study.yaml declares. The store keeps the others until they are removed. */
  shownParts(benchmark: string, run: string): Part[] {
    const {sample, dumps} = lookUp(this.config.runs, run) ?? {};
    const parts = this.store.partsOf(benchmark, run);
    if (sample) {
      const origin = (namedBenchmarks(sample)?.includes(benchmark) ?? true) && samplingOrigin(sample, benchmark);
      return parts.filter((part) => part.origin === origin);
    }
    const declared = new Set(lookUp(dumps, benchmark)?.map(({path}) => path));
    const sources = this.store
      .sourcesOf({benchmark, run})
      .filter(({patterns}) => patterns.some((pattern) => declared.has(pattern)));
    const ids = new Set(sources.map(({part}) => part));
    return parts.filter(({id}) => ids.has(id));
  }

  allShown(): Part[] {
    const runs = Object.keys(this.config.runs);
    return benchmarkNames(this.config).flatMap((name) => runs.flatMap((run) => this.shownParts(name, run)));
  }

  hiddenParts(): Part[] {
    const {parts, setAside} = this.store.index;
    const shown = new Set(this.allShown());
    return [...parts.filter((part) => !shown.has(part)), ...setAside];
  }

  exists(file: string): boolean {
    return existsSync(resolve(this.dir, file));
  }

  /** What the report shows: the runs and benchmarks that have samples. */
  view(): StudyView {
    const {config} = this;
    const benchmarks = benchmarkNames(config).flatMap((name) => {
      const runs = Object.keys(config.runs).flatMap((run) => {
        const parts = this.shownParts(name, run);
        // As they were graded, which lags behind study.yaml while the study is read-only or being sampled.
        const key = parts[0]?.grading;
        const {sample} = config.runs[run];
        const asked = sample && askedOf(sample, name);
        return parts.length > 0 ? [{run, parts, asked, ...(key ? gradingOf(key) : this.grading(name, run))}] : [];
      });
      const {cluster} = lookUp(config.benchmarks, name) ?? {};
      return runs.length > 0 ? [{name, kind: runs[0].kind, grading: runs[0].settings, cluster, runs}] : [];
    });
    const shown = new Set(benchmarks.flatMap(({runs}) => runs.map(({run}) => run)));
    const declared = Object.entries(config.runs).map(([name, run]) => ({
      ...run,
      name,
      trainingSeed: run.training_seed
    }));
    const runs = withParents(declared);
    return {
      id: shown.size > 0 ? this.store.index.id : "empty",
      title: config.title ?? "A pass@k study",
      description: config.description ?? null,
      bundled: this.dir === BUNDLED_STUDY,
      simulated: config.simulated ?? false,
      runs: runs
        .filter(({name}) => shown.has(name))
        .map((run) => ({...run, parent: run.parent !== null && shown.has(run.parent) ? run.parent : null})),
      benchmarks,
      defaultBenchmark: config.default_benchmark
    };
  }

  /** The declared problem set in order, or else every known problem. */
  async problems(benchmark: string): Promise<Problem[]> {
    return (await this.store.catalogue(benchmark)).problems.slice(0, this.store.find(benchmark)?.set?.size);
  }

  async image(name: string): Promise<Uint8Array> {
    if (!IMAGE_NAME.test(name)) throw new Error(`${name} is not the name of a stored image.`);
    const bytes = await this.storage.read(`images/${name}`);
    if (!name.startsWith(this.store.platform.sha256(bytes).slice(0, 32))) throw new Error(`${name} is damaged.`);
    return bytes;
  }

  samples(benchmark: string, run: string): Promise<Sample[]> {
    return this.samplesOf(this.shownParts(benchmark, run));
  }

  storedSamples(drawing: Pick<Drawing, "benchmark" | "run" | "origin">): Promise<Sample[]> {
    return this.samplesOf(this.store.siblings(drawing));
  }

  async *traces(benchmark: string, run: string): AsyncGenerator<{sample: Sample; response: string}> {
    for (const part of this.shownParts(benchmark, run)) yield* this.store.traces(part);
  }

  /** Grades drawn samples and saves them. Returns those that were new. */
  async appendSamples(
    drawing: Drawing,
    records: Iterable<DrawnSample> | AsyncIterable<DrawnSample>
  ): Promise<Sample[]> {
    const job = {...this.grading(drawing.benchmark, drawing.run), execute: this.execute};
    const samples = await addDrawn(this.store, drawing, records, job);
    await this.save();
    return samples;
  }

  /**
   * The index is saved before study.yaml. A part is shown only once study.yaml declares it, so a kill between the two
   * changes nothing that can be seen.
   * @param hasImages Whether there are images to save, which the index does not show.
   */
  async save(hasImages = false): Promise<void> {
    const {store, storage, file, lock} = this;
    if (!lock) throw new Error("The study was opened without its lock.");
    await lock.check();
    // An edit that cannot be merged is refused while nothing has been saved.
    await file.merged();
    const problemsChanged = await store.saveProblems();
    const files = new Set(filesOf(store.index));
    const isOutdated = (name: string): boolean => !files.has(name) || storage.isNew(name);
    if (hasImages || JSON.stringify(store.index) !== this.saved || [...this.owned].some(isOutdated))
      await this.saveStore(files, problemsChanged);
    await file.save(storage.scratch);
  }

  private async saveStore(files: Set<string>, problemsChanged: boolean): Promise<void> {
    const {store, storage} = this;
    const {index} = store;
    const checksums = [...files].flatMap((name) => {
      const known = storage.isNew(name) ? undefined : lookUp(index.checksums, name);
      if (known) return [[name, known]];
      return !store.damaged.has(name) && existsSync(storage.pathOf(name)) ? [[name, storage.checksumOf(name)]] : [];
    });
    index.checksums = Object.fromEntries(checksums);

    const images = problemsChanged ? await store.imageNames() : null;
    const stored = images ? await listFiles(join(storage.folder, "images")) : [];
    const unused = stored.filter((name) => IMAGE_NAME.test(name) && !images?.has(name)).map((name) => `images/${name}`);
    const wanted = (name: string): boolean =>
      name.startsWith("images/") ? (images?.has(basename(name)) ?? true) : files.has(name);
    const text = `${JSON.stringify(index, null, 1)}\n`;
    await storage.commit(this.indexOnDisk, text, wanted, [
      ...[...this.owned].filter((name) => !files.has(name)),
      ...unused
    ]);
    [this.indexOnDisk, this.saved, this.owned] = [text, JSON.stringify(index), files];
  }

  private async samplesOf(parts: Part[]): Promise<Sample[]> {
    const lists: Sample[][] = [];
    for (const part of parts) lists.push(await readSamples(this.storage, part.samples));
    return lists.flat();
  }
}
