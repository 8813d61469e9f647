import type {ServerResponse} from "node:http";
import {setTimeout as sleep} from "node:timers/promises";
import type {Notify} from "../notify.js";

/** A page asks for its files in bursts. This long after the last, it has them all. */
const QUIET_MS = 250;

/** One long job at a time, which goes on only while the server has nothing to answer. */
export class Background {
  private job?: Promise<unknown>;
  private answering = 0;
  private lastAnswer = performance.now();
  private stopped = false;

  constructor(private notify: Notify) {}

  /** Does nothing while another job runs. The job awaits `turn` between its pieces. */
  start(work: (turn: () => Promise<void>) => Promise<unknown>): void {
    this.job ??= this.turn()
      .then(() => work(() => this.turn()))
      .catch((error: Error) => this.stopped || this.notify(error.message))
      .finally(() => (this.job = undefined));
  }

  yieldTo(response: ServerResponse): void {
    this.answering++;
    response.once("close", () => {
      this.answering--;
      this.lastAnswer = performance.now();
    });
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.job;
  }

  private async turn(): Promise<void> {
    while (!this.stopped && (this.answering > 0 || performance.now() - this.lastAnswer < QUIET_MS)) await sleep(50);
    if (this.stopped) throw new Error("The server has stopped.");
  }
}
