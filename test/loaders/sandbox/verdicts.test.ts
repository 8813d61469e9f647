import {appendFileSync, readdirSync} from "node:fs";
import {join} from "node:path";
import {deflateSync} from "node:zlib";
import {describe, expect, test} from "vitest";
import {scratch} from "../../support/study.js";
import {graded, noSandbox, outcomes, ROWS} from "./support.js";

const returning = (value) => `def f(x):\n    return ${value}\n`;
const fenced = (code) => `\`\`\`python\n${code}\`\`\``;

describe.skipIf(noSandbox)("verdicts", () => {
  test("HumanEval: the outcome and the first failing test", async () => {
    expect(
      await graded(ROWS.humaneval, ["    return x + x", "    return 2", "    return y", "    return (", ""])
    ).toEqual([
      "correct | passes the tests",
      "wrong | assert candidate(x=-4) == -8: gave 2",
      "error | f(1): NameError: name 'y' is not defined",
      expect.stringMatching(/^error \| On loading: SyntaxError/),
      "no answer | the response is empty"
    ]);
  });

  test("HumanEval+: plus needs the base tests and the plus tests", async () => {
    const responses = ["    return x + x", "    return abs(2 * x)", "    return 2", "def g(x): return 2 * x"];
    expect(await graded(ROWS.evalplus, responses)).toEqual([
      "correct | passes 2 base and 1 plus tests",
      "wrong | Plus test 1, f(-4): gave 8, expected -8",
      "wrong | Base test 2, f(2): gave 2, expected 4",
      "error | On loading: NameError: the program does not define f"
    ]);
    expect(await outcomes(ROWS.evalplus, responses, {tests: "base"})).toEqual(["correct", "correct", "wrong", "error"]);
  });

  test("a whole function has the prompt's helpers, and a block's own examples are not run", async () => {
    const row = {...ROWS.evalplus, prompt: `import math\n\ndef two():\n    return 2\n\n${ROWS.evalplus.prompt}`};
    const program = `from __future__ import annotations\n${returning("two() * math.floor(x)")}`;
    const examples = `${program}\nresult = f(1)\nassert result == 3\n`;
    const main = `${program}\nif __name__ == "__main__":\n    input()\n`;
    expect(await outcomes(row, [program, fenced(examples), examples, main])).toEqual([
      "correct",
      "correct",
      "error",
      "correct"
    ]);
  });

  test("what follows a block's last definition can set things up, but cannot fail it", async () => {
    const endings = ["n = int(input())\nprint(f(n))", "print(ff(1))", "f = f(1)", "import unittest\nunittest.main()"];
    const responses = endings.map((ending) => fenced(`${returning("TWO * x")}TWO = 2\n${ending}\n`));
    expect(await outcomes(ROWS.evalplus, responses)).toEqual(endings.map(() => "correct"));
  });

  test.each([
    ["0.3", "0.1 + 0.2", "0.3001"],
    ["[0.3, 1.0]", "[0.1 + 0.2, 1]", "(0.3, 1.0)"],
    ["10**17", "1e17", "10**17 + 1"],
    ["float('inf')", "1e308 * 10", "1e308"],
    ["{'a': 1, 'b': 2}", "collections.Counter('bba')", "{'a': 1}"],
    ["(1, 2)", "collections.namedtuple('P', 'x y')(1, 2)", "[1, 2]"],
    ["{1}", "{1: 0}.keys()", "iter([1])"],
    ["0.5", "fractions.Fraction(1, 2)", "'0.5'"],
    ["['x' * 9999] * 10**5", "['x' * 9999, 'x' * (9998 + x // x)] * 50000", "['x' * 9999] * 99999"],
    ["7**20000", "49**10000", "7**20000 + 1"]
  ])("for %s, %s is right and %s is wrong", async (expected, right, wrong) => {
    const row = {...ROWS.evalplus, canonical_solution: `    return ${expected}`};
    const responses = [right, wrong].map((value) => `import collections, fractions\n${returning(value)}`);
    expect(await outcomes(row, responses)).toEqual(["correct", "wrong"]);
  });

  test.each([
    ["Mbpp/2", "similar_elements", "[[[1, 2], [2, 1]]]", "x + y", "filter(None, x + (1,))", "x[:1]"],
    ["Mbpp/737", "check_str", '[["a", "a"], ["a", "b"]]', "re.match(x, y)", "x == y", "True"],
    ["HumanEval/32", "find_zero", "[[[-4, 0, 1]]]", "2.0", "-2.0", "1.9"]
  ])("%s has a rule of its own", async (task_id, entry_point, base_input, ...values) => {
    const [canonical_solution, ...responses] = values.map(
      (value) => `import re\ndef ${entry_point}(x, y=0): return ${value}`
    );
    const row = {task_id, entry_point, prompt: '"""A task."""\n', canonical_solution, base_input, atol: 1e-4};
    expect(await outcomes(row, responses)).toEqual(["correct", "wrong"]);
  });

  test("LiveCodeBench: a method, with the usual names imported", async () => {
    const method = (value) => `class Solution:\n    def f(self, x: Optional[int]) -> int:\n        return ${value}\n`;
    expect(await graded(ROWS.method, [method("reduce(add, [x, x])"), method("2")])).toEqual([
      "correct | passes 2 tests",
      "wrong | Test 2, f(-4): gave 2, expected -8"
    ]);
  });

  test("LiveCodeBench: standard input, however a script reads, prints and ends", async () => {
    const right = [
      "print(2 * int(input()))",
      "print(' ', 2.0 * int(open(0).read()), '\\n')\nexit()",
      "import os\nos.write(1, b'%d' % (2 * int(os.read(0, os.fstat(0).st_size))))\nos._exit(0)",
      "import threading\nthreading.stack_size(1 << 28)\nthreading.Thread(target=lambda: print(2 * int(input()))).start()",
      "@cache\ndef d(n): return n and d(n - 1)\nif __name__ == '__main__': print(d(20000) + 2 * int(sys.stdin.buffer.read()))"
    ];
    expect(await graded(ROWS.stdin, [...right, "print(2)", "print(2 * int(input()))\n1 / 0"])).toEqual([
      ...right.map(() => "correct | passes 2 tests"),
      "wrong | Test 2, input '-4\\n': gave '2', expected '-8'",
      "error | Test 1, input '1\\n': ZeroDivisionError: division by zero"
    ]);
  });

  test("LiveCodeBench: private tests may be pickled, but the pickle may call nothing", async () => {
    const packed = (pickle) => ({...ROWS.stdin, private_test_cases: deflateSync(pickle).toString("base64")});
    const text = ROWS.stdin.private_test_cases;
    const pickled = Buffer.from(`\x80\x04\x8c${String.fromCharCode(text.length)}${text}.`, "latin1");
    expect(await graded(packed(pickled), ["print(2)"])).toEqual([expect.stringMatching(/^wrong \| Test 2/)]);
    await expect(graded(packed("cos\ngetcwd\n(tR."), ["print(2)"])).rejects.toThrow(/tests cannot be read/);
  });

  test.each([
    [{...ROWS.evalplus, canonical_solution: "    return 1 / (x - 2)"}, /own solution fails. f\(2\): ZeroDivisionError/],
    [{...ROWS.evalplus, canonical_solution: "    return [object()]"}, /not plain data/],
    [{...ROWS.evalplus, base_input: "[]"}, /base_input is empty/],
    [{...ROWS.humaneval, canonical_solution: "    return x"}, /own solution fails/],
    [{...ROWS.humaneval, test: "def check(candidate): pass"}, /never calls the program/],
    [{...ROWS.humaneval, test: "import absent\ndef check(candidate): pass"}, /fails before it calls/],
    [{...ROWS.stdin, public_test_cases: "[]", private_test_cases: ""}, /no test cases/]
  ])("faulty tests are refused, and give no verdict (%#)", async (row, message) => {
    await expect(graded(row, ["    return 2 * x"])).rejects.toThrow(message);
  });

  test("identical programs run once, and not again unless their tests change", async () => {
    const options = {study: scratch(), said: [], jobs: 2};
    const ran = async (row, responses) => {
      options.said.length = 0;
      return [await outcomes(row, responses, options), /running (\d+)/.exec(options.said.join(""))?.[1]];
    };
    const [right, wrong] = [fenced(returning("2 * x")), fenced(returning("x"))];
    expect(await ran(ROWS.evalplus, [right, wrong, `So:\n${right}`])).toEqual([["correct", "wrong", "correct"], "2"]);
    const folder = join(options.study, ".cache", "code");
    for (const name of readdirSync(folder)) appendFileSync(join(folder, name), '\n["cut sho');
    expect(await ran(ROWS.evalplus, [wrong, "    return x + x"])).toEqual([["wrong", "correct"], "1"]);
    expect(await ran(ROWS.evalplus, ["    return x + x"])).toEqual([["correct"], undefined]);
    expect(await ran({...ROWS.evalplus, canonical_solution: "    return x"}, [wrong])).toEqual([["correct"], "1"]);
  });

  test("a missing module is reported, and its verdict is not kept", async () => {
    const options = {study: scratch(), said: []};
    for (let i = 0; i < 2; i++) await graded(ROWS.evalplus, ["import absent"], options);
    expect(options.said.filter((line) => line.startsWith("Programs that import absent fail"))).toHaveLength(2);
  });

  test("the same verdicts with no sandbox", async () => {
    expect(await outcomes(ROWS.evalplus, ["    return 2 * x", "    return x"], {sandbox: false})).toEqual([
      "correct",
      "wrong"
    ]);
  });
});
