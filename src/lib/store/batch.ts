// Samples on their way into a part. Their text is written at once, and the rest waits to be paired and graded.
import type {DumpSample} from "../dumps/types.js";
import {canVote, HOLDINGS, type Holding, type Kind} from "../model/study.js";
import {UNKNOWN, type Sample} from "../model/sample.js";
import {findAnswer, forgetAnswers, Texts, type Ungraded} from "./grade.js";
import {OwnColumns} from "./own-columns.js";
import type {Columns} from "./sample-file.js";
import {randomName, writeFile, type Hasher, type Platform, type Storage} from "./storage.js";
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

const HASHED = ["trace", "dumpCorrect", "dumpAnswer", "tokens", "finish", "seed"] as const;
const FOUND = ["answer", "answerStart", "answerEnd", "reason", "lastNumber"] as const;
const PARKED = ["place", "length", "account", "own", ...HASHED, ...FOUND] as const;
type Parked = (typeof PARKED)[number];

/** Some harnesses give the whole response as the answer. */
const LONGEST_ANSWER = 1000;

/** Responses of a few words, like bare verdicts, can be the same by chance. */
const TELLING_LENGTH = 20;

/** Samples are parked in scratch files, a line of JSON for each field, so that memory does not grow with a dump. */
export class SampleBatch {
  readonly traces: TraceWriter;
  readonly own = new OwnColumns();
  holds: Holding = "traces";
  dumpAnswers = false;
  size = 0;
  /** How many have a verdict from the dump. */
  judged = 0;
  /** Those that are not parked. */
  held: Pending[] = [];
  private textLength = 0;
  private texts = new Texts();
  private files: string[] = [];
  private hashers?: Hasher[];

  constructor(private tools: {storage: Storage; platform: Platform}) {
    this.traces = new TraceWriter(tools.storage, tools.platform);
  }

  /** Whether the text is long enough to tell one seed's samples from another's. */
  get isTelling(): boolean {
    return this.size > 0 && this.textLength >= TELLING_LENGTH * this.size;
  }

  /** With no kind, answers are looked for in case they are needed. */
  add({response, answer, correct, outcome, reason, tokens, finish, seed, columns}: DumpSample, kind?: Kind): Pending {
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
    if (outcome) sample.account = {outcome, reason: reason === undefined ? null : texts.of(reason)};
    if (columns) sample.own = this.own.rowOf(columns, (text) => texts.of(text));
    if (correct !== undefined) this.judged++;
    this.textLength += sample.length ?? -Infinity;
    this.size++;
    this.held.push(sample);
    return sample;
  }

  lower(holds: Holding): void {
    if (HOLDINGS.indexOf(holds) > HOLDINGS.indexOf(this.holds)) this.holds = holds;
  }

  async park(): Promise<void> {
    const {held, tools} = this;
    if (held.length === 0) return;
    const columns = PARKED.map((field) => held.map((sample) => sample[field]));
    [this.held, this.texts] = [[], new Texts()];
    (this.hashers ??= HASHED.map(() => tools.platform.hasher())).forEach((hasher, i) =>
      hasher.update((this.files.length > 0 ? "\n" : "") + columns[PARKED.indexOf(HASHED[i])].join("\n"))
    );
    this.files.push(
      await park(
        tools.storage,
        columns.map((column) => JSON.stringify(column))
      )
    );
  }

  /** A hash of each field that the dump gave, whatever the files that it was parked in. No more can be added after. */
  hashes(): string[] {
    return HASHED.map((_, i) => (this.hashers?.[i] ?? this.tools.platform.hasher()).hex());
  }

  /** Some fields of the parked samples, a file at a time. `ids` has the id of the problem in each place. */
  async *columns<Key extends Parked>(
    ids: string[],
    fields: readonly Key[]
  ): AsyncGenerator<Columns<Pick<Pending, Key | "problem">>> {
    for (const file of this.files) {
      const lines = await unpark(this.tools.storage, file);
      const column = (field: Parked): unknown[] => JSON.parse(lines[PARKED.indexOf(field)]);
      const problem = (column("place") as number[]).map((place) => ids[place]);
      yield Object.fromEntries([["problem", problem], ...fields.map((field) => [field, column(field)])]);
    }
  }

  async *parked(ids: string[]): AsyncGenerator<Pending[]> {
    for await (const columns of this.columns(ids, PARKED)) {
      yield columns.problem.map((problem, i) => {
        const sample = {...BLANK};
        sample.problem = problem;
        for (const field of PARKED) (sample[field] as unknown) = columns[field][i];
        return sample;
      });
    }
  }

  private shorten(answer: string): string {
    return `${answer.slice(0, LONGEST_ANSWER)}… ${this.tools.platform.sha256(answer).slice(0, 8)}`;
  }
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

/** No index names a parked file, so it never enters the store. */
export async function park(storage: Storage, lines: string[]): Promise<string> {
  const name = `parked/${randomName()}.jsonl`;
  await writeFile(storage, name, new TextEncoder().encode(lines.join("\n")));
  return name;
}

export async function unpark(storage: Storage, name: string): Promise<string[]> {
  return new TextDecoder().decode(await storage.read(name)).split("\n");
}
