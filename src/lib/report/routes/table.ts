// The route of every sample of a benchmark, as a site keeps it.
import {routeNumbers, traceReading, type Signature} from "../../grading/routes/index.js";
import type {Kind, Problem} from "../../model/study.js";
import type {RouteTable, RunRoutes} from "./schema.js";

type Read = ReturnType<typeof traceReading>;

interface Entry extends Signature {
  run: string;
  sample: number;
  correct: boolean;
}

/** Takes traces in any order, and keeps only their landmarks. */
export class RouteFinder {
  private problems = new Map<string, {read: Read; entries: Entry[]}>();

  constructor(private kind: Kind) {}

  expect(problem: Pick<Problem, "id" | "question" | "gold" | "choices">): void {
    this.problems.set(problem.id, {read: traceReading(problem, this.kind), entries: []});
  }

  /** `correct` is the verdict that stands. */
  add(
    text: string,
    run: string,
    graded: Parameters<Read>[1] & {problem: string; sample: number; correct: boolean}
  ): void {
    const problem = this.problems.get(graded.problem);
    if (!problem) return;
    const {ending, keys, bare} = problem.read(text, graded);
    problem.entries.push({ending, keys, bare, run, sample: graded.sample, correct: graded.correct});
  }

  finish(): RouteTable {
    return Array.from(this.problems, ([problem, {entries}]) => {
      const numbers = routeNumbers(entries.sort((a, b) => a.sample - b.sample));
      const runs = new Map<string, RunRoutes>();
      entries.forEach(({run, sample, correct, bare}, i) => {
        const own = runs.get(run) ?? {run, sample: [], route: [], correct: [], bare: []};
        runs.set(run, own);
        own.sample.push(sample);
        own.route.push(numbers[i]);
        own.correct.push(Number(correct));
        if (bare) own.bare.push(sample);
      });
      return {problem, runs: [...runs.values()].sort((a, b) => (a.run < b.run ? -1 : 1))};
    });
  }
}
