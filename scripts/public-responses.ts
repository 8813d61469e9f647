// The public dumps whose responses come with a gold and a stored verdict.
import path from "node:path";
import {findDumps, localFile} from "../loaders/dumps/files.js";
import {openDump} from "../src/lib/dumps/index.js";

export interface PublicResponse {
  file: string;
  problem: string;
  gold: string;
  response: string;
  stored: boolean | undefined;
}

const GRADED_FOLDERS = ["math-eval", "nemo-skills", "gsm8k-checkpoints"];

export async function publicResponses(folder: string, parts = GRADED_FOLDERS): Promise<PublicResponse[]> {
  const found: PublicResponse[] = [];
  for (const part of parts) {
    const {paths} = await findDumps(part, folder);
    if (paths.length === 0) throw new Error(`There are no dumps in ${path.join(folder, part)}.`);
    for (const name of paths) {
      const file = path.relative(folder, name);
      for await (const {where, problem, samples} of (await openDump(await localFile(name), {})).records) {
        for (const {response, correct} of samples) {
          found.push({
            file,
            problem: problem.id ?? where,
            gold: problem.gold ?? "",
            response: response ?? "",
            stored: correct
          });
        }
      }
    }
  }
  return found;
}
