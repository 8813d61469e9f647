// Shares out the columns that no field took, between the problems and the samples.
import {valuesOf, type Column} from "./columns.js";
import type {Input} from "./containers/types.js";
import type {Layout} from "./layout.js";
import type {Mapping} from "./mapping.js";
import {isRewardName} from "./names.js";
import type {Notices} from "./notices.js";
import {isBeside, OwnColumns} from "./own-columns.js";
import {isOfRun, ProblemReader} from "./problem.js";
import type {RunFilter} from "./runs.js";
import {isList, toText} from "./values.js";
import {varies, varyingColumns} from "./varying.js";

export async function furtherColumns(
  input: Input,
  layout: Layout,
  {columns, threshold}: Mapping,
  runs: RunFilter,
  notices: Notices
): Promise<{problems: ProblemReader; own?: OwnColumns}> {
  const {head} = input;
  const {response, answer, correct} = columns;
  const lead = response ?? answer ?? correct;
  const taken = Object.values(columns).flatMap((column) => column?.name ?? []);
  const isListed = [response, answer, correct].some((column) => valuesOf(head, column).some(isList));
  const isOwn = (column: Column) =>
    !taken.includes(column.name) &&
    !isOfRun(head, column) &&
    (layout.isOwn?.(column) ?? (!columns.c && !(varies(head, column, columns) ?? !isListed)));
  const problems = new ProblemReader(layout.about === null ? [] : head, columns, notices, {
    about: layout.about ?? "",
    isOwn
  });
  if (!lead) return {problems};

  // A table's rows come in any order, so its first ones cannot show that a column never varies within a problem.
  const rows = layout.isGuessed && !input.isWhole ? runs.rows() : [runs.among(head)];
  const isToldApart = columns.problem || problems.kind !== "visual";
  const varying = isToldApart ? await varyingColumns(rows, problems.extras, columns) : [];
  problems.extras = problems.extras.filter((column) => !varying.includes(column) && !isBeside(head, column, lead));

  const isNumber = (score: unknown) => /^-?\d/.test(toText(score) ?? "");
  const isReward =
    correct && (threshold !== undefined || isRewardName(correct.name)) && valuesOf(head, correct).flat().some(isNumber);
  const used = [...runs.columns, ...problems.used].map(({name}) => name);
  const options = {
    taken: [...taken, ...used, ...(layout.ignored ?? []), ...(input.keyed ? ["key"] : [])],
    lead,
    further: [...(isReward ? [correct] : []), ...(layout.further ?? [])],
    isShared: (column: Column) => varying.some(({name}) => name === column.name) || !!varies(head, column, columns)
  };
  return {problems, own: new OwnColumns(runs.among(head), options, notices)};
}
