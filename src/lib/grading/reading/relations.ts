import {attempt, type Budget, Undecidable} from "../numbers/budget.js";
import {contains, difference, type Expression, isConstant, variablesOf} from "../numbers/expression.js";
import {sameExpression} from "../numbers/identity.js";
import {roundsTo} from "../numbers/rounding.js";
import {type Answer, scalar} from "./answer.js";
import {parseExpression} from "./parse.js";
import {above, asRegion, below, interval, region} from "./regions.js";
import {is, spell, type Token} from "./tokens.js";
import {qualifies} from "./vocabulary.js";

interface Reader {
  read(tokens: Token[]): Answer;
  budget: Budget;
}

export const isRelation = (token: Token): boolean => token.type === "symbol" && /^[=<>≤≥≠≈∈]$/.test(token.text);

const nameOf = (tokens: Token[]): string => spell(tokens).replace(/[{}]/g, "");

/** `PQ` or `|PQ|^2`, which unlike `x^2` is hardly ever a step towards something else. */
const isSegment = (name: string): boolean => /^[A-Z]+$|^(\|?)[A-Z]{2}\1\^2$/.test(name);

/** Whether the left of an equals sign names what is asked for: `x`, `f(x)`, `m + n`, `\angle ABC` or `area`. */
function isName(tokens: Token[], left: Expression | null, right: Answer): boolean {
  if (!left) {
    const outside = spell(tokens).replace(/_(?:\{[^}]*\}|\w)|\([^)]*\)/g, "");
    return (
      tokens.length > 0 &&
      !/\d/.test(outside) &&
      !tokens.some((token) => token.type === "word" && /^not?$/i.test(token.text))
    );
  }
  if (right.type !== "scalar") return !isConstant(left);
  const names = variablesOf(left);
  if (contains(right.value, (part) => part.type === "variable" && names.has(part.name))) return false;
  if (left.type === "variable") return true;
  const isZero = right.value.type === "number" && right.value.value.n === 0n;
  return (
    names.size > 0 &&
    isConstant(right.value) &&
    !isZero &&
    (isSegment(nameOf(tokens)) || !/(?<![_\d]|_\{)\d/.test(spell(tokens)))
  );
}

/** The value of `5 · 8 + 1 = 41` or `1/3 ≈ 0.33`. A chain that is false has none. */
function chainValue(parts: Token[][], marks: Token[], reader: Reader): Answer {
  let value = reader.read(parts[0]);
  for (const [i, mark] of marks.entries()) {
    const next = reader.read(parts[i + 1]);
    if (value.type !== "scalar" || next.type !== "scalar") throw new Undecidable("cannot be read");
    const percent = (next.unit?.kind === "%") !== (value.unit?.kind === "%");
    const converted = next.unit && value.unit && spell(parts[i + 1].slice(-1)) !== spell(parts[i].slice(-1));
    if (
      sameExpression(value.value, next.value, reader.budget) ||
      (!isConstant(value.value) && isConstant(next.value))
    ) {
      value = next;
    } else if (
      !percent &&
      !converted &&
      !roundsTo(value.value, spell(parts[i + 1]), next.value, is(mark, "≈"), reader.budget)
    ) {
      throw new Undecidable("a false equation");
    }
  }
  return value;
}

function equation(parts: Token[][], marks: Token[], reader: Reader): Answer {
  if (parts[0].length === 0) return chainValue(parts.slice(1), marks.slice(1), reader);
  const names = parts.slice(0, -1).map(nameOf);
  if (names.length > 1 && names.every((name) => /^[a-zA-Z](?:_\d)?$/.test(name))) {
    const value = reader.read(parts[names.length]);
    if (value.type === "scalar" && isConstant(value.value))
      return {type: "named", name: names.join("="), value, zero: null};
  }
  const left = attempt(() => parseExpression(parts[0]));
  const opening = attempt(() => reader.read(parts[0]));
  if (opening?.type === "scalar" && isConstant(opening.value) && !/^[ei]$/.test(spell(parts[0]))) {
    const right = parts.length === 2 ? attempt(() => parseExpression(parts[1])) : null;
    if (!right || isConstant(right)) return chainValue(parts, marks, reader);
    if (right.type === "variable") return equation(parts.toReversed(), marks, reader);
  }
  const value = chainValue(parts.slice(1), marks.slice(1), reader);
  if (opening?.type === "tuple" && value.type === "tuple" && opening.items.length !== value.items.length) {
    throw new Undecidable("cannot be read");
  }
  const right = value.type === "scalar" ? value.value : value.type === "words" ? value.product : null;
  const zero = left && right && difference(left, right);
  if (left?.type === "constant" || isName(parts[0], left, right ? scalar(right) : value)) {
    const name = nameOf(parts[0]);
    return {type: "named", name, value, zero, compound: left?.type === "operation" && !isSegment(name)};
  }
  if (!zero) throw new Undecidable("cannot be read");
  // An identity, such as (x − 1)(x + 1) = x² − 1, only rewrites a value.
  if (sameExpression(left, right, reader.budget)) return value;
  return {type: "relation", sign: "=", zero};
}

/** `a < b ≤ c < d` as its terms and signs in order, so that it equals `d > c ≥ b > a`. */
function ranking(terms: Expression[], closed: boolean[]): Answer {
  const sign = (i: number): Answer => ({type: "words", text: closed[i] ? "≤" : "<", product: null, capitals: false});
  return {type: "tuple", items: terms.flatMap((term, i) => (i ? [sign(i - 1), scalar(term)] : [scalar(term)]))};
}

function inequality(parts: Token[][], signs: string[], reader: Reader): Answer {
  const sides = parts.map((part) => {
    const side = part.some((token) => token.type === "word" && qualifies(token.text)) ? null : reader.read(part);
    const value = side?.type === "scalar" ? side.value : null;
    return value ?? parseExpression(part);
  });
  if (signs.every((sign) => sign === ">" || sign === "≥")) sides.reverse();
  else if (!signs.every((sign) => sign === "<" || sign === "≤") && signs.join() !== "≠") {
    throw new Undecidable("cannot be read");
  }
  const closed = (/[>≥]/.test(signs[0]) ? signs.toReversed() : signs).map((sign) => /[≤≥]/.test(sign));
  const [a, b, c] = sides;
  if (sides.length === 3 && b.type === "variable") return region([interval(a, c, closed[0], closed[1])], b.name);
  if (sides.length > 2) return ranking(sides, closed);
  if (sides.every(isConstant)) throw new Undecidable("cannot be read");
  const [name, bound] = a.type === "variable" ? [a, b] : [b, a];
  if (name.type === "variable" && isConstant(bound)) {
    if (signs[0] === "≠") return region([below(bound, false), above(bound, false)], name.name);
    return region([name === a ? below(bound, closed[0]) : above(bound, closed[0])], name.name);
  }
  return {type: "relation", sign: signs[0] === "≠" ? "≠" : closed[0] ? "≥" : ">", zero: difference(b, a)};
}

/** Reads the sides `parts` and the signs `marks` between them. */
export function readRelation(parts: Token[][], marks: Token[], reader: Reader): Answer {
  const signs = marks.map((mark) => mark.text);
  if (signs.every((sign) => sign === "=" || sign === "≈")) return equation(parts, marks, reader);
  if (signs.join() !== "∈") return inequality(parts, signs, reader);
  const set = reader.read(parts[1]);
  const found = set.type === "collection" ? null : asRegion(set, reader.budget);
  return found
    ? {...found, variable: nameOf(parts[0])}
    : {type: "named", name: nameOf(parts[0]), value: set, zero: null};
}
