import {Budget} from "./numbers/budget.js";
import {apply, type Expression, isConstant, literal, quotient, whole} from "./numbers/expression.js";
import {expressionKey} from "./numbers/identity.js";
import {type Answer, letterOf, type Scalar} from "./reading/answer.js";

/** The amount in its kind's own unit: 45% as 0.45, and 3 km as 3000. */
export function magnitudeOf({value, unit}: Scalar): Expression {
  if (!unit) return value;
  return unit.kind === "%" ? quotient(value, whole(100)) : apply("*", value, literal(unit.size));
}

/** Left − right, freed of its scale. An inequality keeps its direction. */
export function unscaled(zero: Expression, sign: string): Expression {
  const scale = apply("anchor", zero);
  return quotient(zero, sign === ">" || sign === "≥" ? apply("abs", scale) : scale);
}

/** The time on a 24-hour clock, where the half of the day is known. */
export function fullClock({clock, half}: {clock: string; half: string | null}): string {
  const hour = parseInt(clock);
  return half && hour <= 12 ? clock.replace(/\d+/, `${(hour % 12) + (half === "pm" ? 12 : 0)}`) : clock;
}

/** The same text for answers that say the same. Nothing is dropped: 5, 5 cm and x = 5 are three forms. */
export function canonical(answer: Answer, budget = new Budget()): string {
  const key = (x: Expression): string => expressionKey(x, budget);
  const inner = (item: Answer): string => canonical(item, budget);
  const letter = letterOf(answer);
  if (letter && answer.type === "scalar" && answer.value.type === "variable" && answer.value.name === letter) {
    return `(${letter})`;
  }
  switch (answer.type) {
    case "scalar":
      return (
        key(magnitudeOf(answer)) +
        [answer.unit?.kind, answer.unit?.remark].map((word) => (word && word !== "%" ? ` ${word}` : "")).join("")
      );
    case "collection": {
      const items = answer.items.map(inner);
      const kept = answer.joiner === "set" || answer.joiner === "or" ? [...new Set(items)] : items;
      return kept.length === 1 && answer.joiner !== "set" ? kept[0] : `{${kept.sort().join(", ")}}`;
    }
    case "tuple":
      return `(${answer.items.map(inner).join(", ")})`;
    case "region":
      return answer.intervals
        .map((x) => `${x.lowClosed ? "[" : "("}${key(x.low)}, ${key(x.high)}${x.highClosed ? "]" : ")"}`)
        .sort()
        .join(" ∪ ");
    case "named":
      if (answer.zero && answer.value.type === "scalar" && !isConstant(answer.value.value)) {
        return inner({type: "relation", sign: "=", zero: answer.zero});
      }
      return `${answer.name} = ${inner(answer.value)}`;
    case "family": {
      const narrowed = [...answer.domains].filter(([, {usual}]) => !usual);
      return [inner(answer.value), ...narrowed.map(([letter, {set}]) => `${letter} ∈ ${set}`).sort()].join(", ");
    }
    case "relation":
      return `${key(unscaled(answer.zero, answer.sign))} ${answer.sign} 0`;
    case "matrix":
      return `[${answer.rows.map((row) => row.map(key).join(", ")).join("; ")}]`;
    case "numeral":
      return `${answer.digits} base ${answer.base}`;
    case "time":
      return fullClock(answer) + (answer.half && parseInt(fullClock(answer)) <= 12 ? ` ${answer.half}` : "");
    case "ratio":
      return answer.terms.map((term) => key(quotient(term, answer.terms.at(-1)!))).join(" : ");
    case "choice":
      return `(${answer.letter})`;
    case "words":
    case "unread":
      return `“${answer.text}”`;
  }
}
