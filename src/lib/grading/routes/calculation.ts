// In a puzzle such as Countdown the answer is a calculation. That is the way found, and the rest is the search for it.
import {attempt} from "../numbers/budget.js";
import type {Expression} from "../numbers/expression.js";
import {parseExpression} from "../reading/parse.js";
import {tokenise} from "../reading/tokens.js";
import {approximately} from "./arithmetic.js";
import {RESULT, type Landmark} from "./landmarks.js";

const LONGEST = 200;
/** With fewer, it may be a fraction or a range. */
const FEWEST_NUMBERS = 3;

/**
 * An answer that combines the question's numbers, as one landmark. Its key is the same for any order of terms and factors.
 * @param place Where the grader found the answer, if it looked.
 */
export function calculationGiven(
  text: string,
  place: {answerStart?: number | null; answerEnd?: number | null},
  given: ReadonlySet<Landmark["key"]>
): Landmark | null {
  const closed = text.lastIndexOf("</answer>");
  const opened = closed < 0 ? -1 : text.lastIndexOf("<answer>", closed);
  const start = place.answerStart ?? (opened < 0 ? null : opened + "<answer>".length);
  const end = place.answerEnd ?? closed;
  if (start === null || end - start > LONGEST) return null;
  const [written] = text.slice(start, end).split("=");
  const numbers = (written.match(/\d+/g) ?? []).map(Number);
  if (numbers.length < FEWEST_NUMBERS || numbers.filter((number) => given.has(number)).length < 2) return null;
  return attempt(() => {
    const parsed = parseExpression(tokenise(written.trim()));
    const value = approximately(parsed);
    return Number.isFinite(value) ? {key: canonical(parsed), value, start, end, role: RESULT} : null;
  });
}

function canonical(x: Expression): string {
  return termsOf(x, false).sort().join("");
}

/** a − (b − c) has the terms +a, −b and +c. */
function termsOf(x: Expression, minus: boolean): string[] {
  if (x.type === "operation" && x.op === "+") return x.args.flatMap((arg) => termsOf(arg, minus));
  const all = factorsOf(x, false);
  const factors = all.filter(({of}) => !(of.type === "number" && of.value.n === -1n && of.value.d === 1n));
  const isNegative = minus !== ((all.length - factors.length) % 2 === 1);
  const [first] = factors;
  if (factors.length === 1 && !first.divides && first.of !== x) return termsOf(first.of, isNegative);
  const written = factors.map(({of, divides}) => (divides ? "/" : "*") + factorText(of));
  return [(isNegative ? "-" : "+") + written.sort().join("")];
}

/** a / (b / c) has the factors a, 1 / b and c. */
function factorsOf(x: Expression, divides: boolean): {of: Expression; divides: boolean}[] {
  if (x.type !== "operation" || (x.op !== "*" && x.op !== "/")) return [{of: x, divides}];
  return x.args.flatMap((arg) => factorsOf(arg, x.op === "/" ? !divides : divides));
}

function factorText(x: Expression): string {
  if (x.type === "number") return `${x.value.n}:${x.value.d}`;
  if (x.type !== "operation") return x.name;
  return x.op === "+" ? `(${canonical(x)})` : `${x.op}(${x.args.map(canonical)})`;
}
