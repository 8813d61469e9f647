import {attempt, Undecidable} from "../numbers/budget.js";
import {apply, DEGREE, type Expression, INFINITY, literal, negative, quotient, whole} from "../numbers/expression.js";
import {writtenKey} from "../numbers/identity.js";
import {fromDigits} from "../numbers/rational.js";
import {closing, is, spell, split, type Token} from "./tokens.js";
import {FUNCTIONS, MAGNITUDES} from "./vocabulary.js";

const MAX_DEPTH = 250;
const BRACKETS: Record<string, string> = {"(": ")", "[": "]", "{": "}", lfloor: "rfloor", lceil: "rceil"};
const ACCENTS = new Set(["dot", "ddot", "hat", "vec", "tilde", "overline", "overrightarrow"]);
const STARTERS = new Set([...Object.keys(BRACKETS), ...ACCENTS, ...FUNCTIONS, "frac", "binom", "sqrt", "pi", "infty"]);
const HALF = literal({n: 1n, d: 2n});

const unreadable = (): Undecidable => new Undecidable("cannot be read");
const isDigits = (token: Token | undefined): boolean => token?.type === "number" && /^\d+$/.test(token.text);
const isInfix = (token: Token): boolean => is(token, "over") || is(token, "choose");
const bare = (tokens: Token[]): string => spell(tokens).replace(/[{}]/g, "");

function number(text: string): Expression {
  if (/^\d+$/.test(text)) return whole(BigInt(text));
  const [digits, exponent] = text.split(/e/i);
  const value = literal(fromDigits(digits));
  return exponent ? apply("*", value, apply("^", whole(10), whole(BigInt(exponent)))) : value;
}

/** `0.1` then `6` for ever. */
function repeating(start: string, block: string): Expression {
  const shift = 10n ** BigInt(start.length - start.indexOf(".") - 1);
  const tail = quotient(whole(BigInt(block)), whole((10n ** BigInt(block.length) - 1n) * shift));
  return apply("+", number(`0${start}`), tail);
}

/** Recursive descent over one arithmetic expression. Products and quotients go from left to right. */
class Parser {
  private at = 0;
  private bars = 0;

  constructor(
    private readonly tokens: Token[],
    private depth: number
  ) {}

  all(): Expression {
    const infix = this.tokens.some(isInfix) ? split(this.tokens, isInfix) : null;
    if (infix?.marks.length === 1) {
      const [a, b] = infix.parts.map((part) => this.inner(part));
      return infix.marks[0].text === "over" ? quotient(a, b) : apply("binom", a, b);
    }
    const result = this.sum();
    if (this.next) throw unreadable();
    return result;
  }

  private get next(): Token | undefined {
    return this.tokens[this.at];
  }

  private take(text: string): boolean {
    const found = is(this.next, text);
    if (found) this.at++;
    return found;
  }

  private inner(tokens: Token[]): Expression {
    if (tokens.length === 1 && tokens[0].type === "number") return number(tokens[0].text);
    return new Parser(tokens, this.depth + 1).all();
  }

  private sum(): Expression {
    const terms = [this.product()];
    while (is(this.next, "+") || is(this.next, "-")) terms.push(this.product());
    return terms.length > 1 ? apply("+", ...terms) : terms[0];
  }

  private signed(read: () => Expression): Expression {
    let minus = false;
    while (is(this.next, "+") || is(this.next, "-")) minus = minus !== is(this.tokens[this.at++], "-");
    return minus ? negative(read()) : read();
  }

  private startsFactor(): boolean {
    const {next} = this;
    if (next?.type === "symbol") return STARTERS.has(next.text) || (next.text === "|" && this.bars === 0);
    // A number can follow a bracket, as in (2)3, but `2 3` and `x2` are not products.
    return next?.type === "name" || (next?.type === "number" && this.tokens[this.at - 1].type === "symbol");
  }

  private product(): Expression {
    const factor = (): Expression => this.signed(() => this.power());
    const factors = [factor()];
    for (;;) {
      const [last, next, after] = [-1, 0, 1].map((offset) => this.tokens[this.at + offset]);
      if (next?.text === "x" && last.type === "number" && after?.type === "number") this.at++;
      else if (this.take("/")) {
        factors.push(apply("/", factor()));
        continue;
      } else if (!this.take("*") && !this.startsFactor())
        return factors.length > 1 ? apply("*", ...factors) : factors[0];
      factors.push(factor());
    }
  }

  private power(): Expression {
    if (++this.depth > 2 * MAX_DEPTH) throw new Undecidable("nested too deeply");
    const {depth} = this;
    let result = this.atom();
    for (; this.depth++ < 2 * MAX_DEPTH;) {
      const size = this.next?.type === "word" && MAGNITUDES.get(this.next.text.toLowerCase());
      if (size && ++this.at) result = apply("*", result, whole(size));
      else if (this.take("^")) result = apply("^", result, this.exponent());
      else if (this.take("!")) result = apply(this.take("!") ? "!!" : "!", result);
      else if (this.take("°")) result = apply("*", result, DEGREE);
      else if (this.take("%")) result = quotient(result, whole(100));
      else break;
    }
    this.depth = depth - 1;
    return result;
  }

  private exponent(): Expression {
    return this.signed(() => {
      const {next} = this;
      const base = next?.type === "number" ? number(this.tokens[this.at++].text) : this.argument();
      if (++this.depth > 2 * MAX_DEPTH) throw new Undecidable("nested too deeply");
      return this.take("^") ? apply("^", base, this.exponent()) : base;
    });
  }

  /** What lies between the next bracket and its partner. */
  private bracketed(): Token[] {
    const end = closing(this.tokens, this.at);
    if (end < 0 || this.tokens[end].text !== BRACKETS[this.next!.text]) throw unreadable();
    const inside = this.tokens.slice(this.at + 1, end);
    this.at = end + 1;
    return inside;
  }

  /** A command's argument as LaTeX takes it: a group, or else one character, as in `\frac12`. */
  private argumentTokens(): Token[] {
    const {next} = this;
    if (!next) throw unreadable();
    if (is(next, "{") || is(next, "(")) return this.bracketed();
    if (isDigits(next) && next.text.length > 1) {
      this.tokens[this.at] = {...next, text: next.text.slice(1)};
      return [{...next, text: next.text[0]}];
    }
    this.at++;
    return [next];
  }

  private argument(): Expression {
    return is(this.next, "frac") || is(this.next, "sqrt") ? this.power() : this.inner(this.argumentTokens());
  }

  private atom(): Expression {
    const token = this.next;
    if (!token || token.type === "word") throw unreadable();
    if (token.type === "symbol" && Object.hasOwn(BRACKETS, token.text)) {
      const inside = this.inner(this.bracketed());
      return token.text.length > 1 ? apply(token.text.slice(1), inside) : inside;
    }
    this.at++;
    if (token.type === "number") return this.numeral(token);
    if (token.type === "name") return this.variable(token.text);
    if (ACCENTS.has(token.text)) {
      const name = bare(this.argumentTokens());
      return this.variable(
        /^d?dot$/.test(token.text) ? name + "'".repeat(token.text.length - 2) : `${token.text} ${name}`
      );
    }
    if (FUNCTIONS.has(token.text)) return this.call(token.text);
    switch (token.text) {
      case "pi":
        return {type: "constant", name: "pi"};
      case "infty":
        return INFINITY;
      case "frac":
        return this.fraction();
      case "binom":
        return apply("binom", this.argument(), this.argument());
      case "sqrt": {
        const exponent = is(this.next, "[") ? apply("/", this.inner(this.bracketed())) : HALF;
        return apply(
          "^",
          this.next?.type === "number" ? number(this.tokens[this.at++].text) : this.argument(),
          exponent
        );
      }
      case "|": {
        this.bars++;
        const inside = this.sum();
        this.bars--;
        if (this.take("|")) return apply("abs", inside);
      }
    }
    throw unreadable();
  }

  private fraction(): Expression {
    const [top, bottom] = [this.argumentTokens(), this.argumentTokens()];
    const derivative = [top, bottom].every((part) => part.length > 1 && /^(?:d|partial)$/.test(part[0].text));
    if (derivative && bottom[1].type === "name") {
      const name = `${bare(top)}/${bare(bottom)}`;
      // dx/dt, ẋ and x′ are one thing.
      return {
        type: "variable",
        name: name.replace(/^d(\^2)?(.+?)(?:\(t\))?\/dt(?:\^2)?$/, (_, twice, x) => x + (twice ? "''" : "'"))
      };
    }
    return quotient(this.inner(top), this.inner(bottom));
  }

  private numeral(token: Token): Expression {
    const {text} = token;
    if (/^\d*\.\d*$/.test(text)) {
      const block = this.take("overline") ? bare(this.argumentTokens()) : null;
      if (block !== null && !/^\d+$/.test(block)) throw unreadable();
      if (block) return repeating(text, block);
      if (!this.take("ldots")) return number(text);
      const repeated = /(\d)\1\1$|(\d{2,12}?)\2$/.exec(text.slice(text.indexOf(".")));
      return repeated ? repeating(text, repeated[1] ?? repeated[2]) : number(text);
    }
    if (!isDigits(token) || !(is(this.next, "frac") || isDigits(this.next))) return number(text);
    // A whole number and then a proper fraction are a mixed number.
    const ahead = this.tokens.slice(this.at, this.at + 8);
    const mixed = /^(?:frac(?:\{(\d+)\}|(\d)) ?(?:\{(\d+)\}|(\d)(?!\d))|(\d+)\/(\d+)(?![.\d]))(?![\^!])/.exec(
      spell(ahead)
    );
    const [top, bottom] = mixed?.slice(1).filter(Boolean).map(BigInt) ?? [];
    if (!mixed || top >= bottom) return number(text);
    if (this.take("frac")) this.fraction();
    else this.at += 3;
    return apply("+", number(text), quotient(whole(top), whole(bottom)));
  }

  private variable(letter: string): Expression {
    let name = letter;
    for (;;) {
      if (this.take("'")) name += "'";
      else if (this.take("_")) name += `_${bare(this.argumentTokens())}`;
      else break;
    }
    if (name === "e" || name === "i") return {type: "constant", name};
    // f(x + 1), u(t) and I(0) are values of unknown functions, whereas n(n + 1) is a product. x(t) is x.
    const end = is(this.next, "(") ? closing(this.tokens, this.at) : -1;
    const inside = this.tokens.slice(this.at + 1, Math.max(end, 0));
    const isPoint = inside.length === 1 && !(/^[a-z]$/.test(name) && /^[1-9]/.test(inside[0].text));
    const isCall = isPoint || /^[fg]'*$/.test(name) || inside.some((token) => is(token, ","));
    if (end < 0 || !isCall) return {type: "variable", name};
    const argument = this.bracketed().length > 1 ? attempt(() => this.inner(inside)) : null;
    const written = argument ? writtenKey(argument) : spell(inside);
    return {type: "variable", name: written === "t" ? name : `${name}(${written})`};
  }

  private call(written: string): Expression {
    let [name, base]: [string, Expression | null] = written === "lg" ? ["log", null] : [written, null];
    let exponent: Expression | null = null;
    if (name === "log" && this.take("_")) {
      const parted = isDigits(this.next) && this.tokens[this.at + 1] && this.next!.text === "10";
      base = parted ? number(this.tokens[this.at++].text) : this.argument();
    }
    if (this.take("^")) {
      const inverse = /^(?:\{-1\}|-1)/.test(spell(this.tokens.slice(this.at, this.at + 4)));
      exponent = this.signed(() => this.argument());
      if (inverse) [name, exponent] = [`arc${name}`, null];
    }
    const args = this.callArguments();
    if (args.length > 1 !== /^(?:min|max|gcd|lcm)$/.test(name)) throw unreadable();
    const result = apply(name, ...args, ...(name === "log" ? [base ?? whole(10)] : []));
    return exponent ? apply("^", result, exponent) : result;
  }

  private callArguments(): Expression[] {
    if (["(", "{", "["].some((bracket) => is(this.next, bracket))) {
      return split(this.bracketed(), (token) => is(token, ",")).parts.map((part) => this.inner(part));
    }
    // Without brackets the argument runs to the next operator or function: sin 2x cos x.
    const factors = [this.signed(() => this.power())];
    while (this.startsFactor() && !FUNCTIONS.has(this.next!.text) && !is(this.next, "(")) factors.push(this.power());
    return [factors.length > 1 ? apply("*", ...factors) : factors[0]];
  }
}

/** Throws `Undecidable` unless the tokens are exactly one expression. */
export function parseExpression(tokens: Token[]): Expression {
  return new Parser([...tokens], 0).all();
}
