import {execFileSync} from "node:child_process";
import {gunzipSync} from "node:zlib";
import {expect, test} from "vitest";
import {HelperThread} from "../../../loaders/study/helper-thread.js";
import {gradeAsked, rulesOf} from "../../../src/lib/store/early-grading.js";

const GRADER = new URL("../../../dist/cli/grader.js", import.meta.url).href;
const moduleOf = (code) => `data:text/javascript,${encodeURIComponent(code)}`;

test("blocks of any size come back in order, though their buffer is used again at once", async () => {
  const thread = new HelperThread();
  const buffer = Buffer.alloc(3e6);
  const sizes = [10, 0, 700_000, 700_000, 3e6, 5];
  for (const round of [0, 10]) {
    const zipped = sizes.map((size, i) => thread.gzip(buffer.fill(round + i).subarray(0, size), 1));
    const blocks = (await Promise.all(zipped)).map((bytes) => gunzipSync(bytes));
    expect(blocks.map((block, i) => block.equals(Buffer.alloc(sizes[i], round + i)))).toEqual(sizes.map(() => true));
  }
});

test("a failure on the thread is the caller's, and the next call starts afresh", async () => {
  const thread = new HelperThread();
  await expect(thread.gzip(Buffer.from("a"), 99)).rejects.toThrow("level");
  expect(gunzipSync(await thread.gzip(Buffer.from("b"), 1)).toString()).toBe("b");
});

test("the built grader gives on the thread what the source gives here", async () => {
  const asked = [
    [rulesOf({gold: "\\frac12"}), ["0.5", "\\sqrt{2}", "1 or 2"]],
    [rulesOf({gold: "B", choices: ["3", "4"]}), ["4", "(A)"]]
  ];
  const graded = await new HelperThread().grade(GRADER, asked)();
  expect(graded).toEqual(asked.map(gradeAsked));
  expect(graded.flat().map(([, {correct}]) => correct)).toEqual([true, false, false, true, false]);
});

test("a fault in grading ends that job early, and no other", async () => {
  const thread = new HelperThread();
  const grader = moduleOf("export const gradeAsked = (text) => text.toUpperCase();");
  const [faulty, next] = [thread.grade(grader, ["a", null, "c"]), thread.grade(grader, ["d"])];
  expect([await faulty(), await next()]).toEqual([["A"], ["D"]]);
});

test("a thread that dies leaves no call waiting, and the next call starts another", async () => {
  const thread = new HelperThread();
  const fatal = moduleOf("setTimeout(() => { throw new Error('fatal'); }); await new Promise(() => {});");
  const [first, second] = [thread.grade(fatal, []), thread.grade(GRADER, [[rulesOf({gold: "1"}), ["1"]]])];
  expect([await first(), await second()]).toEqual([[], []]);
  expect(gunzipSync(await thread.gzip(Buffer.from("b"), 1)).toString()).toBe("b");
});

test("blocks do not wait for grading, and grading that nobody waits for does not keep a program alive", () => {
  const endless = moduleOf("setInterval(() => {}, 1000); await new Promise(() => {});");
  const program = `
    import {HelperThread} from "${new URL("../../../loaders/study/helper-thread.ts", import.meta.url)}";
    const thread = new HelperThread();
    thread.grade(${JSON.stringify(endless)}, []);
    console.log((await thread.gzip(new Uint8Array(5), 1))[0]);`;
  const args = ["--import", "tsx", "--input-type", "module", "--eval", program];
  expect(execFileSync(process.execPath, args, {encoding: "utf8", timeout: 60_000})).toMatch("31");
});
