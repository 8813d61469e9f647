import {readFileSync} from "node:fs";
import {createRequire} from "node:module";
import {chromium} from "playwright-core";
import {ensureBrowser} from "../../scripts/ensure-browser.js";

export const WIDE = {width: 1280, height: 900};
export const PHONE = {width: 390, height: 800};

/** A request that is older than this is being held on purpose, or belongs to a worker that has ended. */
const PATIENCE = 10_000;
const inFlight = new WeakMap();

export function launch(...flags) {
  // No other host can be found. Intercepting requests would do that too, but it is slow and turns the cache off.
  const offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
  return chromium.launch({executablePath: ensureBrowser(), args: [offline, ...flags]});
}

/** A page in a fresh profile. Its errors, and its attempts to reach another host, are added to `faults`. */
export async function watchedPage(browser, url, faults, options = {}) {
  const context = await browser.newContext({viewport: WIDE, reducedMotion: "reduce", ...options});
  context.setDefaultTimeout(60_000);
  const {origin} = new URL(url);
  context.on("request", (request) => {
    const target = new URL(request.url());
    if (/^https?:/.test(target.protocol) && target.origin !== origin) faults.push(`request to another host: ${target}`);
  });
  context.on("weberror", (error) => faults.push(`page error: ${error.error().stack}`));
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(`console error: ${message.text()} (${message.location().url})`);
  });
  const page = await context.newPage();
  const requests = new Map();
  inFlight.set(page, requests);
  page.on("request", (request) => requests.set(request, Date.now()));
  for (const end of ["requestfinished", "requestfailed"]) page.on(end, (request) => requests.delete(request));
  page.on("framenavigated", () => requests.clear());
  return page;
}

/** Waits until nothing is being fetched and no part of the page says that it is loading, for several frames. */
export async function settled(page) {
  const idle = () => !document.querySelector("observablehq-loading, [aria-busy=true]");
  const fetching = () => [...(inFlight.get(page)?.values() ?? [])].some((since) => Date.now() - since < PATIENCE);
  // Framework marks only some cells as loading, and the others start once their modules are there.
  await page.evaluate(
    "Promise.all([...document.querySelectorAll('link[rel=modulepreload]')].map(({href}) => import(href))).then(() => {})"
  );
  for (let calm = 0; calm < 3;) {
    await page.waitForFunction(idle).catch(async (cause) => {
      const busy = page.locator("observablehq-loading, [aria-busy=true]");
      const parts = await busy.evaluateAll((all) =>
        all.map(({parentElement}) => parentElement.outerHTML.slice(0, 300))
      );
      const waiting = [...(inFlight.get(page)?.keys() ?? [])].map((request) => request.url());
      const message = [`The page never settled: ${page.url()}`, ...parts, ...waiting].join("\n");
      console.error(message);
      throw new Error(message, {cause});
    });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    calm = !fetching() && (await page.evaluate(idle)) ? calm + 1 : 0;
  }
}

/** What axe finds serious or critical, one line each. */
export async function axeViolations(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const {violations} = await page.evaluate("axe.run({resultTypes: ['violations'], preload: false})");
  return violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => `${id} ×${nodes.length}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
}

/** How many pixels wider than the window the page is. */
export function overflow(page) {
  return page.evaluate(() => Math.max(0, document.documentElement.scrollWidth - document.documentElement.clientWidth));
}
