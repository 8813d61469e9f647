// Made-up traces whose methods are known, for the controls on routes.
import {join} from "node:path";
import {addDumps} from "../../loaders/study/add.js";
import {seededRandom} from "../../src/lib/random.js";
import {scratch, writeDump} from "./study.js";

/** A shop has s pens, sells p packs of q, and gets r more. Each way gives its working and its answer. */
export const WAYS = {
  inTurn: ({s, p, q, r, gold}) => [
    `${p} * ${q} = ${p * q}. ${s} - ${p * q} = ${s - p * q}. Adding ${r} gives ${gold}.`,
    gold
  ],
  restated: ({s, p, q, r, gold}) => [
    `Step 1: the shop has ${s} pens, and sells ${p} packs of ${q}.\nStep 2: $${s} - ${q} \\times ${p} = ${s - p * q}$, ` +
      `so ${s - p * q} remain.\nStep 3: to check, ${s - p * q} + ${p * q} = ${s}. Then $${r} + ${s - p * q} = ${gold}$.`,
    gold
  ],
  byPacks: ({s, p, q, r, gold}) => [
    `It had ${s} / ${q} = ${s / q} packs, and ${s / q} - ${p} = ${s / q - p} are left. ${s / q - p} * ${q} + ${r} = ${gold}.`,
    gold
  ],
  lucky: ({s, gold}, random) => {
    const slip = 2000 + Math.floor(40 * random());
    return [`${s} + ${slip} = ${s + slip}.`, gold];
  },
  astray: ({s, p, q}) => [`${p} * ${q} = ${p * q}. ${s} + ${p * q} = ${s + p * q}.`, s + p * q]
};

export const BASE = {inTurn: 0.3, lucky: 0.06, astray: 0.64};

/** Each run maps ways to their chances, and may have a `step`. The first is the base. */
export async function routesStudy(runs, {problems = 40, n = 32, yaml = ""} = {}) {
  const [folder, random] = [scratch(), seededRandom(18)];
  const dir = join(folder, "study");
  writeDump(join(dir, "study.yaml"), `title: Simulated routes\nsimulated: true\n${yaml}`);
  for (const [place, [run, {step, ...chances}]] of Object.entries(runs).entries()) {
    const rows = Array.from({length: problems * n}, (_, i) => {
      const id = Math.floor(i / n);
      const [s, p, q, r] = [11 * (100 + id), 7, 11, 300];
      const gold = s - p * q + r;
      let left = random();
      const way = Object.keys(chances).find((name) => (left -= chances[name]) < 0);
      const [working, answer] = WAYS[way]({s, p, q, r, gold}, random);
      const question = `A shop has ${s} pens. It sells ${p} packs of ${q}, and gets ${r} more. How many has it now?`;
      // The dump's own grader turns down the way by packs.
      const correct = answer === gold && way !== "byPacks";
      return {id: `p${id}`, question, gold: `${gold}`, response: `${working} The answer is ${answer}.`, correct, way};
    });
    const facts = place === 0 ? {role: "base"} : {role: step ? "rl" : "distilled", step};
    await addDumps(dir, [writeDump(join(folder, `${run}.jsonl`), rows)], {
      run,
      ...facts,
      benchmark: "pens",
      regrade: true,
      notify() {}
    });
  }
  return dir;
}
