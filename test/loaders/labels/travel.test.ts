// Labels stay with their traces: through an export, another report, a changed dump and a build.
import {readFile, rename} from "node:fs/promises";
import {join} from "node:path";
import {JSDOM} from "jsdom";
import {beforeAll, describe, expect, it} from "vitest";
import {shareProblem} from "../../../src/components/pages/drop/overlap.js";
import {exportStudy} from "../../../loaders/export/export.js";
import {labelWriter} from "../../../loaders/labels/files.js";
import {siteData} from "../../../loaders/site/data.js";
import {publishedLabels} from "../../../loaders/site/published-labels.js";
import {openReport} from "../../../loaders/site/report.js";
import {blobFile} from "../../../src/lib/dumps/blob-file.js";
import {newLabel, newRename, newUndo} from "../../../src/lib/labels/label.js";
import {currentLabels, eventLine, formatEvents} from "../../../src/lib/labels/log.js";
import {LabelStore} from "../../../src/lib/labels/store.js";
import {Report} from "../../../src/lib/report/report.js";
import {gatherLabels} from "../../../src/lib/report/review/dropped-labels.js";
import {importLabels} from "../../../src/lib/report/review/import.js";
import {loadQueue} from "../../../src/lib/report/review/queues.js";
import {siteFromDumps} from "../../../src/lib/report/site/from-dumps.js";
import {memoryStorage} from "../../../src/lib/store/storage.js";
import {jsonl} from "../../lib/dumps/support.js";
import {ada, bob, hash, judge} from "../../lib/report/review/fixtures.js";
import {addRows, CORRECT, dumpRows, LUCKY, reviewStudy} from "../../support/review-study.js";

const at = (problem, text, benchmark = "sums") => ({benchmark, problem, trace: hash(text)});
const lines = (events) => events.map(eventLine).sort();

describe("a study's labels", () => {
  const details = {correct: false, step: 2, stepStart: 17, reason: "units", note: '=1, "or" 2\nor 3', blind: true};
  const split = [
    newLabel(ada, at("alone", LUCKY), {reasoning: "invalid", ...details}),
    newLabel(judge, at("alone", LUCKY), {reasoning: "valid", votes: ["valid", "invalid"], rule: "any"}),
    newLabel(bob, at("alone", LUCKY), {reasoning: "valid", blind: false, sawOthers: true}, {revision: 1})
  ];
  const own = [...split, newLabel(ada, split[0], {reasoning: "invalid", settles: split.map(({id}) => id)})];
  const foreign = newLabel(ada, at("alone", "Another study's trace", "other"), {reasoning: "valid", note: "Private"});
  let dir, report;
  const bring = (content, known = []) => importLabels(report, [new File([content], "in")], known);

  beforeAll(async () => {
    dir = await reviewStudy();
    await labelWriter(dir)([...own, foreign, newUndo(foreign)]);
    report = await openReport(dir);
  });

  it.each(["csv", "jsonl", "parquet"])("come back whole from passk export labels, as %s", async (format) => {
    const out = join(dir, "..", `labels.${format}`);
    await exportStudy(dir, "labels", {out});
    expect(lines((await bring(await readFile(out))).events)).toEqual(lines(own));
  });

  it("come back once from a table that has no ids", async () => {
    const head = "benchmark,run,problem,sample,trace,reviewer,reviewer_kind,time,reasoning,reviewer_correct";
    const row = (sample, reasoning) =>
      `sums,elder,alone,${sample},${hash(LUCKY)},A,person,${own[0].time},${reasoning},FALSE`;
    const table = [head, row(0, "invalid"), row(1, "invalid"), ""].join("\n");
    const {events} = await bring(table);
    expect(events).toMatchObject([{format: 1, reviewer: ada, reasoning: "invalid", correct: false}]);
    expect([(await bring(table)).events, (await bring(table, own)).events]).toEqual([events, [own[0]]]);
    await expect(bring([head, row(0, "good"), ""].join("\n"))).rejects.toThrow(/in, line 2.*“reasoning”/);
  });

  it("are imported without another study's, even one with the same short text", async () => {
    const short = newLabel(ada, at("both", CORRECT.elder.both[0], "other"), {reasoning: "valid"});
    await expect(bring(formatEvents([foreign, short]))).rejects.toThrow(
      "only 2 labels of traces that this study does not have, from other"
    );
    const undo = newUndo(own[1]);
    const {events, notices} = await bring(formatEvents([own[0], undo, foreign, newUndo(foreign)]), own);
    expect([lines(events), notices]).toEqual([lines([own[0], undo]), [expect.stringContaining("Left out: 1 label")]]);
  });

  it("are published without another study's", async () => {
    const said = [];
    const published = await publishedLabels(await siteData(dir), (notice) => said.push(notice));
    expect([lines(JSON.parse(published)), said]).toEqual([
      lines(own),
      [expect.stringContaining("Not published: 1 label")]
    ]);
  });

  it("stay with their traces when a dump is reordered and regraded, and the study moved", async () => {
    // Under another name, because a rewritten file would keep its samples' numbers.
    await addRows(dir, "reversed", dumpRows("elder").reverse(), {regrade: true});
    await rename(dir, `${dir}-moved`);
    const moved = await openReport(`${dir}-moved`);
    const {items} = await loadQueue(moved, "sums", "invalid", await moved.labels());
    expect(items.flatMap(({samples}) => samples.map(({run, sample}) => `${run} ${sample}`))).toEqual([
      "elder 0",
      "reversed 47"
    ]);
  });
});

describe("labels on dropped dumps", () => {
  const LONG = `${"A long way round. ".repeat(8)}\\boxed{7}`;
  const row = (problem, response) => ({
    problem,
    question: `What is ${response.length}?`,
    gold: "7",
    response,
    correct: true
  });

  async function dropped(id, rows, benchmark) {
    const file = blobFile(new Map([["base.jsonl", new Blob([jsonl(rows)])]]), "base.jsonl");
    const {files} = await siteFromDumps([{file, run: "base", benchmark}], {id, title: "Dropped"});
    return Report.open(memoryStorage(files));
  }

  it("move to each report that has their trace, from where earlier releases stored them", async () => {
    const {localStorage: storage} = new JSDOM("", {url: "http://localhost/"}).window;
    const stored = (id, fields) =>
      `{"format":1,"type":"${fields.undoes ? "undo" : "label"}","id":"${id}","time":"2026-03-02T10:15:04.120Z","reviewer":{"name":"A","kind":"person"},${JSON.stringify(fields).slice(1)}`;
    const said = (problem, text, more) => ({...at(problem, text, "default"), revision: 1, reasoning: "valid", ...more});
    storage.setItem("passk:label:dropped-1a2b:1", stored(1, said("p", "Short", {note: "Kept", blind: true})));
    storage.setItem("passk:label:dropped-1a2b:2", stored(2, said("p", "Short", {revision: 2, reasoning: "invalid"})));
    storage.setItem("passk:label:dropped-1a2b:3", stored(3, {undoes: "2"}));
    storage.setItem("passk:label:dropped-ffff:4", stored(4, said("q", LONG)));
    storage.setItem("passk:label:a-study:5", stored(5, said("p", "Short")));
    storage.setItem("passk:label:dropped-ffff:6", eventLine(newRename(bob, [{id: "1"}, {id: "4"}], 1)));

    const opened = async (report) => {
      const {others} = await gatherLabels(storage, report);
      const {events} = await LabelStore.open({study: report.manifest.id, storage, remote: null});
      const here = currentLabels(events).map((label) =>
        [label.benchmark, label.problem, label.reviewer.name, label.note].join(" ").trim()
      );
      return [here, currentLabels([...others.keys()]).length];
    };
    const both = await dropped("dropped-1", [row("p", "Short"), row("q", LONG)]);
    expect(await opened(both)).toEqual([["default p B Kept", "default q B"], 0]);
    expect(await opened(await dropped("dropped-2", [row("p", "Short")], "folder"))).toEqual([["folder p B Kept"], 1]);
    expect(await opened(await dropped("dropped-3", [row("x", "Short"), row("y", LONG)]))).toEqual([["default y B"], 1]);
    expect(await opened(both)).toEqual([["default p B Kept", "default q B"], 0]);
    expect([storage.length, storage.getItem("passk:label:a-study:5")]).toEqual([6, stored(5, said("p", "Short"))]);
  });

  it("tells a drop of the same problems from one of others that also count from 0", () => {
    const numbered = (...questions) =>
      questions.map((question, i) => ({id: `${i}`, question, gold: `${question.length}`}));
    const sums = numbered("What is the sum of two and three?", "How many legs do four cats have in all?");
    expect(shareProblem(sums, sums.slice(1))).toBe(true);
    expect(
      shareProblem(
        sums,
        sums.map(({question, gold}) => ({question, gold}))
      )
    ).toBe(true);
    expect(shareProblem(sums, numbered("Name the capital of Peru.", "Who wrote Emma?"))).toBe(false);
  });
});
