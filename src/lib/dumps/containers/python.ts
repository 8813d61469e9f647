// Lists and dictionaries that pandas has saved as text: Python's and NumPy's printed forms, or JSON.
import {Refusal} from "../../refusal.js";
import {LIMITS, tooDeep} from "../limits.js";
import {parseJson} from "./json-value.js";

const ESCAPES: Record<string, string> = {n: "\n", r: "\r", t: "\t", "\\": "\\", "'": "'", '"': '"'};
const WORDS: Record<string, unknown> = {True: true, False: false, None: null, nan: null, NaN: null};
const CLOSERS: Record<string, string> = {"[": "]", "(": ")", "{": "}"};

/** The value that the text spells, or undefined if it spells none. Numbers outside JSON stay text, as written. */
export function parseLiteral(text: string): unknown {
  if (!/^\s*[[({]/.test(text)) return undefined;
  if (!/^\s*[[({][\s[({]*'/.test(text)) {
    try {
      return parseJson(text);
    } catch {
      // Not JSON, so it may be Python.
    }
  }
  let at = 0;
  const match = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };

  function value(depth: number): unknown {
    if (depth > LIMITS.nesting) throw tooDeep();
    match(/\s*/y);
    if (text[at] === "'" || text[at] === '"') return string(text[at++]);
    if (Object.hasOwn(CLOSERS, text[at])) return collection(CLOSERS[text[at++]], depth);
    if (match(/(np\.\w+|array)\(/y)) {
      const inner = value(depth + 1);
      return match(/(,\s*dtype=[^()]{1,20})?\)/y) ? inner : undefined;
    }
    if (match(/\.\.\./y)) return ELLIPSIS;
    const word = match(/(np\.)?(True|False|None|nan|NaN)_?/y)?.replace(/^np\.|_$/g, "");
    return word ? WORDS[word] : match(/-?\d+(\.\d*)?(e[+-]?\d+)?(?![\w.-])/y);
  }

  function string(mark: string): string | undefined {
    const special = mark === "'" ? /[^'\\]*/y : /[^"\\]*/y;
    for (let result = ""; at < text.length;) {
      result += match(special);
      if (text[at++] === mark) return result;
      const code = match(/x[\da-f]{2}|u[\da-f]{4}|U00(0[\da-f]|10)[\da-f]{4}/y);
      result += code ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (ESCAPES[text[at++]] ?? `\\${text[at - 1]}`);
    }
    return undefined;
  }

  function collection(closer: string, depth: number): unknown {
    const items: unknown[] = [];
    while (match(/\s*/y) !== undefined && text[at] !== closer) {
      const item = value(depth + 1);
      const entry = closer === "}" && match(/\s*:/y) ? [item, value(depth + 1)] : undefined;
      if (item === undefined || (closer === "}" && entry?.[1] === undefined)) return undefined;
      items.push(entry ?? item);
      // NumPy prints no commas.
      if (!match(/\s*,|\s+/y) && text[at] !== closer) return undefined;
    }
    at++;
    if (items.includes(ELLIPSIS)) {
      throw new Refusal(
        "A list was saved as text with “...” in place of most of its items.",
        "Save the table again as JSON Lines or Parquet, which keep lists whole."
      );
    }
    return closer === "}" ? Object.fromEntries(items as [string, unknown][]) : items;
  }

  const result = value(0);
  return text.slice(at).trim() ? undefined : result;
}

const ELLIPSIS = Symbol();
