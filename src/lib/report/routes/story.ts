// What a problem's map shows, in a sentence.
import {greatest, groups, mode, sum} from "d3-array";
import {lastSide, namesAnswer} from "../../grading/routes/index.js";
import {counted, percent, whole} from "../../text/words.js";
import type {Names} from "../finding.js";
import {plainMaths} from "./plain-maths.js";
import type {Routed} from "./problem.js";
import {routesAmong} from "./tree.js";

/** Above this share of traces, the map has little to show. */
const MOST = 0.75;

const [NO_STEPS, NO_PATTERN] = ["There are no steps to draw", "No route stands out"];

/** Most traces have no landmarks, or a route to themselves; or most of the correct ones have a route to themselves. */
type Lack = "bare" | "alone" | "correct alone";

/** A route's share of the parent's samples and of the run's. */
interface Shares {
  traces: Routed[];
  correct: boolean;
  from: number;
  to: number;
  /** Whether the two differ by more than two standard errors. */
  moved: boolean;
}

/** The commonest way in which these traces write their answer. Null if they give none. */
export function answerOf(traces: readonly Routed[]): string | null {
  const answers = traces.flatMap(({sample}) => sample.counted.answer ?? []);
  return answers.length > 0 ? plainMaths(String(mode(answers, (answer) => lastSide(answer) as never))) : null;
}

const share = (part: number): string => percent(part, 0);
const routes = ({length}: Shares[], kind = ""): string =>
  length === 1 ? `one ${kind}route` : `${whole(length)} ${kind}routes`;

/** @param runs The runs to compare. `names` are what the sentence calls them. */
export function mapStory(traces: readonly Routed[], runs: {parent: string | null; run: string}, names: Names): string {
  const all = sharesOf(traces, runs);
  const correct = all.filter((route) => route.correct);
  const [lost, fresh] = [correct.filter(({to}) => !to), correct.filter(({from}) => !from)];
  const solves = `by ${routes(correct)}, in ${share(sum(correct, ({to}) => to))} of its samples`;
  const largest = (some: Shares[]) => greatest(some, ({from, to}) => Math.abs(to - from));
  const moved = all.filter((route) => route.moved);
  const astray = largest(moved.filter(({correct, from, to}) => !correct && to > from));
  const instead = astray ? `; ${change(astray)}` : "";

  const shown = traces.filter(({sample}) => sample.run === runs.parent || sample.run === runs.run);
  const lack = lackOf(shown);
  if (runs.parent === null) return storyOfOne(shown, correct, lack, names.run);
  const [before, after] = [sum(correct, ({from}) => from), sum(correct, ({to}) => to)];
  const scores = `${names.parent} is correct in ${share(before)} of its samples, and ${names.run} in ${share(after)}`;
  if (lack === "bare") return `${NO_STEPS}: ${scores}`;
  if (correct.length === 0) return `No route leads to a correct answer${instead}`;
  if (fresh.length === correct.length) return `Only ${names.run} solves this: ${solves}`;
  if (lost.length === correct.length)
    return `${names.run} has lost the ${routes(lost)} by which ${names.parent} solves this${instead}`;

  const right = moved.filter(({correct}) => correct);
  const main = largest(right.filter(({from, to}) => to > from)) ?? largest(right) ?? astray;
  const only = [
    {run: names.run, own: fresh.filter((route) => route !== main)},
    {run: names.parent, own: lost.filter((route) => route !== main)}
  ].filter(({own}) => own.length > 0);
  const asides = only.map(
    ({run, own}) => `; only ${run} takes ${routes(own, main?.correct ? "other correct " : "correct ")}`
  );
  if (!main && lack) return `${NO_PATTERN}: ${scores}`;
  // Among traces that are seldom alike, each run is bound to have routes of its own.
  const aside = lack ? "" : asides.length > 1 ? "; each run has correct routes that the other lacks" : asides.join("");
  if (!main) return `No route clearly grows or shrinks${aside}`;
  if (main.correct && !main.from)
    return `${names.run} takes a correct route that ${names.parent} never took, in ${share(main.to)} of its samples${aside}`;
  const isLoss = main.correct && main.to < main.from;
  return `Under ${names.run}, ${change(main, names.parent)}${(isLoss && instead) || aside}`;
}

function storyOfOne(traces: Routed[], correct: Shares[], lack: Lack | null, run: string): string {
  const right = traces.filter(({sample}) => sample.correct).length;
  const samples = counted(traces.length, "sample");
  const some =
    right < traces.length ? `${whole(right)} of ${samples}` : right > 1 ? `all ${samples}` : "its one sample";
  const wrong = traces.filter(({sample, ending}) => !sample.correct && namesAnswer(ending));
  const [first = [], second = []] = groups(wrong, ({ending}) => ending)
    .map(([, own]) => own)
    .sort((a, b) => b.length - a.length);
  const answer = first.length > Math.max(1, second.length) ? answerOf(first) : null;
  const astray = answer && answer.length <= 12 ? `; the commonest wrong answer is ${answer}` : "";
  if (right === 0) return `No route leads to a correct answer in ${samples}${astray}`;
  if (lack) return `${lack === "bare" ? NO_STEPS : NO_PATTERN}: ${run} is correct in ${some}${astray}`;
  return `${run} solves this in ${some}, by ${routes(correct)}${astray}`;
}

function change({traces, correct, from, to}: Shares, parent?: string): string {
  const answer = answerOf(traces);
  const route = correct
    ? `a correct route that ${parent} already had`
    : `a wrong route${answer && answer.length <= 12 ? `, to ${answer},` : ""}`;
  return `${route} ${to > from ? "swells" : "shrinks"} from ${share(from)} to ${share(to)} of samples`;
}

function sharesOf(traces: readonly Routed[], runs: {parent: string | null; run: string}): Shares[] {
  const counts = (some: readonly Routed[]): number[] =>
    [runs.parent, runs.run].map((run) => sum(some, ({sample}) => +(sample.run === run)));
  const [m, n] = counts(traces);
  return routesAmong(traces).flatMap((own) => {
    const [before, after] = counts(own);
    const [from, to, pooled] = [m && before / m, after / n, (before + after) / (m + n)];
    const moved = m > 0 && Math.abs(to - from) > 2 * Math.sqrt(pooled * (1 - pooled) * (1 / m + 1 / n));
    return pooled > 0 ? {traces: own, correct: own[0].sample.correct, from, to, moved} : [];
  });
}

const aloneAmong = (traces: readonly Routed[]): number => routesAmong(traces).filter(({length}) => length === 1).length;
const correctAmong = (traces: readonly Routed[]): Routed[] => traces.filter(({sample}) => sample.correct);

function lackOf(traces: readonly Routed[]): Lack | null {
  if (sum(traces, ({bare}) => +bare) > MOST * traces.length) return "bare";
  if (traces.length > 3 && aloneAmong(traces) > MOST * traces.length) return "alone";
  const correct = correctAmong(traces);
  return aloneAmong(correct) > Math.max(3, correct.length / 2) ? "correct alone" : null;
}

/** Why the map of these traces says little, if it does. */
export function mapCaveat(traces: readonly Routed[], isCode: boolean): string | null {
  const [lack, correct] = [lackOf(traces), correctAmong(traces)];
  const of = (some: number): string =>
    some < traces.length ? `${whole(some)} of the ${counted(traces.length, "trace")}` : "These traces";
  const isPair = traces.some(({sample}) => sample.run !== traces[0].sample.run);
  const so = isPair ? " So a route that only one run takes means little here." : "";
  if (lack === "bare")
    return `${of(sum(traces, ({bare}) => +bare))} have no landmarks: they ${isCode ? "hold no program" : "work out no numbers between the question’s and the answer"}. So the map shows little more than their answers.`;
  if (lack === "alone")
    return `Hardly two traces are alike. ${of(aloneAmong(traces))} each have a route to themselves.${so}`;
  if (lack === "correct alone")
    return `Few correct traces are alike: ${whole(aloneAmong(correct))} of the ${whole(correct.length)} each have a route to themselves.${so}`;
  return null;
}
