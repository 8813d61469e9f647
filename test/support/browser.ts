import {readFile} from "node:fs/promises";
import {afterAll, afterEach, beforeAll, expect, inject} from "vitest";
import {launch, settled, watchedPage} from "./chromium.js";
import {host} from "./host.js";

export {axeViolations, overflow, PHONE, settled, WIDE} from "./chromium.js";

/**
 * Call once at the top of a test file. A page error, a console error or a request to another host fails the test
 * in which it happens. A test that expects one takes it out of `faults`.
 */
export function useBrowser() {
  const faults = [];
  let browser;
  let hosts = [];
  // No page of a test lives long enough to gain from optimising DuckDB's WebAssembly, which takes a fifth of its time.
  beforeAll(async () => void (browser = await launch("--js-flags=--liftoff-only")));
  afterEach(async () => {
    const seen = faults.splice(0);
    for (const context of browser.contexts()) await context.close();
    for (const server of hosts) server.close();
    hosts = [];
    faults.length = 0;
    expect(seen).toEqual([]);
  });
  afterAll(() => browser?.close());

  /** Opens any local address, such as that of `passk serve`. Options are those of Playwright's `newContext`. */
  async function visit(url, options = {}) {
    const page = await watchedPage(browser, url, faults, options);
    await page.goto(url);
    await settled(page);
    return page;
  }

  /** Opens `traces.html?…` over a folder of site data, as `siteData` returns it, on a static host's sub-path. */
  async function open(data, path, {range = true, ...options} = {}) {
    const server = await host(inject("pages"), data, {range});
    hosts.push(server);
    return visit(server.url + path, options);
  }

  return {open, visit, faults};
}

/** Clicks, and returns the name and the text of the file that the click saves. */
export async function downloaded(page, locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), locator.click()]);
  return {name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8")};
}
