// The samples of one run and benchmark, on their way from the server to the study's Parquet.
import type {Sample} from "../../src/lib/model/sample.js";
import {wholeRounds} from "./draw.js";
import type {Generated} from "./generate.js";
import {Journal, readJournal} from "./journal.js";
import {sum} from "../../src/lib/stats/count.js";

export interface Entry extends Omit<Generated, "logprobs"> {
  problem: string;
  sample: number;
}

/** Parts come quickly at first, so that there is soon a report, and then seldom, so that they are few. */
const FIRST_PAUSE = 2000;
const LONGEST_PAUSE = 600_000;
const MOST_CHARACTERS = 64e6;

/** Every sample goes to the journal at once. Whole rounds then move on to the store. */
export class Ledger {
  private readonly held = new Map<string, Set<number>>();
  private readonly journal: Journal<Entry>;
  private pending: Entry[] = [];
  private characters = 0;
  private rounds = 0;
  private storing: Promise<void> | null = null;
  private timer: NodeJS.Timeout | undefined;
  private pause = FIRST_PAUSE;
  private readonly counts = new Map<string, {n: number; c: number}>();

  constructor(
    path: string,
    private readonly problems: string[],
    stored: Sample[],
    private readonly store: (entries: Entry[]) => Promise<Sample[]>,
    private readonly timeScale = 1
  ) {
    this.journal = new Journal(path);
    for (const {problem, sample} of stored) this.hold(problem, sample);
    this.tally(stored);
    // A crash between storing and trimming the journal leaves samples in both.
    for (const entry of readJournal<Entry>(path)) if (this.hold(entry.problem, entry.sample)) this.pending.push(entry);
  }

  has(problem: string, sample: number): boolean {
    return this.held.get(problem)?.has(sample) ?? false;
  }

  hasAny(problem: string): boolean {
    return this.held.has(problem);
  }

  /** @param onError Told if a later store fails. */
  add(entry: Entry, onError: (error: unknown) => void): void {
    this.journal.append(entry);
    this.hold(entry.problem, entry.sample);
    this.pending.push(entry);
    const flush = (): void => void this.flush().catch(onError);
    if ((this.characters += entry.response.length) > MOST_CHARACTERS && !this.storing) flush();
    else this.timer ??= setTimeout(flush, this.pause * this.timeScale);
  }

  /** The mean over problems of the stored samples' accuracy; null before the first whole round. */
  passAtOne(): number | null {
    const counts = this.problems.flatMap((problem) => this.counts.get(problem) ?? []);
    return counts.length < this.problems.length ? null : sum(counts.map(({n, c}) => c / n)) / counts.length;
  }

  /** Stores the whole rounds. The rest stay in the journal. */
  async flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.characters = 0;
    while (this.storing) await this.storing.catch(() => {});
    await (this.storing = this.storeRounds().finally(() => (this.storing = null)));
  }

  async close(): Promise<void> {
    await this.flush().finally(() => this.journal.close());
  }

  private async storeRounds(): Promise<void> {
    this.rounds = wholeRounds(this.problems, (problem, sample) => this.has(problem, sample), this.rounds);
    const order = new Map(this.problems.map((problem, i) => [problem, i]));
    const ready = this.pending.filter(({problem, sample}) => sample < this.rounds && order.has(problem));
    if (!ready.length) return;
    ready.sort((a, b) => order.get(a.problem)! - order.get(b.problem)! || a.sample - b.sample);
    this.tally(await this.store(ready));
    const moved = new Set(ready);
    this.journal.replace((this.pending = this.pending.filter((entry) => !moved.has(entry))));
    this.pause = Math.min(LONGEST_PAUSE, 2 * this.pause);
  }

  /** Whether it is new. */
  private hold(problem: string, sample: number): boolean {
    const samples = this.held.get(problem) ?? new Set();
    this.held.set(problem, samples);
    return samples.size < samples.add(sample).size;
  }

  private tally(samples: Sample[]): void {
    for (const {problem, correct} of samples) {
      const {n, c} = this.counts.get(problem) ?? {n: 0, c: 0};
      this.counts.set(problem, {n: n + 1, c: c + Number(correct)});
    }
  }
}
