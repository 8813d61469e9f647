// Every known problem of one benchmark.
import {graderFor} from "../grading/index.js";
import type {Problem} from "../model/study.js";
import {readLines, writeLines} from "./json-lines.js";
import {goldsAgree} from "./sameness.js";
import type {Source} from "./source.js";
import {randomName, type Platform, type Storage} from "./storage.js";
import {Wordings} from "./wordings.js";

/** A file's problem. The id is the file's own. */
export type Incoming = Omit<Problem, "id"> & {id?: string; where: string};

export class Catalogue {
  /** Whether it differs from its file. */
  changed = false;
  private places: Map<string, number>;
  private knownWordings?: Wordings;

  constructor(public problems: Problem[]) {
    this.places = new Map(problems.map(({id}, place) => [id, place]));
  }

  static async read(source: Source, file: string | null): Promise<Catalogue> {
    return new Catalogue(Array.from(file ? await readLines(source, file) : [], (line) => JSON.parse(line)));
  }

  async write(storage: Storage): Promise<string> {
    const name = `problems/${randomName()}.jsonl`;
    await writeLines(storage, name, this.problems);
    this.changed = false;
    return name;
  }

  get wordings(): Wordings {
    return (this.knownWordings ??= new Wordings(this.problems));
  }

  /** −1 if there is none. */
  placeOf(id: string | undefined): number {
    return (id === undefined ? undefined : this.places.get(id)) ?? -1;
  }

  get(id: string): Problem | undefined {
    return this.places.has(id) ? this.problems[this.placeOf(id)] : undefined;
  }

  /** For a problem that stored samples name. */
  require(id: string): Problem {
    const problem = this.get(id);
    if (!problem) throw new Error(`There is no problem ${id}.`);
    return problem;
  }

  replace(problems: Problem[]): void {
    Object.assign(this, new Catalogue(problems), {knownWordings: undefined, changed: true});
  }

  /**
   * Adds a new problem under its own id if that is free. Otherwise the id comes from its content, never from its place
   * in a file, so that links and labels outlive a reordering.
   */
  add({where, id, ...problem}: Incoming, platform: Platform): Problem {
    const content = JSON.stringify([problem.question, problem.gold, problem.choices, problem.images, id]);
    for (let digits = 8; id === undefined || this.places.has(id); digits++) {
      id = platform.sha256(digits < 12 ? content : content + where + digits).slice(0, Math.min(digits, 12));
    }
    const added = {id, ...problem, columns: {...problem.columns}};
    this.places.set(id, this.problems.push(added) - 1);
    this.changed = true;
    return added;
  }

  /**
   * Fills in what a problem lacks, and takes the fuller gold unless the problem is `listed` in a problem set. Returns
   * whether that changes how it is graded.
   */
  enrich(problem: Problem, {where, id, columns, missingImages, ...facts}: Partial<Incoming>, listed: boolean): boolean {
    const before = gradedBy(problem);
    if (facts.question && !problem.question) this.knownWordings = undefined;
    if (!listed && isFuller(facts.gold, problem)) problem.gold = undefined;
    const fill = (target: object, source: object): void => {
      for (const [key, value] of Object.entries(source)) {
        const current = Object.hasOwn(target, key) ? (target as Record<string, unknown>)[key] : undefined;
        if (value === undefined || value === "" || (current !== undefined && current !== "")) continue;
        Object.assign(target, {[key]: value});
        this.changed = true;
      }
    };
    if (facts.images && !missingImages && problem.missingImages) problem.images = problem.missingImages = undefined;
    fill(problem, problem.images || facts.images ? facts : {...facts, missingImages});
    fill(problem.columns, columns ?? {});
    return gradedBy(problem) !== before;
  }
}

/** All that a verdict on an answer or a program depends on. */
export function gradedBy({gold, choices, precision, tests}: Omit<Problem, "id">): string {
  return JSON.stringify([gold, choices, precision, tests]);
}

/** Of two spellings of one gold, the raw one is the longer: cleaning only drops. So the order of files cannot matter. */
function isFuller(gold: string | undefined, {gold: known, choices}: Problem): boolean {
  if (!gold || !known || gold === known || !goldsAgree(gold, known, choices)) return false;
  const [ours, theirs] = [gold, known].map((text) => Number(graderFor({gold: text, choices}).unreadable === null));
  return (ours - theirs || gold.length - known.length || (gold < known ? 1 : -1)) > 0;
}
