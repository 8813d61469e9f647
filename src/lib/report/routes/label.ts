// A step of a trace, short and plain enough to stand on a map.
import {MENTIONED, type Landmark} from "../../grading/routes/landmarks.js";

const REACH = 30;
const ALGEBRA = String.raw`(?:(?<![a-zA-Z\\])[a-zA-Z](?![a-zA-Z])|[\d +*/^=-]|(?<!\\)[()]|\.(?=\d))*`;
const [ALGEBRA_BEFORE, ALGEBRA_AFTER] = [new RegExp(`${ALGEBRA}$`), new RegExp(`^${ALGEBRA}`)];

const bracketed = (text: string): string => (/^[\w.√π]+$/.test(text.trim()) ? text.trim() : `(${text.trim()})`);

/** LaTeX as one line of plain text, with one spelling for each sign. */
export function plainMaths(tex: string): string {
  let text = tex
    .replace(/\\(?:left|right|boxed|text(?:bf)?|mathrm)(?![a-z])|\\[,!; ]|\\?\$|&/g, "")
    .replace(/\\(?:times|cdot)|[*·⋅]|(?<=\d )x(?= \d)/g, "×")
    .replaceAll("\\div", "÷")
    .replaceAll("\\approx", "≈")
    .replaceAll("\\pi", "π")
    .replace(/\^\{?\\circ\}?/g, "°")
    .replace(/\\%/g, "%")
    .replace(/\^(?:([23])(?!\d)|\{([23])\})/g, (_, bare, braced) => ((bare ?? braced) === "2" ? "²" : "³"));
  for (let depth = 0; depth < 4; depth++) {
    text = text
      .replace(/\\sqrt\{([^{}]*)\}/g, (_, inside) => `√${bracketed(inside)}`)
      .replace(/\\binom\{([^{}]*)\}\{([^{}]*)\}/g, "C($1, $2)")
      .replace(
        /(\d?)\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g,
        (_, whole, top, bottom) => `${whole} ${bracketed(top)}/${bracketed(bottom)}`
      );
  }
  return text
    .replace(/[{}]/g, "")
    .replaceAll("-", "−")
    .replace(/ ?([=≈+×÷]) ?/g, " $1 ")
    .replace(/(?<=[\d)²³%]) ?− ?/g, " − ")
    .replace(/\s+/g, " ")
    .replaceAll("( ", "(")
    .trim();
}

/** The calculation without its units, or else the short equation that holds the value, or the bare value. */
export function stepLabel(text: string, {key, start, end, role}: Landmark): string {
  const written = text.slice(start, end);
  if (typeof key === "string") return written.replace(/\s+/g, " ");
  if (role !== MENTIONED) return plainMaths(written.replace(/\\text\{[^}]*\}|(?<![\\a-z])[a-z]{2,}/g, ""));
  const [before, after] = [text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)];
  const equation = plainMaths(`${ALGEBRA_BEFORE.exec(before)?.[0]}${written}${ALGEBRA_AFTER.exec(after)?.[0]}`);
  return /^[\w(−][^=\\]*=[^=\\]*[\w)]$/.test(equation) && equation.length <= 22 ? equation : String(key);
}
