// A route is a group of one problem's traces that reach the same ending by much the same landmarks.
import {groups} from "d3-array";
import type {Sample} from "../../model/sample.js";
import {canVote, type Kind, type Problem} from "../../model/study.js";
import {GRADED_FIELDS} from "../../model/verdict.js";
import {hash} from "../../random.js";
import {thinkingSections} from "../../text/thinking.js";
import {remembering, rounded} from "./arithmetic.js";
import {calculationGiven} from "./calculation.js";
import {groupByOverlap} from "./grouping.js";
import {RESULT, valuesGiven, valuesIn, type Landmark} from "./landmarks.js";
import {programLines} from "./program.js";

export type {Landmark};

/** The fields of a sample that its route depends on, beside its text. */
export const ROUTE_FIELDS = [...GRADED_FIELDS, "answer", "dumpAnswer", "answerStart", "answerEnd"] as const;
type Graded = Partial<Pick<Sample, (typeof ROUTE_FIELDS)[number]>>;

/** What grouping needs of a trace. */
export interface Signature {
  /** Traces that end differently never share a route. */
  ending: string;
  /** Its landmarks, sorted, less its answer. A program, or a calculation given as the answer, has one for the whole. */
  keys: number[];
  /** Whether it has no landmark at all. */
  bare: boolean;
}

export interface Reading extends Signature {
  /** In order, with the calculation that gives its answer. */
  landmarks: Landmark[];
}

/** Too common to tell one method from another. */
const EVERYWHERE = [0, 0.5, 1, 2];

const valuesOfAnswer = remembering(valuesGiven);

/** Reads the traces of one problem. */
export function traceReading(
  {question = "", gold = "", choices = []}: Pick<Problem, "question" | "gold" | "choices">,
  kind: Kind
): (text: string, sample: Graded) => Reading {
  if (kind === "code")
    return (text, sample) => asOne(programLines(text, ...programOf(text, sample), question), endingOf(sample, kind));
  const given = new Set<Landmark["key"]>([...EVERYWHERE, ...valuesGiven([question, ...choices].join("\n"))]);
  return (text, sample) => {
    const ending = endingOf(sample, kind);
    const calculation = canVote(kind) ? null : calculationGiven(text, sample, given);
    if (calculation) return asOne([calculation], ending);
    const answer = canVote(kind)
      ? [ending === "correct" ? gold : "", lastSide(sample.answer ?? sample.dumpAnswer ?? "")]
      : [];
    const answered = new Set<Landmark["key"]>(valuesOfAnswer(answer.join("\n")));
    const isWorked = ({key}: Landmark): boolean => !given.has(key) && !answered.has(key);
    const kept: {landmark: Landmark; place: number}[] = [];
    const values: number[] = [];
    for (const landmark of workingIn(text, isWorked)) {
      const worked = isWorked(landmark);
      if (worked) values.push(inAnyUnit(Number(landmark.key)));
      if (worked || landmark.role === RESULT) kept.push({landmark, place: (worked && landmark.first) || landmark.end});
    }
    const landmarks = kept.sort((a, b) => a.place - b.place).map(({landmark}) => landmark);
    return {ending, keys: distinctInOrder(values), bare: landmarks.length === 0, landmarks};
  };
}

/** $0.40 is 40 cents, and 0.4 is 40%. */
function inAnyUnit(value: number): number {
  if (Number.isInteger(value)) return value;
  // A rounded value above 1 has at most two decimals.
  return value > 1 ? Math.round(100 * value) : rounded(100 * value);
}

/** A typed array sorts numbers several times faster than a comparison does. */
function distinctInOrder(values: number[]): number[] {
  const distinct: number[] = [];
  for (const value of new Float64Array(values).sort()) if (value !== distinct.at(-1)) distinct.push(value);
  return distinct;
}

/** A reading that shares a route only with those that have the very same landmarks. */
function asOne(landmarks: Landmark[], ending: string): Reading {
  const all = landmarks.map(({key}) => key).join("\n");
  return {ending, keys: [hash(all) * 2 ** 21 + (hash(all, 1) >>> 11)], bare: landmarks.length === 0, landmarks};
}

/** Thinking is full of false starts. Where the reply that follows it shows its own working, that is the way taken. */
function workingIn(text: string, isWorked: (landmark: Landmark) => boolean): ReturnType<typeof valuesIn> {
  const sections = thinkingSections(text);
  const reply = sections.at(-1);
  const stated = sections.length > 1 && reply?.thinking === false ? valuesIn(text, reply.start) : [];
  return stated.some((each) => each.role === RESULT && isWorked(each)) ? stated : valuesIn(text);
}

/** Each trace's route. They are numbered from 1: the correct ones first, and the commoner before the rarer. */
export function routeNumbers(signatures: readonly Signature[]): number[] {
  const routes = groups(signatures.keys(), (i) => signatures[i].ending).flatMap(([ending, members]) => {
    const found = groupByOverlap(members.map((i) => signatures[i].keys));
    return groups(members.keys(), (at) => found[at]).map(([group, own]) => ({
      ending,
      group,
      members: own.map((at) => members[at])
    }));
  });
  routes.sort(
    (a, b) =>
      Number(b.ending === "correct") - Number(a.ending === "correct") ||
      b.members.length - a.members.length ||
      (a.ending === b.ending ? a.group - b.group : a.ending < b.ending ? -1 : 1)
  );
  const numbers = new Array<number>(signatures.length);
  routes.forEach(({members}, route) => members.forEach((i) => (numbers[i] = route + 1)));
  return numbers;
}

/** Whatever any grader accepts is grouped together, so that one grouping serves every set of verdicts. */
function endingOf({dumpCorrect, passkCorrect, fallbackCorrect, group, dumpGroup}: Graded, kind: Kind): string {
  if (dumpCorrect || passkCorrect || fallbackCorrect) return "correct";
  const answer = canVote(kind) ? (group ?? dumpGroup ?? "") : "";
  // The grader gives a false calculation no value, but its writer did.
  return `wrong ${/^“.*\d ?= ?(-?[\d.]*\d)\D*$/.exec(answer)?.[1] ?? answer}`;
}

/** Whether the traces with this ending give one wrong answer, and not merely fail. */
export function namesAnswer(ending: string): boolean {
  return /^wrong ./.test(ending);
}

/** An answer without the calculation that it may open with, as in "27 + 12 = 39". */
export function lastSide(answer: string): string {
  return answer.replace(/^[^=]*\d[^=]*=(?:[^=]*=)* *(?=\D{0,3}[\d.,]+\D*$)/, "");
}

/** The program that was run. Where none was: the last fenced block with a function, or else what follows the thinking. */
function programOf(text: string, {answerStart, answerEnd}: Graded): [start: number, end: number] {
  if (answerStart != null && answerEnd != null) return [answerStart, answerEnd];
  const {start = 0, end = 0} = thinkingSections(text).at(-1) ?? {};
  const blocks = [...text.slice(start, end).matchAll(/(```\w*[ \t]*\n)([^]*?)(?:```|$)/g)].filter(([, , code]) =>
    code.trim()
  );
  const block = blocks.findLast(([, , code]) => /^\s*def /m.test(code)) ?? blocks.at(-1);
  if (!block) return [start, end];
  const from = start + block.index + block[1].length;
  return [from, from + block[2].length];
}
