// Makes a file of problems the authority on a benchmark's questions, golds and tests.
import {openProblems} from "../dumps/index.js";
import type {DumpFile} from "../dumps/types.js";
import type {PairBy, Problem} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {counted} from "../text/words.js";
import {Catalogue, gradedBy, type Incoming} from "./catalogue.js";
import {FileProblems} from "./file-problems.js";
import {groupBy} from "./groups.js";
import {describe, pairProblems} from "./pairing.js";
import type {Store} from "./store.js";
import {plainText} from "./wordings.js";

/** Problems that have samples keep their ids, so that links and labels hold. Returns notices. */
export async function applyProblemSet(
  store: Store,
  benchmark: string,
  file: DumpFile,
  source: {file: string; stamp: string},
  pairBy?: PairBy
): Promise<string[]> {
  const set = await openProblems(file);
  const read = new FileProblems(file, store.images);
  for await (const {problem, where} of set.problems) await read.add(problem, where);
  if (read.list.length === 0)
    throw new Refusal("It holds no problems.", "Give a file with one problem a row.", file.name);
  const listed = new Catalogue([]);
  for (const problem of read.list) listed.add(problem, store.platform);

  const stored = store.benchmark(benchmark);
  const catalogue = await store.catalogue(benchmark);
  const used = await store.problemsIn(store.partsOf(benchmark));
  const sampled = catalogue.problems.filter(({id}) => used.has(id));
  // A new version of the set may correct its own golds, but samples of one question are not samples of another.
  const earlier = new Set(catalogue.problems.slice(0, stored.set?.size ?? 0));
  const repeated = repeatedQuestions(sampled);
  const incoming = sampled.map((problem) => ({
    ...problem,
    gold: earlier.has(problem) && !repeated.has(problem) ? undefined : problem.gold,
    where: file.name
  }));
  const {match, notices} = pairWithSet(incoming, listed.problems, pairBy, file.name);
  const drawn = await store.problemsIn(store.partsOf(benchmark).filter(({origin}) => origin !== null));
  const edited = sampled.find(
    ({id, question}, i) => drawn.has(id) && match[i] >= 0 && listed.problems[match[i]].question !== question
  );
  if (edited)
    throw questionsChanged(`The question of problem ${edited.id} has changed since it was sampled.`, file.name);
  if (sampled.length > 0 && match.every((j) => j < 0)) {
    throw questionsChanged(
      `None of its problems is among those that ${benchmark} has samples of. Its first is ${describe(listed.problems[0])}, and theirs is ${describe(sampled[0])}.`,
      file.name
    );
  }

  const before = new Map(match.map((j, i) => [j, sampled[i]]));
  const unlisted = sampled.filter((_, i) => match[i] < 0);
  const told = await store.toldProblems(benchmark);
  const merged = new Catalogue([...sampled]);
  const problems = listed.problems.map((problem, j): Problem => {
    const old = before.get(j);
    if (!old) return merged.add({...problem, where: file.name}, store.platform);
    const fresh = {...problem, id: old.id};
    const fromDumps = earlier.has(old) ? told.get(old.id) : old;
    if (fromDumps) merged.enrich(fresh, fromDumps, true);
    if (gradedBy(fresh) !== gradedBy(old)) store.goldsChanged(benchmark);
    return fresh;
  });
  catalogue.replace([...problems, ...unlisted]);

  const missingImages = problems.flatMap((problem) => problem.missingImages ?? []);
  stored.kind = set.kind ?? stored.kind;
  stored.set = {...source, size: problems.length, missingImages};
  if (unlisted.length > 0)
    notices.push(`This set lacks ${counted(unlisted.length, "problem")} that the study has samples of. They are kept.`);
  if (missingImages.length > 0) {
    notices.push(
      `${counted(missingImages.length, "image")} cannot be found or read, such as ${JSON.stringify(missingImages[0])}.`
    );
  }
  return [...set.notices, ...notices];
}

function pairWithSet(
  incoming: Incoming[],
  listed: Problem[],
  pairBy: PairBy | undefined,
  where: string
): {match: number[]; notices: string[]} {
  if (incoming.length === 0) return {match: [], notices: []};
  try {
    const sides: [string, string] = ["in the study", "in this file"];
    const {match, notices} = pairProblems(incoming, new Catalogue(listed), {pairBy, listed: listed.length, sides});
    // In a set with no ids of its own, a corrected gold changes the id.
    const paired = new Set(match);
    const [lost, free] = [
      match.flatMap((j, i) => (j < 0 && !pairBy ? [i] : [])),
      [...listed.keys()].filter((j) => !paired.has(j))
    ];
    const again = pairProblems(
      lost.map((i) => incoming[i]),
      new Catalogue(free.map((j) => listed[j])),
      {pairBy: "question", sides}
    );
    again.match.forEach((j, i) => (match[lost[i]] = free[j] ?? -1));
    return {match, notices};
  } catch (error) {
    throw error instanceof Refusal ? questionsChanged(error.problem, where) : error;
  }
}

function questionsChanged(problem: string, where: string): Refusal {
  return new Refusal(
    problem,
    "Stored samples answer the questions that they were given. Put the questions back, declare this file as another benchmark, or delete those samples with passk remove.",
    where
  );
}

function repeatedQuestions(problems: Problem[]): Set<Problem> {
  const alike = groupBy(problems, ({question}) => plainText(question));
  return new Set(alike.filter(({length}) => length > 1).flat());
}
