// What `passk add` says that it found.
import {groupBy} from "../../src/lib/store/groups.js";
import {ownerKey} from "../../src/lib/store/sample-file.js";
import {totalSize} from "../../src/lib/store/store-index.js";
import {counted, listed} from "../../src/lib/text/words.js";
import type {Added, Stored} from "../study/add.js";
import type {Study} from "../study/study.js";

const HOLDS = {traces: "full traces", answers: "answers only", verdicts: "verdicts only", counts: "counts only"};

export async function addText({study, stored, changed}: Added): Promise<string> {
  const blocks: string[] = [];
  for (const files of groupBy(stored, ownerKey)) blocks.push(await describe(study, files));
  if (!changed) blocks.push("The study has these samples already, so nothing changed.");
  const {runs} = study.view();
  if (runs.length > 1 && runs.every(({parent}) => parent === null)) {
    blocks.push("No run is compared with another yet. Add one again with --role base, or the other with --parent.");
  }
  return blocks.join("\n\n");
}

async function describe(study: Study, files: Stored[]): Promise<string> {
  const [{run, benchmark}] = files;
  const drafts = files.map(({draft}) => draft);
  const parts = study.shownParts(benchmark, run);
  const each = (values: string[]): string => [...new Set(values)].join("; ");
  const read = drafts.reduce((sum, {batch, counts}) => counts.reduce((n, count) => n + count.n, sum + batch.size), 0);
  const total = totalSize(parts);
  const problems = (await study.store.problemsIn(parts)).size;
  const {regrade, kind} = study.grading(benchmark, run);
  const whose = drafts.map(({batch}) =>
    batch.verdicts === 0 && batch.size > 0
      ? "passk's, as the dump has none"
      : regrade && kind !== "other" && batch.size > 0
        ? "passk's; the dump's are kept too"
        : batch.verdicts < batch.size
          ? "the dump's, and passk's where it has none"
          : "the dump's"
  );
  const columns = drafts.map(({dump}) =>
    Object.entries(dump.columns)
      .map(([field, column]) => `${field}=${column}`)
      .join(" ")
  );
  const rows = [
    ["Format", each(drafts.map(({dump}) => dump.format))],
    ["Columns", each(columns)],
    ["Also kept", listed([...new Set(drafts.flatMap(({batch}) => batch.own.list.map(({name}) => name)))], 12)],
    [
      "Read",
      `${counted(read, "sample")} in ${counted(files.length, "file")}, ${each(drafts.map(({batch}) => HOLDS[batch.holds]))}`
    ],
    ["Now holds", `${counted(problems, "problem")}, ${counted(total, "sample")}`],
    ["Verdicts", each(whose)]
  ];
  const lines = rows.filter(([, value]) => value).map(([label, value]) => `  ${label.padEnd(11)}${value}`);
  return [`Run ${run} on ${benchmark} (${kind})`, ...lines].join("\n");
}
