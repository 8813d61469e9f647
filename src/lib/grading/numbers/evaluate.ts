import {hash, seededRandom} from "../../random.js";
import * as approximate from "./approximate.js";
import * as math from "./arithmetic.js";
import type {Value} from "./arithmetic.js";
import {type Budget, Undecidable, Undefined} from "./budget.js";
import type {Expression} from "./expression.js";
import {integer, ratio, type Rational} from "./rational.js";

/** One seeded choice of values for all variables. */
export interface Point {
  index: number;
  /** The variables that take whole values, beyond the conventional ones. */
  counts?: ReadonlySet<string>;
  /** Whether every variable may be negative, and not only those named by a small Latin letter. */
  signed?: boolean;
}

/** The root or logarithm of a negative variable: the point is outside the expression's real domain. */
export class OffDomain extends Undefined {}

const COUNTS = new Set(["n", "m", "k", "N"]);
/** Where the values of the first points lie, and their sign (0 for either). Later points are spread over ±100. */
const RANGES = [
  [0.2, 0.9, 1],
  [1.1, 2.9, 1],
  [0.2, 2.9, -1],
  [3, 12, 1],
  [0.1, 0.7, 1],
  [0.3, 3, 1],
  [0.2, 3, 0],
  [3, 12, -1],
  [0.2, 5, 0],
  [0.5, 6, 1],
  [1e4, 1e5, 1],
  [1e4, 1e5, -1]
];
export const FIRST_POINTS = RANGES.length;
/** A prime, so that a whole variable meets each value from 1 to 61 once in as many points. */
export const ALL_POINTS = 61;
const ANCHOR: Point = {index: -1};

const drawn = new Map<string, Value>();
const MAX_DRAWN = 5000;

function variable(name: string, point: Point): Value {
  const key = `${point.index} ${!!point.signed} ${!!point.counts?.has(name)} ${name}`;
  if (drawn.size > MAX_DRAWN) drawn.clear();
  if (!drawn.has(key)) drawn.set(key, draw(name, point));
  return drawn.get(key)!;
}

function draw(name: string, {index, counts, signed}: Point): Value {
  const seed = hash(name);
  if (index >= 0 && (COUNTS.has(name) || counts?.has(name))) {
    const size = 1 + ((seed + index * (1 + ((seed >>> 8) % (ALL_POINTS - 1)))) % ALL_POINTS);
    return integer(signed && RANGES[index]?.[2] < 0 ? -size : size);
  }
  const random = seededRandom(seed + (index + 1) * 2 ** 32);
  const [low, high, sign] = RANGES[index] ?? (index < 0 ? RANGES[0] : [0, index % 2 ? 10 : 100, 0]);
  const size = low + (high - low) * random();
  const mayBeNegative = signed || /^[a-z]$/.test(name);
  return approximate.real(mayBeNegative && (sign || random() - 0.5) < 0 ? -size : size);
}

type Rule = (args: Value[], budget: Budget) => Value;

const over = (a: Value, b: Value, budget: Budget): Value => math.multiply(a, math.invert(b), budget);
const sin: Rule = ([x], budget) => approximate.circular("sin", math.inexact(x), budget);
const cos: Rule = ([x], budget) => approximate.circular("cos", math.inexact(x), budget);
const ln: Rule = ([x], budget) => approximate.ln(math.inexact(x), budget);
const arcsin: Rule = ([x], budget) => approximate.arcsin(math.inexact(x), budget);
const arctan: Rule = ([x], budget) => approximate.arctan(math.inexact(x), budget);
const complement = (x: Value, budget: Budget): Value =>
  math.add(over(approximate.PI, integer(2), budget), math.negate(x), budget);

const lowestTerms = (a: Value, b: Value, budget: Budget): Rational =>
  ratio(math.wholeNumber(a), math.wholeNumber(b), budget);

function hyperbolic(x: Value, sign: number, budget: Budget): Value {
  const rise = approximate.exp(math.inexact(x), budget);
  return over(math.add(rise, over(integer(sign), rise, budget), budget), integer(2), budget);
}

const RULES: Record<string, Rule> = {
  "+": (args, budget) => args.reduce((a, b) => math.add(a, b, budget)),
  "*": (args, budget) => args.reduce((a, b) => math.multiply(a, b, budget)),
  "/": ([x]) => math.invert(x),
  "^": ([base, exponent], budget) => math.power(base, exponent, budget),
  "!": ([x], budget) => math.factorial(math.wholeNumber(x), 1n, budget),
  "!!": ([x], budget) => math.factorial(math.wholeNumber(x), 2n, budget),
  binom: ([n, k], budget) => math.binomial(n, k, budget),
  abs: ([x]) => math.abs(x),
  floor: ([x]) => math.roundDown(x),
  ceil: ([x]) => math.negate(math.roundDown(math.negate(x))),
  min: (args, budget) => args.reduce((a, b) => (math.order(a, b, budget) <= 0 ? a : b)),
  max: (args, budget) => args.reduce((a, b) => (math.order(a, b, budget) >= 0 ? a : b)),
  exp: ([x], budget) => approximate.exp(math.inexact(x), budget),
  cis: ([x], budget) => approximate.exp(approximate.multiply(approximate.I, math.inexact(x)), budget),
  gcd: (args, budget) => args.reduce((a, b) => over(a, integer(lowestTerms(a, b, budget).n), budget)),
  lcm: (args, budget) => args.reduce((a, b) => math.multiply(a, integer(lowestTerms(a, b, budget).d), budget)),
  ln,
  log: ([x, base], budget) => over(ln([x], budget), ln([base], budget), budget),
  sin,
  cos,
  tan: (args, budget) => over(sin(args, budget), cos(args, budget), budget),
  cot: (args, budget) => over(cos(args, budget), sin(args, budget), budget),
  sec: (args, budget) => math.invert(cos(args, budget)),
  csc: (args, budget) => math.invert(sin(args, budget)),
  arcsin,
  arccos: (args, budget) => complement(arcsin(args, budget), budget),
  arctan,
  arccot: (args, budget) => complement(arctan(args, budget), budget),
  sinh: ([x], budget) => hyperbolic(x, -1, budget),
  cosh: ([x], budget) => hyperbolic(x, 1, budget),
  tanh: ([x], budget) => over(hyperbolic(x, -1, budget), hyperbolic(x, 1, budget), budget)
};

const CONSTANTS = {pi: approximate.PI, e: approximate.E, i: approximate.I};

export function evaluate(x: Expression, point: Point, budget: Budget): Value {
  let variables = 0;
  function visit(part: Expression): Value {
    budget.spend(1);
    if (part.type === "number") return part.value;
    if (part.type === "variable") {
      variables++;
      return variable(part.name, point);
    }
    if (part.type === "constant") {
      if (part.name === "infinity") throw new Undecidable("arithmetic with infinity");
      return CONSTANTS[part.name];
    }
    // Dividing by its value at one fixed point frees an equation from its scale.
    if (part.op === "anchor") return evaluate(part.args[0], ANCHOR, budget);
    const before = variables;
    const args = part.args.map(visit);
    if (!Object.hasOwn(RULES, part.op)) throw new Undecidable("unknown function");
    const value = RULES[part.op](args, budget);
    if (variables > before && !math.isReal(value) && args.every(math.isReal)) throw new OffDomain();
    return value;
  }
  return visit(x);
}
