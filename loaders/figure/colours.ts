import {color, interpolateLab} from "d3";

/** Those of the light theme in src/styles/kit/theme.css, which a test holds equal, on white paper. */
export const PRINTED: Record<string, string> = {
  paper: "#ffffff",
  ink: "#1f2328",
  muted: "#5c626b",
  "run-0": "#1668b0",
  "run-1": "#bb4a06",
  "run-2": "#0a654e",
  "run-3": "#61286b",
  "run-4": "#754b02",
  "run-5": "#4a3299",
  "run-6": "#6c6a7f",
  "run-7": "#742600"
};

/** A colour of the pages as one that any program reads. */
export function printedColour(css: string): string {
  const mix = /^color-mix\(in oklab, (.+) (\d+)%, (var\(--[\w-]+\))\)$/.exec(css);
  if (mix)
    return (
      color(interpolateLab(printedColour(mix[3]), printedColour(mix[1]))(Number(mix[2]) / 100))?.formatHex() ?? css
    );
  return css === "currentColor" ? PRINTED.ink : css.replace(/^var\(--([\w-]+)\)$/, (_, name: string) => PRINTED[name]);
}
