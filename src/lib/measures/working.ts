// Telling a guess from a sum that was left for the grader to do.

const NUMBER = String.raw`\d+(?:\.\d+)?`;
/** Not an exponent, an index or a radicand. */
const LEFT = String.raw`(?<![\d.^_a-z√])${NUMBER}`;
/** Not a coefficient, such as the 2 of 1 + 2√3. */
const RIGHT = String.raw`${NUMBER}(?![\d.a-z\\√π])`;

/** Each finds one operation whose operands are plain numbers. */
const OPERATIONS = [
  new RegExp(String.raw`${LEFT}(?=[-+*/][-(]*${RIGHT})`, "g"),
  new RegExp(String.raw`${LEFT}(?:\^[-(]*\d|!)`, "g"),
  /\\binom|\\choose/g
];

/**
 * Whether an answer holds arithmetic still to be done, as `35+7`, `84/2` and `2^5` do. `forms` are the ways in which the
 * problem itself writes its answer: a gold of `2^{100}` makes one power no working.
 */
export function showsWorking(answer: string, forms: string[]): boolean {
  return operationsIn(answer) > Math.max(0, ...forms.map(operationsIn));
}

function operationsIn(answer: string): number {
  const text = plain(answer);
  const roots = [...text.matchAll(/(?:\\sqrt|√)(\d+)/g)];
  const wholeRoots = roots.filter(([, radicand]) => Number.isInteger(Math.sqrt(Number(radicand))));
  return OPERATIONS.reduce((sum, operation) => sum + (text.match(operation)?.length ?? 0), wholeRoots.length);
}

/** With one spelling for each operator, no units, and a 2 for each number whose usual form holds an operator. */
function plain(answer: string): string {
  return answer
    .replace(/\\(?:text|mathrm|mbox)\s*\{[^{}]*\}(?:\^\{?\d\}?)?|\^\{?\\circ\}?|\\(?:left|right|[,;! $%])|[\s$%]/g, "")
    .replace(/\\times|\\cdot|[×·]|(?<=\d)x(?=\d)/g, "*")
    .replace(/\\div|÷/g, "/")
    .replace(/−/g, "-")
    .replace(/(?<![\d.])[1-9](?:\.\d+)?\*10\^(?:\{-?\d+\}|-?\d+)/g, "2")
    .replace(/\\[dt]?frac(?:\{(\d+)\}|(\d))(?:\{(\d+)\}|(\d))/g, (_, a, b, c, d) => ` ${a ?? b}/${c ?? d} `)
    .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g, "($1)/($2)")
    .replace(/(?<![\d.^/])(\d+)\/(\d+)(?![\d.])/g, (all, top, bottom) => (isReduced(top, bottom) ? "2" : all))
    .replace(/ /g, "")
    .replace(/\{/g, "(")
    .replace(/\}/g, ")")
    .replace(/(?<=[\d)])\(/g, "*(")
    .replace(/\((-?[\d.]+)\)/g, "$1");
}

function isReduced(top: string, bottom: string): boolean {
  let [a, b] = [BigInt(top), BigInt(bottom)];
  while (b) [a, b] = [b, a % b];
  return a === 1n && bottom !== "1";
}
