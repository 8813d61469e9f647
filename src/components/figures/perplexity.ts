import {groups, sort} from "d3-array";
import {html} from "htl";
import {chanceLower, sharedProblems, type Series} from "../../lib/measures/perplexity.js";
import {MEASURES_FILE, SOLUTIONS, type Measures, type Score} from "../../lib/measures/schema.js";
import type {Report} from "../../lib/report/report.js";
import type {RunInfo} from "../../lib/model/study.js";
import {marked, runColours, withRuns} from "../ui/colours.js";
import {choice, controlBar} from "../ui/controls.js";
import {figure, type FigureOptions} from "../ui/figure.js";
import {count, decimal, percent, plural} from "../ui/format.js";
import {traceLink} from "../ui/links.js";
import {dataTable} from "../ui/table.js";
import {boxOf, perplexityBoxes} from "../charts/boxes.js";
import {surpriseLink} from "../traces/surprise.js";
import type {Scene} from "../comparison/scene.js";
import {comparedFirst, measureAction, measuredOn} from "./measure.js";

const ALL = "";
/** Beyond this many dots in a row, an even selection is drawn. The box is always of them all. */
const MOST_DOTS = 400;

/** The study's own Figure 6, for one benchmark or the first that has scores. Null if there are none. */
export async function perplexityFigure(report: Report, benchmark?: string, scene?: Scene): Promise<HTMLElement | null> {
  const all = (await report.attachment<Measures>(MEASURES_FILE))?.perplexity ?? [];
  const name = benchmark ?? all[0]?.benchmark;
  const sets = all.filter((set) => set.benchmark === name);
  const files = await Promise.all(sets.map(({file}) => report.attachment<Score[]>(file)));
  const series = sets.flatMap(({scoredBy}, i) =>
    groups(
      files[i]!.filter(({problem}) => report.keepsProblem(name, problem)),
      ({run}) => run
    ).map(([run, scores]) => ({scoredBy, run, scores}))
  );
  if (!series.length) return null;

  const shared = sharedProblems(series);
  const problems = [...new Set(series.flatMap(({scores}) => scores.map(({problem}) => problem)))];
  const format = (problem: string): string => problem || `All ${plural(shared.length, "problem")} in every row`;
  const chosen = choice("Problem", shared.length > 1 ? [ALL, ...problems] : problems, {
    param: "scored",
    format,
    menu: true
  });
  const table = html`<div></div>`;
  const colour = runColours(report.manifest.runs);
  const link = ({run, problem, sample}: Score, scoredBy: string): string =>
    run === SOLUTIONS
      ? traceLink({benchmark: name, problem})
      : surpriseLink({benchmark: name, problem, run, sample}, scoredBy);

  const view = (): Pick<FigureOptions, "title" | "subtitle" | "chart" | "rows"> => {
    const only = new Set(chosen.value === ALL ? shared : [chosen.value]);
    const within = series.map((each) => ({...each, scores: each.scores.filter(({problem}) => only.has(problem))}));
    const shown = within
      .map((each) => ({
        ...each,
        scores: sort(
          each.scores.filter(({perplexity}) => perplexity !== null),
          ({perplexity}) => perplexity
        )
      }))
      .filter(({scores}) => scores.length);
    const rows = shown.map(({scoredBy, run, scores}) => ({
      ...boxOf(scores.map(({perplexity}) => perplexity!)),
      label: `${run === SOLUTIONS ? "Reference solutions" : `By ${run}`}, scored by ${scoredBy}`,
      colour: colour(run),
      dots: scores
        .filter((_, i) => i % Math.ceil(scores.length / MOST_DOTS) === 0)
        .map((score) => ({value: score.perplexity!, title: describe(score), href: link(score, scoredBy)}))
    }));
    table.replaceChildren(summaryTable(shown, rows, link));
    return {
      title: withRuns(perplexityFinding(shown, comparedFirst(report, scene)), colour),
      subtitle: `Each dot is a response, and opens its trace. A box holds the middle half. A pair is two responses to one problem.${leftOut(within)}`,
      chart: (width) => (rows.length ? perplexityBoxes(rows, width) : html`<p></p>`),
      rows: within.flatMap(({scoredBy, scores}) => scores.map((score) => ({scoredBy, ...score})))
    };
  };
  const source = `${measuredOn(name, scene)}${sets.some(({imported}) => imported) ? ", with imported scores" : ""}`;
  const action = measureAction("perplexityFigure", name, scene);
  const element = figure({
    ...view(),
    name: () => `perplexity ${name}`,
    from: report,
    source,
    action,
    controls: controlBar(chosen)
  });
  chosen.addEventListener("input", () => element.update(view()));
  return html`<div>${element}${table}</div>`;
}

/** The paper's question, where a parent has scored both its own responses and a descendant's. */
function perplexityFinding(series: Series[], runs: Pick<RunInfo, "name" | "parent">[]): string {
  for (const {name, parent} of runs) {
    const [own, other] = [parent, name].map((run) =>
      series.find((each) => each.scoredBy === parent && each.run === run)
    );
    const lower = own && other && chanceLower(other.scores, own.scores);
    if (!lower) continue;
    const finds = `${marked(own.run)} finds a response by ${marked(name)}`;
    if (Math.abs(lower.chance - 0.5) < 0.005) return `${finds} more surprising than one of its own as often as less`;
    const [how, chance] = lower.chance < 0.5 ? ["more", 1 - lower.chance] : ["less", lower.chance];
    return `${finds} ${how} surprising than one of its own in ${percent(chance, 0)} of pairs, where 50% is no difference`;
  }
  const medians = sort(series.map(({scores}) => boxOf(scores.map(({perplexity}) => perplexity!)).median));
  if (!medians.length) return "None of these responses has a perplexity";
  return `The median perplexity ${medians.length > 1 ? `runs from ${decimal(medians[0])} to` : "is"} ${decimal(medians.at(-1))}`;
}

function describe({problem, sample, perplexity, tokens}: Score): string {
  return `Problem ${problem}, sample ${sample}\nPerplexity ${decimal(perplexity, 3)} over ${plural(tokens, "token")}`;
}

function leftOut(series: Series[]): string {
  const unscored = series.flatMap(({scores}) => scores).filter(({perplexity}) => perplexity === null);
  const long = unscored.filter(({tokens}) => !tokens).length;
  const reasons = [
    long && `${plural(long, "response")} too long for the scoring model’s context`,
    unscored.length - long && `${plural(unscored.length - long, "response")} with a token that it finds impossible`
  ].filter(Boolean);
  return reasons.length ? ` Left out: ${reasons.join(", and ")}.` : "";
}

function summaryTable(
  series: Series[],
  rows: {label: string; median: number}[],
  link: (score: Score, scoredBy: string) => string
): HTMLElement {
  const body = series.map(({scoredBy, scores}, i) => {
    const cell = (score: Score): HTMLElement =>
      html`<a href=${link(score, scoredBy)}>${decimal(score.perplexity, 3)}</a>`;
    return [rows[i].label, count(scores.length), cell(scores[0]), decimal(rows[i].median, 3), cell(scores.at(-1)!)];
  });
  return dataTable("Perplexity by row", ["Responses", "Count", "Lowest", "Median", "Highest"], body);
}
