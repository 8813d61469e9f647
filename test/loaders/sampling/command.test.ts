import {expect, it, onTestFinished, vi} from "vitest";
import {passk, startPassk} from "../../support/study.js";
import {range, serve} from "./serve.js";
import {newStudy} from "./study.js";

function passkSample(dir: string) {
  const {child, done} = startPassk(["sample", dir]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return {child, ended: done};
}

it("ends with exactly n distinct samples after a kill, a second writer and Ctrl-C, and repeats only what was in flight", async () => {
  let limit = 20;
  const server = await serve({latency: () => (server.requests.length > limit ? new Promise(() => {}) : 0)});
  const study = newStudy(server, {base: {n: 20}});
  const stalled = () => vi.waitUntil(() => server.requests.length === limit + 4, {timeout: 100_000});

  const first = passkSample(study.dir);
  await stalled();
  await expect(study.sample()).rejects.toThrow(new RegExp(`${first.child.pid}`));
  first.child.kill("SIGKILL");
  await first.ended;

  limit = 44;
  const second = passkSample(study.dir);
  await stalled();
  second.child.kill("SIGINT");
  expect(await second.ended).toMatchObject({
    status: 130,
    stderr: expect.stringContaining("Every finished sample is kept")
  });
  expect(await study.samples()).toHaveLength(39);

  limit = Infinity;
  await study.sample();
  const samples = await study.samples();
  expect(samples.map(({sample}) => sample)).toEqual([...range(20), ...range(20), ...range(20)]);
  expect(new Set(samples.map(({response}) => response)).size).toBe(60);
  expect(server.requests).toHaveLength(60 + 2 * 4);
});

it("prints a dry run as its result, and a refusal with no stack trace", async () => {
  const study = newStudy(await serve(), {base: {model: "mistyped"}});
  expect(await passk(["sample", study.dir, "--dry-run"])).toMatchObject({
    status: 0,
    stdout: "base on sums: 12 samples to go, at most 3,072 tokens\n"
  });
  const {status, stderr} = await passk(["sample", study.dir]);
  expect(status).not.toBe(0);
  expect(stderr).toContain("It serves “fake-model”");
  expect(stderr).not.toMatch(/^\s+at /m);
});
