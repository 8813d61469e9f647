const SYMBOLS: Record<string, string> = {pi: "π", infty: "∞", times: "×", cdot: "·", pm: "±", circ: "°"};

/** A short LaTeX answer as one line of plain text, for a card or a chart. What it does not know stays as written. */
export function answerLabel(answer: string): string {
  const bracketed = (part: string): string => (/^-?[\w.√π]+$/.test(part) ? part : `(${part})`);
  return answer
    .replace(/\\(?:[!,;]|left\b|right\b)/g, "")
    .replace(/\\(?:text|textbf|mathrm)\{([^{}]*)\}/g, "$1")
    .replace(/\^\{\\circ\}|\^\\circ/g, "\\circ")
    .replace(/\\(pi|infty|times|cdot|pm|circ)(?![a-zA-Z])/g, (_, name: string) => SYMBOLS[name])
    .replace(/\\sqrt\{([^{}]*)\}/g, (_, under: string) => `√${bracketed(under)}`)
    .replace(/(\d?)\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}(?=([\w√π(]?))/g, (_, whole, top, bottom, next) => {
      const fraction = `${bracketed(top)}/${/^(\d+|\w)$/.test(bottom) ? bottom : `(${bottom})`}`;
      return `${whole && `${whole} `}${next ? `(${fraction})` : fraction}`;
    })
    .replace(/\\([$% ])/g, "$1");
}
