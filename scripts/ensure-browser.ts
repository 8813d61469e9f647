// Prints the path of a Chrome or Chromium for the browser tests, and installs one if there is none.
import {execFileSync} from "node:child_process";
import {existsSync, readFileSync} from "node:fs";
import {createRequire} from "node:module";
import {dirname, join} from "node:path";
import {fileURLToPath} from "node:url";
import {chromium} from "playwright-core";
import {onPath} from "../loaders/sandbox/sandbox.js";

/** The headless shell comes first, because it loads a page in about two thirds of the CPU time. */
const COMMANDS = [
  "chromium-headless-shell",
  "chromium",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "chromium-browser"
];
const APPLICATIONS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe"
];

export function ensureBrowser(): string {
  const named = process.env.CHROME_PATH;
  if (named && !existsSync(named)) throw new Error(`CHROME_PATH names ${named}, which does not exist.`);
  const path = named || (findBrowser() ?? (install(), findBrowser()));
  if (!path) throw new Error("No browser could be installed. Install Chrome or Chromium, or set CHROME_PATH.");
  return path;
}

function findBrowser(): string | undefined {
  const installed = [...APPLICATIONS, chromium.executablePath()];
  return COMMANDS.map(onPath).find(Boolean) ?? installed.find((path) => existsSync(path));
}

function install(): void {
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, {stdio: ["ignore", 2, 2], env: {...process.env, DEBIAN_FRONTEND: "noninteractive"}});
  const debian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  if (debian && process.getuid?.() === 0) {
    run("apt-get", "update");
    run("apt-get", "install", "--yes", "--no-install-recommends", "chromium-headless-shell", "fonts-liberation");
  } else {
    const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core"));
    run(process.execPath, join(playwright, "cli.js"), "install", "--no-shell", "chromium");
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(ensureBrowser());
