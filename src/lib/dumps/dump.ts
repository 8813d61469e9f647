import {canVote, TEST_SETS} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {BenchmarkNames} from "./benchmarks.js";
import {keysOf, type Column} from "./columns.js";
import {withCommand} from "./command.js";
import {openInput} from "./containers/index.js";
import {findRecords} from "./containers/reshape.js";
import type {Input, Row} from "./containers/types.js";
import {Doubts} from "./doubts.js";
import {CutOff, jsonText, placed, quote, Unclear} from "./errors.js";
import {FORMATS} from "./formats/index.js";
import {findRuns, table} from "./formats/table.js";
import {furtherColumns} from "./further.js";
import {IdentityCheck} from "./identity.js";
import type {Format} from "./layout.js";
import {isNone, settleColumns} from "./mapping.js";
import {Notices} from "./notices.js";
import {RunFilter} from "./runs.js";
import {SampleReader} from "./samples.js";
import {creditStatedAnswers} from "./stated-answers.js";
import {checkSummaries} from "./summaries.js";
import {FIELDS, type Dump, type DumpFile, type DumpRecord, type ReadOptions} from "./types.js";
import {toId, toText, toWhole} from "./values.js";

const TOTAL = /^((grand |sub)?totals?|average|mean|overall):?$/i;

/** Recognises a file's format from its first rows. The rest is read as `records` is. */
export async function openDump(file: DumpFile, options: ReadOptions = {}): Promise<Dump> {
  const refuse = async (error: unknown): Promise<never> => {
    throw error instanceof Unclear ? await withCommand(error, file, options, (other) => open(file, other)) : error;
  };
  const {dump} = await open(file, options).catch(refuse);
  const {records} = dump;
  dump.records = (async function* () {
    try {
      yield* records;
    } catch (error) {
      await refuse(error);
    }
  })();
  return dump;
}

interface Opened {
  dump: Dump;
  doubts?: Doubts;
}

async function open(file: DumpFile, options: ReadOptions): Promise<Opened> {
  try {
    const notices = new Notices();
    let input = await openInput(file, notices, options.keepWhole);
    const recognised = () => FORMATS.find((format) => format.recognise(input)) ?? table;
    if (recognised() === table && input.storage.startsWith("JSON")) input = await findRecords(input, notices);
    const format = recognised();
    return await read((await format.reshape?.(input)) ?? input, format, options, notices);
  } catch (error) {
    throw placed(error, file.name);
  }
}

async function read(input: Input, format: Format, options: ReadOptions, notices: Notices): Promise<Opened> {
  const {head, file} = input;
  if (!head.length) throw new Refusal("The file has no records.", "Check that the program that wrote it logs samples.");
  const layout = await format.layout(input, options, notices);
  // Responses with no verdicts may be programs, and then the scorer is the set of tests to run them against.
  const namesTests = layout.columns.response && TEST_SETS.some((set) => set === options.scorer);
  if (options.scorer && !layout.columns.correct && !namesTests)
    throw new Refusal(`The file has no verdict for each sample from ${quote(options.scorer)}.`, "Leave --scorer out.");
  const mapping = settleColumns(input, layout.columns, options, notices);
  const {columns} = mapping;

  const taken = Object.values(columns).map((column) => column?.name);
  const candidates = isNone(options.map?.run) ? [] : (layout.runs ?? findRuns(head));
  const untaken = candidates.filter(({name}) => !taken.includes(name) || name === columns.run?.name);
  const runs = await RunFilter.open(input, options.run, columns.run, untaken);
  if (layout.isGuessed) checkSummaries(runs.among(head), columns, options, notices);
  const {problems, own} = await furtherColumns(input, layout, mapping, runs, notices);
  const doubts = layout.isGuessed || options.map?.correct ? new Doubts(columns, options, notices) : undefined;
  const benchmarks = new BenchmarkNames();
  const samples = new SampleReader(mapping, layout, notices);
  const identity = new IdentityCheck(columns, options, !!layout.isGuessed);
  const stated = new Map<string | undefined, DumpRecord["stated"]>();

  /** Null for a row that adds nothing. A row of another run than the first gives a promise of the refusal. */
  function toRecord({fields, where}: Row): DumpRecord | Promise<Refusal> | null {
    if (!runs.picks(fields) || layout.keep?.(fields, where) === false) return null;
    const record: DumpRecord = {where, problem: problems.read(fields), samples: []};
    if (TOTAL.test([record.problem.id, record.problem.question].join("")) && columns.response?.get(fields) == null) {
      notices.count("A row of totals was left out", where);
      return null;
    }
    layout.describe?.(record.problem, fields);
    if (record.problem.images) dump.kind ??= "visual";
    if (columns.benchmark)
      record.benchmark = benchmarks.of(filled(columns.benchmark, toId(columns.benchmark.get(fields))));
    if (columns.step) record.step = filled(columns.step, toStep(columns.step.get(fields), columns.step.name));
    if (runs.differing(fields, record.step)) return runs.refusal(fields, record.step, `${file.name}, ${where}`);
    if (layout.stated) stated.set(record.benchmark, (record.stated = layout.stated(fields)));
    identity.note(record.problem, record.benchmark);
    if (columns.n && columns.c && !columns.response && !columns.answer) {
      const {id, question, gold} = record.problem;
      const key = [record.benchmark, record.step, id ?? `${question}\0${gold}`].join("\0");
      record.counts = samples.counts(fields, key, where);
    } else record.samples = samples.samples(fields, where);
    if (record.samples.length) own?.read(fields, record.samples, where);
    const kind = record.stated?.kind ?? dump.kind ?? problems.kind ?? "math";
    if (canVote(kind) && columns.answer && !columns.correct && !options.map?.correct)
      creditStatedAnswers(record, notices);
    doubts?.note(record, kind, record.problem.gold ?? toText([layout.likelyGold?.get(fields)].flat()[0]));
    return record.counts || record.samples.length ? record : null;
  }

  async function* records(): AsyncGenerator<DumpRecord> {
    let [where, any] = [file.name, false];
    try {
      for await (const batch of rowsOf(input, options, notices)) {
        for (const row of batch) {
          where = `${file.name}, ${row.where}`;
          const record = toRecord(row);
          if (record instanceof Promise) throw await record;
          if (!record) continue;
          any = true;
          yield record;
        }
      }
      where = file.name;
      runs.end(notices);
      samples.end();
      identity.end(notices);
      doubts?.end();
      layout.end?.();
      own?.end();
      if (!any) throw new Refusal("The file has no samples.", "Check that the program that wrote it has finished.");
      dump.kind ??= problems.kind;
      Object.assign(dump.settings, {...runs.settings(), ...layout.settings});
      const [first, ...others] = stated.values();
      if (others.every((other) => jsonText(other) === jsonText(first))) Object.assign(dump, first);
    } catch (error) {
      throw placed(error, where);
    }
  }

  const shown = {...columns, run: runs.picker};
  const dump: Dump = {
    format: format === table ? `${input.storage} ${columns.c ? "counts" : "table"}` : format.name,
    columns: Object.fromEntries(FIELDS.flatMap((field) => (shown[field] ? [[field, shown[field].name]] : []))),
    available: keysOf(head),
    kind: layout.kind ?? problems.kind,
    benchmark: layout.benchmark,
    settings: {...layout.settings},
    notices: notices.sentences,
    records: records()
  };
  return {dump, doubts};
}

async function* rowsOf(input: Input, {keepWhole}: ReadOptions, notices: Notices): AsyncGenerator<Row[]> {
  try {
    yield* input.rows();
  } catch (error) {
    if (!(keepWhole && error instanceof CutOff)) throw error;
    const place = error.where!.slice(input.file.name.length + 2);
    notices.say(`The file is cut off at ${place}. Only the whole records before that were kept.`);
  }
}

function filled<T>({name}: Column, value: T | undefined): T {
  if (value !== undefined) return value;
  throw new Refusal(`${quote(name)} is empty here, and not in other rows.`, "Fill it in, or leave it out with --map.");
}

/** A step may be written as a checkpoint's name, such as `global_step_100`. */
function toStep(value: unknown, column: string): number | undefined {
  return toWhole((typeof value === "string" && /^[a-z_ ]+-?(\d+)$/i.exec(value)?.[1]) || value, column);
}
