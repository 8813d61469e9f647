// npx tsx test/bench/routes.ts [DUMPS]: what routes cost at the paper's size, and how soon a map of 2 × 128 traces opens.
import {mkdtempSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {serve} from "../../loaders/server/serve.js";
import {launch, settled, watchedPage} from "../support/chromium.js";
import {addBoth, floor, measure, PASSK} from "./commands.js";
import {writeWorkload} from "./workload.js";

const work = mkdtempSync(join(tmpdir(), "passk-bench-"));
const [study, dumps] = [join(work, "study"), process.argv[2] ?? join(work, "dumps")];

/** From a click in the list of problems to its map. The first also fetches the map's code. */
async function mapTimes(page) {
  const times = [];
  for (let row = 0; row < 5; row++) {
    await settled(page);
    const opened = page.evaluate(`new Promise((done) => {
      const start = performance.now();
      document.querySelectorAll("tbody tr")[${row}].querySelector("a").click();
      const look = () => {
        [...document.querySelectorAll("button")].find(({textContent}) => textContent.startsWith("Draw the map"))?.click();
        document.querySelector(".route-map") ? setTimeout(() => done(performance.now() - start)) : requestAnimationFrame(look);
      };
      look();
    })`);
    times.push(Math.round(await opened));
    await page.goBack();
    await page.locator(".route-map").waitFor({state: "detached"});
  }
  return times;
}

try {
  if (!process.argv[2]) await writeWorkload(dumps);
  measure(...addBoth(study, dumps));
  const stats = [PASSK, "stats", study, "--json"];
  console.table({
    floor: measure(await floor(dumps)),
    stats: measure(stats),
    "stats --routes": measure([...stats, "--routes"]),
    "stats --routes, again": measure([...stats, "--routes"])
  });
  const [server, browser] = [await serve(study, 0, () => {}), await launch()];
  try {
    const page = await watchedPage(browser, server.url, []);
    await page.goto(`${server.url}traces.html`);
    console.log("Opening a map (ms):", await mapTimes(page));
  } finally {
    await browser.close();
    await server.close();
  }
} finally {
  rmSync(work, {recursive: true, force: true});
}
