// The command that starts the runner, inside bubblewrap or, on request, bare.
import {existsSync, lstatSync, readlinkSync, realpathSync} from "node:fs";
import {delimiter, dirname, join} from "node:path";
import {Refusal} from "../../src/lib/refusal.js";
import {PACKAGE_ROOT} from "../package.js";

export const RUNNER = join(PACKAGE_ROOT, "loaders", "sandbox", "runner");

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

/** A fixed hash seed makes the order of a set, and so each verdict, repeatable. */
const ENVIRONMENT = {PYTHONHASHSEED: "0", PYTHONUTF8: "1", OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1"};
const SYSTEM_PYTHONS = ["/usr/bin/python3", "/usr/local/bin/python3"];

/** All that a program can see of the machine, read-only. NumPy finds its BLAS through /etc/alternatives. */
const LIBRARIES = [
  ...["/usr/lib", "/usr/lib64", "/usr/local/lib", "/usr/local/lib64", "/lib", "/lib64"],
  ...["/etc/ld.so.cache", "/etc/alternatives"]
];

export function launch(sandbox: boolean): Launch {
  const run = ["-s", "-B", "-m", "runner"];
  if (!sandbox) {
    const python = process.platform === "win32" ? undefined : onPath("python3");
    if (!python)
      throw new Refusal("There is no python3 to run programs with.", "Install Python 3.9 or later, or use WSL.");
    return {command: python, args: [...run, "bare"], env: ENVIRONMENT, cwd: dirname(RUNNER)};
  }
  if (process.platform !== "linux") throw noSandbox("bubblewrap runs only on Linux");
  const [bwrap, found] = [onPath("bwrap"), SYSTEM_PYTHONS.find((path) => existsSync(path))];
  if (!bwrap) throw noSandbox("bubblewrap is not installed");
  if (!found) throw noSandbox("the system has no python3");
  const python = realpathSync(found);
  const args = [
    ...["--unshare-all", "--cap-drop", "ALL", "--as-pid-1", "--new-session", "--die-with-parent"],
    ...["--hostname", "sandbox"],
    ...LIBRARIES.filter((path) => existsSync(path)).flatMap((path) =>
      lstatSync(path).isSymbolicLink() ? ["--symlink", readlinkSync(path), path] : ["--ro-bind", path, path]
    ),
    ...["--ro-bind", python, python, "--ro-bind", RUNNER, "/passk/runner", "--chdir", "/passk"],
    ...["/dev/null", "/dev/urandom"].flatMap((device) => ["--dev-bind", device, device]),
    ...["--proc", "/proc", "--remount-ro", "/proc", "--remount-ro", "/"],
    ...[python, ...run, "sandboxed"]
  ];
  return {command: bwrap, args, env: ENVIRONMENT, cwd: "/"};
}

export function noSandbox(why: string): Refusal {
  return new Refusal(
    `Programs are run only in a sandbox, and there is none here: ${why}.`,
    [
      "On Linux, install bubblewrap and Python 3.9 or later (apt install bubblewrap python3), and allow user namespaces.",
      "Or run EvalPlus yourself, and give its eval_results.json to passk add.",
      "On a machine that you can afford to lose, --unsafe-no-sandbox runs the programs with all your rights."
    ].join("\n")
  );
}

export function onPath(command: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, command)).find((path) => existsSync(path));
}
