// The dumps of one run on one benchmark, while files are added to them.
import {canVote, type PairBy} from "../model/study.js";
import {addColumns} from "./add-columns.js";
import {identify, newPart} from "./add-part.js";
import {asKind} from "./batch.js";
import {contentHash, hasDistinctiveText} from "./content-hash.js";
import {checkCountedOnce, type Member} from "./double-counts.js";
import type {Draft} from "./draft.js";
import {gradePart, type GradingJob} from "./grade-part.js";
import type {Ungraded} from "./grade.js";
import {append} from "./groups.js";
import {numberer, type Numbers} from "./numbering.js";
import {checkSettings, checkVerdicts, responseKey, settingsOf, type KnownSettings} from "./pooling.js";
import {storedRows, writeCounts, type Owner, type SampleRows} from "./sample-file.js";
import {recoveredContent, type Part} from "./store-index.js";
import type {Store} from "./store.js";

export interface Arrival {
  draft: Draft;
  /** The file's name in the study, and the path in study.yaml that found it. */
  file: string;
  pattern: string;
  pairBy?: PairBy;
  /** Whether its samples are declared to be other draws than those of the run's other files. */
  independent?: boolean;
}

export interface Pooled {
  part: Part;
  /** `copy` and `hidden`: the store had these samples as `part`, which the study did or did not show. */
  status: "new" | "copy" | "hidden" | "mended";
  /** The parts whose files have gone, and whose samples these are. */
  succeeds: Part[];
  /** The own columns that it gave to samples that the store had already. */
  columns: string[];
  notices: string[];
}

export interface PoolState {
  shown: Part[];
  /** Those that no existing file holds. */
  gone: Part[];
  /** Those of rewritten files, whose numbers stay taken until the files are back. */
  released: Part[];
}

export class Pool {
  private shown: Set<Part>;
  private gone: Set<Part>;
  private settings: KnownSettings = {};
  private byContent = new Map<string, Part[]>();
  private arrived = new Map<Part, Omit<Member, "part" | "isNew">>();
  private numbers?: Numbers;
  private goneByFirst?: Map<string, Part[]>;

  constructor(
    private store: Store,
    private owner: Owner,
    private job: GradingJob,
    private state: PoolState
  ) {
    [this.shown, this.gone] = [new Set(state.shown), new Set(state.gone)];
    for (const part of state.shown) Object.assign(this.settings, settingsOf(part));
    for (const part of this.siblings) append(this.byContent, part.content, part);
  }

  /** Pairs a file's problems with the benchmark's, and grades and stores its samples unless the store has them. */
  async add({draft, file, pattern, pairBy, independent}: Arrival, previous?: Part): Promise<Pooled> {
    const {store, job} = this;
    const {dump, batch} = draft;
    const problems = await draft.problems();
    const {ids, notices} = await identify(store, problems, this.owner, pairBy);
    const rows: SampleRows = (fields) => batch.groups(ids, fields);
    const counts = draft.counts.map((count) => ({...count, problem: ids[count.problem]}));
    const {size, isDistinctive} = batch;
    const hash = await contentHash(store.platform, {rows, size, isDistinctive, problems: ids, counts});
    const seeds = [...new Set(counts.flatMap(({seed}) => seed ?? []))];
    let part: Part = {
      ...(await newPart(this.owner, batch, dump.settings, job)),
      step: draft.step ?? null,
      size: counts.reduce((sum, {n}) => sum + n, size),
      content: hash(draft.file, dump.settings.temperature),
      from: {file, patterns: [pattern], read: draft.hash, stated: draft.benchmark ?? null},
      ...(seeds.length > 0 && {seeds}),
      ...(independent && {independent})
    };

    const twin = this.byContent.get(part.content)?.[0] ?? this.byContent.get(recoveredContent(hash("")))?.shift();
    const isMending = twin && (store.isDamaged(twin) || twin.content !== part.content);
    checkSettings(twin && !isMending ? twin : part, this.settings, draft.file);
    if (twin && !isMending) {
      if (batch.verdicts > 0) await checkVerdicts(rows, storedRows(store.storage, twin), twin.run, draft.file);
      const status = this.shown.has(twin) ? "copy" : "hidden";
      if (status === "hidden") this.show(twin, {file: draft.file, rows, isDistinctive});
      const columns = await addColumns(store, twin, batch, ids);
      return {part: twin, status, succeeds: this.gone.delete(twin) ? [twin] : [], columns, notices: []};
    }

    const succeeds = twin
      ? [twin].filter((each) => this.gone.delete(each))
      : isDistinctive
        ? await this.takeOver(rows, size)
        : [];
    const before = [...new Set([twin ?? [], succeeds, previous ?? []].flat())];
    const readable = before.filter(({samples}) => samples && !store.damaged.has(samples));
    this.numbers ??= await store.numbersOf([...this.siblings, ...this.state.released]);
    const nextNumber = await numberer(
      this.numbers,
      rows,
      readable.map((each) => storedRows(store.storage, each))
    );
    async function* numbered(): AsyncGenerator<Ungraded[]> {
      for await (const samples of batch.groups(ids)) {
        samples.forEach((sample) => (sample.sample = nextNumber(sample.problem)));
        yield asKind(samples, job.kind);
      }
    }
    if (twin) part = Object.assign(twin, part, {id: twin.id});
    else store.index.parts.push(part);
    part.problems = await store.keepProblems(problems.map(({where, ...problem}, i) => ({...problem, id: ids[i]})));
    if (canVote(job.kind)) await draft.graded();
    await gradePart(store, part, numbered(), job, (problem) => problems[ids.indexOf(problem)].where);
    part.counts = await writeCounts(store, part, counts);
    append(this.byContent, part.content, part);
    if (!twin || !this.shown.has(twin)) this.show(part, {file: draft.file, rows, isDistinctive});
    return {part, status: twin ? "mended" : "new", succeeds, columns: [], notices: [...notices, ...batch.own.notices]};
  }

  /** Refuses if two files share samples. Returns the parts of counts that only sum up the others. */
  async checkCountedOnce(replaced: Part[]): Promise<Part[]> {
    const {store} = this;
    for (const part of replaced) this.shown.delete(part);
    const returning = new Set([...this.shown].filter(({unchecked}) => unchecked));
    for (const part of returning) delete part.unchecked;
    if (this.arrived.size + returning.size === 0) return [];
    for (const part of this.siblings) if (!this.shown.has(part)) part.unchecked = true;
    if (this.shown.size < 2) return [];
    const files = new Map(store.sourcesOf(this.owner).map(({part, file}) => [part, file]));
    const members: Member[] = [];
    for (const part of [...this.shown].filter((part) => !store.isDamaged(part))) {
      const [arrived, rows] = [this.arrived.get(part), storedRows(store.storage, part)];
      const file = files.get(part.id) ?? "another file";
      members.push({
        part,
        isNew: Boolean(arrived) || returning.has(part),
        ...(arrived ?? {file, rows, isDistinctive: await hasDistinctiveText(part, rows)})
      });
    }
    return (await checkCountedOnce(store, members)).map(({part}) => part);
  }

  private get siblings(): Part[] {
    return this.store.siblings({...this.owner, origin: null});
  }

  private show(part: Part, arrived: Omit<Member, "part" | "isNew">): void {
    this.shown.add(part);
    this.arrived.set(part, arrived);
    Object.assign(this.settings, settingsOf(part));
  }

  /** The gone parts whose every response is among these: a file that was renamed, and then extended. */
  private async takeOver(rows: SampleRows, size: number): Promise<Part[]> {
    if (this.gone.size === 0) return [];
    const {store} = this;
    if (!this.goneByFirst) {
      this.goneByFirst = new Map();
      for (const part of [...this.gone].filter((part) => part.holds === "traces" && !store.isDamaged(part))) {
        const [first] = (await responseCounts(storedRows(store.storage, part))).keys();
        append(this.goneByFirst, first, part);
      }
    }
    const ours = await responseCounts(rows);
    const taken: Part[] = [];
    for (const part of [...ours.keys()].flatMap((key) => this.goneByFirst?.get(key) ?? [])) {
      if (part.size >= size || !this.gone.has(part)) continue;
      const theirs = await responseCounts(storedRows(store.storage, part));
      // A model that keeps repeating itself can do so by chance.
      const isVaried = theirs.size >= 0.72 * part.size || theirs.size >= 100;
      if (!isVaried || [...theirs].some(([key, count]) => count > (ours.get(key) ?? 0))) continue;
      this.gone.delete(part);
      this.shown.delete(part);
      taken.push(part);
    }
    return taken;
  }
}

async function responseCounts(rows: SampleRows): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for await (const samples of rows(["trace"]))
    for (const key of samples.map(responseKey)) counts.set(key, 1 + (counts.get(key) ?? 0));
  return counts;
}
