export interface TextMeasure {
  width(text: string): number;
  /** The first of these that fits, or else as much of the last as does. */
  fit(choices: string[], room: number): string;
}

/** Measures text in one of the page's fonts before it is drawn. Without a canvas, as in a unit test, it estimates. */
export function textMeasure(size: number, {bold = false, family = "--sans-serif"} = {}): TextMeasure {
  const context = typeof OffscreenCanvas === "undefined" ? null : new OffscreenCanvas(1, 1).getContext("2d");
  if (context)
    context.font = `${bold ? 650 : 400} ${size}px ${getComputedStyle(document.documentElement).getPropertyValue(family)}`;
  const width = (text: string): number => context?.measureText(text).width ?? 0.58 * size * text.length;
  return {
    width,
    fit(choices, room) {
      const whole = choices.find((text) => width(text) <= room);
      if (whole !== undefined) return whole;
      const letters = [...choices[choices.length - 1].slice(0, room / 2)];
      while (letters.length > 1 && width(`${letters.join("")}…`) > room) letters.pop();
      return `${letters.join("")}…`;
    }
  };
}
