// What the page says when it has less than traces to show.
import type {Manifest, RunSummary} from "../../lib/report/schema.js";
import {list} from "../ui/format.js";
import {empty} from "../ui/states.js";

const HOLDS = {answers: "answers but no text", verdicts: "verdicts but no text", counts: "only counts"};
const PUBLISHED = {
  none: "This site was published without its traces.",
  audit: "This site was published with only the traces of the audit queue."
};

/** Sentences for the head of the list; none if every trace is there. */
export function holdingNotes({traces}: Manifest, runs: readonly RunSummary[]): string[] {
  const notes = Object.entries(HOLDS).flatMap(([holds, what]) => {
    const names = runs.filter((run) => run.holds === holds).map(({run}) => run);
    return names.length ? `${list(names)} ${names.length > 1 ? "hold" : "holds"} ${what}.` : [];
  });
  if (notes.length) notes.push("Reading traces needs a dump with the responses.");
  return traces === "all" ? notes : [PUBLISHED[traces], ...notes];
}

/** In place of a trace's text. `withheld` is whether the study has a text that the site left out. */
export function withoutText({traces}: Manifest, {run, holds}: RunSummary, withheld: boolean): HTMLElement {
  if (withheld && traces !== "all") return empty(PUBLISHED[traces], "Its author can show this one with passk serve.");
  const what = holds === "traces" ? "no text for this sample" : HOLDS[holds];
  return empty(`${run} holds ${what}.`, "Reading its traces needs a dump with the responses.");
}
