// Reads files of labels: a study's own, the Review page's export, and the table that `passk export labels` writes.
import {blobFile} from "../../dumps/blob-file.js";
import {crc32} from "../../dumps/containers/compression.js";
import {openInput} from "../../dumps/containers/index.js";
import type {Fields} from "../../dumps/containers/types.js";
import {Notices} from "../../dumps/notices.js";
import {formatOf, reviewerKey, type Label, type LabelEvent} from "../../labels/label.js";
import {givenLabels, mergeEvents} from "../../labels/log.js";
import {checkEvent, parseLabels} from "../../labels/parse.js";
import {Refusal} from "../../refusal.js";
import {unguarded} from "../../text/csv.js";
import {counted, listed} from "../../text/words.js";
import type {Report} from "../report.js";
import {belonging} from "./belonging.js";

export interface Imported {
  /** Those that are of this study's traces. */
  events: LabelEvent[];
  /** What was left out, in sentences. */
  notices: string[];
}

/** @param known The events that the study has. */
export async function importLabels(
  report: Report,
  files: readonly File[],
  known: readonly LabelEvent[]
): Promise<Imported> {
  const notices: string[] = [];
  const logs: LabelEvent[][] = [];
  const held = new Map(givenLabels(known).map((label) => [occasion(label), label.id]));
  const byId = new Map(known.map((event) => [event.id, event]));
  for (const file of files) {
    if (/^PAR1|^.*\breviewer_kind\b/.test(await file.slice(0, 65_536).text())) {
      // A row may hold less than the event that it was made from.
      logs.push(
        (await readTable(file)).map((label) => byId.get(label.id) ?? byId.get(held.get(occasion(label)) ?? "") ?? label)
      );
    } else {
      const {events, cutOff} = parseLabels(await file.text(), file.name);
      if (cutOff) notices.push(`${file.name}, line ${cutOff}, is cut off and was left out.`);
      logs.push(events);
    }
  }
  const all = mergeEvents(...logs);
  const placed = await belonging(report, all, {known, follow: "text"});
  const foreign = all.filter((event) => event.type === "label").filter((label) => !placed.has(label));
  if (foreign.length === 0) return {events: [...placed.values()], notices};
  const benchmarks = listed([...new Set(foreign.map(({benchmark}) => benchmark))].slice(0, 3));
  const what = `${counted(foreign.length, "label")} of traces that this study does not have, from ${benchmarks}`;
  if (placed.size === 0)
    throw new Refusal(`Found only ${what}.`, "Open the study that was labelled, or add its dumps to this one.");
  return {events: [...placed.values()], notices: [`Left out: ${what}.`, ...notices]};
}

function occasion({reviewer, time, problem, trace, settles}: Label): string {
  return JSON.stringify([reviewerKey(reviewer), time, problem, trace, Boolean(settles)]);
}

async function readTable(file: File): Promise<Label[]> {
  const input = await openInput(blobFile(new Map([[file.name, file]]), file.name), new Notices());
  const isCsv = !/JSON|Parquet/.test(input.storage);
  const labels: Label[] = [];
  for await (const rows of input.rows()) {
    for (const {fields, where} of rows) labels.push(labelOfRow(fields, isCsv, `${file.name}, ${where}`));
  }
  return labels;
}

/** The reverse of `labelsTable`. A cell that is not what its column holds is passed on, for `checkEvent` to refuse. */
function labelOfRow(row: Fields, isCsv: boolean, where: string): Label {
  const text = (column: string): string | undefined => {
    const cell = String(row[column] ?? "");
    return (isCsv ? unguarded(cell) : cell) || undefined;
  };
  const number = (column: string): number | undefined => (text(column) === undefined ? undefined : Number(row[column]));
  const flag = (column: string): unknown =>
    /^(true|false)$/i.test(text(column) ?? "") ? /t/i.test(text(column) ?? "") : text(column);
  const opinion = {
    ...{reasoning: text("reasoning"), correct: flag("reviewer_correct"), reason: text("reason"), note: text("note")},
    ...{step: number("first_wrong_step"), stepStart: number("step_start"), blind: flag("blind")},
    ...{votes: text("votes")?.split(" "), rule: text("rule")},
    ...{sawOthers: flag("saw_others"), settles: text("settles")?.split(" ")}
  };
  const [reviewer, time, problem, trace] = ["reviewer", "time", "problem", "trace"].map(text);
  // Earlier releases exported no id, and the same row must get the same one each time.
  const id =
    text("id") ?? `${trace}-${crc32(new TextEncoder().encode([reviewer, time, problem].join("\n"))).toString(16)}`;
  const label = {
    ...{
      format: formatOf(opinion as Label),
      type: "label",
      id,
      time,
      reviewer: {name: reviewer, kind: text("reviewer_kind")}
    },
    ...{benchmark: text("benchmark"), problem, trace, revision: number("revision") ?? 1},
    ...Object.fromEntries(Object.entries(opinion).filter(([, value]) => value !== undefined))
  };
  return checkEvent(label, where) as Label;
}
