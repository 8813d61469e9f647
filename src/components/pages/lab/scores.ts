import {html, svg} from "htl";
import type {Experiment, Frame} from "./model/experiment.js";
import {LEAVES} from "./model/tree.js";
import {decimal, percent} from "../../ui/format.js";
import {colourOf} from "./settings.js";

interface Score {
  key: "pass1" | "pass256" | "entropy" | "gap";
  name: string;
  meaning: string;
  format(value: number): string;
  /** The top of its small chart, whose bottom is 0. */
  most: number;
}

const MOST_ENTROPY = Math.log(LEAVES.length);

export const SCORES: Score[] = [
  {key: "pass1", name: "pass@1", meaning: "right first time", format: percent, most: 1},
  {key: "pass256", name: "pass@256", meaning: "right within 256 tries", format: percent, most: 1},
  {key: "entropy", name: "Entropy", meaning: "variety of paths, in nats", format: decimal, most: MOST_ENTROPY},
  {key: "gap", name: "ΔSE", meaning: "base pass@256 − pass@1", format: (gap) => decimal(100 * gap, 1), most: 1}
];

/** The four scores at a step, each with its course so far. */
export function scoreTiles({frames, settings}: Experiment, step: number): HTMLElement[] {
  return SCORES.map(({key, name, meaning, format, most}) => {
    const y = (frame: Frame): number => 42 - (40 * Math.max(0, frame[key])) / most;
    const course = frames.slice(0, step + 1).map((frame, i) => `${i},${y(frame)}`);
    const [last, start] = [frames.length - 1, y(frames[0])];
    return html`<div class="lab-score">
      <div><b>${name}</b> <span>${meaning}</span></div>
      <strong data-score=${key}>${format(frames[step][key])}</strong>
      <svg viewBox="0 0 ${last} 44" preserveAspectRatio="none" aria-hidden="true" fill="none">
        ${svg`<path d="M0,${start}H${last}" stroke="var(--run-0)" stroke-dasharray="3 3" />`}
        ${svg`<polyline points=${course.join(" ")} stroke=${colourOf(settings.method)} stroke-width="2" />`}
      </svg>
      <span>from ${format(frames[0][key])}</span>
    </div>`;
  });
}
