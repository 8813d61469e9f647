// Measures a built site in Chromium, from a static host that honours Range and compresses text.
import {once} from "node:events";
import {readdirSync, readFileSync} from "node:fs";
import {createServer} from "node:http";
import {join} from "node:path";
import {gzipSync} from "node:zlib";
import sirv from "sirv";
import {launch, settled, watchedPage} from "../support/chromium.js";

const CHART = ".figure-body svg";

/** Logs what each request would cost on the wire. */
async function loggingHost(site) {
  const files = sirv(site, {dev: true});
  const log = [];
  const server = createServer((request, response) => {
    const entry = {
      time: Date.now(),
      path: request.url.split("?")[0],
      range: /(\d+)-(\d+)/.exec(request.headers.range ?? "")
    };
    log.push(entry);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const size = ({path, range}) => {
    if (range) return range[2] - range[1] + 1;
    const bytes = path === "/favicon.ico" ? Buffer.alloc(0) : readFileSync(join(site, decodeURIComponent(path)));
    return /\.(html|js|css|json|svg)$/.test(path) ? gzipSync(bytes).length : bytes.length;
  };
  return {
    url: `http://127.0.0.1:${server.address().port}/`,
    /** The requests that began between two times. */
    between(from, to = Infinity) {
      const entries = log.filter(({time}) => time >= from && time <= to);
      return {kB: entries.reduce((sum, entry) => sum + size(entry), 0) / 1000, paths: entries.map(({path}) => path)};
    },
    close: () => (server.closeAllConnections(), server.close())
  };
}

/** Runs in the page before its own scripts. */
const PROBES = `
  window.__name = (f) => f;
  new MutationObserver((_, observer) => {
    if (document.querySelector(${JSON.stringify(CHART)})) (window.firstChart = Date.now()), observer.disconnect();
  }).observe(document, {childList: true, subtree: true});
  window.nextFrame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  window.longestFrame = async (work) => {
    let [longest, last, going] = [0, performance.now(), true];
    const tick = () => {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
      if (going) requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
    await work();
    await nextFrame();
    going = false;
    return longest;
  };`;

export async function withSite(site, work) {
  const [host, browser, faults] = [await loggingHost(site), await launch(), []];
  const open = async (path, ready = settled) => {
    for (const context of browser.contexts()) await context.close();
    const page = await watchedPage(browser, host.url, faults);
    await page.addInitScript(PROBES);
    await page.goto(host.url + path);
    await ready(page);
    return page;
  };
  try {
    await work({site, host, open});
    if (faults.length) throw new Error(faults.join("\n"));
  } finally {
    await browser.close();
    host.close();
  }
}

/** Everything asked for before a page's first chart was drawn; for a page with none, until it was idle. */
export async function firstCharts({site, host, open}) {
  const rows = [];
  for (const name of readdirSync(site).filter((name) => name.endsWith(".html"))) {
    const start = Date.now();
    const drawn = await (await open(name)).evaluate("window.firstChart");
    const {kB, paths} = host.between(start, drawn);
    const duckdb = paths.some((path) => /\.wasm/.test(path));
    rows.push({page: name, kB: Math.round(kB), until: drawn ? "first chart" : "idle", "DuckDB asked for": duckdb});
  }
  return rows;
}

/** The longest frame while the slider goes through each of its stops, one a frame. */
export async function dragK({open}) {
  const page = await open("boundary.html?measure=both");
  return page.getByLabel("Samples per problem, k").evaluate((slider) =>
    window.longestFrame(async () => {
      for (let value = Number(slider.max); value >= Number(slider.min); value--) {
        slider.value = value;
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        await new Promise(requestAnimationFrame);
      }
    })
  );
}

/** From a click on a filter's box, with DuckDB started, to the frame with new curves, and to that with the band. */
export async function filter({open}) {
  const page = await open("boundary.html");
  await page.getByRole("button", {name: "Filter problems…"}).click();
  const boxes = page.locator(".problems-filter input[type=checkbox]");
  await settled(page);
  if ((await boxes.count()) < 2) return null;
  await boxes.first().check();
  await settled(page);
  const timed = (box, chart) => {
    const drawing = () => document.querySelector(chart)?.innerHTML;
    const [before, start] = [drawing(), performance.now()];
    const until = async (ready) => {
      while (!ready()) await window.nextFrame();
      await window.nextFrame();
      return performance.now() - start;
    };
    box.click();
    return (async () => ({
      curves: await until(() => drawing() && drawing() !== before),
      band: await until(() => document.querySelector(".curves-view:not(:has([aria-busy])) [aria-label=area]"))
    }))();
  };
  const times = [];
  for (let i = 1; i < Math.min(4, await boxes.count()); i++) {
    times.push(await boxes.nth(i).evaluate(timed, CHART));
    await settled(page);
  }
  return {curves: Math.max(...times.map(({curves}) => curves)), band: Math.max(...times.map(({band}) => band))};
}

/** From a click on a problem in the list to its first trace: the study's data that is fetched, and the longest frame. */
export async function openTrace({host, open}) {
  const page = await open("traces.html");
  const links = page.locator(".problems td:first-child a");
  const first = Date.now();
  await links.first().click();
  await settled(page);
  const cold = host.between(first).kB;
  await page.goBack();
  await settled(page);
  const start = Date.now();
  const frame = await links.nth(20).evaluate((link) =>
    window.longestFrame(async () => {
      link.click();
      while (!document.querySelector(".pane-head") || document.querySelector("[aria-busy=true]"))
        await window.nextFrame();
      await new Promise((done) => setTimeout(done, 1000));
    })
  );
  return {kB: host.between(start).kB, cold, frame};
}
