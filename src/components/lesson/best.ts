// Step 2, continued: a scorer that picks one attempt lies between the vote and the answer key.
import {range} from "d3-array";
import {seededRandom} from "../../lib/random.js";
import {bestCurve, rankByScore} from "../../lib/stats/best.js";
import {meanCurve} from "../../lib/stats/count.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {majAt, majCurve} from "../../lib/stats/majority.js";
import {meanPass} from "../../lib/stats/pass.js";
import {curveChart, curveRows} from "../charts/curves.js";
import {liveFigure} from "../charts/live-figure.js";
import {controlBar, slider} from "../ui/controls.js";
import {percent} from "../ui/format.js";
import {VOTE_COLOUR} from "./vote.js";

const [PROBLEMS, N] = [200, 16];
const SKILLS = [0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 1];

export function bestFigure(): HTMLElement {
  const random = seededRandom(1);
  const problems = range(PROBLEMS).map(() => {
    const c = Math.floor(0.8 * N * random() ** 1.5);
    // Half of the wrong attempts make the same mistake.
    const alike = Math.ceil((N - c) / 2);
    return {n: N, c, wrong: [alike, ...range(N - c - alike).map(() => 1)], noise: range(N).map(random)};
  });
  const k = reportedKs(N);
  const pass = {name: "pass@k", colour: "var(--good)", k, value: meanPass(problems, k)};
  const votes = problems.map((tally) => majAt(majCurve(tally), N, k));
  const maj = {name: "maj@k", colour: VOTE_COLOUR, k, value: meanCurve(votes)};
  const skill = slider("The scorer prefers a right attempt to a wrong one", SKILLS, {
    param: "scorer",
    value: 0.8,
    format: (share) => `${Math.round(100 * share)}% of the time`
  });
  return liveFigure("simulation", controlBar(skill), () => {
    // A score is a uniform number, plus this much for a right attempt.
    const bonus = 1 - Math.sqrt(2 * (1 - skill.value));
    const picks = problems.map(({c, noise}) =>
      bestCurve(rankByScore(noise.map((score, i) => ({correct: i < c, score: i < c ? score + bonus : score}))), k)
    );
    const curves = [pass, {name: "best@k", colour: "var(--ink)", k, value: meanCurve(picks), dashed: true}, maj];
    const [key, scorer, vote] = curves.map(({value}) => percent(value.at(-1), 0));
    return {
      title: `With ${N} attempts the scorer gets ${scorer} right, the vote ${vote}, and the answer key ${key}`,
      subtitle: `${PROBLEMS} made-up problems, and a made-up scorer.`,
      chart: (width) =>
        curveChart(curves, {width, height: 290, y: {label: "Problems answered rightly", domain: [0, 1]}}),
      rows: () => curveRows(curves)
    };
  });
}
