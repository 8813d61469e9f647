// Samples on their way into a part. Their text is written at once, and the rest waits to be paired and graded.
import type {DumpSample} from "../dumps/types.js";
import {canVote, HOLDINGS, type Holding, type Kind} from "../model/study.js";
import {UNKNOWN, type Sample} from "../model/sample.js";
import {findAnswer, forgetAnswers, GIVEN_FIELDS, LONGEST_ANSWER, Texts, type Ungraded} from "./grade.js";
import {OwnColumns} from "./own-columns.js";
import type {Hasher} from "./storage.js";
import type {Store} from "./store.js";
import {TraceWriter} from "./trace-file.js";

export interface Pending extends Ungraded {
  /** Its problem's place in the list of its file's problems. */
  place: number;
  /** What the harness said of a failed program. */
  account: Pick<Sample, "outcome" | "reason"> | null;
}

const BLANK: Pending = {
  problem: "",
  sample: -1,
  correct: false,
  ...UNKNOWN,
  own: null,
  lastNumber: null,
  place: -1,
  account: null
};
const FIELDS = Object.keys(BLANK) as (keyof Pending)[];

/** About what a sample takes in memory, and each of its own columns. */
const SAMPLE_BYTES = 400;
const COLUMN_BYTES = 40;

/** Responses of a few words, like bare verdicts, can be the same by chance. */
export const DISTINCTIVE_LENGTH = 20;

/** Gives a group of samples, with at least these fields. */
type Group = (fields: (keyof Pending)[]) => Pending[] | Promise<Pending[]>;

export class SampleBatch {
  readonly traces: TraceWriter;
  readonly own = new OwnColumns();
  holds: Holding = "traces";
  dumpAnswers = false;
  size = 0;
  /** How many have a verdict from the dump. */
  verdicts = 0;
  /** Those since the last group ended. */
  open: Pending[] = [];
  private textLength = 0;
  private texts = new Texts();
  private ended: Group[] = [];
  private hashers: Hasher[] = [];

  constructor(private store: Store) {
    this.traces = new TraceWriter(store.storage, store.platform);
  }

  /** Whether the text is long enough to tell one seed's samples from another's. */
  get isDistinctive(): boolean {
    return this.size > 0 && this.textLength >= DISTINCTIVE_LENGTH * this.size;
  }

  addAll(samples: DumpSample[], place: number, kind?: Kind): void {
    for (const sample of samples) this.add(sample, kind).place = place;
  }

  /** With no kind, answers are looked for in case they are needed. */
  add({response, answer, correct, outcome, reason, tokens, finish, seed, columns}: DumpSample, kind?: Kind): Pending {
    const {texts} = this;
    const sample = {...BLANK};
    sample.dumpCorrect = correct ?? null;
    sample.tokens = tokens === undefined ? null : Math.round(tokens);
    sample.finish = finish === undefined ? null : texts.of(finish);
    sample.seed = seed !== undefined && Number.isSafeInteger(seed) ? seed : null;
    if (answer !== undefined) this.dumpAnswers = true;
    if (answer) sample.dumpAnswer = texts.of(answer.length > LONGEST_ANSWER ? this.shorten(answer) : answer);
    if (response === undefined) this.lower(answer === undefined ? "verdicts" : "answers");
    else {
      sample.trace = this.traces.add(response);
      sample.length = response.length;
      if (!kind || canVote(kind)) findAnswer(sample, response, texts);
    }
    if (outcome) sample.account = {outcome, reason: reason === undefined ? null : texts.of(reason)};
    if (columns) sample.own = this.own.rowOf(columns, (text) => texts.of(text));
    if (correct !== undefined) this.verdicts++;
    this.textLength += sample.length ?? -Infinity;
    this.size++;
    this.open.push(sample);
    return sample;
  }

  lower(holds: Holding): void {
    if (HOLDINGS.indexOf(holds) > HOLDINGS.indexOf(this.holds)) this.holds = holds;
  }

  async endGroup(): Promise<void> {
    const {open: samples, store} = this;
    if (samples.length === 0) return;
    const column = (field: keyof Pending): unknown[] => samples.map((sample) => sample[field]);
    GIVEN_FIELDS.forEach((field, i) => {
      const hasher = (this.hashers[i] ??= store.platform.hasher());
      hasher.update((this.ended.length > 0 ? "\n" : "") + column(field).join("\n"));
    });
    const fits = store.scratch.reserve(
      samples.length * (SAMPLE_BYTES + COLUMN_BYTES * this.own.list.length) + this.texts.size
    );
    this.ended.push(fits ? held(samples) : parked(await store.scratch.park(FIELDS.map(column)), samples.length));
    [this.open, this.texts] = [[], new Texts()];
  }

  /** A hash of each field that the dump gave, whatever the groups that it came in. No more can be added after. */
  hashes(): string[] {
    const hashers = this.hashers.splice(0);
    return GIVEN_FIELDS.map((_, i) => (hashers[i] ?? this.store.platform.hasher()).hex());
  }

  /** The samples, a group at a time. `ids` has the id of the problem in each place. */
  async *groups<Field extends keyof Pending>(
    ids: string[],
    fields: readonly Field[] = FIELDS as Field[]
  ): AsyncGenerator<Pick<Pending, Field | "problem">[]> {
    for (const group of this.ended) {
      const samples = await group(["place", ...fields]);
      samples.forEach((sample) => (sample.problem = ids[sample.place]));
      yield samples;
    }
  }

  private shorten(answer: string): string {
    return `${answer.slice(0, LONGEST_ANSWER)}… ${this.store.platform.sha256(answer).slice(0, 8)}`;
  }
}

function held(samples: Pending[]): Group {
  return () => samples;
}

/** Its file has a line for each field. */
function parked(read: () => Promise<Iterable<string>>, size: number): Group {
  return async (fields) => {
    const lines = [...(await read())];
    const samples = Array.from({length: size}, () => ({...BLANK}));
    for (const field of new Set(fields)) {
      const values: unknown[] = JSON.parse(lines[FIELDS.indexOf(field)]);
      samples.forEach((sample, i) => ((sample[field] as unknown) = values[i]));
    }
    return samples;
  };
}

/** The samples, once their kind is known for certain. */
export function asKind(samples: Pending[], kind: Kind): Ungraded[] {
  if (canVote(kind)) return samples;
  for (const sample of samples) {
    forgetAnswers(sample);
    Object.assign(sample, sample.account);
  }
  return samples;
}
