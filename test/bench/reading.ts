// How long the traces page holds the browser while it opens a trace of 1,500 formulas among 1,280 samples, and while
// the reader steps through those samples.   npx tsx test/bench/reading.ts
import {rmSync} from "node:fs";
import {siteData} from "../../loaders/site/data.js";
import {launch, settled, watchedPage} from "../support/chromium.js";
import {builtPages, host} from "../support/host.js";
import {readingStudy} from "../support/reading-study.js";

const {folder, study} = await readingStudy();
const server = await host(await builtPages(), await siteData(study));
const browser = await launch();
try {
  const page = await watchedPage(browser, server.url, []);
  await page.addInitScript(`window.frames_ = [];
    new PerformanceObserver((list) => frames_.push(...list.getEntries().map(({duration}) => duration)))
      .observe({type: "long-animation-frame"});`);
  const measure = async (what, act) => {
    await page.evaluate("frames_.length = 0");
    await act();
    await settled(page);
    const longest = Math.round(await page.evaluate("Math.max(0, ...frames_)"));
    console.log(`${what}: longest frame ${longest || "under 50"} ms`);
  };
  await page.goto(`${server.url}traces.html?benchmark=edges&problem=many&run=base&sample=1`);
  await settled(page);
  const strip = page.getByLabel("Samples of base");
  await measure("Stepping through 30 samples", async () => {
    for (let i = 0; i < 30; i++) await strip.press("ArrowRight");
  });
  await measure("Opening the long trace", () => strip.press("Home"));
  await measure("Jumping to its end", () => page.evaluate("scrollTo(0, document.body.scrollHeight)"));
} finally {
  await browser.close();
  server.close();
  rmSync(folder, {recursive: true});
}
