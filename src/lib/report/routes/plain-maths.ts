// LaTeX as one line of plain text, with one spelling for each sign.

const table = (pairs: string): Map<string, string> =>
  new Map(pairs.split(/\s+/).map((pair) => pair.split(":") as [string, string]));

const SYMBOLS =
  table(`times:× cdot:× div:÷ approx:≈ le:≤ leq:≤ ge:≥ geq:≥ lt:< gt:> ne:≠ neq:≠ equiv:≡ pm:± infty:∞ in:∈
  to:→ angle:∠ triangle:△ circ:° sum:Σ prod:Π int:∫ cup:∪ cap:∩ mid:| perp:⊥ parallel:∥ sim:∼ lfloor:⌊ rfloor:⌋ lceil:⌈
  rceil:⌉ dots:… ldots:… cdots:… pi:π alpha:α beta:β gamma:γ delta:δ Delta:Δ theta:θ lambda:λ mu:μ rho:ρ sigma:σ phi:φ omega:ω`);
const SCRIPTS: Record<string, Map<string, string>> = {
  "^": table("0:⁰ 1:¹ 2:² 3:³ 4:⁴ 5:⁵ 6:⁶ 7:⁷ 8:⁸ 9:⁹ -:⁻ n:ⁿ"),
  _: table("0:₀ 1:₁ 2:₂ 3:₃ 4:₄ 5:₅ 6:₆ 7:₇ 8:₈ 9:₉ n:ₙ")
};
const DRESS =
  /\\(?:left|right|[bB]igg?[lr]?|boxed|text(?:bf|it|rm)?|math[a-z]{2,3}|operatorname|displaystyle|vec)(?![a-z])|\\[,!;()[\]]|\\?\$|&/g;
const WORDS = /\\((?:arc)?(?:sin|cos|tan|cot)|sec|csc|log|ln|exp|gcd|lcm|min|max|det|lim|mod)(?![a-z])/g;

const bracketed = (text: string): string =>
  /^(?:√?[\p{L}\p{N}.,]+!?|\([^()]*\)\p{No}*)$/u.test(text.trim()) ? text.trim() : `(${text.trim()})`;

function script(sign: string, text: string): string {
  const small = [...text].map((letter) => SCRIPTS[sign].get(letter));
  return small.includes(undefined) ? sign + bracketed(text) : small.join("");
}

/** A command that it does not know is left as it is. */
export function plainMaths(tex: string): string {
  let text = tex
    .replace(/\\(?: |q?quad)/g, " ")
    .replace(DRESS, "")
    .replace(/\^\{?\\circ\}?/g, "°")
    .replace(/\\([a-zA-Z]+)/g, (command, name) => SYMBOLS.get(name) ?? command)
    .replace(/\\pmod ?\{?(\w+)\}?/g, " (mod $1)")
    .replaceAll("\\bmod", " mod ")
    .replace(WORDS, " $1 ")
    .replace(/[*·⋅]|(?<=\d )x(?= \d)/g, "×")
    .replaceAll("\\%", "%")
    .replaceAll("{,}", ",")
    .replace(/\\([dt]?frac)(\d)(\d)/g, "\\$1{$2}{$3}")
    .replace(/ *([\^_])(\d+|n(?![a-z]))/g, (_, sign, bare) => script(sign, bare));
  // From the innermost braces outwards.
  for (let before; before !== text;) {
    before = text;
    text = text
      .replace(/ *([\^_])\{([^{}]*)\}/g, (_, sign, inside) => script(sign, inside))
      .replace(/\\overline\{(\d+)\}/g, "$1$1…")
      .replace(/\\overline\{([A-Z]+)\}/g, "$1")
      .replace(/\\sqrt\{([^{}]*)\}/g, (_, inside) => `√${bracketed(inside)}`)
      .replace(/\\[dt]?binom\{([^{}]*)\}\{([^{}]*)\}/g, "C($1, $2)")
      .replace(/\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}(?= ?([a-zA-Z(√π]|\\sqrt)?)/g, (_, top, bottom, factor) => {
        const fraction = `${bracketed(top)}/${/^\d+[\p{L}]/u.test(bottom) ? `(${bottom})` : bracketed(bottom)}`;
        return factor ? ` (${fraction})` : ` ${fraction}`;
      })
      .replace(/(?<![}\]a-z^_])\{([^{}\\]*)\}/g, "$1");
  }
  return text
    .replace(/(?<!\\)[{}]/g, "")
    .replace(/\\(?=[{}])/g, "")
    .replace(/(?<![a-zA-Z]{2})-|-(?![a-zA-Z]{2})/g, "−")
    .replace(/ ?([<>]=|[=≈≡≠<>≤≥+×÷]) ?/g, " $1 ")
    .replace(/\s+/g, " ")
    .replace(/(?<=[\p{N})%!°]|(?<!\p{L})\p{L}|[A-Z]) ?− ?/gu, " − ")
    .replace(/(?<=[(√]|(?:^|[=(×÷+] ?)−) | (?=\))|(?<=sin|cos|tan|log|gcd) (?=\()/g, "")
    .trim();
}
