import {canonical} from "../canonical.js";
import {attempt, Budget, Undecidable} from "../numbers/budget.js";
import {type Expression, infiniteSign, literal} from "../numbers/expression.js";
import {fromDigits} from "../numbers/rational.js";
import {type Answer, type Collection, scalar} from "./answer.js";
import {takeDomains} from "./domains.js";
import {readMatrix, readNamedSet, readNumeral, readTime, readTwoUnits, readWords, takeChoice} from "./forms.js";
import {isJoiner, isSign, leadingWords, signChoices, unwrapped, withAlternative} from "./framing.js";
import {parseExpression} from "./parse.js";
import {asRegion, intersect, interval, joinConditions, merged, region, without} from "./regions.js";
import {isRelation, readRelation} from "./relations.js";
import {closing, is, spell, split, symbol, type Token, tokenise} from "./tokens.js";
import {takeUnit} from "./units.js";

const MAX_TOKENS = 1500;
const MAX_DEPTH = 12;
const MAX_READS = 2000;

class Reader {
  readonly budget = new Budget(30_000);
  private depth = 0;
  private reads = 0;

  readonly read = (tokens: Token[]): Answer => {
    if (this.depth >= MAX_DEPTH || ++this.reads > MAX_READS) throw new Undecidable("nested too deeply");
    const inside = unwrapped(withAlternative(tokens));
    if (inside.length === 0) throw new Undecidable("cannot be read");
    this.depth++;
    try {
      return (
        this.choice(inside) ??
        readTwoUnits(inside) ??
        this.lines(inside) ??
        this.twoNotations(inside) ??
        this.list(inside) ??
        this.item(inside)
      );
    } finally {
      this.depth--;
    }
  };

  private choice(tokens: Token[]): Answer | null {
    const found = takeChoice(tokens);
    if (!found) return null;
    const {letter, rest} = found;
    const another = split(tokens, isJoiner)
      .parts.slice(1)
      .some((part) => takeChoice(part) || /^[A-J]$/.test(spell(part)));
    if (another || (rest.length && (isJoiner(rest[0]) || takeChoice(rest) || /^[+*/^=]$/.test(rest[0].text))))
      return null;
    const content = rest.length ? (attempt(() => this.read(rest)) ?? unread(spell(rest), "cannot be read")) : null;
    return {type: "choice", letter, content};
  }

  /** The rows of `cases` or `aligned`, as a list. */
  private lines(tokens: Token[]): Answer | null {
    if (!is(tokens[0], "begin") || /^(?:matrix|array|determinant)$/.test(tokens[1].text)) return null;
    if (closing(tokens, 0) !== tokens.length - 1) return null;
    const rows = tokens.slice(2, -1).filter((token) => !is(token, "&"));
    return this.read(rows.map((token) => (is(token, "\\\\") ? symbol(",") : token)));
  }

  /** A condition and its interval, as in `x ≥ 6: [6, ∞)`. */
  private twoNotations(tokens: Token[]): Answer | null {
    const {parts} = split(tokens, (token) => is(token, ":"));
    if (parts.length !== 2 || !parts[0].some(isRelation)) return null;
    const [condition, written] = parts.map((part) => attempt(() => asRegion(this.read(part), this.budget)));
    return condition && written && canonical(condition, this.budget) === canonical(written, this.budget)
      ? condition
      : null;
  }

  private list(tokens: Token[]): Answer | null {
    const {parts, marks} = split(tokens, isJoiner);
    if (marks.length === 0 && (!tokens.some(isSign) || is(tokens[0], "\\{"))) return null;
    const words = marks.map((mark) => mark.text.toLowerCase());
    const joiner = words.includes("or") ? "or" : words.includes("and") ? "and" : ",";
    const items = this.items(parts);
    if (items.length === 0) throw new Undecidable("cannot be read");
    return items.length === 1
      ? items[0]
      : (joinConditions(items, joiner, this.budget) ?? collection(items, marks.length ? joiner : "and"));
  }

  private items(parts: Token[][]): Answer[] {
    return parts
      .filter((part) => part.length)
      .flatMap((part) => (part.some(isSign) && !is(part[0], "\\{") ? signChoices(part) : [part]))
      .map(this.read);
  }

  private item(tokens: Token[]): Answer {
    const lead = leadingWords(tokens);
    if (lead === 2 && is(tokens[1], ":") && /^m(?:ax|in)/i.test(tokens[0].text)) {
      return {type: "named", name: spell(tokens.slice(0, 1)), value: this.read(tokens.slice(2)), zero: null};
    }
    if (lead) return this.read(tokens.slice(lead));
    const relation = split(tokens, isRelation);
    if (relation.marks.length) return readRelation(relation.parts, relation.marks, this);
    const text = spell(tokens);
    return (
      this.setAlgebra(tokens) ??
      readNamedSet(text) ??
      readMatrix(tokens) ??
      this.bracketed(tokens) ??
      readTime(text) ??
      readNumeral(tokens) ??
      readWords(tokens) ??
      this.amount(tokens)
    );
  }

  private setAlgebra(tokens: Token[]): Answer | null {
    const removesPoints = (token: Token): boolean => is(token, "-") && is(tokens[tokens.indexOf(token) + 1], "\\{");
    const isUnion = (token: Token): boolean =>
      is(token, "∪") || (token.text === "U" && /^[)\]]$/.test(tokens[tokens.indexOf(token) - 1]?.text ?? ""));
    const {parts, marks} = split(tokens, (x) => isUnion(x) || is(x, "∩") || is(x, "setminus") || removesPoints(x));
    if (marks.length === 0) return null;
    const sets = parts.map((part) => asRegion(this.read(part), this.budget)?.intervals);
    if (sets.includes(undefined)) throw new Undecidable("cannot be read");
    let result = sets[0]!;
    for (const [i, mark] of marks.entries()) {
      const next = sets[i + 1]!;
      const combine = is(mark, "∩") ? intersect : without;
      result = merged(isUnion(mark) ? [...result, ...next] : combine(result, next, this.budget), this.budget);
    }
    return region(result);
  }

  private bracketed(tokens: Token[]): Answer | null {
    if (closing(tokens, 0) !== tokens.length - 1) return null;
    const shape = tokens[0].text + tokens.at(-1)!.text;
    const inside = tokens.slice(1, -1);
    const {parts} = split(inside, (token) => is(token, ",") || is(token, ";"));
    if (shape === "\\{\\}") {
      const bar = inside.findIndex((token) => is(token, "|") || is(token, ":"));
      if (bar < 1 || !inside.slice(bar).some(isRelation)) return collection(this.items(parts), "set");
      const name = /^(\w+)(?:∈mathbb\{?R\}?)?$/.exec(spell(inside.slice(0, bar)))?.[1];
      const condition = this.read(inside.slice(bar + 1));
      if (condition.type === "named" && condition.name === name) return collection([condition.value], "set");
      if (condition.type !== "region" || condition.variable !== name) throw new Undecidable("cannot be read");
      return {...condition, variable: null};
    }
    if (parts.length < 2 || !/^(?:[([][)\]]|langlerangle)$/.test(shape)) return null;
    const items = parts.map(this.read);
    const [low, high] = items;
    if (items.length === 2 && low.type === "scalar" && high.type === "scalar") {
      const isInterval = /[[\]]/.test(shape) || infiniteSign(low.value) || infiniteSign(high.value);
      if (isInterval) return region([interval(low.value, high.value, shape[0] === "[", shape[1] === "]")]);
    }
    if (shape === "(]" || shape === "[)") throw new Undecidable("cannot be read");
    const rows = shape === "[]" && parts.every((part) => is(part[0], "[")) ? parts.map(cells) : null;
    return rows ? {type: "matrix", rows} : {type: "tuple", items};
  }

  private amount(tokens: Token[]): Answer {
    const terms = split(tokens, (token) => is(token, ":")).parts;
    if (terms.length > 1) return {type: "ratio", terms: terms.map(parseExpression)};
    const {amount, unit} = takeUnit(tokens);
    return scalar(parseExpression(amount), unit);
  }
}

const ARITHMETIC = new Set("+ - * / ^ { } frac sqrt pi".split(" "));

/** Most answers are such, and need no search for lists, relations or units. */
const isArithmetic = (tokens: Token[]): boolean =>
  tokens.length > 0 &&
  tokens[0].type !== "name" &&
  !is(tokens[0], "{") &&
  tokens.every(({type, text, spaced}) => type === "number" || (type === "name" ? !spaced : ARITHMETIC.has(text)));

const cells = (row: Token[]): Expression[] =>
  split(row.slice(1, -1), (token) => is(token, ",")).parts.map(parseExpression);
const unread = (text: string, why: string): Answer => ({type: "unread", text, why});

/** In `x = 1, 2` the name covers every item. */
function collection(items: Answer[], joiner: Collection["joiner"]): Answer {
  const [first, ...rest] = items;
  if (first?.type !== "named" || joiner === "set" || rest.some((item) => item.type === "named")) {
    return {type: "collection", items, joiner};
  }
  return {type: "collection", items: [first, ...rest.map((value) => ({...first, value, zero: null}))], joiner};
}

function readFamily(tokens: Token[]): Answer {
  const {value, domains} = takeDomains(tokens);
  const answer = new Reader().read(value);
  return domains.size ? {type: "family", value: answer, domains} : answer;
}

export function readTokens(tokens: Token[]): Answer {
  try {
    if (tokens.length > MAX_TOKENS) throw new Undecidable("too long");
    return isArithmetic(tokens) ? scalar(parseExpression(tokens)) : readFamily(tokens);
  } catch (error) {
    if (!(error instanceof Undecidable)) throw error;
    return unread(spell(tokens).replace(/\{(\w)\}/g, "$1"), error.message);
  }
}

/**
 * Understands an answer or a gold. What cannot be understood keeps its text, and can still equal the same text.
 * @param apart Whether to read `12,345` as two numbers, and `2e-1` as 2e − 1.
 */
export function readAnswer(text: string, apart = false): Answer {
  if (/^\d{1,40}(?:\.\d{1,40})?$/.test(text)) return scalar(literal(fromDigits(text)));
  const tokens = attempt(() => tokenise(text, apart));
  return tokens ? readTokens(tokens) : unread(text.trim(), "too long");
}
