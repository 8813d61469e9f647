// Stores what was read from dumps. The command and the browser both come through here.
import {counted, listed} from "../text/words.js";
import {refreshColumns} from "./add-columns.js";
import type {Draft} from "./draft.js";
import type {CodeRunner, Grading} from "./grade.js";
import {append, groupBy} from "./groups.js";
import {formerSources, ownStamp} from "./moved.js";
import {Pool, type Arrival, type Pooled} from "./pool.js";
import {checkCommonProblems} from "./routing.js";
import {ownerKey, type Owner} from "./sample-file.js";
import {dropSuperseded} from "./set-aside.js";
import type {DumpSource, Part} from "./store-index.js";
import type {Store} from "./store.js";

/** One file, as it was read for one run and benchmark. */
export interface DumpRead extends Owner, Omit<Arrival, "draft"> {
  /** Null where the file has no rows for them. */
  draft: Draft | null;
  /** The file's own stamp, a space, and that of the options that it was read with. */
  stamp: string;
}

/** What a study declares. */
export interface Declarations {
  grading(benchmark: string, run: string): Grading;
  /** Code is run only if this is given. */
  execute?: CodeRunner;
  shownParts(benchmark: string, run: string): readonly Part[];
  /** Whether a file that was read before is still there. */
  exists(file: string): boolean;
}

export interface Outcome {
  /** `copy`: the run has the same samples from another file. */
  status: "new" | "replaced" | "mended" | "unchanged" | "copy";
  /** The part that was written for it, if any. */
  written: Part | null;
  /** The own columns that it gave to samples that the study had already. */
  columns: string[];
  notices: string[];
}

interface Item<Read extends DumpRead = DumpRead> extends Outcome {
  read: Read;
  /** The file as it was read before, and the part that it was then. */
  source?: DumpSource;
  previous?: Part;
}

export async function ingest<Read extends DumpRead>(
  store: Store,
  reads: Read[],
  study: Declarations
): Promise<(Read & Outcome)[]> {
  const {index} = store;
  const parts = new Map<string | null | undefined, Part>(index.parts.map((part) => [part.id, part]));
  const reread = new Set(reads.map((read) => store.sourceOf(read)));
  const formerSource = formerSources(
    index.sources.filter((source) => !reread.has(source)),
    (file) => study.exists(file)
  );
  const items = reads.map((read): Item<Read> => {
    const source = store.sourceOf(read) ?? (read.draft ? formerSource(read, read.draft.hash) : undefined);
    return {
      read,
      source,
      previous: parts.get(source?.part),
      status: "unchanged",
      written: null,
      columns: [],
      notices: []
    };
  });
  const changed: Item[] = [];
  for (const item of items) {
    const {read, source, previous} = item;
    if (!source || isRewritten(item) || (previous && store.isDamaged(previous))) changed.push(item);
    else {
      Object.assign(source, {patterns: [...new Set([...source.patterns, read.pattern])], stamp: read.stamp});
      if (previous && read.draft) item.columns = await refreshColumns(store, previous, read.draft, read.pairBy);
    }
  }

  // Every rewritten file goes before any comes back: its new content may differ from the old in settings or problems.
  const stale = new Set(changed.map(({source}) => source));
  const rewritten = changed.filter(isRewritten);
  const outdated = new Set(rewritten.map(({source}) => source));
  const held = new Set(index.sources.filter((source) => !outdated.has(source)).map(({part}) => part));
  const released = new Set(rewritten.flatMap(({previous}) => (previous && !held.has(previous.id) ? [previous] : [])));
  index.sources = index.sources.filter((source) => !stale.has(source));
  await store.setAside([...released]);

  const successions: Succession = {parts: [], sources: new Set()};
  const groups = groupBy(changed, ({read}) => ownerKey(read));
  for (const group of groups) await addFiles(store, group[0].read, group, released, study, successions);
  index.sources = index.sources.filter((source) => !successions.sources.has(source));
  await store.setAside(successions.parts);
  for (const [owner] of groupBy(
    index.parts.filter(({unchecked}) => unchecked),
    ownerKey
  ))
    await addFiles(store, owner, [], released, study, successions);
  for (const group of groups) {
    const written = group.flatMap((item) => item.written ?? []);
    if (written.length > 0) await dropSuperseded(store, written);
  }
  await checkCommonProblems(
    store,
    changed.flatMap(({read}) => (read.draft ? [{...read, file: read.draft.file}] : [])),
    study.shownParts.bind(study)
  );

  const aside = new Set(index.setAside);
  for (const item of items) item.notices.push(...changesOf(item, aside));
  return items.map(({read, source, previous, ...outcome}) => ({...read, ...outcome}));
}

/** What other files have taken the place of. */
interface Succession {
  parts: Part[];
  sources: Set<DumpSource>;
}

function isRewritten({source, read}: Item): boolean {
  return source !== undefined && source.read !== (read.draft?.hash ?? "");
}

/** The files of one run on one benchmark. */
async function addFiles(
  store: Store,
  {run, benchmark}: Owner,
  items: Item[],
  released: Set<Part>,
  study: Declarations,
  successions: Succession
): Promise<void> {
  const kind = items.map(({read}) => read.draft?.dump.kind).find(Boolean);
  if (items.some(({read}) => read.draft)) store.benchmark(benchmark).kind ??= kind ?? null;
  const sources = new Map<string | null, DumpSource[]>();
  for (const source of store.sourcesOf({run, benchmark})) append(sources, source.part, source);
  const previous = items.flatMap((item) => item.previous ?? []);
  const shown = study.shownParts(benchmark, run);
  const pool = new Pool(
    store,
    {run, benchmark},
    {...study.grading(benchmark, run), execute: study.execute},
    {
      shown: [...shown, ...previous.filter((part) => !released.has(part) && store.isDamaged(part))],
      gone: shown.filter(({id}) => !sources.get(id)?.some(({file}) => study.exists(file))),
      released: previous.filter((part) => released.has(part))
    }
  );

  // Damaged parts come back first, and in their order, so that their numbers are still free.
  const places = new Map(store.partsOf(benchmark, run).map((part, i) => [part, store.isDamaged(part) ? i : Infinity]));
  const placeOf = ({previous}: Item): number => (previous && places.get(previous)) ?? Infinity;
  for (const item of items.toSorted((a, b) => placeOf(a) - placeOf(b) || 0)) {
    const {draft, file, pattern, stamp} = item.read;
    const own =
      item.previous && (released.delete(item.previous) || store.isDamaged(item.previous)) ? item.previous : undefined;
    const pooled = draft && (await pool.add({...item.read, draft}, own));
    // A file that was renamed takes the place of its old name.
    const renamed = pooled?.succeeds.flatMap(({id}) => sources.get(id) ?? []) ?? [];
    renamed.forEach((source) => successions.sources.add(source));
    successions.parts.push(...(pooled?.succeeds.filter((part) => part !== pooled.part) ?? []));
    const names = renamed.flatMap(({patterns}) => patterns);
    const patterns = [...new Set([...(item.source?.patterns ?? []), pattern, ...names])];
    const [read, stated, part] = [draft?.hash ?? "", draft?.benchmark ?? null, pooled?.part.id ?? null];
    store.index.sources.push({run, benchmark, file, patterns, stamp, read, stated, part});
    Object.assign(item, outcomeOf(item, pooled));
  }

  // A damaged part that its dump did not give again has been replaced.
  const held = new Set(store.sourcesOf({run, benchmark}).map(({part}) => part));
  const replaced = [...new Set(previous)].filter((part) => places.has(part) && !held.has(part.id));
  successions.parts.push(...replaced);

  for (const summary of await pool.checkCountedOnce(replaced)) leaveOutSummary(store, summary, items);
}

/** Counts that only sum up the run's samples do not count. Those that the study had before are set aside. */
function leaveOutSummary(store: Store, summary: Part, items: Item[]): void {
  const {index} = store;
  const sources = store.sourcesOf(summary).filter(({part}) => part === summary.id);
  for (const source of sources) source.part = null;
  index.parts = index.parts.filter((part) => part !== summary);
  const item = items.find(({written}) => written === summary);
  if (item) {
    const notice = `Its counts only sum up samples that run ${summary.run} has, and those count once.`;
    Object.assign(item, {status: "copy", written: null, notices: [notice]});
  } else {
    index.setAside.push(summary);
    items[0]?.notices.push(`The counts of ${sources[0]?.file} only sum up these samples, which take their place.`);
  }
}

function outcomeOf({read: {run, draft}, previous}: Item, pooled: Pooled | null): Outcome {
  if (!pooled || !draft) return {status: previous ? "replaced" : "new", written: null, columns: [], notices: []};
  const {part, status, columns, succeeds} = pooled;
  if (previous === part && status !== "mended") return {status: "unchanged", written: null, columns, notices: []};
  const notices = [...draft.dump.notices, ...pooled.notices];
  if (status === "copy" && succeeds.length === 0) {
    const hint = " If it is another seed with the same outcome, put the seed in its name, as in seed2.";
    notices.push(
      `Run ${run} already has these samples from another file, and they count once.${draft.batch.isDistinctive ? "" : hint}`
    );
  }
  const written = status === "new" || status === "mended" ? part : null;
  const isReplaced = previous && previous !== part;
  return {status: isReplaced ? "replaced" : status === "hidden" ? "new" : status, written, columns, notices};
}

function changesOf({read, source, previous, status, columns}: Item, aside: Set<Part>): string[] {
  const notices = columns.length > 0 ? [`Its samples were in the study, and now have its ${listed(columns)}.`] : [];
  if (status === "mended")
    notices.push("The study's copy of its samples was damaged or incomplete, and is made again from it.");
  if (status === "replaced" && previous) {
    const why = source && ownStamp(source) === ownStamp(read) ? "is read differently now" : "was rewritten";
    const kept = aside.has(previous) ? " It lacks some of them, so they are kept: passk recover writes them out." : "";
    notices.push(`It ${why}, so it replaces the ${counted(previous.size, "sample")} that it held.${kept}`);
  }
  return notices;
}

/** What a reader should be told about some files, each sentence once. */
export function noticesOf<Read extends Outcome>(stored: Read[], nameOf: (read: Read) => string): string[] {
  const files = new Map<string, string[]>();
  for (const read of stored) for (const notice of read.notices) append(files, notice, nameOf(read));
  return [...files].map(([notice, names]) => {
    const others = new Set(names).size - 1;
    return `${names[0]}${others > 0 ? ` and ${others} more` : ""}: ${notice}`;
  });
}
