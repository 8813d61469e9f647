import {hash} from "../../random.js";
import {agree, DIGITS, MAX_DETAIL} from "./approximate.js";
import {exact, inexact, isBlurred, isExact, type Value} from "./arithmetic.js";
import {attempt, Budget, Undecidable, Undefined} from "./budget.js";
import {ALL_POINTS, evaluate, FIRST_POINTS, OffDomain, type Point} from "./evaluate.js";
import {contains, type Expression, hasPi, infiniteSign, isConstant, variablesOf} from "./expression.js";
import {primePowers} from "./powers.js";
import {rationalText} from "./rational.js";

/** Null is undecided. */
export type Decision = boolean | null;

const KEY_POINTS = 4;
const ENOUGH_POINTS = 3;
const COUNTING = new Set(["!", "!!", "binom"]);
const ABSOLUTE = new Set(["abs"]);
const STEPPED = new Set(["floor", "ceil", "min", "max", "gcd", "lcm"]);
const PIECEWISE = new Set(["abs", ...STEPPED, ...COUNTING]);

const uses = (x: Expression, ops: ReadonlySet<string>): boolean =>
  contains(x, (part) => part.type === "operation" && ops.has(part.op) && !isConstant(part));

/** Without a root, a logarithm or an inverse function of a variable, what holds near one point holds everywhere. */
const hasBranch = (x: Expression): boolean =>
  contains(x, (part) => {
    if (part.type !== "operation" || isConstant(part)) return false;
    const [base, exponent] = part.args;
    // cos πn takes few values, so it needs more points too.
    if (part.op !== "^") return /^(?:ln|log|arc)/.test(part.op) || (part.op.length > 1 && hasPi(part));
    return !(exponent.type === "number" && exponent.value.d === 1n) && !(base.type === "constant" && base.name === "e");
  });

const remembered = new WeakMap<Expression, {result: Value | Undecidable; cost: number}>();

/** The value of an expression with no variables, or why it has none. */
function constantResult(x: Expression, budget: Budget): Value | Undecidable {
  if (x.type === "number") return x.value;
  let known = remembered.get(x);
  if (!known) {
    const before = budget.left;
    known = {result: resultAt(x, {index: 0}, budget), cost: before - budget.left};
    if (budget.left >= 0) remembered.set(x, known);
  } else if (!budget.paid.has(x)) budget.left -= known.cost;
  budget.paid.add(x);
  return budget.left < 0 ? new Undecidable("too much work") : known.result;
}

function resultAt(x: Expression, point: Point, budget: Budget): Value | Undecidable {
  try {
    return evaluate(x, point, budget);
  } catch (error) {
    if (error instanceof Undecidable) return error;
    throw error;
  }
}

/** The value of an expression, or null if it has variables, has no value or is too large. */
export function valueOf(x: Expression, budget: Budget): Value | null {
  const result = isConstant(x) ? constantResult(x, budget) : null;
  return result instanceof Undecidable ? null : result;
}

function digitsOf(value: Value, digits: number): string {
  const {re, im} = inexact(value);
  const short = re.sd() > digits ? re.toSD(digits) : re;
  return im.isZero() ? short.toString() : `${short}${im.isNeg() ? "" : "+"}${im.toSD(digits)}i`;
}

function constantKey(x: Expression, budget: Budget): string | null {
  const value = valueOf(x, budget);
  if (!value || isBlurred(value)) return null;
  const known = exact(value);
  return known ? rationalText(known) : `≈${digitsOf(value, DIGITS)}`;
}

/** The expression as written, up to the order of sums and products and the spelling of its constant parts. */
function structure(x: Expression, budget: Budget): string {
  if (x.type === "variable" || x.type === "constant") return x.name;
  const powers = () => primePowers(x, (part) => valueOf(part, budget), budget);
  const key = isConstant(x) ? (attempt(powers) ?? constantKey(x, budget)) : null;
  if (key !== null) return key || "1";
  if (x.type === "number") return rationalText(x.value);
  if (x.op !== "+" && x.op !== "*") return `${x.op}(${x.args.map((arg) => structure(arg, budget))})`;
  const flat = (part: Expression): Expression[] =>
    part.type === "operation" && part.op === x.op ? part.args.flatMap(flat) : [part];
  return `${x.op}(${flat(x)
    .map((arg) => structure(arg, budget))
    .sort()})`;
}

/** The same text for two spellings of one expression, such as `-1/2` and `-\frac12`. Nothing is worked out. */
export const writtenKey = (x: Expression): string => structure(x, new Budget(-1));

/** The variables under a factorial or a binomial, which must be whole numbers. */
function countsIn(x: Expression, names = new Set<string>()): Set<string> {
  if (x.type !== "operation") return names;
  if (COUNTING.has(x.op)) return variablesOf(x.op === "binom" ? x.args[1] : x, names);
  for (const arg of x.args) countsIn(arg, names);
  return names;
}

function fingerprint(x: Expression, budget: Budget): string | null {
  const counts = countsIn(x);
  const points = uses(x, STEPPED) ? ALL_POINTS : KEY_POINTS;
  const values: string[] = [];
  const signed = uses(x, ABSOLUTE);
  let first: Value | null = null;
  for (let index = 0; index < points; index++) {
    const result = resultAt(x, {index, counts, signed}, budget);
    const usable = !(result instanceof Undecidable) && !isBlurred(result);
    if (usable) first ??= result;
    values.push(usable ? digitsOf(result, MAX_DETAIL + 4) : "");
  }
  const usable = values.filter(Boolean);
  if (!first || usable.length < 2 || budget.left < 0) return null;
  const known = usable.length === points && usable.every((value) => value === usable[0]) && exact(first);
  if (known) return rationalText(known);
  const text = values.join();
  return `f(${[...variablesOf(x)].sort()})#${hash(text).toString(36)}${hash(text, 1).toString(36)}`;
}

/** The same text for expressions of the same value, whichever other expressions there are. */
export function expressionKey(x: Expression, budget: Budget): string {
  const infinite = infiniteSign(x);
  if (infinite) return infinite > 0 ? "∞" : "-∞";
  return (isConstant(x) ? constantKey(x, budget) : fingerprint(x, budget)) ?? structure(x, budget);
}

function sameValue(a: Value, b: Value, digits: number): Decision {
  if (isExact(a) && isExact(b)) return a.n === b.n && a.d === b.d;
  const [x, y] = [inexact(a), inexact(b)];
  const blurred = isBlurred(x) || isBlurred(y);
  if (agree(x, y, digits)) return blurred ? null : true;
  return blurred && (agree(x, y, 10) || [x, y].some((z) => isBlurred(z) && z.re.isZero())) ? null : false;
}

function sameFunction(a: Expression, b: Expression, budget: Budget): Decision {
  const counts = countsIn(a, countsIn(b));
  const piecewise = uses(a, PIECEWISE) || uses(b, PIECEWISE);
  const signed = [a, b].some((x) => uses(x, ABSOLUTE));
  const points = piecewise ? ALL_POINTS : hasBranch(a) || hasBranch(b) ? FIRST_POINTS : KEY_POINTS;
  let agreed = 0;
  for (let index = 0; index < points || agreed < ENOUGH_POINTS; index++) {
    if (budget.left < 0 || index === ALL_POINTS) return null;
    const [x, y] = [a, b].map((side) => resultAt(side, {index, counts, signed}, budget));
    if (x instanceof Undecidable || y instanceof Undecidable) {
      // ln|x| is not ln x: the bars are there for the points where the other has no value.
      if (signed && [x, y].some((z) => z instanceof OffDomain) && [x, y].some((z) => !(z instanceof Error))) {
        return false;
      }
      continue;
    }
    const same = sameValue(x, y, DIGITS - 4);
    if (same === false && !isBlurred(x) && !isBlurred(y)) return false;
    if (same) agreed++;
  }
  return budget.left < 0 ? null : true;
}

/** Exact rationals first, then 64-digit values at seeded points, and last the written structure. */
export function sameExpression(a: Expression, b: Expression, budget: Budget): Decision {
  if (infiniteSign(a) || infiniteSign(b)) return infiniteSign(a) === infiniteSign(b);
  let same: Decision;
  if (isConstant(a) && isConstant(b)) {
    const [x, y] = [constantResult(a, budget), constantResult(b, budget)];
    if (x instanceof Undecidable || y instanceof Undecidable) {
      same = x instanceof Undefined !== y instanceof Undefined ? false : null;
    } else same = sameValue(x, y, DIGITS);
  } else same = sameFunction(a, b, budget);
  if (same !== null) return same;
  // As written first, wherever the work on each side may have stopped.
  return writtenKey(a) === writtenKey(b) || (budget.left > 0 && structure(a, budget) === structure(b, budget)) || null;
}
