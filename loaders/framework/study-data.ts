// What Framework's data loaders in src/data/ need of the study that PASSK_STUDY names.
import {parseArgs} from "node:util";
import {glob} from "tinyglobby";
import {siteData} from "../site/data.js";

/** Brings the study up to date, and returns the folder of the site's data files. */
export function studyFolder(): Promise<string> {
  return siteData(process.env.PASSK_STUDY || "data/study", {sample: !process.env.PASSK_NO_SAMPLE, routes: "declared"});
}

export async function studyFiles(folder: string): Promise<string[]> {
  return (await glob("**", {cwd: folder})).sort();
}

/** What stands for `[name]` in a parameterised loader's file name. */
export function loaderName(): string {
  return parseArgs({options: {name: {type: "string"}}}).values.name!;
}
