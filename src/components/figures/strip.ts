import {svg} from "htl";
import type {SiteSample as Sample} from "../../lib/report/schema.js";

export interface Strip extends SVGElement {
  /** Rings the samples that are open. */
  setOpen(samples: readonly number[]): void;
}

interface StripOptions {
  name: string;
  colour: string;
  width: number;
  /** Its share of the run's samples, so that the parts of one run have squares of one size. */
  share: number;
  /** Samples that fail it are drawn faint, and the arrow keys pass over them. */
  passes: (sample: Sample) => boolean;
  describe: (sample: Sample) => string;
  onPick: (sample: Sample, beside: boolean) => void;
}

/** A run's samples in order, filled where correct. It is a few paths and one tab stop, however many there are. */
export function sampleStrip(
  samples: readonly Sample[],
  {name, colour, width, share, passes, describe, onPick}: StripOptions
): Strip {
  const cell = Math.max(3, Math.min(24, Math.floor(Math.sqrt((width * 130 * share) / samples.length))));
  const columns = Math.max(1, Math.floor((width - 2) / cell));
  const size = cell - (cell > 12 ? 3 : 1);
  const square = (i: number, grow = 0) =>
    `M${2 + (i % columns) * cell - grow},${2 + Math.floor(i / columns) * cell - grow}h${size + 2 * grow}v${size + 2 * grow}h${-size - 2 * grow}z`;
  const layer = (correct: boolean, passing: boolean) => {
    const d = samples
      .map((sample, i) => (sample.correct === correct && passes(sample) === passing ? square(i) : ""))
      .join("");
    return svg`<path d=${d} fill=${correct ? colour : "var(--rule)"} opacity=${passing ? 1 : 0.3} />`;
  };
  const rings = svg`<path fill="none" stroke="var(--ink)" stroke-width="2" />`;
  const tip = svg`<title></title>`;
  const strip = svg<Strip>`<svg class="strip" width=${width} height=${Math.ceil(samples.length / columns) * cell + 3} tabindex="0"
    role="slider" aria-label="Samples of ${name}" aria-valuemin="0" aria-valuemax=${samples.at(-1)!.sample}>
    ${tip}${[false, true].flatMap((correct) => [layer(correct, false), layer(correct, true)])}${rings}
  </svg>`;

  let current = -1;
  strip.setOpen = (open) => {
    const places = open.map((number) => samples.findIndex(({sample}) => sample === number)).filter((i) => i >= 0);
    rings.setAttribute("d", places.map((i) => square(i, 1)).join(""));
    current = places.at(-1) ?? -1;
    strip.setAttribute("aria-valuenow", String(samples[current]?.sample ?? 0));
    strip.setAttribute("aria-valuetext", current < 0 ? "None open" : describe(samples[current]));
  };
  const under = ({clientX, clientY}: MouseEvent): Sample | undefined => {
    const {x, y} = strip.getBoundingClientRect();
    const column = Math.floor((clientX - x - 1) / cell);
    return column >= 0 && column < columns
      ? samples[Math.floor((clientY - y - 1) / cell) * columns + column]
      : undefined;
  };
  strip.onpointermove = (event) => {
    const sample = under(event);
    tip.textContent = sample ? describe(sample) : "";
    strip.style.cursor = sample ? "pointer" : "";
  };
  strip.onclick = (event) => under(event) && onPick(under(event)!, event.shiftKey);
  strip.onkeydown = (event) => {
    const moves: Record<string, [from: number, step: number]> = {
      ArrowRight: [current + 1, 1],
      ArrowDown: [current < 0 ? 0 : current + columns, 1],
      ArrowLeft: [current - 1, -1],
      ArrowUp: [current - columns, -1],
      Home: [0, 1],
      End: [samples.length - 1, -1]
    };
    if (!moves[event.key] || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [from, step] = moves[event.key];
    let i = from;
    while (samples[i] && !passes(samples[i])) i += step;
    if (samples[i]) onPick(samples[i], event.shiftKey);
  };
  return strip;
}
