// The command that a refusal offers is run as it is printed.
import {join} from "node:path";
import {expect, it} from "vitest";
import {passk, scratch, writeDump} from "../../support/study.js";

const PROBLEMS = [1, 2].map((p) => ({question: `What is ${p} + 0?`, gold: `${p}`}));
const boxed = (answer) => `It is \\boxed{${answer}}.`;
const each = (row) => PROBLEMS.flatMap((problem) => row(problem, problem.gold));

// In each, the right reading has one sample in four correct.
it.each([
  [
    "two methods in a row",
    each((problem, gold) =>
      [1, 2].map((i) => ({
        ...problem,
        "my plain": {output: boxed(+gold * i === 1 ? 1 : 9)},
        tuned: {output: boxed(gold)}
      }))
    ),
    "“my plain.output”, such as “It is \\boxed{1}.”"
  ],
  [
    "a vote's winner beside its samples",
    each((problem, gold) => ({
      ...problem,
      response: boxed(gold),
      correct: true,
      candidates: [gold, 7, 8, 9].map(boxed)
    })),
    "“candidates”, such as"
  ],
  [
    "an unknown id, and then an unknown scale",
    each((_, gold) => [2, 1, 0, 0].map((reward) => ({meta: {puzzle_name: `p${gold}`}, reward}))),
    "“meta.puzzle_name”, such as “p1”"
  ],
  [
    "two models",
    each((problem) =>
      ["a", "b"].flatMap((model) => [0, 1, 2, 3].map((i) => ({...problem, model, correct: i === 0 || model === "b"})))
    ),
    "“a”, “b”"
  ]
])("for %s", async (_, rows, shown) => {
  const cwd = scratch();
  const {stderr} = await passk(["add", "study", writeDump(join(cwd, "my dump.jsonl"), rows), "--run", "r"], {cwd});
  expect(stderr).toContain(shown);
  const words = /^ +passk (add .*)$/m.exec(stderr)[1].match(/'[^']*'|\S+/g);
  expect(
    await passk(
      words.map((word) => word.replaceAll("'", "")),
      {cwd}
    )
  ).toMatchObject({status: 0});
  const {runs} = JSON.parse((await passk(["stats", "study", "--json"], {cwd})).stdout);
  expect([runs[0].problems, runs[0].pass[0]]).toEqual([2, 0.25]);
});
