// @vitest-environment jsdom
import {expect, test, vi} from "vitest";
import {askFirst} from "../../../../src/components/pages/behaviours/ask-first.js";
import {benchmarkSummary, runSummary} from "../../../lib/stats/summaries.js";

const sceneOf = (problems) => ({summary: benchmarkSummary([runSummary("base", 4, Array(problems).fill(1))])});

test("a very large benchmark's samples are read only on request, which is made once", async () => {
  const view = vi.fn(async () => new Text("The figures"));
  askFirst(sceneOf(500), view);
  expect(view).toHaveBeenCalledTimes(1);

  const place = askFirst(sceneOf(25_000), view);
  expect(place.textContent).toContain("all 100,000 samples of quiz");
  expect(view).toHaveBeenCalledTimes(1);
  place.querySelector("button").click();
  await vi.waitFor(() => expect(place.textContent).toBe("The figures"));
  askFirst(sceneOf(25_000), view);
  expect(view).toHaveBeenCalledTimes(3);
});
