// Which of some labels are of this study's traces.
import {group} from "d3-array";
import {traceKey, type Label, type LabelEvent, type TraceRef} from "../../labels/label.js";
import type {Report} from "../report.js";
import type {SiteSample} from "../schema.js";

/** A shorter response, such as a bare answer, may well have been given to another problem too. */
const DISTINCTIVE_LENGTH = 100;

interface Options {
  /** Events that the study has already, to which an undo or a rename may refer. */
  known?: readonly LabelEvent[];
  /**
   * Follows a trace whose benchmark or problem has another name here: by a `text` that is distinctive, or with
   * `text or id` also by any text under the same problem id.
   */
  follow?: "text" | "text or id";
}

/** Each event that belongs, with the form that it has here. */
export async function belonging(
  report: Report,
  events: readonly LabelEvent[],
  {known = [], follow}: Options = {}
): Promise<Map<LabelEvent, LabelEvent>> {
  const labels = events.filter((event) => event.type === "label");
  const present = new Set((await samplesLike(report, labels, true)).map(traceKey));
  const placed = new Map<LabelEvent, LabelEvent>();
  const strays: Label[] = [];
  for (const label of labels) {
    if (present.has(traceKey(label))) placed.set(label, label);
    else strays.push(label);
  }

  const elsewhere = group(follow ? await samplesLike(report, strays, false) : [], ({trace}) => trace);
  for (const label of strays) {
    const found = elsewhere.get(label.trace) ?? [];
    const sameId = found.filter(({problem}) => problem === label.problem);
    const candidates = sameId.length > 0 ? sameId : found;
    if (new Set(candidates.map(traceKey)).size !== 1) continue;
    const [sample] = candidates;
    const trusted = follow === "text or id" && sameId.length > 0;
    if (trusted || ((await report.trace(sample))?.length ?? 0) >= DISTINCTIVE_LENGTH)
      placed.set(label, {...label, benchmark: sample.benchmark, problem: sample.problem});
  }

  const ids = new Set([...placed.keys(), ...known].map(({id}) => id));
  for (const event of events) {
    const targets = event.type === "undo" ? [event.undoes] : event.type === "rename" ? event.renames : [];
    if (targets.some((id) => ids.has(id))) placed.set(event, event);
  }
  return placed;
}

/** The samples with these labels' texts: in the problems that they name, or in all. */
async function samplesLike(report: Report, labels: Label[], named: boolean): Promise<(SiteSample & TraceRef)[]> {
  const hashes = new Set(labels.map(({trace}) => trace));
  const found: (SiteSample & TraceRef)[] = [];
  for (const {name} of report.manifest.benchmarks) {
    const ids = [...new Set(labels.flatMap(({benchmark, problem}) => (benchmark === name || !named ? problem : [])))];
    if (ids.length === 0) continue;
    for await (const {samples} of report.eachProblem(name, named ? ids : undefined)) {
      for (const sample of samples)
        if (sample.trace && hashes.has(sample.trace)) found.push({...sample, trace: sample.trace});
    }
  }
  return found;
}
