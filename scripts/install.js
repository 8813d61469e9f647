// Installs the dependencies if they are missing, or older than the lockfile. It needs nothing but Node.
import {spawnSync} from "node:child_process";
import {readFileSync} from "node:fs";

function packages(path) {
  try {
    return JSON.parse(readFileSync(path, "utf8")).packages;
  } catch {
    return {};
  }
}

const installed = packages("node_modules/.package-lock.json");
const current = Object.entries(packages("package-lock.json")).every(
  ([path, {version, optional}]) => path === "" || optional || installed[path]?.version === version
);
if (!current) process.exitCode = spawnSync("npm ci --include=dev", {shell: true, stdio: "inherit"}).status ?? 1;
