// Reading a study takes no lock, so a writer may delete a file that the reader's index still names.
import {join} from "node:path";
import {readText} from "../files.js";
import {checkStore} from "./damage.js";
import {Study} from "./study.js";

/** Runs `work`, and again if it failed while another process was changing the study. */
export async function retryOnChange<T>(dir: string, work: () => Promise<T>): Promise<T> {
  const version = (): Promise<string | null> => readText(join(dir, "store", "index.json"));
  for (let before = await version(); ;) {
    try {
      return await work();
    } catch (error) {
      const after = await version();
      if (after === before) throw error;
      before = after;
    }
  }
}

/** The study as it stands. Refuses one whose store is damaged. */
export function openChecked(dir: string): Promise<Study> {
  return retryOnChange(dir, async () => {
    const study = await Study.open(dir);
    await checkStore(study);
    return study;
  });
}
