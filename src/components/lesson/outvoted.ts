// Step 2, continued: a problem that passes but loses the vote, and what training can do about it.
import {html} from "htl";
import {ballotOf, sharpened, voteOf, type Ballot, type Example} from "./model/ballot.js";
import {SIMULATED_EXAMPLES} from "./model/simulated.js";
import {countsOf, firstSamples} from "../../lib/report/rows.js";
import {firstSamplesNote} from "../../lib/report/warnings.js";
import {smallestN} from "../../lib/stats/count.js";
import {reportedKs} from "../../lib/stats/grid.js";
import {majCurve, meanMaj} from "../../lib/stats/majority.js";
import {meanPass} from "../../lib/stats/pass.js";
import {changeWords} from "../../lib/text/words.js";
import {curveChart, curveRows} from "../charts/curves.js";
import {liveFigure} from "../charts/live-figure.js";
import {runsOf} from "../comparison/scene.js";
import {runName} from "../ui/colours.js";
import {choice, controlBar, slider} from "../ui/controls.js";
import {count, percent, plural} from "../ui/format.js";
import {problemsLink} from "../ui/links.js";
import {ballotChart, ballotRows} from "./ballot-chart.js";
import {benchmarkOf, modelOf, pairOf, whyNoVote, type Lesson} from "./lesson.js";
import {clipped, standIn} from "./parts.js";
import {VOTE_COLOUR} from "./vote.js";

const LETTERS = ["A", "B", "C"];

function problemsOf({contrasting}: Lesson): Example[] {
  const {winning, unsolved, outvoted} = SIMULATED_EXAMPLES;
  return contrasting.length ? contrasting : [winning, unsolved, outvoted];
}

export function outvotedFigure(lesson: Lesson): HTMLElement {
  const {outvoted, running, contrasting} = lesson;
  const scene = contrasting.length ? lesson.scene : null;
  const problems = problemsOf(lesson);
  const ballots = problems.map(({attempts}) => ballotOf(attempts));
  const answer = choice("Your answer", ["none", ...LETTERS.slice(0, problems.length)], {
    param: "outvoted",
    format: (letter) => (letter === "none" ? "Not sure" : letter)
  });
  const element = liveFigure(scene?.report ?? "simulation", controlBar(answer), () => {
    const ballot = ballots[LETTERS.indexOf(answer.value)];
    return {
      title: ballot ? judged(answer.value, ballot) : "Which problem passes, but loses the vote?",
      subtitle: "Here k is as large as it can be: every attempt at a problem is drawn, and votes.",
      source: scene ? `${modelOf(scene).run} on ${benchmarkOf(scene)}` : undefined,
      chart: (width) => ballotsChart(problems, ballots, width),
      rows: () =>
        problems.flatMap(({problem}, i) =>
          ballotRows(ballots[i], problem.gold).map((row) => ({problem: problem.id, ...row}))
        )
    };
  });
  if (!scene || !outvoted) {
    const why = outvoted && running.length ? "This study has no such problem to set beside others" : whyNoVote(lesson);
    return html`<div>${standIn(why, "these attempts are made up")}${element}</div>`;
  }
  const {run} = modelOf(scene);
  const share = `${count(outvoted.length)} of ${plural(scene.rows.length, "problem")}`;
  return html`<div>
    ${element}
    <p>
      In all, ${runName(run, scene.colour(run))} finds the right answer but outvotes it on
      <a href=${problemsLink(scene.summary.name, outvoted)}>${share}</a>. ${firstSamplesNote([modelOf(scene)])}
    </p>
  </div>`;
}

function judged(letter: string, ballot: Ballot): string {
  if (!ballot.c) return `Not ${letter}: no attempt is right, so it does not even pass`;
  if (voteOf(ballot))
    return `Not ${letter}: it passes, but no wrong answer has more than the right one’s ${plural(ballot.c, "vote")}`;
  return `Yes, ${letter}: the right answer is there, but it loses by ${plural(ballot.wrong[0], "vote")} to ${count(ballot.c)}`;
}

/** Side by side, or one above another on a phone. `scale` holds the bars' scale still while the votes move. */
function ballotsChart(problems: Example[], ballots: Ballot[], width: number, scale?: number): HTMLElement {
  const columns = width > 540 ? problems.length : 1;
  const each = Math.floor((width - 20 * (columns - 1)) / columns);
  const most = scale ?? Math.max(...ballots.flatMap(({c, wrong}) => [c, wrong[0] ?? 0]));
  return html`<div class="ballots" style=${{gridTemplateColumns: `repeat(${columns}, ${each}px)`}}>
    ${problems.map(
      ({problem}, i) =>
        html`<div>
          <p class="chart-label">
            <b>${LETTERS[i]}</b> <span class="muted">(problem ${clipped(problem.id, 18)})</span>
          </p>
          ${ballotChart(ballots[i], problem.gold, each, most)}
        </div>`
    )}
  </div>`;
}

export function sharpenFigure(lesson: Lesson): HTMLElement {
  const problems = problemsOf(lesson);
  const before = problems.map(({attempts}) => ballotOf(attempts));
  const ks = reportedKs(smallestN(before));
  const largest = ks.at(-1)!;
  const ns = before.map(({n}) => n);
  const metrics = (ballots: Ballot[]): number[][] => [meanPass(ballots, ks), meanMaj(ballots.map(majCurve), ns, ks)];
  const start = metrics(before);
  const share = slider("Wrong attempts put right", [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], {
    param: "sharpen",
    format: (value) => percent(value, 0)
  });
  return liveFigure("simulation", controlBar(share), () => {
    const after = before.map((ballot) => sharpened(ballot, share.value));
    const now = metrics(after);
    const lines = [
      {name: "pass@k", colour: "var(--good)", k: ks, value: now[0]},
      {name: "maj@k", colour: VOTE_COLOUR, k: ks, value: now[1]}
    ];
    const earlier = share.value
      ? lines.map((line, i) => ({...line, name: `${line.name} before`, value: start[i], dashed: true}))
      : [];
    const [pass, vote] = now.map((values, i) => changeWords(start[i].at(-1)!, values.at(-1)!, 0));
    return {
      title: share.value
        ? `maj@${largest} ${vote}, and pass@${largest} ${pass}`
        : `Before training, pass@${largest} is ${percent(start[0].at(-1), 0)} and maj@${largest} is ${percent(start[1].at(-1), 0)}`,
      subtitle: `The same ${problems.length} problems, and their average scores.`,
      source: lesson.contrasting.length ? "made-up training, from the attempts above" : undefined,
      chart: (width) =>
        html`<div>
          ${ballotsChart(problems, after, width, Math.max(...ns))}
          ${curveChart([...earlier, ...lines], {width, height: 260, label: "Score", marginRight: 112, y: {domain: [0, Math.min(1, now[0].at(-1)! + 0.1)]}})}
        </div>`,
      rows: () => curveRows([...earlier, ...lines])
    };
  });
}

/** What the study's own training did to the two scores, where both runs can vote. */
export async function votesInStudy(lesson: Lesson): Promise<HTMLElement | ""> {
  const pair = pairOf(lesson);
  if (!pair) return "";
  const {report, summary, rows, colour} = pair;
  const runs = runsOf(pair).map(firstSamples);
  const n = smallestN(runs.flatMap((run) => countsOf(run, rows)));
  const votes = await Promise.all(runs.map(({run}) => report.votes(summary.name, run)));
  if (!votes.every((each) => each !== null)) return "";
  const shared = <T>(byProblem: T[]): T[] => rows.map((row) => byProblem[row]);
  const maj = runs.flatMap((run, i) => meanMaj(shared(votes[i]), shared(run.n), [n]));
  const pass = runs.flatMap((run) => meanPass(countsOf(run, rows), [n]));
  const [parent, run] = runs.map(({run}) => runName(run, colour(run)));
  return html`<p>
    And in this study? From ${parent} to ${run}, maj@${n} ${changeWords(maj[0], maj[1])}, and pass@${n}
    ${changeWords(pass[0], pass[1])}.
  </p>`;
}
