// Drawing a run that stops early: each sample is graded as it arrives, and the verdicts choose the next jobs.
import type {Entry} from "./ledger.js";
import type {Ask} from "./draw.js";
import type {Stopper} from "./stopper.js";
import type {Job, Jobs} from "./tasks.js";

export class StoppingDraw {
  private ungraded: Entry[] = [];
  private grading: Promise<void> | null = null;
  private failure: unknown;
  private underWay = 0;
  private wake = (): void => {};

  /** @param verdictsOf Gives the verdicts that the study will give. */
  constructor(
    readonly stopper: Stopper,
    private readonly verdictsOf: (entries: Entry[]) => Promise<boolean[]>
  ) {}

  /** Those that arrive while programs are being run are graded together next. */
  grade(entries: Entry[], onError: (error: unknown) => void = () => {}): void {
    for (const entry of entries) this.ungraded.push(entry);
    if (!this.failure && this.ungraded.length > 0) this.grading ??= this.gradeAll(onError);
  }

  /** Waits for the verdicts that are on their way, and throws if any could not be given. */
  async graded(): Promise<void> {
    await this.grading;
    if (this.failure) throw this.failure;
  }

  *jobs(batch: number, jobFor: (ask: Ask) => Job["run"]): Jobs {
    while (!this.failure) {
      const ask = this.stopper.take(batch);
      if (ask) yield {round: ask.samples[0], run: this.tracked(jobFor(ask))};
      else if (this.underWay > 0 || this.grading) yield new Promise<void>((resolve) => (this.wake = resolve));
      else return;
    }
  }

  private tracked(run: Job["run"]): Job["run"] {
    this.underWay++;
    return (done) =>
      run(done).finally(() => {
        this.underWay--;
        this.wake();
      });
  }

  private async gradeAll(onError: (error: unknown) => void): Promise<void> {
    try {
      do {
        const entries = this.ungraded.splice(0);
        const verdicts = await this.verdictsOf(entries);
        entries.forEach(({problem, sample}, i) => this.stopper.record(problem, sample, verdicts[i]));
        this.wake();
      } while (this.ungraded.length > 0);
    } catch (error) {
      onError((this.failure = error));
    }
    this.grading = null;
    this.wake();
  }
}
