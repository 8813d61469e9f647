// Installs bubblewrap and Python for the tests of the sandbox where it can, and says plainly where there is none.
import {spawnSync} from "node:child_process";
import {fileURLToPath} from "node:url";
import {checkRunnable} from "../loaders/sandbox/index.js";
import {onPath} from "../loaders/sandbox/sandbox.js";
import {Refusal} from "../src/lib/refusal.js";

const INSTALLERS = {
  "apt-get": [["update"], ["install", "--yes", "--no-install-recommends", "bubblewrap", "python3"]],
  dnf: [["install", "--assumeyes", "bubblewrap", "python3"]],
  apk: [["add", "bubblewrap", "python3"]]
};

/** Why programs cannot be run here, or null if they can. */
export function sandboxFault(): Promise<string | null> {
  return checkRunnable([]).then(
    () => null,
    (error) => (error instanceof Refusal ? error.problem : Promise.reject(error))
  );
}

function install(): void {
  const found = Object.entries(INSTALLERS).find(([command]) => onPath(command));
  if (!found || process.getuid?.() !== 0) return;
  const env = {...process.env, DEBIAN_FRONTEND: "noninteractive"};
  for (const args of found[1]) spawnSync(found[0], args, {stdio: ["ignore", 2, 2], env});
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (/not installed|no python3/.test((await sandboxFault()) ?? "")) install();
  const fault = await sandboxFault();
  if (fault)
    console.error(
      `${fault}\nThe tests that run programs are SKIPPED. docs/code-and-vision.md says how to get a sandbox.`
    );
}
