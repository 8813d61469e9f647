// The drafts that an address asks for with `new`.
import {COMPARISON_KEYS, readComparison, type Comparison} from "../../../lib/model/comparison.js";
import {
  averageDraft,
  blankDraft,
  figureDraft,
  reportDraft,
  starterDraft,
  type Pin
} from "../../../lib/notebook/drafts.js";
import {MANY_PROBLEMS} from "../../../lib/report/schema.js";
import {Refusal} from "../../../lib/refusal.js";
import type {Report} from "../../../lib/report/report.js";
import {anySceneOf, type Scene} from "../../comparison/scene.js";
import * as kit from "../../index.js";
import {comparedOf} from "../../kit/comparison.js";
import {getParam} from "../../ui/url.js";

export async function newNotebook(report: Report, what: string | null): Promise<{name: string; text: string}> {
  if (what === "blank") return {name: "untitled", text: blankDraft()};
  if (what === "figure") return {name: "figure", text: figureDraft(askedComparison(report), ...askedFigure())};
  const {benchmarks} = report.manifest;
  const isVeryLarge = benchmarks.some(({problems, split}) => split || problems > MANY_PROBLEMS);
  if (what !== "report") return {name: "question", text: starterDraft(benchmarks[0]?.name, isVeryLarge)};
  const scene = await anySceneOf(report, askedComparison(report));
  return {
    name: "findings",
    text: "parts" in scene ? averageDraft(scene.comparison) : reportDraft(scene.comparison, await exampleOf(scene))
  };
}

function askedComparison({manifest}: Report): Comparison {
  if (manifest.benchmarks.length === 0)
    throw new Refusal("This study has no samples yet.", "Add dumps with passk add, or drop them into this browser.");
  return readComparison(manifest, Object.fromEntries(COMPARISON_KEYS.map((key) => [key, getParam(key)])));
}

/** An address can name a figure of the kit and give it values, but it can bring no code. */
function askedFigure(): [figure: string, args: unknown[]] {
  const [figure, ...args] = jsonParam<unknown[]>("figure", Array.isArray);
  if (typeof figure === "string" && figure.endsWith("Figure") && figure in kit) return [figure, args];
  throw new Refusal("This address names no figure of the kit.", "Open the figure from its page again.");
}

export function jsonParam<T>(name: string, isSound: (value: T) => boolean): T {
  try {
    const value = JSON.parse(getParam(name) ?? "") as T;
    if (isSound(value)) return value;
  } catch {
    // As for any other value that cannot be used.
  }
  throw new Refusal("This link cannot be read.", "It may have been cut short.");
}

/** A correct trace of a gained problem, or else of a lost one, or else of the hardest that the run solves. */
async function exampleOf(scene: Scene): Promise<Pin | null> {
  const {benchmark, run, parent, lost, gained, counts} = comparedOf(scene);
  const hardest = counts.filter((count) => count.run === run && count.c > 0).sort((a, b) => a.c / a.n - b.c / b.n);
  const candidates = [
    {problem: gained[0]?.problem, run},
    {problem: lost[0]?.problem, run: parent},
    {problem: hardest[0]?.problem, run}
  ];
  for (const {problem, run} of candidates) {
    const detail = problem === undefined ? null : await scene.report.problem(benchmark, problem);
    const sample = detail?.samples.find((each) => each.run === run && each.kept && each.correct && each.text);
    if (sample?.trace) return {trace: sample.trace, benchmark, problem, run: sample.run};
  }
  return null;
}
