import {existsSync, utimesSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {expect, test, vi} from "vitest";
import {statsOf} from "../../../loaders/site/stats.js";
import {addDumps} from "../../../loaders/study/add.js";
import {takeLock} from "../../../loaders/study/lock.js";
import {withStudy} from "../../../loaders/study/writing.js";
import {passk, sampleRows, scratch, simulatedStudy, snapshot, startPassk, writeDump} from "../../support/study.js";

test("a kill in the middle of add leaves the study as it was, and the lock free", async () => {
  const dir = await simulatedStudy({base: [1, 0]}, 2);
  const before = snapshot(dir);
  const rows = sampleRows([1, 0], 20_000).map((row) => ({...row, response: row.response.repeat(20)}));
  const {child, done} = startPassk(["add", dir, writeDump(join(scratch(), "big.jsonl"), rows), "--run", "rl"]);
  await vi.waitUntil(() => existsSync(join(dir, ".cache/staging/traces")), {interval: 2, timeout: 60_000});
  child.kill("SIGKILL");
  expect((await done).status).toBeNull();
  expect(snapshot(dir)).toEqual(before);

  await addDumps(dir, [writeDump(join(scratch(), "small.jsonl"), sampleRows([2, 0], 2))], {run: "rl"});
  expect((await statsOf(dir)).runs.map(({samples}) => samples)).toEqual([4, 4]);
  expect(existsSync(join(dir, ".cache/staging"))).toBe(false);
});

test("writers that start together all succeed", async () => {
  const folder = scratch();
  const runs = ["a", "b", "c"];
  const add = (run) =>
    passk(["add", join(folder, "study"), writeDump(join(folder, `${run}.jsonl`), sampleRows([1], 2)), "--run", run]);
  expect((await Promise.all(runs.map(add))).map(({status}) => status)).toEqual([0, 0, 0]);
  expect((await statsOf(join(folder, "study"))).runs.map(({run}) => run).sort()).toEqual(runs);
});

test("while a study is sampled, add is refused and stats shows what is there", async () => {
  const dir = await simulatedStudy({base: [1, 0]}, 2);
  const path = writeDump(join(dir, "../base.jsonl"), sampleRows([1, 0], 3));
  await withStudy(dir, "sampling", async () => {
    await expect(addDumps(dir, [path], {run: "rl"})).rejects.toThrow(/is sampling into this study/);
    expect((await statsOf(dir, () => {})).runs[0].samples).toBe(4);
  });
  expect((await statsOf(dir, () => {})).runs[0].samples).toBe(6);
});

test("verdicts that cannot yet follow study.yaml are not passed off as if they had", async () => {
  const dir = await simulatedStudy({base: [1, 0]}, 2);
  const verdicts = async () => (await statsOf(dir, () => {})).runs[0].verdicts;
  await withStudy(dir, "sampling", async ({file}) => {
    writeFileSync(file.path, file.text.replace("role: base", "regrade: true"));
    expect(await verdicts()).toBe("dump");
  });
  expect(await verdicts()).toBe("passk");
});

test("a silent holder on another machine loses the lock, and a holder that lost it cannot save", async () => {
  const path = join(scratch(), "lock");
  writeFileSync(path, JSON.stringify({pid: 1, host: "elsewhere", job: "sampling", token: "t"}));
  await expect(takeLock(path, "writing")).rejects.toThrow(/Process 1 on elsewhere/);
  utimesSync(path, 1, 1);
  const lock = await takeLock(path, "writing");
  await lock.check();
  writeFileSync(path, "another's");
  await expect(lock.check()).rejects.toThrow(/took this study's lock/);
  await lock.release();
  expect(existsSync(path)).toBe(true);
});
