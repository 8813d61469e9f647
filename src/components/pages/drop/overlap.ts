import type {ReadProblem} from "../../../lib/dumps/preview.js";
import {Refusal} from "../../../lib/refusal.js";
import {Catalogue} from "../../../lib/store/catalogue.js";
import {pairProblems} from "../../../lib/store/pairing.js";

/** Whether two files may have a problem in common, by the rules that pair them in a report. */
export function shareProblem(one: ReadProblem[], other: ReadProblem[]): boolean {
  const known = new Catalogue(one.map((problem, i) => ({...problem, columns: {}, id: problem.id ?? `row ${i}`})));
  const incoming = other.map((problem) => ({...problem, columns: {}, where: ""}));
  // Most benchmarks count from 0, so where the ids clash, only the questions can tell.
  for (const pairBy of [undefined, "question"] as const) {
    try {
      return pairProblems(incoming, known, {pairBy}).match.some((place) => place >= 0);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return true;
}
