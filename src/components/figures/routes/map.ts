import {html} from "htl";
import {pathOf} from "../../../lib/model/training.js";
import {canVote, type Kind} from "../../../lib/model/study.js";
import {problemRoutes, type Routed} from "../../../lib/report/routes/problem.js";
import {READ_UNASKED, textSize} from "../../../lib/report/routes/size.js";
import {answerOf, mapCaveat, mapStory} from "../../../lib/report/routes/story.js";
import {branchNamed, MOST_CORRECT, routesAmong, routeTree, type Branch} from "../../../lib/report/routes/tree.js";
import {hasManyRuns} from "../../../lib/report/run-details.js";
import type {ProblemDetail} from "../../../lib/report/schema.js";
import {firstSamplesNote} from "../../../lib/report/warnings.js";
import {basisOf, named, NAMES, runsOf, sceneFigure, type Scene} from "../../comparison/scene.js";
import {loadRenderer} from "../../traces/trace-text.js";
import {controlBar, slider} from "../../ui/controls.js";
import {count, list, plural} from "../../ui/format.js";
import {empty, slot, thenFuller} from "../../ui/states.js";
import {getParam, setParams} from "../../ui/url.js";
import {branchPanel} from "./branch.js";
import type {OpenTrace} from "./columns.js";
import {columnsFor, mapChart, type MapChart} from "./map-chart.js";

export interface MapOptions {
  /** Whether the open branch and the checkpoint are kept in the address. */
  inAddress?: boolean;
  onOpen?: OpenTrace;
  /** Whether the reader has asked for it already. */
  asked?: boolean;
}

/** All of a problem's samples as one branching picture. Where that takes much text, it waits to be asked. */
export async function routeMap(scene: Scene, detail: ProblemDetail, options: MapOptions = {}): Promise<HTMLElement> {
  const wordless = runsOf(scene).filter(({holds}) => holds !== "traces");
  if (wordless.length > 0)
    return empty(
      "A map of the routes needs the text of the responses.",
      `The dumps of ${list(wordless.map(({run}) => run))} have none.`
    );
  if (scene.report.manifest.traces !== "all")
    return empty("A map of the routes needs all of a problem’s traces.", "This report was built without them.");
  if (options.asked) return drawMap(scene, detail, options);
  if (textSize(detail) <= READ_UNASKED) {
    const whole = () => drawMap(scene, detail, options);
    if (!hasManyRuns(scene.report.manifest)) return whole();
    // Each checkpoint's text is a request of its own, so the two compared runs are drawn while those arrive.
    const pair = runsOf(scene).map(({run}) => run);
    return thenFuller(await drawMap(scene, detail, {onOpen: options.onOpen}, pair), whole);
  }
  const place = slot();
  const onclick = () => place.show(drawMap(scene, detail, options));
  const button = html`<button onclick=${onclick}>Draw the map</button>`;
  await place.show(empty(`A map of the routes reads ${count(textSize(detail) / 1e6)} million characters.`, button));
  return place;
}

async function drawMap(
  scene: Scene,
  detail: ProblemDetail,
  {inAddress, onOpen}: MapOptions,
  only?: string[]
): Promise<HTMLElement> {
  const {report, summary} = scene;
  const [{id}, isCode] = [detail.problem, summary.kind === "code"];
  const counted = (await problemRoutes(report, detail, only)).traces.filter(({sample}) => {
    const run = summary.runs.find(({run}) => run === sample.run);
    return run?.holds === "traces" && sample.kept && sample.sample < (run.stopAfter?.atLeast ?? Infinity);
  });
  const has = (name?: string): boolean => counted.some(({sample}) => sample.run === name);
  const pair = runsOf(scene)
    .map(({run}) => run)
    .filter(has);
  if (pair.length === 0) return empty("These runs have no traces of this problem to draw a map of.");
  const [first, parent] = [pair[pair.length - 1], pair.length > 1 ? pair[0] : null];
  const checkpoints = pathOf(report.manifest.runs, first).filter(({name}) => name !== parent && has(name));
  const runs = checkpoints.length > 1 ? checkpoints.map(({name}) => name) : [first];
  const traces = counted.filter(({sample}) => sample.run === parent || runs.includes(sample.run));

  const step =
    runs.length > 1 &&
    slider(
      "Checkpoint",
      checkpoints.map(({step}) => step ?? 0),
      {
        param: inAddress ? "checkpoint" : undefined,
        value: checkpoints[runs.indexOf(first)].step ?? 0,
        format: (at) => `step ${count(at)}`
      }
    );
  const run = (): string => (step && checkpoints.find((each) => each.step === step.value)?.name) || first;
  const sides = (): string[] => (parent === null ? [run()] : [parent, run()]);
  const inView = (): Routed[] => traces.filter(({sample}) => sides().includes(sample.run));
  const words = (text: string): Node => {
    const [before = null, after] = [parent, run()].map((name) => summary.runs.find((each) => each.run === name));
    return named({...scene, parent: before, run: after ?? scene.run}, text);
  };

  const endLabels = (branch: Branch): string[] => labelsOf(branch, summary.kind);
  const nameOf = (branch: Branch): string => {
    const {step, end, traces} = branch;
    if (step) {
      // Traces are grouped by overlap, so a few on these routes may lack the step, and others may hold it.
      if (isCode) return `Routes on which most traces hold the line ${step.label}`;
      if (typeof step.key === "string") return `Traces whose answer is this calculation, in any order: ${step.label}`;
      return `Routes on which most traces reach ${step.key}: ${step.label}`;
    }
    const verdict = end?.correct ? "correct" : "wrong";
    return `${end?.routes.length === 1 ? `Route ${traces[0].route}` : "Rare routes"}, ${verdict}: ${endLabels(branch)[0]}`;
  };

  let [chart, tree]: [MapChart?, Branch?] = [];
  let picked: Branch | null = null;
  const panel = slot();
  function pick(branch: Branch | null): Promise<void> {
    picked = branch;
    chart?.setPicked(branch?.id ?? null);
    if (inAddress) setParams({branch: branch?.id});
    if (!branch) return panel.show(new DocumentFragment());
    const made = () =>
      branchPanel(scene, branch, {name: nameOf(branch), runs: sides(), traces, onOpen, onClose: () => pick(null)});
    return panel.show(loadRenderer().then(made, made));
  }
  const pickAndShow = (branch: Branch) =>
    pick(branch.id === picked?.id ? null : branch).then(
      () => picked && panel.scrollIntoView({block: "nearest", behavior: "smooth"})
    );

  const key =
    parent === null
      ? "Each branch is as thick as its share of the samples."
      : `Each branch has a ribbon for ${NAMES.parent} and one for ${NAMES.run}, as thick as its share of their samples.`;
  const said = () => ({
    title: words(mapStory(traces, {parent, run: run()}, NAMES)),
    subtitle: words(
      [
        `${key} Faint ones end wrong. A label is a typical step, which a trace may skip or write otherwise. Click a branch to read its traces.`,
        step ? "A dashed label belongs to another checkpoint." : "",
        routesAmong(traces).filter(([{sample}]) => sample.correct).length > MOST_CORRECT
          ? `Each square is a rare correct route${parent === null ? "" : ", grey if both runs take it"}.`
          : "",
        firstSamplesNote(summary.runs.filter(({run}) => sides().includes(run)))
      ].join(" ")
    ),
    source: `${summary.name}, problem ${id}, ${plural(inView().length, "sample")}, ${basisOf(
      scene,
      summary.runs.filter(({run}) => sides().includes(run)),
      [summary.problems.indexOf(id)]
    )}`
  });
  let drawnAt = 0;
  const caveat = mapCaveat(inView(), isCode);
  const figure = sceneFigure(scene, {
    call: ["mapFigure", id],
    ...said(),
    controls: html`<div>${caveat && html`<p class="notice">${caveat}</p>`}${step ? controlBar(step) : null}</div>`,
    chart(width) {
      const moves = width === drawnAt && !matchMedia("(prefers-reduced-motion)").matches;
      if (!chart || width !== drawnAt) {
        tree = routeTree(traces, columnsFor(width, isCode));
        chart = mapChart(tree, {
          width,
          parent,
          runs,
          colour: scene.colour,
          isCode,
          endLabels,
          nameOf,
          onPick: pickAndShow
        });
        const asked = !drawnAt && inAddress ? branchNamed(tree, getParam("branch")) : null;
        if (asked) void pick(asked);
        chart.setPicked(picked?.id ?? null);
      }
      drawnAt = width;
      chart.showRun(run(), moves);
      return chart;
    },
    rows: () =>
      routesAmong(traces).flatMap((own) =>
        [...new Set(traces.map(({sample}) => sample.run))].map((run) => ({
          route: own[0].route,
          correct: own[0].sample.correct,
          answer: answerOf(own),
          run,
          samples: own.filter(({sample}) => sample.run === run).length
        }))
      )
  });
  if (step)
    step.addEventListener("input", () => {
      figure.update(said());
      if (picked) void pick(picked);
    });
  figure.querySelector("figcaption")?.before(panel);
  figure.classList.add("route-figure");
  return figure;
}

/** What a branch ends in, with and without the number of routes that share it. */
function labelsOf({end, traces}: Branch, kind: Kind): string[] {
  const {correct = false, routes = []} = end ?? {};
  const counted = (label: string) =>
    routes.length > 1 ? [`${label} (${count(routes.length)} routes)`, label] : [label];
  const answered = canVote(kind) && traces.every(({ending}) => ending === traces[0].ending);
  if (routes.length > 1 && (correct || !answered)) return counted(correct ? "rare" : "others");
  const answer = answerOf(traces);
  if (answered && answer !== null && traces.every(({bare}) => bare)) return [`${answer} (no steps)`, answer];
  if (answered) return counted(answer ?? "no answer");
  if (kind !== "code") return [answer ?? (correct ? "correct" : "wrong")];
  const {outcome} = traces[0].sample;
  return [correct ? "passes" : outcome === null || outcome === "wrong" || outcome === "correct" ? "fails" : outcome];
}
