import {range} from "d3-array";
import {svg} from "htl";
import {answerLabel} from "./model/answer-label.js";
import type {Ballot} from "./model/ballot.js";
import {sum} from "../../lib/stats/count.js";
import {count, plural} from "../ui/format.js";
import {clipped} from "./parts.js";

const ROW = 24;
const WRONG_SHOWN = 3;

/** The right answer's pile and the largest wrong ones. Its height is always the same. `most` votes fill the width. */
export function ballotChart(ballot: Ballot, gold: string | undefined, width: number, most: number): SVGElement {
  const {n, c, wrong, answers} = ballot;
  const piles = [
    ...wrong.slice(0, WRONG_SHOWN).map((votes, i) => ({label: answerLabel(answers[i]), votes, right: false})),
    {label: `✓ ${answerLabel(gold ?? "right")}`, votes: c, right: true}
  ]
    .filter(() => n > 0)
    .sort((a, b) => b.votes - a.votes);
  const [others, blank] = [wrong.length - WRONG_SHOWN, n - c - sum(wrong)];
  const rest = [others > 0 && plural(others, "other answer"), blank && `${count(blank)} blank`]
    .filter(Boolean)
    .join(", ");
  const left = Math.min(110, width * 0.32);
  const unit = Math.min(ROW, (width - left - 34 - 7 * count(most).length) / most);
  const told = piles.map(({label, votes}) => `${clipped(label, 40)}: ${plural(votes, "vote")}`).join(", ");
  return svg`<svg class="plot" width=${width} height=${ROW * (WRONG_SHOWN + 2)} font-size="13" fill="currentColor" role="img" aria-label=${told || "No votes yet"}>
    ${n ? null : svg`<text x=${width / 2} y=${2.5 * ROW} text-anchor="middle" font-size="12" fill="var(--muted)">The piles will appear here</text>`}
    ${piles.map(({label, votes, right}, row) => {
      // Few enough votes are drawn one by one, as the squares that they were.
      const bars = unit >= 8 ? range(votes).map((i) => [i * unit, unit - 3]) : [[0, votes * unit]];
      return svg`<g transform="translate(${left},${row * ROW})" fill=${right ? "var(--good)" : null} font-weight="600">
        <title>${label}</title>
        <text x="-8" y="15" text-anchor="end">${clipped(label, Math.floor((left - 8) / 7.8))}</text>
        ${bars.map(([x, length]) => svg`<rect x=${x} width=${length} height=${ROW - 3} fill=${right ? null : "var(--edge)"} />`)}
        <text x=${votes * unit + 4} y="15" font-size="11" font-weight="400" fill="var(--muted)">${plural(votes, "vote")}</text>
      </g>`;
    })}
    <text x=${width > 300 ? left : 0} y=${ROW * piles.length + 14} font-size="12" fill="var(--muted)">${rest && `+ ${rest}`}</text>
  </svg>`;
}

export function ballotRows({c, wrong, answers}: Ballot, gold?: string): object[] {
  return [
    {answer: gold, right: true, votes: c},
    ...wrong.map((votes, i) => ({answer: answers[i], right: false, votes}))
  ];
}
