import {magnitudeOf} from "../canonical.js";
import {abs, order} from "../numbers/arithmetic.js";
import {attempt, type Budget} from "../numbers/budget.js";
import {apply, DEGREE, type Expression, hasPi, isConstant} from "../numbers/expression.js";
import {type Decision, valueOf} from "../numbers/identity.js";
import {integer, rationalText} from "../numbers/rational.js";
import {scalar, type Scalar} from "../reading/answer.js";
import {readUnit} from "../reading/units.js";

/** What comparing two amounts needs of the comparison that it is part of. */
interface Comparison {
  budget: Budget;
  expressions(answer: Expression, gold: Expression): Decision;
  lenient(decision: Decision, note: string): Decision;
}

/** `5m` as 5 metres, for a gold that is in metres. */
function bareUnit(x: Expression): Scalar | null {
  if (x.type !== "operation" || x.op !== "*" || x.args.length !== 2 || !isConstant(x.args[0])) return null;
  const [amount, last] = x.args;
  const [base, power] = last.type === "operation" && last.op === "^" ? last.args : [last];
  if (base.type !== "variable" || (power && power.type !== "number")) return null;
  const written = power ? [base.name, "^", rationalText(power.value)] : [base.name];
  return scalar(amount, readUnit(written.map((text) => ({type: "word", text, spaced: false}))));
}

/** Compares two values with their units. A unit may be left out on one side, but not changed. */
export function sameAmount(answer: Scalar, gold: Scalar, comparison: Comparison): Decision {
  const [a, g] = [answer.unit?.kind, gold.unit?.kind];
  const remarks = [answer.unit?.remark, gold.unit?.remark];
  if (remarks.every(Boolean) && remarks[0] !== remarks[1]) return false;
  if (a !== g && (answer.needsUnit || gold.needsUnit)) return false;
  if (a === g) {
    const sameSize = answer.unit?.size.n === gold.unit?.size.n && answer.unit?.size.d === gold.unit?.size.d;
    return sameSize
      ? comparison.expressions(answer.value, gold.value)
      : comparison.expressions(magnitudeOf(answer), magnitudeOf(gold));
  }
  const radians = (x: Scalar): boolean => x.unit?.kind === "rad" || (!x.unit && hasPi(x.value));
  const angle = (x: Scalar): Expression => (x.unit?.kind === "°" ? apply("*", x.value, DEGREE) : x.value);
  if (
    ((a === "°" && radians(gold)) || (g === "°" && radians(answer))) &&
    comparison.expressions(angle(answer), angle(gold))
  ) {
    return comparison.lenient(true, "degrees as radians");
  }
  if (a && g) {
    // `5 °C` may be written `5°`, and `54 square feet` as `54 square units`.
    const vague = (x: string, y: string): boolean =>
      (x === "°" && /^[CF] °$/.test(y)) ||
      x === y.replace(/^m\b/, "unit") ||
      (x.length > 3 && y.endsWith(` ${x}`) && !/[\d^]/.test(y));
    return (
      (vague(a, g) || vague(g, a)) &&
      comparison.lenient(comparison.expressions(answer.value, gold.value), "unit left out")
    );
  }
  if (a === "%" || g === "%") {
    if (comparison.expressions(magnitudeOf(answer), magnitudeOf(gold))) return true;
    // A gold below 1 is a proportion, so 0.45% is not 0.45.
    const size = a === "%" ? valueOf(gold.value, comparison.budget) : null;
    if (size && attempt(() => order(abs(size), integer(1), comparison.budget) < 0)) return false;
    return comparison.lenient(comparison.expressions(answer.value, gold.value), "percent sign left out");
  }
  if (a === "°" && hasPi(gold.value)) return false;
  const lettered = gold.unit && bareUnit(answer.value);
  return lettered?.unit?.kind === g && lettered
    ? sameAmount(lettered, gold, comparison)
    : comparison.lenient(comparison.expressions(answer.value, gold.value), "unit left out");
}
