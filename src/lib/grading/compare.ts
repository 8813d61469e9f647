import {canonical, fullClock, magnitudeOf, unscaled} from "./canonical.js";
import {abs, order} from "./numbers/arithmetic.js";
import {attempt, Budget} from "./numbers/budget.js";
import {
  apply,
  contains,
  DEGREE,
  difference,
  type Expression,
  isConstant,
  negative,
  quotient,
  substitute,
  variablesOf,
  whole
} from "./numbers/expression.js";
import {type Decision, sameExpression, valueOf} from "./numbers/identity.js";
import {integer, rationalText} from "./numbers/rational.js";
import {rounded, within} from "./numbers/rounding.js";
import {type Answer, type Collection, letterOf, type Region, scalar, type Scalar} from "./reading/answer.js";
import {asRegion} from "./reading/regions.js";
import {readUnit} from "./reading/units.js";

export interface Closeness {
  /** Relative to the gold. */
  tolerance?: number;
  /** Decimal places. */
  precision?: number;
}

function every<T>(items: readonly T[], test: (item: T, i: number) => Decision): Decision {
  let result: Decision = true;
  for (const [i, item] of items.entries()) {
    const decision = test(item, i);
    if (decision === false) return false;
    if (decision === null) result = null;
  }
  return result;
}

const inOrder = <T>(a: readonly T[], b: readonly T[], same: (x: T, y: T) => Decision): Decision =>
  a.length === b.length && every(a, (item, i) => same(item, b[i]));

function inAnyOrder<T>(a: readonly T[], b: readonly T[], same: (x: T, y: T) => Decision): Decision {
  const left = [...b];
  const find = (item: T): Decision => {
    let result: Decision = false;
    for (const [i, other] of left.entries()) {
      const decision = same(item, other);
      if (decision) return left.splice(i, 1).length > 0;
      if (decision === null) result = null;
    }
    return result;
  };
  return a.length === b.length && every(a, find);
}

const termsOf = (x: Answer): Expression[] | null => (x.type === "ratio" ? x.terms : x.type === "time" ? x.ratio : null);
const scaled = (terms: Expression[]): Expression[] => terms.map((term) => quotient(term, terms.at(-1)!));
const hasPi = (x: Expression): boolean => contains(x, (part) => part.type === "constant" && part.name === "pi");
const unnamed = (item: Answer): Answer => (item.type === "named" ? item.value : item);
const namesIn = ({items}: Collection): string[] => items.flatMap((item) => (item.type === "named" ? [item.name] : []));

/** Whether the items give values to different unknowns. x₁ and x₂ are two values of one. */
const isAssignment = (list: Collection): boolean =>
  new Set(namesIn(list).map((name) => name.replace(/_\d$/, ""))).size > 1;

/** The coordinates of a tuple, a vector, `x = 1, y = 2` or a bare `1, 2`. */
function coordinates(answer: Answer): Answer[] | null {
  if (answer.type === "tuple") return answer.items;
  if (answer.type === "matrix") {
    const isVector = answer.rows.length === 1 || answer.rows.every((row) => row.length === 1);
    return isVector ? answer.rows.flat().map((x) => scalar(x)) : null;
  }
  if (answer.type !== "collection" || answer.joiner === "set" || answer.joiner === "or") return null;
  const names = namesIn(answer);
  if (names.length === 0) return answer.joiner === "," ? answer.items : null;
  if (new Set(names).size < answer.items.length) return null;
  const sorted = names.toSorted();
  const alphabetical = "abcdefghijklmnopqrstuvwxyz".includes(sorted.join("").toLowerCase());
  return (alphabetical ? sorted : names).map((name) => unnamed(answer.items[names.indexOf(name)]));
}

/** `(x, y) = (1, 2)` as `x = 1, y = 2`. */
function spreadNames(answer: Answer): Answer {
  if (answer.type !== "named" || answer.value.type !== "tuple" || !/^\(.*\)$/.test(answer.name)) return answer;
  const names = answer.name.slice(1, -1).split(",");
  const items = answer.value.items.map((value, i): Answer => ({
    type: "named",
    name: names[i] ?? "",
    value,
    zero: null
  }));
  return {type: "collection", items, joiner: ","};
}

/** One comparison of an answer with a gold. Every method takes them in that order. */
export class Comparison {
  /** The leniency that the match needed, if any. */
  note: string | null = null;
  private readonly budget = new Budget();

  constructor(private readonly closeness: Closeness = {}) {}

  readonly same = (answer: Answer, gold: Answer): Decision => {
    if (answer.type === "unread" || gold.type === "unread") {
      return (answer.type === gold.type && canonical(answer) === canonical(gold)) || null;
    }
    if (answer.type === "collection" && answer.joiner !== "set" && gold.type !== "collection") {
      // Two forms of one value, as in `1/2 or 0.5`.
      const [first, ...rest] = answer.items.map((item) => canonical(item, this.budget));
      if (answer.joiner === "or" && rest.every((key) => key === first)) return this.same(answer.items[0], gold);
    }
    if (answer.type === "named" || gold.type === "named") return this.named(answer, gold);
    if (answer.type === "region" || gold.type === "region") return this.regions(asRegion(answer), asRegion(gold));
    if (gold.type === "collection") return this.collection(answer, gold);
    if (answer.type === "collection" && answer.joiner === "set") {
      return answer.items.length === 1 && this.lenient(this.same(answer.items[0], gold), "a set of one");
    }
    return this.single(answer, gold);
  };

  private lenient(decision: Decision, note: string): Decision {
    if (decision) this.note ??= note;
    return decision;
  }

  private readonly expressions = (a: Expression, gold: Expression): Decision => {
    const same = sameExpression(a, gold, this.budget);
    const {tolerance, precision} = this.closeness;
    if (same || (!tolerance && precision === undefined)) return same;
    const [x, y] = [valueOf(a, this.budget), valueOf(gold, this.budget)];
    if (!x || !y) return same;
    if (tolerance && attempt(() => within(x, y, tolerance, this.budget)))
      return this.lenient(true, "within the tolerance");
    const rounds = (): boolean => rounded(x, precision!, this.budget) === rounded(y, precision!, this.budget);
    return precision !== undefined && attempt(rounds) ? this.lenient(true, "to the stated precision") : same;
  };

  private single(answer: Answer, gold: Answer): Decision {
    const letter = letterOf(gold);
    const goldIsSmall = gold.type === "scalar" && "name" in gold.value && gold.value.name !== letter;
    if (letter && letterOf(answer) && (!goldIsSmall || answer.type === "choice")) return letterOf(answer) === letter;
    if (answer.type === "choice")
      return !!answer.content && this.lenient(this.same(answer.content, gold), "by content");
    switch (gold.type) {
      case "scalar":
        if (answer.type === "words")
          return !!answer.product && !gold.unit && this.expressions(answer.product, gold.value);
        if (answer.type === "numeral") return answer.base === 10 && this.single(gold, answer);
        if (answer.type === "scalar") return this.scalars(answer, gold);
        return (
          termsOf(answer)?.length === 2 &&
          !gold.unit &&
          gold.value.type === "operation" &&
          this.lenient(this.expressions(scaled(termsOf(answer)!)[0], gold.value), "as a ratio")
        );
      case "words":
        if (answer.type === "scalar")
          return !!gold.product && !answer.unit && gold.capitals && this.expressions(answer.value, gold.product);
        return answer.type === "words" && answer.text.replaceAll(" ", "") === gold.text.replaceAll(" ", "");
      case "matrix":
        if (answer.type === "matrix") return inOrder(answer.rows, gold.rows, (a, b) => inOrder(a, b, this.expressions));
        return answer.type === "tuple" && this.tuples(answer, gold);
      case "tuple":
        return this.tuples(answer, gold);
      case "relation":
        return (
          answer.type === "relation" && answer.sign === gold.sign && this.equations(answer.zero, gold.zero, gold.sign)
        );
      case "numeral":
        if (answer.type === "numeral") return answer.base === gold.base && answer.digits === gold.digits;
        return this.lenient(asWritten(answer)?.toUpperCase() === gold.digits, "base left out");
      case "time":
        if (answer.type !== "time") return false;
        if (answer.half && gold.half) return fullClock(answer) === fullClock(gold);
        if (answer.clock === gold.clock)
          return answer.half === gold.half || this.lenient(true, "a.m. or p.m. left out");
        return fullClock(answer) === fullClock(gold);
      case "ratio": {
        const terms = termsOf(answer);
        if (terms) return inOrder(scaled(terms), scaled(gold.terms), this.expressions);
        return answer.type === "scalar" && gold.terms.length === 2 && !answer.unit
          ? this.lenient(this.expressions(answer.value, scaled(gold.terms)[0]), "as a fraction")
          : false;
      }
      case "choice":
        return !!gold.content && this.lenient(this.same(answer, gold.content), "by content");
      default:
        return false;
    }
  }

  private scalars(answer: Scalar, gold: Scalar): Decision {
    const [a, g] = [answer.unit?.kind, gold.unit?.kind];
    const remarks = [answer.unit?.remark, gold.unit?.remark];
    if (remarks.every(Boolean) && remarks[0] !== remarks[1]) return false;
    if (a !== g && (answer.needsUnit || gold.needsUnit)) return false;
    if (a === g) {
      const sameSize = answer.unit?.size.n === gold.unit?.size.n && answer.unit?.size.d === gold.unit?.size.d;
      return sameSize
        ? this.expressions(answer.value, gold.value)
        : this.expressions(magnitudeOf(answer), magnitudeOf(gold));
    }
    const radians = (x: Scalar): boolean => x.unit?.kind === "rad" || (!x.unit && hasPi(x.value));
    const angle = (x: Scalar): Expression => (x.unit?.kind === "°" ? apply("*", x.value, DEGREE) : x.value);
    if (
      ((a === "°" && radians(gold)) || (g === "°" && radians(answer))) &&
      this.expressions(angle(answer), angle(gold))
    ) {
      return this.lenient(true, "degrees as radians");
    }
    if (a && g) {
      // `5 °C` may be written `5°`, and `54 square feet` as `54 square units`.
      const vague = (x: string, y: string): boolean =>
        (x === "°" && /^[CF] °$/.test(y)) ||
        x === y.replace(/^m\b/, "unit") ||
        (x.length > 3 && y.endsWith(` ${x}`) && !/[\d^]/.test(y));
      return (vague(a, g) || vague(g, a)) && this.lenient(this.expressions(answer.value, gold.value), "unit left out");
    }
    if (a === "%" || g === "%") {
      if (this.expressions(magnitudeOf(answer), magnitudeOf(gold))) return true;
      // A gold below 1 is a proportion, so 0.45% is not 0.45.
      const size = a === "%" ? valueOf(gold.value, this.budget) : null;
      if (size && attempt(() => order(abs(size), integer(1), this.budget) < 0)) return false;
      return this.lenient(this.expressions(answer.value, gold.value), "percent sign left out");
    }
    if (a === "°" && hasPi(gold.value)) return false;
    const lettered = gold.unit && bareUnit(answer.value);
    return lettered?.unit?.kind === g && lettered
      ? this.scalars(lettered, gold)
      : this.lenient(this.expressions(answer.value, gold.value), "unit left out");
  }

  private tuples(answer: Answer, gold: Answer): Decision {
    const [a, g] = [coordinates(answer), coordinates(gold)];
    return !!a && !!g && inOrder(a, g, this.same);
  }

  private equations(a: Expression, gold: Expression, sign: string): Decision {
    if (isConstant(a) || isConstant(gold)) return false;
    const same = sameExpression(unscaled(a, sign), unscaled(gold, sign), this.budget);
    if (same || sign !== "=") return same;
    // A differential equation may be divided through by its leading coefficient, so solve both for the derivative.
    const derivative = [...variablesOf(gold)].sort().findLast((name) => /['/]/.test(name));
    const [x, y] = [a, gold].map((zero) => derivative && this.solved(zero, derivative));
    return (x && y && sameExpression(x, y, this.budget)) || same;
  }

  /** The value of `name` at which `zero` vanishes, if `zero` is linear in it. */
  private solved(zero: Expression, name: string): Expression | null {
    const start = substitute(zero, name, whole(0));
    const slope = difference(substitute(zero, name, whole(1)), start);
    const line = apply("+", start, apply("*", slope, {type: "variable", name}));
    return sameExpression(zero, line, this.budget) ? negative(quotient(start, slope)) : null;
  }

  private named(answer: Answer, gold: Answer): Decision {
    const [spreadAnswer, spreadGold] = [spreadNames(answer), spreadNames(gold)];
    if (answer.type === "named" && gold.type === "named") {
      if (spreadAnswer !== answer && spreadGold !== gold) return this.same(spreadAnswer, spreadGold);
      const isFunction = (name: string): boolean => /^\w+\(\w\)$/.test(name);
      const alike = (a: string, b: string): boolean =>
        a === b || (isFunction(a) && (b === "y" || a.startsWith(`${b}(`)));
      if (alike(answer.name, gold.name) || alike(gold.name, answer.name)) return this.same(answer.value, gold.value);
    }
    const zeroOf = (x: Answer): Expression | null =>
      x.type === "named" || (x.type === "relation" && x.sign === "=") ? x.zero : null;
    if ([answer, gold].every((x) => x.type === "named" || x.type === "relation")) {
      const [a, g] = [zeroOf(answer), zeroOf(gold)];
      return !!a && !!g && this.equations(a, g, "=");
    }
    if (gold.type === "collection" && isAssignment(gold) && spreadAnswer !== answer)
      return this.same(spreadAnswer, gold);
    if (answer.type === "collection" && isAssignment(answer) && spreadGold !== gold)
      return this.same(answer, spreadGold);
    if (gold.type === "named" && gold.compound) return false;
    if (gold.type === "tuple" && spreadAnswer !== answer) return this.tuples(spreadAnswer, gold);
    return this.lenient(this.same(unnamed(answer), unnamed(gold)), "name left out");
  }

  private regions(answer: Region | null, gold: Region | null): Decision {
    if (!answer || !gold || (answer.variable && gold.variable && answer.variable !== gold.variable)) return false;
    return inAnyOrder(answer.intervals, gold.intervals, (a, g) => {
      const sameEnds = a.lowClosed === g.lowClosed && a.highClosed === g.highClosed;
      return sameEnds && inOrder([a.low, a.high], [g.low, g.high], this.expressions);
    });
  }

  private collection(answer: Answer, gold: Collection): Decision {
    if (answer.type !== "collection") {
      if (gold.items.length === 1) return this.lenient(this.same(answer, gold.items[0]), "a set of one");
      if (gold.items.length === 0) return answer.type === "words" && answer.text === "none";
      // Two numbers in brackets could be an interval or a point, so they do not stand for a list of two.
      return answer.type === "tuple" && (isAssignment(gold) || gold.items.length > 2) && this.tuples(answer, gold);
    }
    if (isAssignment(answer) !== isAssignment(gold) && !(namesIn(answer).length && namesIn(gold).length)) {
      return answer.joiner !== "or" && inOrder(answer.items, gold.items, this.same);
    }
    if (isAssignment(gold) && (answer.joiner === "or") !== (gold.joiner === "or")) return false;
    const asSets = answer.joiner === "set" || gold.joiner === "set";
    const itemsOf = (list: Collection): Answer[] => {
      const items = isAssignment(list) ? list.items : list.items.map((item) => withoutIndex(item));
      return asSets ? [...new Map(items.map((item) => [canonical(item, this.budget), item])).values()] : items;
    };
    return inAnyOrder(itemsOf(answer), itemsOf(gold), this.same);
  }
}

const withoutIndex = (item: Answer): Answer =>
  item.type === "named" && /_\d$/.test(item.name) ? {...item, name: item.name.slice(0, -2), zero: null} : item;

/** `5m` as 5 metres, for a gold that is in metres. */
function bareUnit(x: Expression): Scalar | null {
  if (x.type !== "operation" || x.op !== "*" || x.args.length !== 2 || !isConstant(x.args[0])) return null;
  const [amount, last] = x.args;
  const [base, power] = last.type === "operation" && last.op === "^" ? last.args : [last];
  if (base.type !== "variable" || (power && power.type !== "number")) return null;
  const written = power ? [base.name, "^", rationalText(power.value)] : [base.name];
  return scalar(amount, readUnit(written.map((text) => ({type: "word", text, spaced: false}))));
}

/** The digits of what may be a numeral without its base: `101`, `1A` or `FF`. */
function asWritten(answer: Answer): string | null {
  if (answer.type === "words" || answer.type === "unread") return answer.text;
  if (answer.type !== "scalar" || answer.unit) return null;
  const parts = answer.value.type === "operation" && answer.value.op === "*" ? answer.value.args : [answer.value];
  if (parts.filter((part) => part.type === "number").length > 1) return null;
  return parts
    .map((part) => (part.type === "number" ? rationalText(part.value) : "name" in part ? part.name : "?"))
    .join("");
}
