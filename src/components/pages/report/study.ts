import {html} from "htl";
import type {Report} from "../../../lib/report/report.js";
import {leadingBenchmark, leadingRun, wholeScene, type Scene} from "../boundary/scene.js";
import {choice, type Control} from "../../ui/controls.js";

export interface Subject {
  benchmark: string;
  run: string;
  parent: string | null;
}

/** Every comparison that the study can make or, on a benchmark with none, every run. The one to open on is first. */
export function subjectsOf({manifest}: Report): Subject[] {
  const first = leadingBenchmark(manifest);
  const benchmarks = manifest.benchmarks.filter(({runs}) => runs.length);
  return benchmarks
    .toSorted((a, b) => Number(b.name === first) - Number(a.name === first))
    .flatMap(({name: benchmark, runs}) => {
      const leading = leadingRun(manifest, runs);
      const all = manifest.runs
        .filter(({name}) => runs.includes(name))
        .sort((a, b) => Number(b.name === leading) - Number(a.name === leading))
        .map(({name, parent}) => ({benchmark, run: name, parent: runs.includes(parent!) ? parent : null}));
      return all[0].parent === null ? all : all.filter(({parent}) => parent !== null);
    });
}

/** Which of the study's comparisons stands beside the paper's. Its value is null for a study with no samples. */
export function subjectControl(report: Report): Control<Subject | null> {
  const subjects = subjectsOf(report);
  const names = subjects.map(
    ({benchmark, run, parent}) => `${run}${parent === null ? "" : ` against ${parent}`} on ${benchmark}`
  );
  const menu = choice("Comparison", names, {param: "comparison", menu: true});
  const element = html`<div class="controls" hidden=${subjects.length < 2}>${menu}</div>`;
  return Object.defineProperty(element, "value", {
    get: () => subjects[names.indexOf(menu.value)] ?? null
  }) as Control<Subject | null>;
}

export async function subjectScene(report: Report, subject: Subject | null): Promise<Scene | null> {
  if (!subject) return null;
  const summary = await report.summary(subject.benchmark);
  const [run, parent = null] = [subject.run, subject.parent].map((name) =>
    summary.runs.find((each) => each.run === name)
  );
  const scene = wholeScene(report, summary, run!, parent);
  return scene.rows.length ? scene : wholeScene(report, summary, run!, null);
}

/** Whether the page opens on the study's verdict, and not on the paper's. */
export function studyLeads(report: Report): boolean {
  return !report.manifest.bundled && subjectsOf(report).length > 0;
}
