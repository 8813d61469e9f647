// Step 2: the same draws, put to a vote.
import {html} from "htl";
import {ballotOf} from "./model/ballot.js";
import type {Draw} from "./model/draws.js";
import {majAt, majCurve} from "../../lib/stats/majority.js";
import {passAtK} from "../../lib/stats/pass.js";
import {ballotChart} from "./ballot-chart.js";
import type {Table} from "./table.js";
import {tallyChart} from "./tally-chart.js";

export const VOTE_COLOUR = "var(--run-5)";

export function voteFigure(table: Table): HTMLElement {
  return table.figure({drawing: true}, ({problem, attempts, ballot, k, draws}) => {
    const last = draws.at(-1);
    const hand = ballotOf(last?.hand.map((i) => attempts[i]) ?? []);
    const [passes, votes] = [draws.map(({pass}) => pass), draws.map(({vote}) => vote)];
    const series = [
      {name: `pass@${k}`, colour: "var(--good)", scores: passes, exact: passAtK(ballot.n, ballot.c, k)},
      {name: `maj@${k}`, colour: VOTE_COLOUR, scores: votes, exact: majAt(majCurve(ballot), ballot.n, [k])[0]}
    ];
    return {
      title: last ? `This draw ${outcome(last)}` : `Draw ${k}, and let ${k === 1 ? "it" : "them"} vote`,
      subtitle: html`<span
        >The draw, sorted into piles by answer. Below, how often a draw <b class="right">passes</b>, and how often the
        right answer <b style=${{color: VOTE_COLOUR}}>wins the vote</b>.</span
      >`,
      chart: (width) => html`<div>${ballotChart(hand, problem.gold, width, k)}${tallyChart(series, width)}</div>`,
      rows: () => draws.map(({pass, vote}, i) => ({draw: i + 1, k, pass, vote}))
    };
  });
}

function outcome({pass, vote}: Draw): string {
  if (!pass) return "has no right answer, so it misses and loses the vote";
  if (vote === 1) return "passes, and wins the vote";
  return vote
    ? `passes, but only ties the vote, which counts as 1/${Math.round(1 / vote)} of a win`
    : "passes, but loses the vote";
}
