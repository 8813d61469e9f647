// Every known problem of one benchmark.
import {graderFor} from "../grading/index.js";
import type {Problem} from "../model/study.js";
import type {Source} from "./source.js";
import type {Incoming} from "./pairing.js";
import {goldsAgree} from "./sameness.js";
import {randomName, type Platform, type Storage} from "./storage.js";

export class Catalogue {
  /** Whether it differs from its file. */
  changed = false;
  private byId: Map<string, Problem>;

  constructor(public problems: Problem[]) {
    this.byId = new Map(problems.map((problem) => [problem.id, problem]));
  }

  static async read(source: Source, file: string | null): Promise<Catalogue> {
    const bytes = file ? await source.read(file) : new Uint8Array();
    const decoder = new TextDecoder();
    const problems: Problem[] = [];
    // Line by line, because the tests of a code benchmark can be longer than a string may be.
    for (let start = 0, end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1) {
      problems.push(JSON.parse(decoder.decode(bytes.subarray(start, end))));
    }
    return new Catalogue(problems);
  }

  async write(storage: Storage, name = `problems/${randomName()}.jsonl`): Promise<string> {
    const sink = await storage.create(name);
    const encoder = new TextEncoder();
    for (const problem of this.problems) await sink.write(encoder.encode(`${JSON.stringify(problem)}\n`));
    await sink.close();
    this.changed = false;
    return name;
  }

  get(id: string): Problem | undefined {
    return this.byId.get(id);
  }

  replace(problems: Problem[]): void {
    this.problems = problems;
    this.byId = new Map(problems.map((problem) => [problem.id, problem]));
    this.changed = true;
  }

  /**
   * Adds a new problem under its own id if that is free. Otherwise the id comes from its content, never from its place
   * in a file, so that links and labels outlive a reordering.
   */
  add({where, id, ...problem}: Incoming, platform: Platform): Problem {
    const content = JSON.stringify([problem.question, problem.gold, problem.choices, problem.images, id]);
    for (let digits = 8; id === undefined || this.byId.has(id); digits++) {
      id = platform.sha256(digits < 12 ? content : content + where + digits).slice(0, Math.min(digits, 12));
    }
    const added = {id, ...problem};
    this.problems.push(added);
    this.byId.set(id, added);
    this.changed = true;
    return added;
  }

  /**
   * Fills in what a problem lacks, and takes the fuller gold unless the problem is `listed` in a problem set. Returns
   * whether that changes how it is graded.
   */
  enrich(problem: Problem, {where, id, columns, missingImages, ...facts}: Partial<Incoming>, listed: boolean): boolean {
    const before = gradedBy(problem);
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
