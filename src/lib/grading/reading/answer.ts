import type {Expression} from "../numbers/expression.js";
import type {Unit} from "./units.js";

export interface Scalar {
  type: "scalar";
  value: Expression;
  unit: Unit | null;
  /** Whether the number means nothing without its unit. */
  needsUnit?: boolean;
}

export interface Interval {
  low: Expression;
  high: Expression;
  lowClosed: boolean;
  highClosed: boolean;
}

/** A part of the real line, from intervals, inequalities or both. */
export interface Region {
  type: "region";
  variable: string | null;
  intervals: Interval[];
}

/** Items in no order. `joiner` is how they were written: in braces, with commas, or with a word. */
export interface Collection {
  type: "collection";
  items: Answer[];
  joiner: "set" | "," | "and" | "or";
}

/** `name = value`. Where both sides are expressions it is an equation too, and `zero` is left − right. */
export interface Named {
  type: "named";
  name: string;
  value: Answer;
  zero: Expression | null;
  /** Whether the name is a formula, as in `x + y = 7`. */
  compound?: boolean;
}

/** An answer as it was understood. */
export type Answer =
  | Scalar
  | Region
  | Collection
  | Named
  | {type: "relation"; sign: "=" | ">" | "≥" | "≠"; zero: Expression}
  | {type: "tuple"; items: Answer[]}
  | {type: "matrix"; rows: Expression[][]}
  | {type: "numeral"; digits: string; base: number}
  | {type: "time"; clock: string; half: "am" | "pm" | null; ratio: Expression[] | null}
  | {type: "ratio"; terms: Expression[]}
  | {type: "choice"; letter: string; content: Answer | null}
  | {type: "words"; text: string; product: Expression | null; capitals: boolean}
  | {type: "unread"; text: string; why: string};

export const scalar = (value: Expression, unit: Unit | null = null): Scalar => ({type: "scalar", value, unit});

/** The option that the answer names, if it can be taken for a choice. */
export function letterOf(answer: Answer): string | null {
  if (answer.type === "choice") return answer.letter;
  if (answer.type !== "scalar" || answer.unit || !("name" in answer.value)) return null;
  return /^[A-Ja-e]$/.test(answer.value.name) ? answer.value.name.toUpperCase() : null;
}
