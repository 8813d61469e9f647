// Step 1: draw k attempts, and see whether any is right.
import {range} from "d3-array";
import {html, svg} from "htl";
import {answerLabel} from "./model/answer-label.js";
import type {Attempt} from "./model/ballot.js";
import {canVote} from "../../lib/model/study.js";
import type {Report} from "../../lib/report/report.js";
import {sum} from "../../lib/stats/count.js";
import {passAtK} from "../../lib/stats/pass.js";
import {problemView} from "../traces/problem-view.js";
import {ROLE_COLOURS, runName} from "../ui/colours.js";
import {count, percent, plural} from "../ui/format.js";
import {traceLink} from "../ui/links.js";
import {modelOf} from "./lesson.js";
import {clipped, standIn} from "./parts.js";
import type {Table} from "./table.js";
import {tallyChart} from "./tally-chart.js";

/** The running example's question, and the way to another. `why` says why its attempts are made up, if they are. */
export function questionCard({scene, picker, example}: Table, why: string | null): HTMLElement {
  const body = html`<div class="question-text" tabindex="0" role="group" aria-label="The question"></div>`;
  const answer = html`<div></div>`;
  const show = (): void => {
    const {gold, ...problem} = example().problem;
    const kind = scene?.summary.kind;
    // Only a study’s own problem has images to fetch.
    body.replaceChildren(problemView(scene?.report as Report, {...problem, solution: undefined}, {kind}));
    answer.replaceChildren(
      gold && canVote(kind ?? "math")
        ? html`<span>Right answer: <b class="right">${clipped(answerLabel(gold), 60)}</b></span>`
        : ""
    );
  };
  picker.addEventListener("input", show);
  show();
  const panel = html`<div class="question panel">
    <div class="question-head">${picker}${answer}</div>
    ${body}
  </div>`;
  return html`<div>${why && standIn(why, "these attempts are made up")}${panel}</div>`;
}

/** @param answers Whether a card shows its answer, and not only its verdict. */
export function drawFigure({scene, figure}: Table, answers: boolean): HTMLElement {
  const run = scene && modelOf(scene).run;
  return figure({drawing: true}, ({problem, attempts, ballot: {n, c}, k, draws}) => {
    const model = scene ? runName(run!, scene.colour(run!)) : runName("A made-up model", ROLE_COLOURS.base);
    const link = (sample: number) =>
      traceLink({benchmark: scene!.summary.name, problem: problem.id, run: run!, sample});
    const hand = draws.at(-1)?.hand ?? [];
    const scores = draws.map(({pass}) => pass);
    const right = hand.filter((i) => attempts[i].correct).length;
    const outcome = right ? `a pass, with ${right} right` : "a miss, with none right";
    return {
      title: draws.length
        ? `This draw is ${outcome}. So far ${count(sum(scores))} of ${count(draws.length)} passed: ${percent(sum(scores) / draws.length, 0)}`
        : `Draw ${k} of these ${count(n)} attempts at random. Will you get a right one?`,
      subtitle: html`<span
        >${model} made ${plural(n, "attempt")}, one square each, and
        <b class="right">${count(c)} ${c === 1 ? "was" : "were"} right</b>.</span
      >`,
      chart: (width) =>
        html`<div>
          ${pool(attempts, hand, width)}
          <ul class="hand" aria-label="The attempts drawn">
            ${range(k).map((i) => card(attempts[hand[i]], answers, link))}
          </ul>
          ${tallyChart([{name: `pass@${k}`, colour: "var(--good)", scores, exact: passAtK(n, c, k)}], width)}
        </div>`,
      rows: () => draws.map(({pass}, i) => ({draw: i + 1, k, pass}))
    };
  });
}

/** Every attempt as a square, with those of the hand ringed. */
function pool(attempts: Attempt[], hand: number[], width: number): SVGElement {
  const n = attempts.length;
  const fits = Math.floor(width / Math.min(30, Math.sqrt((width * 110) / n)));
  const across = Math.min(n, Math.max(8, 2 ** Math.round(Math.log2(fits))));
  const size = Math.min(34, width / across);
  const side = size * 0.78;
  const squares = (keep: (i: number) => boolean): string =>
    range(n)
      .filter(keep)
      .map((i) => `M${(i % across) * size + 1},${Math.floor(i / across) * size + 2}h${side}v${side}h${-side}z`)
      .join("");
  const layer = (among: (i: number) => boolean): SVGElement[] => [
    svg`<path d=${squares((i) => among(i) && !attempts[i].correct)} fill="var(--edge)" fill-opacity="0.6" />`,
    svg`<path d=${squares((i) => among(i) && attempts[i].correct)} fill="var(--good)" />`
  ];
  return svg`<svg class="plot" width=${width} height=${Math.ceil(n / across) * size + 2} role="img" aria-label="All the attempts">
    <g opacity=${hand.length ? 0.5 : 1}>${layer((i) => !hand.includes(i))}</g>
    ${layer((i) => hand.includes(i))}
    <path d=${squares((i) => hand.includes(i))} fill="none" stroke="currentColor" stroke-width="2" stroke-linejoin="round" />
  </svg>`;
}

function card(attempt: Attempt | undefined, answers: boolean, link: (sample: number) => string): HTMLElement {
  if (!attempt) return html`<li class="unturned"><span>?</span></li>`;
  const {correct, answer, sample} = attempt;
  const word = correct ? "right" : "wrong";
  const face = html.fragment`<span role="img" aria-label=${word}>${correct ? "✓" : "✗"}</span> ${answers ? answerLabel(answer ?? (correct ? word : "no answer")) : word}`;
  if (sample === null) return html`<li class=${word}><span title=${answer}>${face}</span></li>`;
  return html`<li class=${word}><a href=${link(sample)} title="Read this attempt">${face}</a></li>`;
}
