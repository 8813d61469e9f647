// Picks the explainer's problems from a study.
import type {Report} from "../../../../lib/report/report.js";
import type {ProblemDetail} from "../../../../lib/report/schema.js";
import type {Attempt} from "./ballot.js";
import {FEWEST_ATTEMPTS, type Subject} from "./subject.js";

/** One problem, with one run's attempts at it. */
export interface Example {
  problem: ProblemDetail["problem"];
  attempts: Attempt[];
}

export interface Examples {
  /** Problems that are sometimes solved, the best to draw from first. */
  running: Example[];
  /** One whose right answer wins the vote, one where it is outvoted, and one with none; empty with no outvoted one. */
  contrasting: Example[];
  /** Every problem that passes but loses the vote, or null where answers cannot vote. */
  outvoted: string[] | null;
}

const CANDIDATES = 6;
/** Rare enough that a single draw usually misses, and common enough that a few usually hit. */
const TELLING_RATE = 0.18;
const SHORT_QUESTION = 300;

export async function examplesOf(report: Report, subject: Subject): Promise<Examples> {
  const {summary, first} = subject;
  const {c} = first;
  const rows = subject.rows.filter((row) => first.n[row] >= FEWEST_ATTEMPTS);
  const nearest = (among: number[], rate: number, count: number): number[] => {
    const distance = (row: number): number => Math.abs(Math.log((c[row] || 1) / first.n[row] / rate));
    return among.toSorted((a, b) => distance(a) - distance(b)).slice(0, count);
  };
  const load = (chosen: number[]): Promise<Example[]> =>
    Promise.all(chosen.map((row) => exampleAt(report, subject, row)));

  const mixed = rows.filter((row) => c[row] > 0 && c[row] < first.n[row]);
  const [running, votes] = await Promise.all([
    load(nearest(mixed, TELLING_RATE, CANDIDATES)),
    report.votes(summary.name, first.run)
  ]);
  running.sort((a, b) => bulk(a) - bulk(b));
  if (!votes) return {running, contrasting: [], outvoted: null};

  const outvoted = mixed.filter((row) => votes[row].at(-1) === 0);
  const winning = rows.filter((row) => votes[row].at(-1) === 1);
  const unsolved = rows.filter((row) => c[row] === 0);
  const contrasting = [...nearest(winning, 0.4, 1), ...nearest(outvoted, 0.1, 1), ...unsolved.slice(0, 1)];
  return {
    running,
    contrasting: outvoted.length && contrasting.length > 1 ? await load(contrasting.sort((a, b) => a - b)) : [],
    outvoted: outvoted.map((row) => summary.problems[row])
  };
}

function bulk({problem: {question = "", images = []}}: Example): number {
  return Math.max(SHORT_QUESTION, question.length) + SHORT_QUESTION * images.length;
}

async function exampleAt(report: Report, {summary, first}: Subject, row: number): Promise<Example> {
  const {problem, samples} = (await report.problem(summary.name, summary.problems[row]))!;
  if (first.holds === "counts") {
    const unknown = {sample: null, answer: null, group: null};
    const attempts = Array.from({length: first.n[row]}, (_, i) => ({
      ...unknown,
      correct: i < first.c[row]
    }));
    return {problem, attempts};
  }
  const attempts = samples
    .filter(({run, kept}) => kept && run === first.run)
    .map((each) => ({
      sample: each.text && each.sample,
      correct: each.correct,
      answer: each.counted.answer,
      group: each.counted.group
    }));
  return {problem, attempts};
}
