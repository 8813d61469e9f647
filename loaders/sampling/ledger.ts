// The samples of one run and benchmark, on their way from the server to the study's Parquet.
import {extent} from "d3-array";
import type {Sample} from "../../src/lib/model/sample.js";
import type {StopRule} from "../../src/lib/model/study.js";
import {wholeRounds} from "./draw.js";
import type {Generated} from "./generate.js";
import {Journal, readJournal} from "./journal.js";
import {sum} from "../../src/lib/stats/count.js";
import {stoppedCount} from "../../src/lib/stats/stopping.js";
import {Stopper} from "./stopper.js";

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
  /** Those of the stored samples, by problem and number. */
  private readonly verdicts = new Map<string, boolean[]>();
  private accuracy: number | null = null;
  /** Only where sampling stops early. */
  readonly stopper?: Stopper;

  constructor(
    path: string,
    private readonly problems: string[],
    stored: Sample[],
    private readonly store: (entries: Entry[]) => Promise<Sample[]>,
    private readonly timeScale = 1,
    rule?: StopRule
  ) {
    this.stopper = rule && new Stopper(rule, problems, (problem, sample) => this.has(problem, sample));
    this.journal = new Journal(path);
    for (const {problem, sample} of stored) this.hold(problem, sample);
    this.tally(stored);
    // A crash between storing and trimming the journal leaves samples in both.
    for (const entry of readJournal<Entry>(path)) if (this.hold(entry.problem, entry.sample)) this.pending.push(entry);
  }

  has(problem: string, sample: number): boolean {
    return this.held.get(problem)?.has(sample) ?? false;
  }

  /** Whether a sample is neither held nor made needless by the verdicts before it. */
  lacks(problem: string, sample: number): boolean {
    return !this.has(problem, sample) && (this.stopper?.mayNeed(problem, sample) ?? true);
  }

  /** The samples that are only in the journal, of the problems that are being sampled. */
  unstored(): Entry[] {
    const sampled = new Set(this.problems);
    return this.pending.filter(({problem}) => sampled.has(problem));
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

  /** That of the stored samples; null before the first whole round. */
  passAtOne(): number | null {
    return this.accuracy;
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
    const isDone = (problem: string, sample: number): boolean => !this.lacks(problem, sample);
    this.rounds = wholeRounds(this.problems, isDone, this.rounds, this.stopper?.rule.n);
    const order = new Map(this.problems.map((problem, i) => [problem, i]));
    // Past the sample that settled a problem there may be a gap, where a kill lost one.
    const unbroken = this.problems.map((id) => wholeRounds([id], (...at) => this.has(...at), 0, this.rounds));
    const ready = this.pending.filter(({problem, sample}) => sample < unbroken[order.get(problem) ?? -1]);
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
    for (const {problem, sample, correct} of samples) {
      const own = this.verdicts.get(problem) ?? [];
      own[sample] = correct;
      this.verdicts.set(problem, own);
      this.stopper?.record(problem, sample, correct);
    }
    const all = this.problems.map((problem) => this.verdicts.get(problem) ?? []);
    const sizes = all.map(({length}) => length);
    const [least = 0, reached] = extent(sizes);
    // A run that once stopped early has more samples of its hard problems, so only the whole rounds count.
    const rule = this.stopper?.rule ?? {correct: 0, atLeast: least, n: least};
    const counts = all.map((outcomes) => stoppedCount(outcomes, rule, reached));
    this.accuracy = least > 0 ? sum(counts.map(({n, c}) => c / n)) / counts.length : null;
  }
}
