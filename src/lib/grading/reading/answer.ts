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

/** The values that a free letter takes. */
export interface Domain {
  /** Such as `Z` or `positive R`. Empty for "any". */
  set: string;
  /** Whether it goes without saying. */
  usual: boolean;
}

/** A value with letters that are said to be free: `kπ, k ∈ ℤ`. */
export interface Family {
  type: "family";
  value: Answer;
  domains: Map<string, Domain>;
}

/** An answer as it was understood. */
export type Answer =
  | Scalar
  | Region
  | Collection
  | Named
  | Family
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
