import {isWritable} from "../files.js";
import {toStderr, type Notify} from "../notify.js";
import type {SampleOptions} from "../sampling/index.js";
import {checkStore} from "../study/damage.js";
import {openChecked} from "../study/reading.js";
import {Busy} from "../study/lock.js";
import {checkPrograms, lazyRunner, retryImports} from "../sandbox/programs.js";
import {Study} from "../study/study.js";
import {isInSync, sync} from "../study/sync.js";
import {withStudy} from "../study/writing.js";

export interface UpdateOptions {
  /** With options, sampling is the point of the call, and a study that cannot be written to is an error. */
  sample?: boolean | SampleOptions;
  /** False runs sampled programs with the user's own rights. No file of a study can ask for that. */
  sandbox?: boolean;
  /** False returns a study as it stands while another process writes to it. */
  wait?: boolean;
  notify?: Notify;
}

/**
 * Brings a study up to date with its study.yaml: reads the dumps that changed, mends damaged files from them and, if asked, samples what is missing.
 * With nothing to do it returns at once. A study that is read-only, or being sampled, is returned as it stands.
 */
export async function updateStudy(
  dir: string,
  {sample, sandbox, wait, notify = toStderr}: UpdateOptions = {}
): Promise<Study> {
  let study = await Study.open(dir);
  const options = typeof sample === "object" ? sample : {};
  const insist = typeof sample === "object" && !options.dryRun;
  const writable = insist || (await isWritable(dir));
  const running = {sandbox, output: options.output, quiet: true};
  const execute = lazyRunner(dir, running);
  const rerun = sample && !options.dryRun ? execute : undefined;
  try {
    const isSound = await checkStore(study).then(
      () => true,
      () => false
    );
    if (!isSound || !(await isInSync(study))) {
      if (writable) await withStudy(dir, "writing", (locked) => sync(locked, notify, rerun), {damage: "mend", wait});
      study = await (writable ? Study.open(dir) : openChecked(dir));
      if (!writable) notify("The study is read-only, so changes to its dumps and its rules are not shown.");
    }
    const {runs, measures} = study.config;
    if (!sample || !(measures || Object.values(runs).some((run) => run.sample))) return study;
    if (options.dryRun) await draw(study, options);
    else if (writable) {
      await withStudy(dir, "sampling", async (locked) => {
        await checkPrograms(locked, options.runs, running);
        locked.execute = execute;
        if (insist) await retryImports(locked, options.runs);
        await draw(locked, options);
      });
    }
  } catch (error) {
    if (insist || !(error instanceof Busy)) throw error;
    notify(`${error.problem} This shows what it has saved so far.`);
    return openChecked(dir);
  }
  return Study.open(dir);
}

async function draw(study: Study, options: SampleOptions): Promise<void> {
  const [{sampleMissing}, {measureMissing}] = await Promise.all([
    import("../sampling/index.js"),
    import("../measures/index.js")
  ]);
  await sampleMissing(study, options);
  await measureMissing(study, options);
}
