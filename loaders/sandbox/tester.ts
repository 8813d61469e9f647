// One sandbox, and the tester inside it. It holds one problem at a time.
import {spawn, type ChildProcessWithoutNullStreams} from "node:child_process";
import {createInterface} from "node:readline";
import type {Program} from "../../src/lib/grading/code/extract.js";
import type {Tests} from "../../src/lib/grading/code/forms.js";
import type {Outcome, TestSet} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import {launch, noSandbox} from "./sandbox.js";

export interface Result {
  outcome: Outcome;
  reason: string;
}

export type Source = Pick<Program, "text" | "continues" | "fenced">;

export class Tester {
  /** Its version. */
  python = "";
  private readonly lines: AsyncIterator<string>;
  private readonly ended: Promise<string>;
  private where?: string;

  private constructor(private readonly child: ChildProcessWithoutNullStreams) {
    this.lines = createInterface({input: child.stdout})[Symbol.asyncIterator]();
    let said = "";
    child.stderr.on("data", (data) => (said = (said + data).slice(-2000)));
    // A tester that has gone is noticed by its silence.
    child.stdin.on("error", () => {});
    this.ended = new Promise((resolve) => {
      child.on("error", (error) => resolve(error.message));
      child.on("close", () => resolve(said.trim().split("\n").at(-1) || "it gave no reason"));
    });
  }

  /** Refuses unless a program can really be run. */
  static async start(sandbox: boolean): Promise<Tester> {
    const {command, args, ...options} = launch(sandbox);
    // In a group of its own, a Ctrl-C does not reach a program and pass for its failure.
    const tester = new Tester(spawn(command, args, {...options, detached: true}));
    const {value} = await tester.lines.next();
    if (value) return Object.assign(tester, {python: JSON.parse(value).python as string});
    const why = await tester.ended;
    throw sandbox ? noSandbox(why) : new Refusal(`Python did not start: ${why}.`, "Install Python 3.9 or later.");
  }

  /** @param expected What `run` gave for this problem before. */
  async load(id: string, {form, row}: Tests, tests: TestSet, expected: unknown): Promise<void> {
    this.where = `problem ${id}`;
    await this.ask({form, row, tests, expected});
  }

  run({text, continues, fenced}: Source): Promise<Result & {expected: unknown}> {
    return this.ask({text, continues, fenced});
  }

  async close(): Promise<void> {
    const {pid, exitCode, signalCode} = this.child;
    if (pid && exitCode === null && signalCode === null) process.kill(-pid, "SIGKILL");
    await this.ended;
  }

  private async ask<T>(request: object): Promise<T> {
    this.child.stdin.write(`${JSON.stringify(request)}\n`);
    const {value} = await this.lines.next();
    if (!value) {
      throw new Refusal(
        `The test runner stopped: ${await this.ended}.`,
        "Check that the machine has memory to spare and that the problem's tests end. Verdicts so far are kept for the next try.",
        this.where
      );
    }
    const reply = JSON.parse(value);
    if (reply.fault) throw new Refusal(reply.fault, "Mend the problem, or take it out of the problem set.", this.where);
    return reply;
  }
}
