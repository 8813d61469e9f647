// Checks that no sample of a run is in two of its files.
import {Refusal} from "../refusal.js";
import {append} from "./groups.js";
import type {SampleRows} from "./sample-file.js";
import {sharedResponses} from "./shared-responses.js";
import type {Part} from "./store-index.js";
import type {Store} from "./store.js";
import {mayOverlap, sumOf, sumsUp, talliesOf, VERDICT_FIELDS, type Tallies} from "./tallies.js";

/** One part of a run on a benchmark. */
export interface Member {
  part: Part;
  file: string;
  rows: SampleRows;
  /** Whether its text tells its samples from those of another seed. */
  isDistinctive: boolean;
  /** Two parts that were already shown together are not held against each other. */
  isNew: boolean;
}

const INDEPENDENT =
  "If they are independent draws, pass --independent, or give its entry in study.yaml independent: true.";
const FIX = `Keep only the fuller file. If the run has the other, delete the run with passk remove and add the fuller. ${INDEPENDENT}`;

/** For each of its problems, a file is compared with this many of the files before it, so that time stays linear. */
const NEIGHBOURS = 32;

/** Refuses files that share samples. Returns the files of counts that only sum up the samples of the others. */
export async function checkCountedOnce(store: Store, all: Member[]): Promise<Member[]> {
  const members = all.filter(({part}) => !part.independent);
  if (members.length < 2 || !members.some(({isNew}) => isNew)) return [];
  const withText = members.filter(({isDistinctive}) => isDistinctive);
  if (withText.length > 1) await checkResponses(store, withText);
  if (withText.length === members.length) return [];

  const summaries = new Set<Member>();
  const readings: Map<Member, Tallies>[] = [];
  const sampled = members.filter(({part}) => part.holds !== "counts");
  // A file with no text may give either grader's verdicts.
  for (const field of members.some(({part}) => part.holds === "traces") ? VERDICT_FIELDS : [VERDICT_FIELDS[0]]) {
    const tallies = new Map<Member, Tallies>();
    for (const member of members) tallies.set(member, await talliesOf(store, member.part, member.file, field));
    readings.push(tallies);
    const samples = [...tallies].filter(([{part}]) => part.holds !== "counts").map(([, each]) => each);
    const sum = sumOf(samples);
    const isNewSum = sampled.some(({isNew}) => isNew);
    for (const [member, counts] of tallies) {
      const isChecked = member.part.holds === "counts" && (member.isNew || isNewSum);
      if (isChecked && [sum, ...samples].some((each) => sumsUp(counts, each))) summaries.add(member);
    }
  }
  for (const tallies of readings) checkTallies([...tallies].filter(([member]) => !summaries.has(member)));
  return [...summaries];
}

async function checkResponses({platform}: Store, members: Member[]): Promise<void> {
  const files = members.map(({part, rows}) => ({rows, size: part.size}));
  for (const {pair, responses} of await sharedResponses(platform, files)) {
    const [earlier, later] = pair.map((place) => members[place]).sort((a, b) => Number(a.isNew) - Number(b.isNew));
    if (!later.isNew) continue;
    const problem = `${responses} of the responses of ${earlier.file} are also here, so run ${later.part.run} would count them twice.`;
    throw new Refusal(problem, FIX, later.file);
  }
}

function checkTallies(files: [Member, Tallies][]): void {
  const refusal = ({part, file}: Member, other: string): Refusal =>
    new Refusal(
      `By their numbers of right and wrong samples, this file and ${other} may hold the same samples, which run ${part.run} would count twice.`,
      FIX,
      file
    );
  const byProblem = new Map<string, [Member, Tallies][]>();
  for (const file of files) {
    const [member, tallies] = file;
    const problems = [...tallies.problems.keys()];
    for (const [other, theirs] of new Set(problems.flatMap((id) => byProblem.get(id)?.slice(-NEIGHBOURS) ?? []))) {
      const isChecked = (member.isNew || other.isNew) && !(member.isDistinctive && other.isDistinctive);
      if (isChecked && mayOverlap(tallies, theirs))
        throw member.isNew ? refusal(member, other.file) : refusal(other, member.file);
    }
    for (const id of problems) append(byProblem, id, file);
  }
  const sampled = files.filter(([{part}]) => part.holds !== "counts");
  if (sampled.length < 2) return;
  const [sum, isNewSum] = [sumOf(sampled.map(([, tallies]) => tallies)), sampled.some(([{isNew}]) => isNew)];
  for (const [member, tallies] of files) {
    if (tallies.holds === "counts" && (member.isNew || isNewSum) && mayOverlap(tallies, sum))
      throw refusal(member, "the run's files of samples");
  }
}
