import {sameAmount} from "./amounts.js";
import {canonical, fullClock} from "../canonical.js";
import {sameRelation, solved} from "./equations.js";
import {inAnyOrder, inOrder} from "./matching.js";
import {coordinates, extremes, isAssignment, namesIn, spreadNames, unnamed, withoutIndex} from "./names.js";
import {capitalOf, lettersOf} from "./options.js";
import {attempt, Budget} from "../numbers/budget.js";
import {type Expression, isConstant, quotient, variablesOf} from "../numbers/expression.js";
import {type Decision, sameExpression, valueOf} from "../numbers/identity.js";
import {rationalText} from "../numbers/rational.js";
import {rounded, within} from "../numbers/rounding.js";
import {type Answer, type Collection, type Domain, letterOf, type Region} from "../reading/answer.js";
import {asRegion, region} from "../reading/regions.js";

export interface Closeness {
  /** Relative to the gold. */
  tolerance?: number;
  /** Decimal places. */
  precision?: number;
}

const termsOf = (x: Answer): Expression[] | null => (x.type === "ratio" ? x.terms : x.type === "time" ? x.ratio : null);
const scaled = (terms: Expression[]): Expression[] => terms.map((term) => quotient(term, terms.at(-1)!));
/** One comparison of an answer with a gold. Every method takes them in that order. */
export class Comparison {
  /** The leniency that the match needed, if any. */
  note: string | null = null;
  readonly budget = new Budget();

  constructor(private readonly closeness: Closeness = {}) {}

  readonly same = (answer: Answer, gold: Answer): Decision => {
    if ((this.budget.left -= 2) < 0) return null;
    if (answer.type === "unread" || gold.type === "unread") {
      return (answer.type === gold.type && canonical(answer) === canonical(gold)) || null;
    }
    if (answer.type === "family" || gold.type === "family") return this.families(answer, gold);
    const [oneAnswer, oneGold] = [this.oneForm(answer), this.oneForm(gold)];
    if (oneAnswer !== answer || oneGold !== gold) return this.same(oneAnswer, oneGold);
    if (answer.type === "choice" && !letterOf(gold))
      return !!answer.content && this.lenient(this.same(answer.content, gold), "by content");
    if (answer.type !== gold.type && lettersOf(gold) && lettersOf(gold) === lettersOf(answer)) return true;
    if (answer.type === "named" || gold.type === "named") return this.named(answer, gold);
    if (gold.type === "region" && answer.type === "collection" && answer.joiner !== "set") {
      // Intervals listed without a union sign.
      const parts = answer.items.map((item) => asRegion(item, this.budget));
      if (parts.some((part) => !part || part.variable) || parts.length !== gold.intervals.length) return false;
      return this.regions(region(parts.flatMap((part) => part!.intervals)), gold);
    }
    if (answer.type === "region" || gold.type === "region")
      return this.regions(asRegion(answer, this.budget), asRegion(gold, this.budget));
    if (gold.type === "collection") return this.collection(answer, gold);
    if (answer.type === "collection" && answer.joiner === "set") {
      return answer.items.length === 1 && this.lenient(this.same(answer.items[0], gold), "a set of one");
    }
    return this.single(answer, gold);
  };

  lenient(decision: Decision, note: string): Decision {
    if (decision) this.note ??= note;
    return decision;
  }

  readonly expressions = (a: Expression, gold: Expression): Decision => {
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

  /** The first of several forms of one value, as in `1/2 or 0.5`. */
  private oneForm(answer: Answer): Answer {
    if (answer.type !== "collection" || answer.joiner !== "or") return answer;
    const forms = new Set(answer.items.map((item) => canonical(item, this.budget)));
    const variables = new Set(answer.items.flatMap((item) => (item.type === "region" && item.variable) || []));
    return forms.size === 1 && variables.size < 2 ? answer.items[0] : answer;
  }

  /** One side may leave out a letter's domain only if it is the usual one. */
  private families(answer: Answer, gold: Answer): Decision {
    const [a, g] = [answer, gold].map((x) =>
      x.type === "family" ? x : {value: x, domains: new Map<string, Domain>()}
    );
    const agree = [...a.domains.keys(), ...g.domains.keys()].every((letter) => {
      const [x, y] = [a.domains.get(letter), g.domains.get(letter)];
      return x?.set && y?.set ? x.set === y.set : x?.usual !== false && y?.usual !== false;
    });
    if (!agree) return false;
    const same = this.same(a.value, g.value);
    return answer.type === gold.type ? same : this.lenient(same, "domain left out");
  }

  private single(answer: Answer, gold: Answer): Decision {
    const letter = answer.type === "choice" ? letterOf(gold) : capitalOf(gold);
    if (letter && letterOf(answer)) return letterOf(answer) === letter;
    switch (gold.type) {
      case "scalar":
        if (answer.type === "words")
          return !!answer.product && !gold.unit && this.expressions(answer.product, gold.value);
        if (answer.type === "numeral") return answer.base === 10 && this.single(gold, answer);
        if (answer.type === "scalar") return sameAmount(answer, gold, this);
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
        if (answer.type === "scalar" && gold.sign === "=") return this.curve(answer, gold.zero);
        if (answer.type !== "relation" || answer.sign !== gold.sign) return false;
        return sameRelation(answer.zero, gold.zero, gold.sign, this.budget);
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

  /** A formula alone stands for the y, or the radius, of the gold's curve. */
  private curve(answer: Answer, zero: Expression): Decision {
    if (answer.type !== "scalar" || answer.unit || isConstant(answer.value)) return false;
    const name = variablesOf(zero).has("theta") ? ["rho", "r"].find((radius) => variablesOf(zero).has(radius)) : "y";
    const value = name && solved(zero, name, this.budget);
    return !!value && this.lenient(this.expressions(answer.value, value), "name left out");
  }

  private tuples(answer: Answer, gold: Answer): Decision {
    const [a, g] = [coordinates(answer), coordinates(gold)];
    return !!a && !!g && inOrder(a, g, this.same);
  }

  private named(answer: Answer, gold: Answer): Decision {
    const [spreadAnswer, spreadGold] = [spreadNames(answer), spreadNames(gold)];
    if (answer.type === "named" && gold.type === "named") {
      if (spreadAnswer !== answer && spreadGold !== gold) return this.same(spreadAnswer, spreadGold);
      const isFunction = (name: string): boolean => /^\w+\(\w\)$/.test(name);
      const alike = (a: string, b: string): boolean =>
        a === b || (isFunction(a) && (b === "y" || a.startsWith(`${b}(`)));
      if (answer.name.split("=").some((name) => alike(name, gold.name) || alike(gold.name, name)))
        return this.same(answer.value, gold.value);
    }
    const zeroOf = (x: Answer): Expression | null =>
      x.type === "named" || (x.type === "relation" && x.sign === "=") ? x.zero : null;
    if ([answer, gold].every((x) => x.type === "named" || x.type === "relation")) {
      const [a, g] = [zeroOf(answer), zeroOf(gold)];
      if (!a || !g) return false;
      const same = sameRelation(a, g, "=", this.budget);
      if (same || gold.type !== "named" || gold.value.type !== "scalar" || isConstant(gold.value.value)) return same;
      const value = solved(a, gold.name, this.budget);
      return (value && sameExpression(value, gold.value.value, this.budget)) || same;
    }
    if (gold.type === "collection" && isAssignment(gold) && spreadAnswer !== answer)
      return this.same(spreadAnswer, gold);
    if (answer.type === "collection" && isAssignment(answer) && spreadGold !== gold)
      return this.same(answer, spreadGold);
    if (gold.type === "named" && gold.compound) return !!gold.zero && this.curve(answer, gold.zero);
    if (gold.type === "tuple" && spreadAnswer !== answer) return this.tuples(spreadAnswer, gold);
    if (answer.type === "tuple" && gold.type === "named" && gold.name.includes("="))
      return this.tuples(answer, spreadGold);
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
    // Roots may be joined by "or", but options so joined are a hedge.
    if (answer.joiner === "or" && lettersOf(gold)) return false;
    if (isAssignment(answer) !== isAssignment(gold) && !(namesIn(answer).length && namesIn(gold).length)) {
      const [named, plain] = isAssignment(answer) ? [answer, gold] : [gold, answer];
      const values = extremes(named, this.budget);
      if (values === null) return answer.joiner !== "or" && inOrder(answer.items, gold.items, this.same);
      const [a, g] = named === answer ? [values, plain.items] : [plain.items, values];
      return !!a && !!g && answer.joiner !== "or" && this.lenient(inAnyOrder(a, g, this.same), "name left out");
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
