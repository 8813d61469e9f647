// Options that are named with no list of them to go by.

import {isConstant} from "../numbers/expression.js";
import {type Answer, letterOf} from "../reading/answer.js";
import {readTokens} from "../reading/read.js";
import {closing, is, type Token} from "../reading/tokens.js";
import {qualifies} from "../reading/vocabulary.js";

/** `ABD` for both `ABD` and `A, B, D`. The order is kept, since the letters may be a ranking or a polygon. */
export function lettersOf(answer: Answer): string | null {
  if (answer.type === "words") return /^[a-j]{2,}$/.test(answer.text) ? answer.text.toUpperCase() : null;
  if (answer.type !== "collection" || answer.joiner === "or") return null;
  const letters = answer.items.map(capitalOf);
  return letters.length > 1 && letters.every(Boolean) ? letters.join("") : null;
}

export function capitalOf(answer: Answer): string | null {
  const letter = letterOf(answer);
  const isSmall = answer.type === "scalar" && "name" in answer.value && answer.value.name !== letter;
  return isSmall ? null : letter;
}

/** `C (12)` as an option and its content. Where no option is wanted, it is a product or a function's value. */
export function readOption(tokens: Token[]): Answer | null {
  if (!is(tokens[1], "(") || !/^[A-J]$/.test(tokens[0].text) || closing(tokens, 1) !== tokens.length - 1) return null;
  const aside = tokens.slice(2, -1);
  if (aside.some(({type, text}) => /^[A-J]$/.test(text) || (type === "word" && qualifies(text)))) return null;
  const content = readTokens(aside);
  const isContent =
    content.type === "scalar" ? isConstant(content.value) : /^(?:words|region|ratio)$/.test(content.type);
  return isContent ? {type: "choice", letter: tokens[0].text, content} : null;
}
