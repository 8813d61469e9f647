import {execFileSync} from "node:child_process";
import {once} from "node:events";
import {cpSync, readFileSync} from "node:fs";
import {createServer} from "node:http";
import {join} from "node:path";
import sirv from "sirv";
import {expect, onTestFinished, test} from "vitest";
import {BUNDLED_STUDY, PACKAGE_ROOT} from "../../loaders/package.js";
import {useBrowser} from "../support/browser.js";
import {outputOf} from "../support/notebook-page.js";
import {scratch, writeDump} from "../support/study.js";

const {visit} = useBrowser();

test("the tutorial's commands print what it says, and end in a published notebook that runs", async () => {
  const cwd = scratch();
  cpSync(BUNDLED_STUDY, join(cwd, "data/study"), {recursive: true, filter: (path) => !path.endsWith(".cache")});
  const passk = `set -e; passk() { "${process.execPath}" "${join(PACKAGE_ROOT, "dist/cli/passk.js")}" "$@"; }\n`;
  const blocks = /(?:save this as\s+`(?<file>\S+)`:\s+(?:<!--.*?-->\s+)?)?^(`{3,})(?<kind>\w+)\n(?<text>.*?)^\2$/gms;
  let printed = "";
  for (const {groups} of readFileSync("docs/tutorial.md", "utf8").matchAll(blocks)) {
    const {file, kind, text} = groups;
    if (file) writeDump(join(cwd, file), text);
    else if (kind === "text") expect(printed).toContain(text.trim());
    else if (!text.startsWith("passk serve"))
      printed = execFileSync("bash", ["-c", passk + text], {cwd, encoding: "utf8", stdio: "pipe"});
  }

  const server = createServer(sirv(join(cwd, "my-site"))).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const page = await visit(`http://127.0.0.1:${server.address().port}/`);
  await outputOf(page, 3).toBe("With k = 1, the trained model solves 60.3% of the problems.");
  await outputOf(page, 6).toMatch(/grpo[^]*start|start[^]*grpo/);
  await page.locator(".pinned mark", {hasText: "35, 42, 49"}).first().waitFor();
  expect(await page.locator(".cell-error").allTextContents()).toEqual([]);
});
