// npx tsx test/public/journey.ts PUBLIC_FOLDER: the main job on real dumps, in a real browser that can reach no other
// host. From the curves to a problem that only one model solved, to its trace, and to the same trace after a reload.
import assert from "node:assert/strict";
import {mkdtemp, rm} from "node:fs/promises";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {serve} from "../../loaders/server/serve.js";
import {addDumps} from "../../loaders/study/add.js";
import {launch, settled, watchedPage} from "../support/chromium.js";
import {builtPages} from "../support/host.js";

const PAIRS = [
  ["gsm8k-checkpoints/sft_raw.jsonl", "gsm8k-checkpoints/step-100"],
  ["countdown/eval_sft.json", "countdown/eval.json"]
];

await builtPages();
const [browser, work, faults] = [await launch(), await mkdtemp(join(tmpdir(), "passk-journey-")), []];
try {
  for (const [i, [base, rl]] of PAIRS.entries()) {
    const study = join(work, `${i}`);
    await addDumps(study, [join(process.argv[2], base)], {run: "sft", role: "base", notify() {}});
    await addDumps(study, [join(process.argv[2], rl)], {run: "trained", role: "rl", notify() {}});
    const server = await serve(study, 0);
    const page = await watchedPage(browser, server.url, faults);
    const trace = async () => (await settled(page), page.locator(".pane .trace-text").first().textContent());
    await page.goto(`${server.url}boundary.html`);
    await page.getByRole("row", {name: "With all samples"}).getByRole("link").nth(1).click();
    await page.locator(".problems td:first-child a").first().click();
    await page.getByText("Only sft solves this problem").waitFor();
    const [text, address] = [await trace(), page.url()];
    assert.match(address, /traces\.html\?.*benchmark=.*problem=/);
    assert(text.length > 50, "The trace is empty.");
    await page.reload();
    assert.deepEqual([await trace(), page.url()], [text, address]);
    console.log(`${base}: ${address.replace(server.url, "")} shows the same ${text.length} characters after a reload.`);
    await page.close();
    await server.close();
  }
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
  await rm(work, {recursive: true});
}
