// Gives a study's samples their tags. The store is left alone: each file of samples gets a copy in the cache that has
// the tags among its own columns, and whatever reads own columns reads that copy.
import {existsSync} from "node:fs";
import {readFile, rename, stat, utimes} from "node:fs/promises";
import {join, relative} from "node:path";
import type {OwnColumn, Sample} from "../../src/lib/model/sample.js";
import type {Scalar} from "../../src/lib/model/study.js";
import {describeTag, latestAnswers, modelColumn, sampleKey, type Tag} from "../../src/lib/model/tag.js";
import type {StudyView} from "../../src/lib/report/site/summarise.js";
import {sum} from "../../src/lib/stats/count.js";
import {append} from "../../src/lib/store/groups.js";
import {sampleGroups, writeSamples, type StoredSample} from "../../src/lib/store/sample-file.js";
import {randomName} from "../../src/lib/store/storage.js";
import type {Part} from "../../src/lib/store/store-index.js";
import {listed} from "../../src/lib/text/words.js";
import {ifThere} from "../files.js";
import {answerFiles, readAnswers} from "../judge/answers.js";
import {toStderr, type Notify} from "../notify.js";
import {folderStorage} from "../study/folder.js";
import type {Study} from "../study/study.js";
import {cacheFolder, cacheKey, prune, type CopiedPart} from "./cache.js";
import {countsFile, countTags, ranAway} from "./tag-counts.js";

/** So many bytes of compressed text are read in a blink. */
const LITTLE_TEXT = 2 ** 16;
const MUCH_TEXT = 2 ** 22;

const RUNAWAY =
  "Its pattern took seconds on a few traces, so it backtracks without end or nearly so. In study.yaml, take out any repeat within a repeat, such as (\\w+ ?)+, and any .* at its start.";

export interface TagOptions {
  /** `ready` leaves out, as still to come, those that would need a pass over the text. */
  tags?: "all" | "ready" | "none";
  /** Waited for before each piece of work. */
  turn?: () => Promise<void>;
  notify?: Notify;
}

type Named = [name: string, tag: Tag];

/** A column, and its value for a sample that is the `place`-th of its part to have a text. */
interface Filled extends OwnColumn {
  filler(part: Part): Promise<(sample: Sample, place: number) => Scalar | undefined>;
}

export async function withTags(study: Study, view: StudyView, options: TagOptions = {}): Promise<StudyView> {
  const {notify = toStderr} = options;
  const declared: Named[] = Object.entries(study.config.tags ?? {});
  const folder = await cacheFolder(study, "tags");
  const parts = view.benchmarks.flatMap(({runs}) => runs.flatMap(({parts}) => parts));
  const worded = parts.filter(({samples, traces}) => samples && traces.length > 0);

  const uncounted = await countMissing(study, folder, worded, declared, options);
  const missingTags = uncounted.map(([name, tag]) => ({name, fault: ranAway(tag) ? RUNAWAY : null}));
  for (const {name, fault} of missingTags) if (fault) notify(`The tag ${name} is left out. ${fault}`);
  const ready = declared.filter((each) => !uncounted.includes(each));
  const columns = ready.flatMap(columnsMaker(study, folder, notify));

  // A tag takes the place of a dump's column of its name, such as itself in an export that was added again.
  const taken = new Set([...columns, ...missingTags].map(({name}) => name.toLowerCase()));
  const isKept = ({name}: OwnColumn): boolean => !taken.has(name.toLowerCase());
  const stamps = await Promise.all(
    (await answerFiles(study.dir, "judge")).map((path) => stat(path).then(({size, mtimeMs}) => [path, size, mtimeMs]))
  );
  const copies = new Map<Part, CopiedPart>();
  let hasWritten = false;
  for (const part of parts) {
    const copy: CopiedPart = {...part, stored: part, columns: part.columns?.filter(isKept) ?? []};
    copies.set(part, copy);
    if (columns.length === 0 || !worded.includes(part)) continue;
    const path = join(folder, `${await cacheKey(part, ready, [...taken], stamps)}.parquet`);
    copy.samples = relative(join(study.dir, "store"), path);
    copy.columns = [...(copy.columns ?? []), ...columns.map(({filler, ...column}) => column)];
    if (await touch(path)) continue;
    await options.turn?.();
    await writeCopy(study, folder, path, copy, withColumns(study, part, isKept, columns));
    hasWritten = true;
  }
  if (hasWritten) await prune(folder, 2 * worded.length * (declared.length + 1));

  const benchmarks = view.benchmarks.map((benchmark) => ({
    ...benchmark,
    runs: benchmark.runs.map((run) => ({...run, parts: run.parts.map((part) => copies.get(part) ?? part)}))
  }));
  return {...view, benchmarks, ...(missingTags.length > 0 && {missingTags})};
}

/** Returns the tags that are still not counted in every part. */
async function countMissing(
  study: Study,
  folder: string,
  parts: Part[],
  declared: Named[],
  {tags: asked, turn, notify = toStderr}: TagOptions
): Promise<Named[]> {
  const needs = new Map<Part, Named[]>();
  for (const part of parts) {
    for (const each of declared.filter(([, tag]) => !tag.ask && !ranAway(tag)))
      if (!(await touch(await countsFile(folder, part, each[1])))) append(needs, part, each);
  }
  const wanted = new Set([...needs.values()].flat());
  const bytes = sum([...needs.keys()].flatMap(({traces}) => traces.map(({bytes}) => bytes)));
  const later = asked === "ready" && bytes > LITTLE_TEXT;
  if (!later && bytes > MUCH_TEXT)
    notify(`Reading every trace for ${listed([...wanted].map(([name]) => name))}. The result is kept.`);
  for (const [part, tags] of later ? [] : needs)
    await countTags(
      study.store,
      folder,
      part,
      tags.map(([, tag]) => tag),
      turn
    );
  return declared.filter((each) => ranAway(each[1]) || (later && wanted.has(each)));
}

function columnsMaker(study: Study, folder: string, notify: Notify): (named: Named) => Filled[] {
  let answers: Promise<ReturnType<typeof latestAnswers>> | undefined;
  const answered =
    (question: string, key: "answer" | "model"): Filled["filler"] =>
    async ({benchmark, run}) => {
      answers ??= readAnswers(study.dir, "judge", notify).then((all) => latestAnswers(all, sampleKey));
      const known = await answers;
      return ({problem, sample, trace}) =>
        known.get(sampleKey({question, benchmark, run, problem, sample, trace: trace ?? ""}))?.[key] ?? undefined;
    };
  return ([name, tag]) => {
    const about = {name, tag, about: describeTag(tag)};
    if (tag.ask) {
      const model = {name: modelColumn(name), about: `The model that answered ${name}`};
      return [
        {...about, type: "BOOLEAN", filler: answered(tag.ask, "answer")},
        {...model, type: "VARCHAR", filler: answered(tag.ask, "model")}
      ];
    }
    const filler: Filled["filler"] = async (part) => {
      const counts = JSON.parse(await readFile(await countsFile(folder, part, tag), "utf8")) as number[];
      return (_, place) => counts[place];
    };
    return [{...about, type: "DOUBLE", filler}];
  };
}

async function* withColumns(
  {storage}: Study,
  part: Part,
  isKept: (column: OwnColumn) => boolean,
  columns: Filled[]
): AsyncGenerator<StoredSample[]> {
  const fillers = await Promise.all(columns.map(({filler}) => filler(part)));
  const kept = (part.columns ?? []).flatMap((column, i) => (isKept(column) ? [i] : []));
  let place = 0;
  for await (const samples of sampleGroups(storage, part)) {
    for (const sample of samples) {
      const tags = sample.trace === null ? [] : fillers.map((fill) => fill(sample, place));
      if (sample.trace !== null) place++;
      sample.own = [...kept.map((i) => sample.own?.[i]), ...tags];
    }
    yield samples;
  }
}

async function writeCopy(
  {store}: Study,
  folder: string,
  path: string,
  {stored, ...copy}: CopiedPart,
  samples: AsyncIterable<StoredSample[]>
): Promise<void> {
  const [files, draft] = [folderStorage(folder), `draft-${randomName()}`];
  await writeSamples({index: store.index, storage: {...files, create: () => files.create(draft)}}, copy, samples);
  await rename(join(folder, draft), path);
}

/** Whether a file is there. The cache keeps those that were used last. */
async function touch(path: string): Promise<boolean> {
  if (!existsSync(path)) return false;
  await ifThere(utimes(path, new Date(), new Date())).catch(() => {});
  return true;
}
