import {PassThrough} from "node:stream";
import {expect, it} from "vitest";
import {Progress} from "../../../loaders/progress.js";

function watch(isTTY: boolean) {
  const output = Object.assign(new PassThrough({encoding: "utf8"}), {isTTY, columns: 200});
  let now = 0;
  const progress = new Progress(
    "samples",
    2000,
    output,
    () => "pass@1 25.0%",
    () => now
  );
  for (let i = 0; i < 400; i++) {
    now += 100;
    progress.add(500);
  }
  progress.end();
  return output.read();
}

it("writes a plain line now and then where there is no terminal", () => {
  expect(watch(false).split("\n")).toEqual([
    "150/2,000 samples, 5,000 tokens/s, 3 min left, pass@1 25.0%",
    "300/2,000 samples, 5,000 tokens/s, 3 min left, pass@1 25.0%",
    "400/2,000 samples, 5,000 tokens/s, 3 min left, pass@1 25.0%",
    ""
  ]);
});

it("draws a bar on a terminal", () => {
  expect(watch(true)).toContain("███░░░░░░░░░░░░░ 400/2,000 samples, 5,000 tokens/s, 3 min left, pass@1 25.0%");
});
