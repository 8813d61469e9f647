// What the figures of measures share. A measure has responses of its own, so verdicts and filters on samples do not apply.
import type {RunInfo} from "../../lib/model/study.js";
import {describeFilter} from "../../lib/model/filter.js";
import type {Report} from "../../lib/report/report.js";
import {notebookButton, type KitCall, type Scene} from "../comparison/scene.js";

/** For one benchmark, or the first that has the measure. Null if there is none. */
export type MeasureFigure = (report: Report, benchmark?: string, scene?: Scene) => Promise<HTMLElement | null>;

/** The study's runs, led by the scene's with the parent that it is compared against. */
export function comparedFirst({manifest}: Report, scene?: Scene): RunInfo[] {
  const {run, parent = null} = scene?.comparison ?? {};
  const first = manifest.runs.filter(({name}) => name === run).map((info) => ({...info, parent}));
  return [...first, ...manifest.runs.filter(({name}) => name !== run)];
}

/** Only a measure of the comparison's own benchmark can be opened in a notebook. */
export function measureAction(figure: KitCall[0], benchmark: string, scene?: Scene): Node | undefined {
  return scene?.summary.name === benchmark ? notebookButton(scene, [figure]) : undefined;
}

/** For a figure's source. */
export function measuredOn(benchmark: string, scene?: Scene): string {
  const {problems, samples, open} = scene?.comparison ?? {};
  const notes = [
    problems?.size && `only problems with ${describeFilter(problems)}`,
    open && "no multiple choice",
    samples?.size && "the filter on samples does not apply"
  ];
  return [benchmark, ...notes].filter(Boolean).join(", ");
}
