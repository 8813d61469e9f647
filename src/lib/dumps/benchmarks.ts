// A benchmark's name is published, so a path on someone's machine must not become one.
import {quote, Unclear} from "./errors.js";

/** `openai/gsm8k` is a name on a hub, and not a path. */
const PATH = /^([/~]|\.\.?\/|(data|datasets?)\/)|\\|\/.*\/|\.(jsonl?|csv|tsv|parquet|arrow|txt)(\.gz|\.zst)?$/i;
const NAMELESS = /^(|test|train|val|valid|validation|dev|eval|data|datasets?|default|main)([-_]\d+-of-\d+.*)?$/i;

/** A path gives its last part that names anything: `aime24` of `/home/me/aime24/test.jsonl`. */
export function benchmarkName(written: string): string {
  if (!PATH.test(written)) return written;
  const parts = written.replace(/\.[a-z]+(\.gz|\.zst)?$/i, "").split(/[/\\]/);
  const [folder = "", last] = parts.filter(Boolean).slice(-2);
  // Further up lie the names of people and machines.
  return last === undefined || NAMELESS.test(last) ? (NAMELESS.test(folder) && last) || folder || "data" : last;
}

export class BenchmarkNames {
  private names = new Map<string, string>();

  /** Refuses two paths that would be pooled under one name. */
  of(written: string): string {
    const known = this.names.get(written);
    if (known !== undefined) return known;
    const name = benchmarkName(written);
    const other = [...this.names].find((entry) => entry[1] === name);
    if (other) {
      throw new Unclear(
        `The benchmarks ${quote(other[0], 200)} and ${quote(written, 200)} would both be named ${quote(name)}.`,
        "Pick the part that tells them apart with --map 'benchmark=COLUMN~REGEX'. If they are one, pass --map benchmark=none."
      );
    }
    this.names.set(written, name);
    return name;
  }
}
