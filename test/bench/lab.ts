// From opening the lab to its first trained result, in a fresh profile: npx tsx test/bench/lab.ts [visits = 5]
import {launch, watchedPage} from "../support/chromium.js";
import {builtPages, host} from "../support/host.js";

const server = await host(await builtPages(["lab"]));
const browser = await launch();
try {
  for (let visit = 0; visit < Number(process.argv[2] ?? 5); visit++) {
    const page = await watchedPage(browser, server.url, []);
    await page.goto(`${server.url}lab.html`, {waitUntil: "commit"});
    const shown = await page.waitForFunction(() => document.querySelector("[data-score]") && performance.now());
    console.log(`first result after ${Math.round(await shown.jsonValue())} ms`);
    await page.context().close();
  }
} finally {
  await browser.close();
  server.close();
}
