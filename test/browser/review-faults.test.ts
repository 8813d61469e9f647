// No label is ever lost.
import {once} from "node:events";
import {appendFile, readdir, rename, rm, writeFile} from "node:fs/promises";
import {join} from "node:path";
import {describe, expect, it, onTestFinished} from "vitest";
import {readLabels} from "../../loaders/labels/index.js";
import {siteData} from "../../loaders/site/data.js";
import {currentLabels} from "../../src/lib/labels/log.js";
import {hash} from "../lib/report/review/fixtures.js";
import {settled, useBrowser} from "../support/browser.js";
import {exported, exportText, press, says, signIn, text} from "../support/review-page.js";
import {addRows, dumpRows, LUCKY, reviewStudy} from "../support/review-study.js";
import {startPassk} from "../support/study.js";
import {passk} from "../support/study.js";

const {open, visit, faults} = useBrowser();
const onDisk = async (dir) => currentLabels(await readLabels(dir));
const saved = (page) => says(page, ".save-status", "Saved to the study");

/** `passk serve`, in a process of its own so that it can be killed. */
async function serve(dir, port = 0) {
  const {child, done} = startPassk(["serve", dir, "--port", `${port}`]);
  const kill = async () => void (child.kill("SIGKILL"), await done);
  onTestFinished(kill);
  const [said] = await Promise.race([
    once(child.stdout, "data"),
    done.then(({stderr}) => Promise.reject(new Error(stderr)))
  ]);
  const url = new URL(/http\S+/.exec(said)[0]);
  return {page: `${url}review.html?queue=audit`, port: url.port, kill};
}

async function reviewing(dir) {
  const server = await serve(dir);
  const page = await visit(server.page);
  await signIn(page, "Ada");
  return {server, page};
}

async function anotherTab(page, url = page.url()) {
  const tab = await page.context().newPage();
  await tab.goto(url);
  await settled(tab);
  return tab;
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

/** The browser logs each request that fails. */
function forgiveFailedSaves() {
  faults.splice(0, Infinity, ...faults.filter((fault) => !/api\/labels|ERR_CONNECTION/.test(fault)));
}

describe("under passk serve", () => {
  it("has a label on disk before it says saved, through two tabs, a reload and half a line", async () => {
    const dir = await reviewStudy();
    const {page} = await reviewing(dir);
    await page.evaluate(() => {
      const [send, held] = [fetch, new Promise((resolve) => (window.release = resolve))];
      // The page also reads from this address, and only a save is held.
      window.fetch = (url, request) =>
        request?.method === "POST" ? held.then(() => send(url, request)) : send(url, request);
    });
    await press(page, "2");
    expect([await text(page, ".save-status"), await onDisk(dir)]).toEqual(["Saving…", []]);
    await page.evaluate("release()");
    await saved(page);
    expect(await onDisk(dir)).toMatchObject([{trace: hash(LUCKY), reasoning: "invalid"}]);

    const [file] = await readdir(join(dir, "labels"));
    await appendFile(join(dir, "labels", file), '{"format":1,"type":"lab');
    const tab = await anotherTab(page);
    await press(tab, "ArrowRight", "1");
    await press(page, "3");
    for (const each of [page, tab]) await says(each, ".review-progress", "3 of 6").then(() => saved(each));
    expect((await onDisk(dir)).map(({reasoning}) => reasoning).sort()).toEqual(["ambiguous", "invalid", "valid"]);

    const address = page.url();
    await page.evaluate(() => localStorage.length).then((keys) => expect(keys).toBe(1));
    await reload(page);
    expect([page.url(), await text(page, ".review-progress")]).toEqual([address, expect.stringContaining("3 of 6")]);
    await press(page, "u");
    await saved(page);
    expect(await onDisk(dir)).toHaveLength(2);

    await writeFile(join(dir, "labels", "other.jsonl"), "not a label\n");
    await reload(page);
    await says(page, ".save-bar .notice", "other.jsonl, line 1");
  });

  it("shows and retries a failed save: a full or blocked folder, a killed server, another study, a closed tab", async () => {
    const dir = await reviewStudy();
    const {server, page} = await reviewing(dir);
    await writeFile(join(dir, "labels"), "in the way");
    await press(page, "1");
    await says(page, ".save-status", "Not saved: 1 change. The study's labels folder cannot be written");
    await rm(join(dir, "labels"));
    await saved(page);

    await server.kill();
    await press(page, "2");
    await says(page, ".save-status", "Not saved: 1 change. The server does not answer");
    const other = await reviewStudy();
    const impostor = await serve(other, server.port);
    await says(page, ".save-status", "no longer serves this study");
    await impostor.kill();
    expect(await onDisk(other)).toEqual([]);

    await page.goto("about:blank");
    await serve(dir, server.port);
    await saved(await anotherTab(page, server.page));
    expect(await onDisk(dir)).toHaveLength(2);
    forgiveFailedSaves();
  });

  it("takes no label from another page, and uses the browser for a read-only study", async () => {
    const dir = await reviewStudy();
    const {server, page} = await reviewing(dir);
    // Permissions do not bind root, so the server's word that it cannot write is put in here.
    await page.route("**/api/labels", async (route) => {
      const response = await route.fetch();
      await route.fulfill({response, headers: {...response.headers(), "passk-writable": "false"}});
    });
    await reload(page);
    await press(page, "1");
    await reload(page);
    expect(await text(page, ".save-status")).toContain("The study is read-only, so your labels stay in this browser");
    expect(await text(page, ".review-progress")).toContain("1 of 6");

    // The same server under another name is another origin, and a file of data has no content security policy.
    const body = await exportText(page);
    const stranger = await page.context().browser().newPage();
    await stranger.goto(new URL("data/manifest.json", server.page.replace("127.0.0.1", "localhost")).href);
    const url = new URL("api/labels", server.page).href;
    const tried = await stranger.evaluate(
      async ([url, body]) => {
        const headers = {"Passk-Study": (await fetch(location.href)).headers.get("Passk-Study")};
        const posts = [{headers}, {mode: "no-cors"}].map((how) => fetch(url, {method: "POST", body, ...how}));
        return (await Promise.allSettled(posts)).map(({status}) => status);
      },
      [url, body]
    );
    expect([tried, await onDisk(dir)]).toEqual([["rejected", "fulfilled"], []]);
  });

  it("keeps a label with its trace when the dump is reordered, regraded and moved", async () => {
    const dir = await reviewStudy();
    const {server, page} = await reviewing(dir);
    await press(page, "2");
    await saved(page);
    await server.kill();
    // A rewritten file would keep its samples' numbers.
    await passk(["remove", dir, "--run", "elder"]);
    await addRows(dir, "elder", dumpRows("elder").reverse(), {regrade: true});
    await rename(dir, `${dir}-moved`);
    const built = await open(await siteData(`${dir}-moved`), "review.html?queue=invalid");
    expect(await text(built, ".bench-facts")).toMatch(/From elder, sample 47\..*Ada: invalid/);
    expect(await text(built, ".steps")).toContain("1924");
    forgiveFailedSaves();
  });
});

describe("on a static site", () => {
  it("keeps labels in the browser, over two tabs and a reload, and merges exports", async () => {
    const data = await siteData(await reviewStudy());
    const [ada, bob] = [await open(data, "review.html?queue=audit"), await open(data, "review.html?queue=audit")];
    expect(await text(ada, ".save-status")).toContain("labels stay in this browser");
    await signIn(ada, "Ada");
    const tab = await anotherTab(ada);
    await press(tab, "ArrowRight", "1");
    await press(ada, "2");
    await reload(ada);
    expect(await text(ada, ".review-progress")).toContain("2 of 6");
    await signIn(bob, "Bob");
    await press(bob, "1");

    const bring = (page, content) =>
      page.setInputFiles("input[type=file]", {name: "in.jsonl", mimeType: "text/plain", buffer: Buffer.from(content)});
    const [hers, his] = [await exportText(ada), await exportText(bob)];
    await bring(ada, `not labels\n${his}`);
    await says(ada, ".import-status", "Nothing was imported. in.jsonl, line 1");
    await bring(ada, `${his}{"form`);
    await says(ada, ".import-status", "Imported 1 new entry of 1. in.jsonl, line 2, is cut off");
    await bring(bob, hers);
    await says(bob, ".import-status", "Imported 2 new entries");
    await bring(bob, hers);
    await says(bob, ".import-status", "Imported 0 new entries");
    expect(await exportText(ada)).toBe(await exportText(bob));
    expect(await exported(bob)).toHaveLength(3);
    await says(bob, "[aria-label=Agreement]", "Ada and Bob 1 0.0%");
  });
});
