// One problem's routes as a tree, from the question through their usual steps to their answers.
import {greatest, groups, max, mode, rollup, sort} from "d3-array";
import {namesAnswer, type Landmark} from "../../grading/routes/index.js";
import {RESULT} from "../../grading/routes/landmarks.js";
import {isBare, stepLabel} from "./label.js";
import type {Routed} from "./problem.js";

/** Past this many correct routes, the rarest are each a mark on one branch, without their steps. */
export const MOST_CORRECT = 10;
const MOST_WRONG = 6;
/** A wrong route with this share of a run has its own branch. So do rare ones that start alike, if they have it together. */
const NOTABLE = 0.08;
/** A label is the commonest wording among this many traces. */
const LABELLED_FROM = 30;
/** The most numbers in the label of a route that has no equation. */
const MOST_LISTED = 3;

export interface Branch {
  /** The same in every drawing of the problem. */
  id: string;
  traces: Routed[];
  children: Branch[];
  step?: Step;
  end?: End;
}

export interface Step {
  key: Landmark["key"];
  label: string;
}

export interface End {
  correct: boolean;
  /** Each route's traces. There are several where rare routes share a branch. */
  routes: Routed[][];
}

/** What gets a row of the map. */
interface Row extends End {
  id: string;
  traces: Routed[];
  path: (Step & {role: number})[];
}

/** The traces of each route. Verdicts that differ part a route in two. */
export function routesAmong(traces: readonly Routed[]): Routed[][] {
  return groups(traces, routeId).map(([, own]) => own);
}

export function routeId({route, sample}: Routed): string {
  return sample.correct ? `${route}` : `${route}x`;
}

/** A branch of its own for one of the rare routes that share a row. */
export function loneBranch(traces: Routed[]): Branch {
  return {id: routeId(traces[0]), traces, children: [], end: {correct: traces[0].sample.correct, routes: [traces]}};
}

/** A branch by its id. A route that shares a row with others has one all the same. */
export function branchNamed(tree: Branch, id: string | null): Branch | null {
  const all = (branch: Branch): Branch[] => [branch, ...branch.children.flatMap(all)];
  const route = tree.traces.filter((trace) => routeId(trace) === id);
  return tree.children.flatMap(all).find((branch) => branch.id === id) ?? (route.length ? loneBranch(route) : null);
}

/** @param columns The most steps to show between the question and an answer. */
export function routeTree(traces: Routed[], columns: number): Branch {
  const sizes = rollup(
    traces,
    ({length}) => length,
    ({sample}) => sample.run
  );
  /** Its largest share of any run, so that a route that died, or has yet to swell, keeps its place. */
  const weight = (some: Routed[]): number =>
    max(
      groups(some, ({sample}) => sample.run),
      ([run, own]) => own.length / (sizes.get(run) ?? 1)
    ) ?? 0;
  const routes = sort(
    routesAmong(traces),
    (own) => -weight(own),
    ([{route}]) => route
  );
  const [correct, wrong] = [true, false].map((verdict) => routes.filter(([{sample}]) => sample.correct === verdict));

  const inFull = correct.length > MOST_CORRECT ? MOST_CORRECT / 2 : MOST_CORRECT;
  const [common, rare] = foldWrong(wrong, weight);
  // Where the answers are calculations, a trace that gives none has only its search to show.
  const calculates = ({landmarks}: Routed): boolean => landmarks[0]?.value !== undefined;
  const isPuzzle = 2 * traces.filter(calculates).length > traces.length;
  const pathOf = (own: Routed[]): Row["path"] => (isPuzzle && !calculates(own[0]) ? [] : usualSteps(own));
  const rows = [...correct.slice(0, inFull).map((route) => [route]), ...common].map((own) => rowOf(own, pathOf));
  const rests = [correct.slice(inFull), rare].filter(({length}) => length > 0).map((own) => rowOf(own, () => []));
  const holders = rollup(
    rows.flatMap(({path}) => path),
    ({length}) => length,
    ({key}) => key
  );

  function branches(some: Row[], at: number, left: number): Branch[] {
    const alike = groups(some, (row) => (left > 0 && row.path[at]?.key) || row).map(([, own]) => own);
    // With one column left, correct routes show what tells them apart, and not what they share.
    const parted = alike.flatMap((own) =>
      left === 1 && own.filter(({correct}) => correct).length > 1 ? own.map((row) => [row]) : [own]
    );
    const made = parted.map((own) => branchOf(own, at, left));
    const isRest = ({end}: Branch): boolean => (end?.routes.length ?? 1) > 1;
    const right = ({traces}: Branch): number => weight(traces.filter(({sample}) => sample.correct));
    return sort(
      made,
      (branch) => Number(right(branch) === 0),
      (branch) => Number(isRest(branch)),
      (branch) => -right(branch),
      (branch) => -weight(branch.traces)
    );
  }

  function branchOf(own: Row[], at: number, left: number): Branch {
    const [{id, correct, routes, path}, through] = [own[0], own.flatMap((row) => row.traces)];
    const shared = sharedSteps(own, at);
    const room = Math.max(Math.min(1, left), left - forks(own, at + shared));
    const stretch = path.slice(at, at + shared);
    const telling = sort(
      stretch,
      ({key, role, label}) =>
        -role - (label.includes("=") ? 1 : 0) - (holders.get(key) === own.length && rows.length > 1 ? 1.5 : 0)
    ).slice(0, room);
    const shown = stretch
      .filter((step) => telling.includes(step))
      .map(({key, label}) => ({key, label: own.length > 1 ? (sharedLabel(own, key) ?? label) : label}));
    const beyond =
      own.length === 1
        ? [{id, traces: through, children: [], end: {correct, routes}}]
        : branches(own, at + shared, left - shown.length);
    return shown.reduceRight(
      (children: Branch[], {key, label}) => [
        {
          id: `${id}@${typeof key === "number" ? key : path.findIndex((step) => step.key === key)}`,
          traces: through,
          children,
          step: {key, label}
        }
      ],
      beyond
    )[0];
  }

  return {id: "all", traces, children: branches([...rows, ...rests], 0, columns)};
}

/** Which wrong routes get a row, alone or with others that give the same answer or start alike, and which are left. */
function foldWrong(routes: Routed[][], weight: (traces: Routed[]) => number): [rows: Routed[][][], rest: Routed[][]] {
  if (routes.length <= MOST_WRONG) return [routes.map((route) => [route]), []];
  const heaviest = (some: Routed[][], likeness: (route: Routed[]) => unknown): Routed[][][] =>
    sort(
      groups(some, likeness).flatMap(([, own]) => (own.flat().length > 1 ? [own] : [])),
      (own) => -weight(own.flat())
    );
  const standsAlone = (route: Routed[]): boolean =>
    !namesAnswer(route[0].ending) || (route.length > 2 && weight(route) >= NOTABLE);
  const rows = heaviest(routes, (route) => (standsAlone(route) ? route : route[0].ending)).slice(0, MOST_WRONG);
  const left = (): Routed[][] => routes.filter((route) => !rows.some((row) => row.includes(route)));
  const starts = heaviest(left(), (route) =>
    route[0].landmarks[0]?.role === RESULT ? route[0].landmarks[0].key : route
  );
  rows.push(...starts.filter((own) => own.length > 2 && weight(own.flat()) >= NOTABLE).slice(0, 2));
  return [rows, left()];
}

function rowOf(routes: Routed[][], pathOf: (traces: Routed[]) => Row["path"]): Row {
  const traces = routes.flat();
  const id = routes.length > 1 ? `${routeId(traces[0])}+` : routeId(traces[0]);
  return {id, traces, routes, correct: traces[0].sample.correct, path: pathOf(traces)};
}

/** The landmarks that most of these traces have, in the order of the one that is most like the rest, if they can be named. */
function usualSteps(traces: Routed[]): Row["path"] {
  const counts = rollup(
    traces.flatMap(({landmarks}) => landmarks),
    ({length}) => length,
    ({key}) => key
  );
  const isUsual = ({key}: Landmark): boolean => 2 * (counts.get(key) ?? 0) > traces.length;
  const typical = greatest(traces, ({landmarks}) => 2 * landmarks.filter(isUsual).length - landmarks.length / 2);
  const usual = (typical?.landmarks ?? []).filter(isUsual);
  const steps = usual.flatMap(({key, role}) => {
    const label = labelOf(traces, key);
    return label === null ? [] : {key, role, label};
  });
  // Numbers alone say little, but without them nothing would tell this correct route from the next.
  if (steps.length === 0 && usual.length > 0 && traces[0].sample.correct) {
    const numbers = usual.slice(0, MOST_LISTED).map(({key}) => key);
    return [{...usual[0], label: `mentions ${numbers.join(", ")}${usual.length > MOST_LISTED ? ", …" : ""}`}];
  }
  // "2 + 3 + 4" says nothing that "2 + 3 + 4 = 9" does not, and "5 + 4 = 9" after it says little.
  const result = (label: string): string => resultOf(label) ?? label;
  const repeats = (label: string, i: number): boolean =>
    steps.some((other, j) =>
      result(other.label) === result(label) ? j < i : ` ${other.label} `.includes(` ${label} `)
    );
  return steps.filter(({key, label}, i) => typeof key === "string" || !repeats(label, i));
}

function resultOf(label: string): string | undefined {
  return /= (−?[\d.,/]+)$/.exec(label)?.[1];
}

/** Rows may use one number in calculations that come out differently, and then none of those stands for them all. */
function sharedLabel(rows: Row[], key: Landmark["key"]): string | null {
  const steps = rows.flatMap(({path}) => path.filter((step) => step.key === key));
  const results = new Set(steps.flatMap(({label}) => resultOf(label) ?? []));
  if (typeof key === "number" && results.size > 1 && steps.some(({role}) => role !== RESULT)) return `uses ${key}`;
  return labelOf(
    rows.flatMap(({traces}) => traces),
    key
  );
}

function sharedSteps([first, ...others]: Row[], at: number): number {
  const parts = first.path.slice(at).findIndex(({key}, i) => others.some(({path}) => path[at + i]?.key !== key));
  return parts < 0 ? Math.max(0, first.path.length - at) : parts;
}

/** The columns that these rows need past `at`, at one for each fork. */
function forks(rows: Row[], at: number): number {
  const alike = groups(
    rows.filter(({path}) => path.length > at),
    ({path}) => path[at].key
  );
  return max(alike, ([, own]) => 1 + forks(own, at + sharedSteps(own, at))) ?? 0;
}

/** The commonest way to write the step: a calculation, if a fair number of traces show one. Null if it is only a number. */
function labelOf(traces: Routed[], key: Landmark["key"]): string | null {
  const stride = Math.ceil(traces.length / LABELLED_FROM);
  const found = traces.flatMap(({text, landmarks}, i) => {
    const landmark = i % stride === 0 && landmarks.find((each) => each.key === key);
    const label = landmark && stepLabel(text, landmark);
    return label && (typeof key === "string" || !isBare(label)) ? {role: landmark.role, label} : [];
  });
  const [best] = sort(
    groups(found, ({role}) => role),
    ([role, own]) => (4 * own.length >= found.length ? -role : 1)
  );
  return best ? String(mode(best[1], ({label}) => label as never)) : null;
}
