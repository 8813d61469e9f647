// A dump on its way into a store: its text is written, and the rest waits in memory to be paired and graded.
import type {Dump, DumpFile, DumpProblem, DumpSample} from "../dumps/types.js";
import {canVote, HOLDINGS, type Holding, type Kind} from "../model.js";
import {Refusal} from "../refusal.js";
import {UNKNOWN} from "../site/blocks.js";
import {findAnswer, forgetAnswers, Texts, type Ungraded} from "./grade.js";
import type {ImageWriter} from "./images.js";
import {differingParts, excerpt, type Incoming} from "./pairing.js";
import {goldsAgree, wordings} from "./sameness.js";
import type {Platform, Storage} from "./storage.js";
import {TraceWriter} from "./trace-file.js";

export interface Tools {
  storage: Storage;
  platform: Platform;
  images: ImageWriter;
}

/** Some harnesses give the whole response as the answer. */
const LONGEST_ANSWER = 1000;

const BLANK: Ungraded = {problem: "", sample: -1, correct: false, ...UNKNOWN, lastNumber: null};

/** Samples whose text has been written. */
export class SampleBatch {
  readonly samples: Ungraded[] = [];
  readonly traces: TraceWriter;
  holds: Holding = "traces";
  dumpAnswers = false;
  private texts = new Texts();
  /** What the harness said of each failed program. */
  private accounts = new Map<Ungraded, Pick<Ungraded, "outcome" | "reason">>();

  constructor(private tools: Tools) {
    this.traces = new TraceWriter(tools.storage, tools.platform);
  }

  /** With no kind, answers are looked for in case they are needed. */
  add({response, answer, correct, outcome, reason, tokens, finish, seed}: DumpSample, kind?: Kind): Ungraded {
    const {texts} = this;
    const sample = {...BLANK};
    sample.dumpCorrect = correct ?? null;
    sample.tokens = tokens === undefined ? null : Math.round(tokens);
    sample.finish = finish === undefined ? null : texts.of(finish);
    sample.seed = Number.isSafeInteger(seed) ? seed! : null;
    if (answer !== undefined) this.dumpAnswers = true;
    if (answer) sample.dumpAnswer = texts.of(answer.length > LONGEST_ANSWER ? this.shorten(answer) : answer);
    if (response === undefined) this.lower(answer === undefined ? "verdicts" : "answers");
    else {
      sample.trace = this.traces.add(response);
      sample.length = response.length;
      if (!kind || canVote(kind)) findAnswer(sample, response, texts);
    }
    if (outcome) this.accounts.set(sample, {outcome, reason: reason === undefined ? null : texts.of(reason)});
    this.samples.push(sample);
    return sample;
  }

  /** The samples, once their kind is known for certain. */
  as(kind: Kind): Ungraded[] {
    if (canVote(kind)) return this.samples;
    this.samples.forEach(forgetAnswers);
    for (const [sample, account] of this.accounts) Object.assign(sample, account);
    return this.samples;
  }

  lower(holds: Holding): void {
    if (HOLDINGS.indexOf(holds) > HOLDINGS.indexOf(this.holds)) this.holds = holds;
  }

  private shorten(answer: string): string {
    return `${answer.slice(0, LONGEST_ANSWER)}… ${this.tools.platform.sha256(answer).slice(0, 8)}`;
  }
}

/** The distinct problems of one file. */
export class FileProblems {
  readonly list: Incoming[] = [];
  private indexOf = new Map<string, number>();

  constructor(
    private file: DumpFile,
    private tools: Tools
  ) {}

  /** The index of a record's problem in the list. */
  async add({images, ...problem}: DumpProblem, place: string): Promise<number> {
    const where = `${this.file.name}, ${place}`;
    const {id, question, gold, choices} = problem;
    if (id === undefined && !question) {
      throw new Refusal(
        "This row has neither an id nor a question, so it cannot be told which problem it belongs to.",
        "Name the column with --map problem=COLUMN or --map question=COLUMN.",
        where
      );
    }
    const keepImages = async (): Promise<Partial<Incoming>> =>
      images ? this.tools.images.keep(images, this.file) : {};
    const shown = id === undefined ? await keepImages() : null;
    const key = shown ? JSON.stringify([question, gold, choices, shown]) : `#${id}`;
    const index = this.indexOf.get(key);
    if (index !== undefined) {
      checkSame(this.list[index], problem, where);
      return index;
    }
    // A copy, because a reader's text may be a slice of a large chunk.
    const copy = structuredClone({key, problem});
    this.indexOf.set(copy.key, this.list.length);
    return this.list.push({...copy.problem, ...(shown ?? (await keepImages())), where}) - 1;
  }
}

function checkSame(first: Incoming, {id, question, gold, columns}: DumpProblem, where: string): void {
  const refuse = (here: string, there: string): Refusal =>
    new Refusal(
      `Problem ${id} ${here} here, but ${there} at ${first.where}.`,
      "One id must name one problem. Name the right column with --map problem=COLUMN, or with --map benchmark=COLUMN if the file holds several benchmarks.",
      where
    );
  if (question && first.question && question !== first.question) {
    const [here, there] = wordings([question, first.question]);
    if (here?.text !== there?.text) {
      const [a, b] = differingParts(question, first.question);
      throw refuse(`asks ${a}`, b);
    }
  }
  if (gold && first.gold && !goldsAgree(gold, first.gold))
    throw refuse(`has the gold ${excerpt(gold)}`, excerpt(first.gold));
  first.question ||= question;
  first.gold ||= gold;
  // A column that varies within a problem describes its samples.
  for (const name in first.columns)
    if (first.columns[name] !== columns[name]) first.columns = without(first.columns, name);
}

function without<T>(record: Record<string, T>, name: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => key !== name));
}

/** One file's rows for one benchmark and one step. */
export interface Draft {
  dump: Dump;
  file: string;
  /** As the file states them. */
  benchmark?: string;
  step?: number;
  problems: FileProblems;
  batch: SampleBatch;
  /** The index of each sample's problem. */
  problemOf: number[];
  counts: {problem: number; n: number; c: number; seed?: string}[];
}

export interface DraftOptions {
  kind?: Kind;
  /** Rows that name another benchmark or step are left out. */
  only?: {benchmark?: string; step?: number};
  /** Called with the number of samples in each record. */
  onSamples?: (count: number) => void;
}

/** Reads a whole dump. Refuses one with no samples at all. */
export async function readDrafts(
  dump: Dump,
  file: DumpFile,
  tools: Tools,
  {kind, only = {}, onSamples}: DraftOptions = {}
): Promise<Draft[]> {
  const drafts = new Map<string, Draft>();
  let empty = true;
  const wanted = <T>(value: T | undefined, choice: T | undefined): boolean =>
    value === undefined || choice === undefined || value === choice;

  for await (const {where, problem, samples, counts, benchmark, step, stated} of dump.records) {
    const key = `${step}/${benchmark}`;
    if (samples.length === 0 && !counts?.n) continue;
    empty = false;
    if (!wanted(benchmark ?? dump.benchmark, only.benchmark) || !wanted(step, only.step)) continue;
    let draft = drafts.get(key);
    if (!draft) {
      const [problems, batch] = [new FileProblems(file, tools), new SampleBatch(tools)];
      drafts.set(
        key,
        (draft = {
          dump: stated ? {...dump, ...stated} : dump,
          file: file.name,
          benchmark,
          step,
          problems,
          batch,
          problemOf: [],
          counts: []
        })
      );
    }
    const index = await draft.problems.add(problem, where);
    if (counts) {
      draft.counts.push({problem: index, ...counts});
      draft.batch.lower("counts");
    }
    for (const sample of samples) {
      draft.batch.add(sample, kind ?? draft.dump.kind);
      draft.problemOf.push(index);
    }
    await draft.batch.traces.drain();
    onSamples?.(counts?.n ?? samples.length);
  }
  if (empty) throw new Refusal("It holds no samples.", "Check that the job that wrote it has finished.", file.name);
  for (const draft of drafts.values()) {
    await draft.batch.traces.close();
    draft.benchmark ??= dump.benchmark;
  }
  return [...drafts.values()].filter(({benchmark}) => wanted(benchmark, only.benchmark));
}

/** A hash of all that a draft holds. */
export function draftHash({dump, step, problems, batch, problemOf, counts}: Draft, {sha256}: Platform): string {
  const hashes = [sha256(JSON.stringify([dump.settings, step, counts, problemOf]))];
  for (const {where, ...problem} of problems.list) hashes.push(sha256(JSON.stringify(problem)));
  for (const field of ["trace", "dumpCorrect", "dumpAnswer", "tokens", "finish", "seed"] as const) {
    hashes.push(sha256(batch.samples.map((sample) => sample[field]).join("\n")));
  }
  return sha256(hashes.join("")).slice(0, 32);
}
