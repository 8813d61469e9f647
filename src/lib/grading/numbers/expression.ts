import {integer, type Rational} from "./rational.js";

/** `op` is `+`, `*`, `^`, `/` (the reciprocal of its one argument), or the name of a function. */
export interface Operation {
  type: "operation";
  op: string;
  args: Expression[];
}

export type Expression =
  | {type: "number"; value: Rational}
  | {type: "constant"; name: "pi" | "e" | "i" | "infinity"}
  | {type: "variable"; name: string}
  | Operation;

export const literal = (value: Rational): Expression => ({type: "number", value});
export const whole = (n: bigint | number): Expression => literal(integer(n));
export const apply = (op: string, ...args: Expression[]): Expression => ({type: "operation", op, args});
export const quotient = (a: Expression, b: Expression): Expression => apply("*", a, apply("/", b));
export const negative = (x: Expression): Expression => apply("*", whole(-1), x);
export const difference = (a: Expression, b: Expression): Expression => apply("+", a, negative(b));
export const INFINITY: Expression = {type: "constant", name: "infinity"};
export const DEGREE = quotient({type: "constant", name: "pi"}, whole(180));

/** Whether the expression, or any part of it, passes the test. */
export function contains(x: Expression, test: (part: Expression) => boolean): boolean {
  return test(x) || (x.type === "operation" && x.args.some((arg) => contains(arg, test)));
}

export const isConstant = (x: Expression): boolean => !contains(x, (part) => part.type === "variable");

export const hasPi = (x: Expression): boolean => contains(x, (part) => part.type === "constant" && part.name === "pi");

export function variablesOf(x: Expression, names = new Set<string>()): Set<string> {
  if (x.type === "variable") names.add(x.name);
  if (x.type === "operation") for (const arg of x.args) variablesOf(arg, names);
  return names;
}

/** 1 for +∞, −1 for −∞, and 0 for anything else. */
export function infiniteSign(x: Expression): number {
  if (x.type === "constant") return x.name === "infinity" ? 1 : 0;
  if (x.type !== "operation" || x.op !== "*" || x.args.length !== 2) return 0;
  const [sign, rest] = x.args;
  return sign.type === "number" && sign.value.n === -1n && sign.value.d === 1n ? -infiniteSign(rest) || 0 : 0;
}

export function substitute(x: Expression, name: string, value: Expression): Expression {
  if (x.type === "operation") return {...x, args: x.args.map((arg) => substitute(arg, name, value))};
  return x.type === "variable" && x.name === name ? value : x;
}
