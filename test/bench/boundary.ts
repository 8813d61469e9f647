// The Boundary page's speed on a study with a problem column to filter on:
//   npx tsx test/bench/boundary.ts STUDY [column = level]
import {siteData} from "../../loaders/site/data.js";
import {launch, settled, watchedPage} from "../support/chromium.js";
import {builtPages, host} from "../support/host.js";

const [study, column = "level"] = process.argv.slice(2);
if (!study) throw new Error("usage: boundary.ts STUDY [column]");
const server = await host(await builtPages(), await siteData(study, {sample: false}));
const browser = await launch();

// These run in the page. They are text, because tsx rewrites a function to call helpers that a page lacks.
const FRAME = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));";
const DRAG = `(async () => {
  const slider = document.querySelector(".curves-view input[type=range]");
  const frames = [];
  for (let stop = 0; stop <= slider.max; stop++) {
    const start = performance.now();
    slider.value = stop;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    ${FRAME}
    frames.push(performance.now() - start);
  }
  return frames.sort((a, b) => a - b);
})()`;
const FILTER = `(async () => {
  const before = document.querySelector(".curves-view");
  const until = async (selector) => {
    while (before.isConnected || !document.querySelector(selector)) { ${FRAME} }
    return performance.now() - start;
  };
  const start = performance.now();
  document.activeElement.click();
  return [await until(".curves-view svg.plot"), await until(".curves-view:not([aria-busy]) [aria-label=area]")];
})()`;

try {
  const faults = [];
  const page = await watchedPage(browser, server.url, faults);
  for (const measure of ["pass", "both"]) {
    await page.goto(`${server.url}boundary.html?measure=${measure}`);
    await settled(page);
    const frames = await page.evaluate(DRAG);
    console.log(
      `${measure}: dragging k, median frame ${frames[frames.length >> 1].toFixed(0)} ms, longest ${frames.at(-1).toFixed(0)} ms`
    );
    await page.getByRole("button", {name: "Filter problems"}).click();
    const boxes = await page.getByRole("group", {name: column, exact: true}).getByRole("checkbox").all();
    for (const [i, box] of boxes.entries()) {
      await box.focus();
      const [curves, band] = (await page.evaluate(FILTER)).map(Math.round);
      console.log(
        `${measure}: filter ${i + 1}, curves ${curves} ms, band ${band} ms${i ? "" : " (with DuckDB's start)"}`
      );
      await settled(page);
    }
  }
  if (faults.length) throw new Error(faults.join("\n"));
} finally {
  await browser.close();
  server.close();
}
