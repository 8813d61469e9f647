// What the steps are built from: the open study where it can feed them, and something labelled where it cannot.
import {examplesOf, type Examples} from "./model/examples.js";
import {FEWEST_ATTEMPTS, type Subject} from "./model/subject.js";
import type {Paper} from "../../../lib/paper/types.js";
import type {Report} from "../../../lib/report/report.js";
import type {Count} from "../../../lib/stats/count.js";
import {countsOf} from "../../../lib/report/rows.js";
import type {Names} from "../../../lib/report/finding.js";
import {loadPaper} from "../../paper/data.js";
import {loadRenderer} from "../../traces/trace-text.js";
import {runColours} from "../../ui/colours.js";

export interface Lesson {
  report: Report;
  /** Null for a study with no samples. */
  subject: Subject | null;
  examples: Examples;
  /** The subject's two runs, where both have curves. */
  pair: Pair | null;
  paper: Paper;
  colour(run: string): string;
}

export interface Pair {
  names: Names;
  colours: Names;
  parent: Count[];
  run: Count[];
}

export async function lessonOf(report: Report, subject: Subject | null): Promise<Lesson> {
  const none = {running: [], contrasting: [], outvoted: null};
  const [examples, paper] = await Promise.all([
    subject ? examplesOf(report, subject) : none,
    loadPaper(),
    loadRenderer()
  ]);
  const colour = runColours(report.manifest.runs);
  let pair: Pair | null = null;
  if (subject?.trained && subject.n >= FEWEST_ATTEMPTS) {
    const {first, trained, rows} = subject;
    pair = {
      names: {parent: first.run, run: trained.run},
      colours: {parent: colour(first.run), run: colour(trained.run)},
      parent: countsOf(first, rows),
      run: countsOf(trained, rows)
    };
  }
  return {report, subject, examples, pair, paper, colour};
}

/** Why there is no problem to draw from. */
export function whyNoExample({report, subject}: Lesson): string {
  if (!subject)
    return report.manifest.benchmarks.length ? "The comparison has no samples" : "This study has no samples yet";
  if (subject.n < FEWEST_ATTEMPTS)
    return `This study has fewer than ${FEWEST_ATTEMPTS} attempts at some or all problems`;
  return `Here ${subject.first.run} gets each problem always right or always wrong`;
}

/** Why there is nothing to put to a vote. */
export function whyNoVote(lesson: Lesson): string {
  const {subject, examples} = lesson;
  if (!subject || !examples.running.length) return whyNoExample(lesson);
  if (subject.first.holds === "counts" || subject.first.holds === "verdicts") {
    return `This study holds only the ${subject.first.holds} of ${subject.first.run}, and a vote needs the answers`;
  }
  return `On ${subject.summary.name} many different answers can be right, and they cannot vote together`;
}

/** Why there are not two curves to compare. */
export function whyNoPair(lesson: Lesson): string {
  const {subject} = lesson;
  return subject && !subject.trained
    ? `This study has no run to compare with ${subject.first.run}`
    : whyNoExample(lesson);
}
