import {fileURLToPath} from "node:url";
import {localFile} from "../../../loaders/dumps/files.js";
import {openDump} from "../../../src/lib/dumps/index.js";

export const FIXTURES = fileURLToPath(new URL("../../fixtures/dumps/", import.meta.url));

export const fixture = (name) => localFile(FIXTURES + name, name);

/** PASSK_FUZZ=100 runs a hundred times as many cases. */
export const fuzzRuns = (count) => ({seed: 8, numRuns: count * Number(process.env.PASSK_FUZZ ?? 1)});

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** A file in memory that arrives `chunk` bytes at a time. */
export function memoryFile(content, {name = "dump", chunk = 65536} = {}) {
  const bytes = Array.isArray(content) ? Buffer.from(jsonl(content)) : Buffer.from(content);
  return {
    name,
    size: bytes.length,
    slice: async (start, end) => bytes.subarray(start, end),
    async *stream() {
      for (let start = 0; start < bytes.length; start += chunk) yield bytes.subarray(start, start + chunk);
    }
  };
}

/** Reads a file, its text, or rows as JSON Lines. `counts` has each problem's [n, c], in order of first appearance. */
export async function read(source, options = {}) {
  const dump = await openDump(source.stream ? source : memoryFile(source), options);
  const records = [];
  const problems = new Map();
  for await (const record of dump.records) {
    records.push(record);
    const key = record.problem.id ?? record.problem.question;
    const {problem, samples, count} = problems.get(key) ?? {problem: record.problem, samples: [], count: [0, 0]};
    samples.push(...record.samples);
    count[0] += record.counts?.n ?? record.samples.length;
    count[1] += record.counts?.c ?? record.samples.filter(({correct}) => correct).length;
    problems.set(key, {problem, samples, count});
  }
  const all = [...problems.values()];
  return {
    ...dump,
    records,
    said: dump.notices.join("\n"),
    problems: all.map(({problem}) => problem),
    samples: all.flatMap(({samples}) => samples),
    counts: all.map(({count}) => count)
  };
}
