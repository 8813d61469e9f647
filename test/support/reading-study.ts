// A made-up study with something of everything that the traces page and the notebook must show.
import {mkdtemp, writeFile} from "node:fs/promises";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {addDumps} from "../../loaders/study/add.js";

/** Every way in which text from a dump might try to act. Each would set `acted`, or fetch /acted. */
export const HOSTILE = [
  "<script>window.acted = 1</script> <img src=/acted onerror='window.acted = 1'>",
  "[link](javascript:window.acted=1) ![image](/acted) <a href=/acted>a</a> <style>@import '/acted';</style>",
  "\\(\\href{javascript:window.acted=1}{x} \\includegraphics{/acted}\\)"
].join(" ");
export const HOSTILE_ID = `a,b/<img src=/acted> "'&#%2C`;

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/**
 * In `sums`, problem i of 45 has 6 samples a run. base gets i mod 4 of them right, and rl all or none: all where i is
 * even, unless it is a multiple of 8.
 */
export async function readingStudy() {
  const folder = await mkdtemp(join(tmpdir(), "passk-reading-"));
  const study = join(folder, "study");
  const write = async (name, rows) => {
    await writeFile(join(folder, name), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
    return join(folder, name);
  };
  const add = async (benchmark, run, rows, {problems, ...options} = {}) =>
    addDumps(study, [await write(`${benchmark}-${run}.jsonl`, rows)], {
      run,
      benchmark,
      role: run,
      notify() {},
      problems: problems && (await write(`${benchmark}.jsonl`, problems)),
      ...options
    });
  const times = (n, make) => Array.from({length: n}, (_, i) => make(i));

  const problems = times(45, (i) => ({
    id: `p${i}`,
    question: `${i % 5 ? "Find" : "Compute"} $${i} + 10$.`,
    answer: String(i + 10),
    subject: ["algebra", "geometry", "it's odd"][i % 3],
    difficulty: i / 2
  }));
  const sums = (run, right) =>
    problems.flatMap(({id}, i) =>
      times(6, (j) => {
        const correct = 5 - j < right(i);
        const answer = i + 10 + (correct ? 0 : 1 + (j % 2));
        const response = `<think>Attempt ${j} by ${run}.</think>\n**Adding**, ${i} + 10 = ${answer}.\n\nSo \\(\\boxed{${answer}}\\).`;
        return {id, response, correct};
      })
    );
  await add(
    "sums",
    "base",
    sums("base", (i) => i % 4),
    {problems}
  );
  await add(
    "sums",
    "rl",
    sums("rl", (i) => (i % 2 || i % 8 === 0 ? 0 : 6))
  );

  const hostile = {id: HOSTILE_ID, question: HOSTILE, gold: "1", subject: HOSTILE.slice(30, 80)};
  const long = times(1500, (i) => `Step ${i}: \\(\\frac{a_{${i}}}{\\sqrt{b^2 + ${i}}}\\) follows.`).join("\n\n");
  const many = (i) => (i ? `Try ${i}: \\boxed{${i % 97}}` : `${long}\n\n\\(\\omega_{last}\\)`);
  await add(
    "edges",
    "base",
    [
      {...hostile, response: `${HOSTILE} \\boxed{<img src=/acted>}`, correct: false},
      ...times(1280, (i) => ({
        id: "many",
        question: "Guess.",
        gold: "7",
        subject: "luck",
        response: many(i),
        correct: i % 97 === 7
      }))
    ],
    {kind: "math"}
  );
  await add("edges", "rl", [{id: "many", n: 8, c: 3}]);

  const program = {
    id: "add",
    question: "def add(a, b):\n    pass\n",
    response: "def add(a, b):\n    return a - b\n",
    correct: false
  };
  await add("programs", "base", [program], {kind: "code"});

  await writeFile(join(folder, "dot.png"), Buffer.from(PIXEL, "base64"));
  const picture = {id: "dot", question: "What colour is it?", choices: ["red", "green"], answer: "B", image: "dot.png"};
  await add("pictures", "base", [{id: "dot", response: "The answer is (B).", correct: true}], {
    problems: [picture],
    kind: "visual"
  });
  return {folder, study};
}
