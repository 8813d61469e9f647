import {table} from "arquero/src/table/index.js";
import {html} from "htl";
import {withCondition, type Filter} from "../../lib/model/filter.js";
import type {RunSummary} from "../../lib/report/schema.js";
import {describeGroup, sampleGroups, type GroupCount, type GroupKey} from "../../lib/report/sql/groups.js";
import {runsOf, sceneFigure, sceneLink, sourceOf, type KitCall, type Scene} from "../comparison/scene.js";
import {queryOn} from "../db/query.js";
import {runName} from "../ui/colours.js";
import {count, plural} from "../ui/format.js";
import {meter} from "../ui/meter.js";
import {empty} from "../ui/states.js";
import {dataTable} from "../ui/table.js";

export interface GroupOptions {
  /** Within the scene: these problems and runs, and a further filter. */
  rows: number[];
  runs: RunSummary[];
  filter?: Filter;
  /** Where a group's name leads, given the link to this page with only that group. */
  page: string;
  follow?(link: string): string;
  title?: string;
  subtitle?: string;
  /** How a notebook draws it, where `cell` makes it another figure. */
  call?: KitCall;
  /** What to show of one run's samples in one group, and to add to the CSV file. By default, how many are correct. */
  cell?(counts: GroupCount, step: number | null): {view: Node; numbers: object};
}

/** The problems that any of these runs has. */
export function rowsOfAny(runs: readonly RunSummary[]): number[] {
  return [...(runs.at(0)?.n.keys() ?? [])].filter((row) => runs.some(({n}) => n[row] > 0));
}

/** A scene's samples by the values of one of their columns, with a column for each run. */
export async function groupsFigure(scene: Scene, column: string, options: GroupOptions): Promise<HTMLElement> {
  const {report, summary, comparison, colour} = scene;
  const {rows, runs, filter = new Map(), page, follow = (link) => link} = options;
  const names = runs.map(({run}) => run);
  const selection = {
    summary,
    ownColumns: report.manifest.sampleColumns,
    filters: [comparison.samples, filter],
    rows,
    runs: names
  };
  const {step, total, counts} = await sampleGroups(queryOn(report, summary.name), selection, column);
  if (counts.every(({key}) => key === null)) return empty(`None of these samples has a value of ${column}.`);
  const cells = counts.map(
    (each) =>
      options.cell?.(each, step) ?? {view: meter(each.correct, each.samples, colour(each.run), true), numbers: {}}
  );

  // Arquero compiles column names into code, so a run is known to it by its place.
  const grouped = table({
    group: counts.map(({key}) => JSON.stringify(key)),
    place: counts.map(({run}) => `run${names.indexOf(run)}`),
    least: counts.map(({least}) => least),
    most: counts.map(({most}) => most),
    index: [...counts.keys()]
  }).groupby("group");
  const groups = grouped
    .pivot("place", "index")
    .assign(grouped.rollup({least: "d => op.min(d.least)", most: "d => op.max(d.most)"}))
    .objects() as ({least?: GroupKey; most?: GroupKey} & Record<`run${number}`, number | undefined>)[];

  const lines = groups.map((group) => {
    const {label, condition} = describeGroup(group.least ?? null, group.most ?? null);
    const href =
      condition && follow(sceneLink(scene, page, {samples: withCondition(comparison.samples, column, condition)}));
    const indices = names.map((_, place) => group[`run${place}`]);
    return {label, indices, name: href ? html`<a href=${href}>${label}</a>` : html`<em>${label}</em>`};
  });
  const shown = dataTable(
    `Samples by ${column}`,
    [column, ...names.map((name) => runName(name, colour(name)))],
    lines.map(({name, indices}) => [name, ...indices.map((i) => (i === undefined ? "–" : cells[i].view))])
  );
  shown.classList.add("groups");
  const same = (some: unknown[], others: unknown[]) =>
    JSON.stringify(some.toSorted()) === JSON.stringify(others.toSorted());
  const narrowed = {
    ...(!same(
      names,
      runsOf(scene).map(({run}) => run)
    ) && {runs: names}),
    ...(filter.size > 0 && {samples: Object.fromEntries(filter)}),
    ...(!same(rows, rowsOfAny(runs)) && {problems: rows.map((row) => summary.problems[row])})
  };
  // Without `runs`, a notebook takes the problems that the pair shares.
  if (!same(rows, scene.rows)) narrowed.runs = names;
  const cut =
    total > groups.length ? ` These are the ${count(groups.length)} commonest of ${plural(total, "value")}.` : "";
  return sceneFigure(scene, {
    call: options.cell ? options.call : ["groupsFigure", column, narrowed],
    title: options.title ?? `The share of samples that is correct, by ${column}`,
    subtitle: `${options.subtitle ?? "Each share pools its problems, so two groups can differ because their problems do."} Click a group to keep only its samples.${cut}`,
    source: sourceOf(scene, runs, rows),
    chart: () => shown,
    rows: lines.flatMap(({label, indices}) =>
      indices.flatMap((i) =>
        i === undefined
          ? []
          : {
              column,
              value: label,
              run: counts[i].run,
              samples: counts[i].samples,
              correct: counts[i].correct,
              ...cells[i].numbers
            }
      )
    )
  });
}
