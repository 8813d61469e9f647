// Letters whose names do not matter: a function's argument, an arbitrary constant, and the count in π/4 + kπ.

import {Budget} from "../numbers/budget.js";
import {type Expression, hasPi, variablesOf} from "../numbers/expression.js";
import type {Answer} from "../reading/answer.js";
import {is, type Token} from "../reading/tokens.js";
import {asLine} from "./equations.js";

/** An answer or a gold, as tokens and as it was read. */
export interface Side {
  tokens: Token[];
  answer: Answer;
}

const ARGUMENTS = /^[xyztnmk]$/;

const lettersIn = ({tokens}: Side): Set<string> =>
  new Set(tokens.flatMap(({type, text}) => (type === "name" && !/^[ei]$/.test(text) ? [text] : [])));

function expressionsIn(answer: Answer): Expression[] {
  if (answer.type === "scalar") return [answer.value];
  if (answer.type === "named" || answer.type === "family") return expressionsIn(answer.value);
  if (answer.type === "collection" || answer.type === "tuple") return answer.items.flatMap(expressionsIn);
  if (answer.type === "region") return answer.intervals.flatMap(({low, high}) => [low, high]);
  return [];
}

/** The n of `f(n) = …`. */
function argumentOf({tokens}: Side): string | undefined {
  const [name, open, letter, close, equals] = tokens;
  const isDefinition = is(open, "(") && is(close, ")") && is(equals, "=") && name.type === "name";
  return isDefinition && ARGUMENTS.test(letter.text) ? letter.text : undefined;
}

const countsPeriods = (x: Expression, letter: string): boolean =>
  variablesOf(x).size === 1 && hasPi(x) && asLine(x, letter, new Budget(5000)) !== null;

/** Why a letter is free, if it is. The c of `x + c` is a constant, and that of `a + b + c` or `mc²` is not. */
function freedom(side: Side, letter: string): "count" | "constant" | null {
  const {answer} = side;
  const expressions = expressionsIn(answer).slice(0, 12);
  const using = expressions.filter((x) => variablesOf(x).has(letter));
  if (using.length === 0) return null;
  const stated = answer.type === "family" ? answer.domains.get(letter) : undefined;
  if (stated) return /[ZN]/.test(stated.set) && !argumentOf(side) ? "count" : "constant";
  if (/^[kn]$/.test(letter) && using.every((x) => countsPeriods(x, letter))) return "count";
  const others = expressions.flatMap((x) => [...variablesOf(x)]).filter((name) => name !== letter);
  const ofArgument = others.length > 0 && others.every((name) => name === argumentOf(side) || /^[xt]$/.test(name));
  return /^[cC]$/.test(letter) && (ofArgument || (others.length === 0 && argumentOf(side))) ? "constant" : null;
}

/** The answer's tokens in the gold's letters, or null if no free letter differs. */
export function renamed(answer: Side, gold: Side): Token[] | null {
  const [own, wanted] = [lettersIn(answer), lettersIn(gold)];
  const names = new Map<string, string>();
  const [from, to] = [argumentOf(answer), argumentOf(gold)];
  if (from && to && !own.has(to) && !wanted.has(from)) names.set(from, to);
  const free = (side: Side, letters: Set<string>, others: Set<string>) =>
    [...letters]
      .filter((letter) => !others.has(letter) && letter !== argumentOf(side))
      .map((letter) => ({letter, kind: freedom(side, letter)}))
      .filter(({kind}) => kind);
  const spare = free(answer, own, wanted);
  const missing = spare.length === 1 ? free(gold, wanted, own) : [];
  if (missing.length === 1 && missing[0].kind === spare[0].kind) names.set(spare[0].letter, missing[0].letter);
  if (names.size === 0) return null;
  return answer.tokens.map((token) =>
    token.type === "symbol" ? token : {...token, text: names.get(token.text) ?? token.text}
  );
}
