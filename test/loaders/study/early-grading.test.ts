import {join} from "node:path";
import {expect, test} from "vitest";
import {addDumps} from "../../../loaders/study/add.js";
import {Study} from "../../../loaders/study/study.js";
import {readSamples} from "../../../src/lib/store/sample-file.js";
import {passk, scratch, writeDump} from "../../support/study.js";

const ANSWERS = ["0.5", "\\frac{1}{2}", "0.501", "\\sqrt{2}", "x+1", "1+x", "1 or 2", "(1, 2)", "", "7", "50\\%"];
const GOLDS = ["\\frac12", "x + 1", "(1,2)", "7"];

const rowsOf = (seed) =>
  Array.from({length: 2400}, (_, i) => ({
    id: `p${i % 4}`,
    gold: GOLDS[i % 4],
    response: `Try ${i} of seed ${seed} gives $\\boxed{${i % 5 ? ANSWERS[i % 11] : `\\frac{${i + seed}}{3}`}}$.`,
    pred: ANSWERS[i % 7]
  }));

async function samplesIn(dir) {
  const {store} = await Study.open(dir);
  return (await Promise.all(store.index.parts.map(({samples}) => readSamples(store.storage, samples)))).flat();
}

test.each([
  ["as the dump has them", "", false],
  ["under the study's tolerance", "benchmarks:\n  sums:\n    kind: math\n    tolerance: 0.01\n", true]
])(
  "the command, which grades on a second thread, stores what the source does: %s",
  async (_, settings, isNearRight) => {
    const folder = scratch();
    const dumps = [1, 2].map((seed) => writeDump(join(folder, `seed${seed}.jsonl`), rowsOf(seed)));
    const [built, source] = ["built", "source"].map((name) => join(folder, name));
    for (const dir of [built, source]) writeDump(join(dir, "study.yaml"), `simulated: true\n${settings}`);
    const {status, stderr} = await passk(["add", built, ...dumps, "--run", "a", "--benchmark", "sums", "--regrade"]);
    expect(status, stderr).toBe(0);
    await addDumps(source, dumps, {run: "a", benchmark: "sums", regrade: true, notify() {}});

    const samples = await samplesIn(built);
    expect(samples).toHaveLength(4800);
    expect(samples).toEqual(await samplesIn(source));
    const verdictOn = (text) => samples.find(({problem, answer}) => problem === "p0" && answer === text).correct;
    expect([verdictOn("0.5"), verdictOn("0.501")]).toEqual([true, isNearRight]);
  }
);
