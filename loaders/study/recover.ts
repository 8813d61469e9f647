// `passk recover`: writes the samples that a study keeps but does not show as dumps, which `passk add` can read.
import {join} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import {Catalogue} from "../../src/lib/store/catalogue.js";
import {readCounts, sampleGroups} from "../../src/lib/store/sample-file.js";
import type {Part} from "../../src/lib/store/store-index.js";
import type {Store} from "../../src/lib/store/store.js";
import {readTraces} from "../../src/lib/store/trace-file.js";
import {hasCode, streamToFile} from "../files.js";
import {toStderr, type Notify} from "../notify.js";
import {fileStem} from "./sample-config.js";
import {Study} from "./study.js";

/** A file for each part. The study is not changed. */
export async function recoverSamples(
  dir: string,
  out: string,
  {run, notify = toStderr}: {run?: string; notify?: Notify} = {}
): Promise<{path: string; part: Part}[]> {
  const study = await Study.open(dir);
  const parts = study.hiddenParts().filter((part) => run === undefined || part.run === run);
  if (parts.length === 0) {
    const whose = run === undefined ? "" : ` of run ${run}`;
    throw new Refusal(`The study has no hidden samples${whose}.`, "passk export writes those that it shows.", dir);
  }
  const written = [];
  for (const part of parts) {
    const path = join(out, `${fileStem([part.run, part.benchmark], part.id)}.jsonl`);
    try {
      await streamToFile(path, lines(study.store, part));
      written.push({path, part});
    } catch (error) {
      if (error instanceof Error && "syscall" in error && !hasCode(error, "ENOENT")) throw error;
      notify(`${part.size} samples of run ${part.run} on ${part.benchmark} are left out: their files are damaged.`);
    }
  }
  return written;
}

async function* lines(store: Store, part: Part): AsyncGenerator<string> {
  const {storage, platform} = store;
  const problems = await (part.problems ? Catalogue.read(storage, part.problems) : store.catalogue(part.benchmark));
  const {model, temperature, topP: top_p, maxTokens: max_tokens} = part.settings;
  const line = (id: string, values: object): string => {
    const {question, gold, choices, columns} = problems.get(id) ?? {};
    const row = {...columns, ...values, id, question, gold, choices, model, temperature, top_p, max_tokens};
    return `${JSON.stringify(row, (key, value) => (key === "answer" ? value : (value ?? undefined)))}\n`;
  };
  const responses = readTraces(storage, platform, part.traces);
  for await (const samples of sampleGroups(storage, part)) {
    for (const {problem, trace, dumpAnswer, dumpCorrect: correct, tokens, finish, seed, own} of samples) {
      const response = trace && (await responses.next()).value;
      const columns = Object.fromEntries((part.columns ?? []).map(({name}, i) => [name, own?.[i]]));
      const answer = part.dumpAnswers ? dumpAnswer : undefined;
      yield line(problem, {...columns, response, answer, correct, tokens, finish_reason: finish, seed});
    }
  }
  for (const {problem, n, c} of await readCounts(storage, part.counts)) yield line(problem, {n, c});
}
