import {summarise} from "../../src/lib/report/site/summarise.js";
import {studyStats} from "../../src/lib/report/stats.js";
import {toStderr, type Notify} from "../notify.js";
import {looseEnds} from "../study/sync.js";
import {updateStudy} from "./update.js";
import {cachedDigester} from "./cache.js";

/** What `passk stats --json` prints. It never samples. */
export async function statsOf(dir: string, notify: Notify = toStderr): Promise<ReturnType<typeof studyStats>> {
  const study = await updateStudy(dir, {notify});
  (await looseEnds(study)).forEach(notify);
  const {runs, benchmarks} = study.view();
  const digester = await cachedDigester(study);
  const summaries = [];
  for (const benchmark of benchmarks) summaries.push((await summarise(study.store, benchmark, digester)).summary);
  return studyStats(runs, summaries);
}
