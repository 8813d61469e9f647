// One spelling for each symbol, before the text is cut into tokens.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ";
const SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋ₙ";
const PLAIN = "0123456789+-n";

const SYMBOLS: Record<string, string> = {
  ...Object.fromEntries([..."−–—‐‑"].map((dash) => [dash, "-"])),
  ...Object.fromEntries([..."×·⋅∙∗✕"].map((times) => [times, "*"])),
  ...Object.fromEntries([..."°º˚"].map((degree) => [degree, "°"])),
  ...Object.fromEntries([..."\u200b\u2060\ufeff"].map((invisible) => [invisible, ""])),
  ...Object.fromEntries(
    `π pi α alpha β beta γ gamma δ delta ε epsilon θ theta λ lambda μ mu µ mu ρ rho σ sigma τ tau φ phi ϕ phi ω omega
    Δ Delta Ω Omega √ sqrt ∞ infty ÷ div ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil ∅ emptyset ∠ angle ⟨ langle ⟩ rangle
    ∖ setminus … ldots`
      .match(/\S+ \w+/g)!
      .map((pair) => [pair[0], `\\${pair.slice(2)} `])
  ),
  "∛": "\\sqrt[3]",
  "∜": "\\sqrt[4]",
  ℝ: "\\mathbb{R}",
  "⩽": "≤",
  "⩾": "≥",
  "≦": "≤",
  "≧": "≥",
  "⁄": "/",
  "∕": "/",
  "′": "'",
  "’": "'",
  "。": ".",
  "、": ",",
  "℃": "°C",
  "℉": "°F"
};

const lowered = (text: string, from: string): string => [...text].map((mark) => PLAIN[from.indexOf(mark)]).join("");

/** ①④ picks two items, and ④① also orders them. */
function circled(run: string): string {
  const numbers = [...run].map((mark) => Number(mark.normalize("NFKC")));
  const rising = numbers.every((number, i) => i === 0 || numbers[i - 1] < number);
  return rising ? ` ${numbers.join(", ")} ` : ` (${numbers.join(", ")}) `;
}

function fromUnicode(text: string): string {
  return text
    .replace(/[①-⑳](?: ?[①-⑳])*/g, (run) => circled(run.replaceAll(" ", "")))
    .replace(/或者?/g, " or ")
    .replace(/(?<!\p{Script=Han})(?:[和与且]|以?及)(?!\p{Script=Han})/gu, " and ")
    .replace(/[⁰¹²³⁴-⁹⁺⁻ⁿ]+/g, (marks) => `^{${lowered(marks, SUPERSCRIPTS)}}`)
    .replace(/[₀-₉₊₋ₙ]+/g, (marks) => `_{${lowered(marks, SUBSCRIPTS)}}`)
    .replace(/[¼-¾⅐-⅞]/g, (fraction) => `\\frac{${fraction.normalize("NFKD").replace("⁄", "}{")}}`)
    .replace(/[^ -~]/gu, (symbol) => SYMBOLS[symbol] ?? symbol.normalize("NFKC"));
}

const REWRITES: [RegExp, string][] = [
  [/\\(?:color|textcolor|colorbox|phantom|hspace|label|tag)\*?\{[^{}]*\}/g, ""],
  [
    /\\(?:left|right)\.|\\(?:left|right|middle|[bB]igg?[lrm]?|(?:display|text|script)style|limits|rm|bf|it|[lL]arge|LARGE|[hH]uge|small|noindent|hfill|par|qed)(?![a-zA-Z])/g,
    ""
  ],
  [/\\\\\[\d+(?:pt|mm|ex)\]/g, "\\\\"],
  [/\{:\}/g, ":"],
  [/<sup>([^<]{1,40})<\/sup>/g, "^{$1}"],
  [/<sub>([^<]{1,40})<\/sub>/g, "_{$1}"],
  [/\\textcirc\b/g, "\\circ"],
  [/\\_(?=[\w{])(?!_)/g, "_"],
  [/(?<=\})\.(?= ?[\])])/g, ""],
  [/\\q?quad(?<==[^=]{1,80}) ?(?=\\?[a-zA-Z]+(?:_\{?\w\}?)? ?=)/g, ", "],
  [/(?<=\d)\\(?:text|mathrm)\{([eE][+-]?)\}(?=[+-]?\d)/g, "$1"],
  [/(\d\.\d{0,20})(?:\((\d+)\)|\\dot\{?(\d)\}?(?:(\d*)\\dot\{?(\d)\}?)?)/g, "$1\\overline{$2$3$4$5}"],
  [/(?:\{\})?[\^_]\{?(\d+)\}?C_\{?(\d+)\}?|\bC\((\d+), ?(\d+)\)/g, "\\binom{$1$3}{$2$4}"],
  [/(?<=\d)(?:\{,\}|,\\!|\\text\{,\}) ?(?=\d{3}(?!\d))/g, ""],
  [/(?<=\d)\{,\}(?=\d)/g, "."],
  [/(?<!\\)(?:\\[,;:> ]|\\q?quad|\\(?:thin|en)space)|~/g, " "],
  [/(?<!\\)(?:\\[!()[\]]|\$)/g, ""],
  [/(?:\{ ?\})?\^ ?(?:\{ ?(?:\\circ|°) ?\}|\\circ|°)|\\(?:text)?degree\b|\\circ\b/g, "°"],
  [/\^ ?\{ ?\\prime ?\\prime ?\}/g, "''"],
  [/\^ ?\{ ?\\prime ?\}|\^ ?\\prime/g, "'"],
  [/(\d{1,3}) ?° ?(\d\d?)'(?: ?(\d\d?)'')?/g, "($1+$2/60+0$3/3600)°"],
  [/(?<=\d)\^\{(?:\\\w+\{)?(?:st|nd|rd|th)\}\}?/g, "th"],
  [/(?<=[\w)])\*\*(?=[\w(-])/g, "^"],
  [/\*\*|`|\b(?:np|math|sympy)\.(?=[a-z])/g, ""],
  [/(?<=^[[\]][^[\]]{1,80},[^[\]]{1,80})\[$/, ")"],
  [/^\](?=[^[\]]+,)/, "("],
  [/\blog(\d+)(?=\()/g, "log_{$1}"],
  [/(?<![a-z\\])(sin|cos|tan|ln|log)([a-z])(?![a-z])(?<!sinh|cosh|tanh|sin[gks]|cost|tan[ks]|logs)/g, "$1 $2"],
  [
    /(?<![a-zA-Z\\]|[a-z]{2} )(?=(?:alpha|beta|gamma|delta|theta|lambda|rho|sigma|phi|omega)(?![a-z]| [a-z]{3}))/g,
    "\\"
  ],
  [/(?<=\.(?:\d{3} ){0,9}\d{3}) (?=\d{1,3}(?![\d/]))/g, ""],
  [/^(?:negative|minus) (?=\d)/i, "-"],
  [/\+\/-/g, "±"],
  [/<=/g, "≤"],
  [/>=/g, "≥"],
  [/(?<=\s)!=|\\not ?=/g, "≠"],
  [/\b([ap])\. ?m\b\.?/gi, "$1m"]
];

/** A JSON escape may have eaten the start of `\frac`, `\times` or `\beta`. */
const EATEN = /\f(?=rac)|\t(?=imes|ext|heta|an\b)|[\b](?=egin|eta|inom)|\r(?=ight)/g;

export function respell(source: string): string {
  const restored = source.replace(EATEN, (control) => JSON.stringify(control).slice(1, -1));
  // Outside an environment, where they would end a row, two backslashes were escaped once too often.
  const unescaped = restored.includes("\\begin") ? restored : restored.replace(/(?<!\\)\\\\(?=[a-zA-Z]{2})/g, "\\");
  const text = unescaped.replace(/\\textcircled ?\{ ?([1-9]) ?\}/g, (_, digit) => "①②③④⑤⑥⑦⑧⑨"[digit - 1]);
  let result = (/[^ -~]/.test(text) ? fromUnicode(text) : text).replace(/\s+/g, " ");
  for (const [pattern, replacement] of REWRITES) result = result.replace(pattern, replacement);
  return result;
}
