// `passk recover`: writes the samples that a study keeps but does not show as dumps, which `passk add` can read.
import {join} from "node:path";
import {EXPORT_MARK, EXPORT_VERSION} from "../../src/lib/dumps/names.js";
import {stopCells} from "../../src/lib/dumps/stop-columns.js";
import {Refusal} from "../../src/lib/refusal.js";
import {Catalogue} from "../../src/lib/store/catalogue.js";
import {groupBy} from "../../src/lib/store/groups.js";
import {ownerKey, readCounts, sampleGroups} from "../../src/lib/store/sample-file.js";
import {totalSize, type Part} from "../../src/lib/store/store-index.js";
import type {Store} from "../../src/lib/store/store.js";
import {readTraces} from "../../src/lib/store/trace-file.js";
import {hasCode, streamToFile} from "../files.js";
import {toStderr, type Notify} from "../notify.js";
import {fileStem} from "./sample-config.js";
import {Study} from "./study.js";

/** A file for each part, or for all those of one run that stopped early. The study is not changed. */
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
  for (const together of groupBy(parts, (part) => fileKey(part, parts))) {
    const part = {...together[0], size: totalSize(together)};
    const path = join(out, `${fileStem([part.run, part.benchmark], part.id)}.jsonl`);
    try {
      await streamToFile(
        path,
        together.some(isStopped) ? stoppedLines(study.store, together) : lines(study.store, part)
      );
      written.push({path, part});
    } catch (error) {
      if (error instanceof Error && "syscall" in error && !hasCode(error, "ENOENT")) throw error;
      notify(`${part.size} samples of run ${part.run} on ${part.benchmark} are left out: their files are damaged.`);
    }
  }
  return written;
}

const isStopped = ({settings}: Part): boolean => settings.stopAfter !== undefined;

function fileKey(part: Part, all: Part[]): string {
  const drawing = (each: Part): string => `${ownerKey(each)} ${each.origin ?? each.id}`;
  return all.some((other) => isStopped(other) && drawing(other) === drawing(part)) ? drawing(part) : part.id;
}

/** As an export, which is the one dump that can say how such samples are to be counted. */
async function* stoppedLines(store: Store, parts: Part[]): AsyncGenerator<string> {
  const rule = stopCells(parts.findLast(isStopped)?.settings.stopAfter);
  for (const part of parts) {
    const {kind, holds} = part;
    yield* lines(store, part, {...rule, kind, holds, [EXPORT_MARK]: EXPORT_VERSION});
  }
}

async function* lines(store: Store, part: Part, exported?: object): AsyncGenerator<string> {
  const {storage, platform} = store;
  const problems = await (part.problems ? Catalogue.read(storage, part.problems) : store.catalogue(part.benchmark));
  const {model, temperature, topP: top_p, maxTokens: max_tokens} = part.settings;
  const line = (id: string, values: object): string => {
    const {question, gold, choices, columns} = problems.get(id) ?? {};
    const known = {question, gold, choices, model, temperature, top_p, max_tokens};
    const row = exported ? {...values, ...exported, problem: id, ...known} : {...columns, ...values, id, ...known};
    return `${JSON.stringify(row, (key, value) => (key === "answer" ? value : (value ?? undefined)))}\n`;
  };
  const responses = readTraces(storage, platform, part.traces);
  for await (const samples of sampleGroups(storage, part)) {
    for (const {problem, sample, trace, dumpAnswer, dumpCorrect, correct, tokens, finish, seed, own} of samples) {
      const response = trace && (await responses.next()).value;
      const columns = Object.fromEntries((part.columns ?? []).map(({name}, i) => [name, own?.[i]]));
      const answer = part.dumpAnswers ? dumpAnswer : undefined;
      const named = exported ? {sample, correct, finish} : {correct: dumpCorrect, finish_reason: finish};
      yield line(problem, {...columns, response, answer, ...named, tokens, seed});
    }
  }
  for (const {problem, n, c} of await readCounts(storage, part.counts)) yield line(problem, {n, c});
}
