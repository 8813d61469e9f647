// Equations and inequalities, each given as its left side less its right.

import {unscaled} from "../canonical.js";
import type {Budget} from "../numbers/budget.js";
import {
  apply,
  difference,
  type Expression,
  isConstant,
  negative,
  quotient,
  substitute,
  variablesOf,
  whole
} from "../numbers/expression.js";
import {type Decision, sameExpression} from "../numbers/identity.js";

/** `x` as start + slope · name, if it is linear in that variable. */
export function asLine(x: Expression, name: string, budget: Budget): {start: Expression; slope: Expression} | null {
  if (!variablesOf(x).has(name)) return null;
  const start = substitute(x, name, whole(0));
  const slope = difference(substitute(x, name, whole(1)), start);
  const line = apply("+", start, apply("*", slope, {type: "variable", name}));
  return sameExpression(x, line, budget) ? {start, slope} : null;
}

/** The value of `name` at which `zero` vanishes, if `zero` is linear in it. */
export function solved(zero: Expression, name: string, budget: Budget): Expression | null {
  const line = asLine(zero, name, budget);
  return line && negative(quotient(line.start, line.slope));
}

export function sameRelation(a: Expression, gold: Expression, sign: string, budget: Budget): Decision {
  if (isConstant(a) || isConstant(gold)) return false;
  const same = sameExpression(unscaled(a, sign), unscaled(gold, sign), budget);
  if (same || sign !== "=") return same;
  // A differential equation may be divided through by its leading coefficient, so solve both for the derivative.
  const derivative = [...variablesOf(gold)].sort().findLast((name) => /['/]/.test(name));
  const [x, y] = [a, gold].map((zero) => derivative && solved(zero, derivative, budget));
  return (x && y && sameExpression(x, y, budget)) || same;
}
