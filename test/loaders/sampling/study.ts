import {mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {onTestFinished} from "vitest";
import {stringify} from "yaml";
import {Study} from "../../../loaders/study/study.js";
import {updateStudy} from "../../../loaders/site/update.js";
import {range, timeScale} from "./serve.js";

export const problemRows = (count: number) =>
  range(count).map((i) => ({id: `p${i}`, question: `Question ${i}`, answer: "1"}));

/** A study with one benchmark, `sums`. Each run is given as its changes to a `sample:` block for `server`. */
export function newStudy(server, runs: object = {base: {}}, more = {}) {
  const dir = mkdtempSync(join(tmpdir(), "passk-sampling-"));
  onTestFinished(() => rmSync(dir, {recursive: true}));
  const study = {
    dir,
    /** What sampling has written to the terminal. */
    said: "",
    write: (name: string, rows: object[]) =>
      writeFileSync(join(dir, name), rows.map((row) => `${JSON.stringify(row)}\n`).join("")),
    declare(blocks: object, rest = more) {
      const sample = {
        server: server.url,
        model: "fake-model",
        n: 4,
        template: "{question}",
        max_tokens: 256,
        concurrency: 4
      };
      const entries = Object.entries(blocks).map(([run, block], i) => [
        run,
        {role: i ? "rl" : "base", sample: {...sample, ...block}}
      ]);
      const config = {benchmarks: {sums: {problems: "sums.jsonl"}}, runs: Object.fromEntries(entries), ...rest};
      writeFileSync(join(dir, "study.yaml"), stringify(config));
    },
    sample: (options = {}) =>
      updateStudy(dir, {sample: {timeScale, env: {}, output: {write: (text) => (study.said += text)}, ...options}}),
    open: () => Study.open(dir),
    /** The shown samples with their texts, by problem and then by number. */
    async samples(run = "base", benchmark = "sums") {
      const all = [];
      for await (const {sample, response} of (await Study.open(dir)).traces(benchmark, run))
        all.push({...sample, response});
      return all.sort((a, b) => a.problem.localeCompare(b.problem) || a.sample - b.sample);
    },
    /** Every file's bytes, as text. */
    contents: (folder = ".") =>
      readdirSync(join(dir, folder), {recursive: true, withFileTypes: true})
        .filter((entry) => entry.isFile())
        .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
        .join("\n")
  };
  study.write("sums.jsonl", problemRows(3));
  study.declare(runs);
  return study;
}
