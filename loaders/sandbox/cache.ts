// What has been run already, so that an interrupted job goes on where it stopped.
import {appendFileSync, mkdirSync} from "node:fs";
import {join} from "node:path";
import {parsedOrNull, readText, replaceFile} from "../files.js";
import type {Result} from "./tester.js";

/** One problem's verdicts, a line for each program, and what is known of its expected answers. */
export class ProblemCache {
  private readonly results = new Map<string, Result>();

  private constructor(
    private readonly folder: string,
    private readonly key: string
  ) {}

  /** @param key A hash of the tests and of all that runs them. */
  static async open(folder: string, key: string): Promise<ProblemCache> {
    const cache = new ProblemCache(folder, key);
    for (const line of (await readText(cache.path("jsonl")))?.split("\n") ?? []) {
      const [program, outcome, reason = ""] = (parsedOrNull(line) ?? []) as [string?, Result["outcome"]?, string?];
      if (program && outcome) cache.results.set(program, {outcome, reason});
    }
    return cache;
  }

  get(program: string): Result | undefined {
    return this.results.get(program);
  }

  /** A line starts with its break, so that one which a kill cut short does not spoil the next. */
  keep(program: string, {outcome, reason}: Result): void {
    mkdirSync(this.folder, {recursive: true});
    appendFileSync(this.path("jsonl"), `\n${JSON.stringify([program, outcome, reason])}`);
  }

  async expected(): Promise<unknown> {
    return parsedOrNull(await readText(this.path("json")));
  }

  keepExpected(expected: unknown): Promise<void> {
    return replaceFile(this.path("json"), JSON.stringify(expected));
  }

  private path(ending: string): string {
    return join(this.folder, `${this.key}.${ending}`);
  }
}
