import * as Plot from "@observablehq/plot";
import {sort} from "d3-array";
import {html} from "htl";
import {guessed, type Guessed} from "../../lib/measures/guess.js";
import {MEASURES_FILE, type Measures} from "../../lib/measures/schema.js";
import type {Report} from "../../lib/report/report.js";
import {filterJson, withCondition} from "../../lib/model/filter.js";
import {plot} from "../charts/plot.js";
import {runColours, runName} from "../ui/colours.js";
import {figure} from "../ui/figure.js";
import {count, percent, plural} from "../ui/format.js";
import {pageLink, problemsLink} from "../ui/links.js";
import {empty} from "../ui/states.js";
import type {Scene} from "../comparison/scene.js";
import {measureAction, measuredOn} from "./measure.js";

/** How often each problem is answered rightly with no reasoning. Null if the benchmark was not probed. */
export async function guessFigure(report: Report, benchmark?: string, scene?: Scene): Promise<HTMLElement | null> {
  const whole = (await report.attachment<Measures>(MEASURES_FILE))?.guess.find(
    (each) => each.benchmark === (benchmark ?? each.benchmark)
  );
  if (!whole) return null;
  const kept = (_: unknown, i: number): boolean => report.keepsProblem(whole.benchmark, whole.problems[i]);
  const probe = {...whole, problems: whole.problems.filter(kept), c: whole.c.filter(kept)};
  const {run, n, c, below, problems, leadIn} = probe;
  if (problems.length === 0) return null;
  const limit = percent(below, 0);
  const classes = guessed(probe);
  if (!classes) {
    return empty(
      `The probe has only ${plural(n, "answer")} to each problem.`,
      `Telling a rate below ${limit} needs more than ${count(Math.floor(1 / below))}.`
    );
  }
  const ids = (how: Guessed): string[] => problems.filter((_, i) => classes[i] === how);
  const colour = runColours(report.manifest.runs)(run);
  const bars = [
    {label: "Never right", ids: ids("never"), colour: "var(--muted)"},
    {
      label: `Guessable: right less than ${limit} of the time`,
      ids: ids("rarely"),
      colour
    },
    {label: `Right ${limit} of the time or more`, ids: ids("often"), colour: "var(--muted)"}
  ].map((bar, y) => ({...bar, y, size: bar.ids.length, text: `${bar.label} · ${plural(bar.ids.length, "problem")}`}));
  const guessable = ids("rarely");
  const where = filterJson(withCondition(scene?.comparison.problems ?? new Map(), "guessable", ["false"]));

  const element = figure({
    name: () => `guess probe ${run} ${probe.benchmark}`,
    title: `${count(guessable.length)} of ${plural(problems.length, "problem")} can be solved by a lucky guess`,
    subtitle: html`<span
      >${runName(run, colour)} answered each ${count(n)} times with no reasoning: its reply was made to begin with
      <code>${leadIn}</code>.</span
    >`,
    from: report,
    action: measureAction("guessFigure", probe.benchmark, scene),
    source: measuredOn(probe.benchmark, scene),
    chart: (width) =>
      plot({
        ariaLabel: bars.map(({text}) => text).join(". "),
        width,
        height: 150,
        margin: 0,
        x: {axis: null, domain: [0, problems.length]},
        y: {axis: null, domain: [2.4, -0.6]},
        color: {type: "identity"},
        marks: [
          Plot.text(bars, {y: ({y}) => y - 0.32, text: "text", frameAnchor: "left"}),
          Plot.rect(bars, {
            x1: 0,
            x2: problems.length,
            y1: ({y}) => y - 0.1,
            y2: ({y}) => y + 0.25,
            fill: "currentColor",
            fillOpacity: 0.06
          }),
          Plot.rect(bars, {x1: 0, x2: "size", y1: ({y}) => y - 0.1, y2: ({y}) => y + 0.25, fill: "colour"}),
          Plot.tip(
            bars,
            Plot.pointerY({x: "size", y: "y", title: ({size}) => `${percent(size / problems.length)} of the problems`})
          )
        ]
      }),
    rows: sort(
      problems.map((problem, i) => ({problem, n, c: c[i], guessable: classes[i] === "rarely"})),
      (row) => -row.c
    )
  });
  const links = html`<p>
    <a href=${pageLink("boundary", {benchmark: probe.benchmark, where})}
      >See the curves without the guessable problems</a
    >, or <a href=${problemsLink(probe.benchmark, guessable)}>read their traces</a>. Every problem filter also has a
    <code>guessable</code> column.
  </p>`;
  return html`<div>${element}${guessable.length && guessable.length < problems.length ? links : null}</div>`;
}
