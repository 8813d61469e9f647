// The problems behind a number about routes, each leading to its map with the route in question open.
import {sort, sum} from "d3-array";
import {html} from "htl";
import type {ProblemNovelty} from "../../../lib/report/routes/compare.js";
import {sceneLink, type PairScene} from "../../comparison/scene.js";
import {count, percent, plural} from "../../ui/format.js";
import {dataTable} from "../../ui/table.js";

export function mapLink(scene: PairScene, row: number, text: string, route?: number): HTMLElement {
  const params = {problem: scene.summary.problems[row], branch: route};
  return html`<a href=${sceneLink(scene, "traces", {}, params)}>${text}</a>`;
}

/** A table that is made when it is first opened. */
export function foldedTable(summary: string, table: () => HTMLElement): HTMLElement {
  const details = html`<details class="routes-behind"><summary>${summary}</summary></details>`;
  details.addEventListener("toggle", () => details.append(table()), {once: true});
  return details;
}

export function tracesBehind(scene: PairScene, problems: readonly ProblemNovelty[]): HTMLElement | string {
  const [parent, run] = [scene.parent.run, scene.run.run];
  const listed = sort(
    problems.filter(({novel, alone}) => novel.samples + alone.samples > 0),
    ({novel}) => -novel.samples,
    ({baseline}) => -baseline
  );
  if (listed.length === 0) return "";
  const cell = (row: number, share: number, {samples, route}: ProblemNovelty["novel"]) =>
    samples ? mapLink(scene, row, `${count(samples)} (${percent(share, 0)})`, route) : "0";
  const total = (side: "novel" | "alone"): number => sum(listed, (problem) => problem[side].samples);
  return foldedTable(
    `Read the ${plural(total("novel"), "trace")} of ${run} on new routes, and the baseline’s ${count(total("alone"))}`,
    () =>
      dataTable(
        "The problems with new routes",
        ["Problem", `${run}, on a new route`, `${parent}, alone on its route`],
        listed.map(({row, unseen, baseline, novel, alone}) => [
          mapLink(scene, row, scene.summary.problems[row]),
          cell(row, unseen, novel),
          cell(row, baseline, alone)
        ])
      )
  );
}
