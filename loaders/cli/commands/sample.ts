import type {Command} from "commander";
import {Refusal} from "../../../src/lib/refusal.js";

export function register(program: Command): void {
  program
    .command("sample")
    .description("draw the samples and take the measurements that study.yaml declares and the study lacks")
    .argument("<study>", "the study's folder")
    .option("--run <name...>", "only the work that needs these runs' models, for serving one model at a time")
    .option("--dry-run", "state the size of the job, and contact no server")
    .option("--unsafe-no-sandbox", "run the programs of code benchmarks with all your rights")
    .addHelpText("after", "\nExample:\n  passk sample my-study --run base\n\nA server's key is read from VLLM_API_KEY.")
    .action(sample);
}

interface Flags {
  run?: string[];
  dryRun?: boolean;
  unsafeNoSandbox?: boolean;
}

async function sample(dir: string, {run: runs, dryRun, unsafeNoSandbox}: Flags): Promise<void> {
  const [{Study}, {updateStudy}] = await Promise.all([import("../../study/study.js"), import("../../site/update.js")]);
  const known = Object.keys((await Study.open(dir)).config.runs);
  const unknown = runs?.find((run) => !known.includes(run));
  if (unknown) throw new Refusal(`The study has no run named “${unknown}”.`, `Its runs are: ${known.join(", ")}.`);

  // A second Ctrl-C finds no listener and ends the process at once, which is safe too.
  const stopping = new AbortController();
  const stop = (signal: NodeJS.Signals): void => {
    process.exitCode = signal === "SIGINT" ? 130 : 143;
    stopping.abort();
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  const lines: string[] = [];
  try {
    await updateStudy(dir, {
      sandbox: !unsafeNoSandbox,
      sample: {runs, signal: stopping.signal, dryRun: dryRun ? (line) => lines.push(line) : undefined}
    });
    if (dryRun) console.log(lines.join("\n") || "Nothing is missing.");
    else console.error(`Done. To see the report: passk serve ${dir}`);
  } catch (error) {
    if (!stopping.signal.aborted || error !== stopping.signal.reason) throw error;
    console.error("Stopped. Every finished sample is kept; run this again to go on.");
  } finally {
    process.off("SIGINT", stop).off("SIGTERM", stop);
  }
}
