import type {Role, RunInfo} from "../../lib/model/study.js";

const PALETTE_SIZE = 8;

/** The same in the paper's figures, in a simulation, and for a study's first run of each role. */
export const ROLE_COLOURS: Record<Role, string> = {
  base: seriesColour(0),
  rl: seriesColour(1),
  distilled: seriesColour(2),
  instruct: seriesColour(3)
};

/** A CSS colour that follows light and dark. Past the palette's end, its colours return nearer the text's. */
export function seriesColour(index: number): string {
  const colour = `var(--run-${index % PALETTE_SIZE})`;
  const round = Math.floor(index / PALETTE_SIZE);
  return round ? `color-mix(in oklab, ${colour} ${Math.round(100 * 0.6 ** round)}%, var(--ink))` : colour;
}

/** Each run's colour. Give it all of `manifest.runs`, so that a run has one colour on every page. */
export function runColours(runs: readonly Pick<RunInfo, "name" | "role">[]): (run: string) => string {
  const colours = new Map<string, string>();
  for (const [role, colour] of Object.entries(ROLE_COLOURS)) {
    const first = runs.find((run) => run.role === role);
    if (first) colours.set(first.name, colour);
  }
  const taken = new Set(colours.values());
  let next = 0;
  for (const {name} of runs) {
    if (colours.has(name)) continue;
    while (taken.has(seriesColour(next))) next++;
    colours.set(name, seriesColour(next++));
  }
  return (run) => colours.get(run) ?? "var(--muted)";
}

/** A run's name in its colour, so that prose is its own legend. */
export function runName(name: string, colour: string): HTMLElement {
  const word = Object.assign(document.createElement("span"), {className: "run", textContent: name});
  word.style.color = colour;
  return word;
}
