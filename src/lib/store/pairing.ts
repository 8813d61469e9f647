// Which known problem each problem of a file is. A silent mismatch would ruin every comparison, so what cannot be
// told is refused.
import type {PairBy, Problem} from "../model/study.js";
import {Refusal} from "../refusal.js";
import {counted} from "../text/words.js";
import type {Catalogue, Incoming} from "./catalogue.js";
import {DIFFERENT, EQUAL, goldsAgree, likeness} from "./sameness.js";
import {Wordings} from "./wordings.js";

export interface Pairing {
  /** For each incoming problem, the index of the known one that it is, or −1 if it is new. */
  match: number[];
  /** Whether a question or a gold bore out any match. */
  confirmed: boolean;
  notices: string[];
}

export interface PairingOptions {
  pairBy?: PairBy;
  /** How many of the first known problems are a problem set, whose row numbers may serve as ids. */
  listed?: number;
  /** Whether the known problems all come from other files of the same run, of which this may be one more shard. */
  ownRun?: boolean;
  /** What a message calls the incoming side and the known side. */
  sides?: [string, string];
}

export function pairProblems(incoming: Incoming[], known: Catalogue, options: PairingOptions = {}): Pairing {
  const {pairBy, listed = 0, ownRun = false, sides: names = ["here", "in the study"]} = options;
  const none = incoming.map(() => -1);
  if (known.problems.length === 0) return {match: none, confirmed: false, notices: []};
  const sides = new Sides(incoming, known, names);
  const {match, byRow} = pairBy === "question" ? {match: none, byRow: false} : matchIds(incoming, known, listed);
  const pairs = match.flatMap((j, i) => (j < 0 ? [] : [[i, j] as const]));
  const clashes = pairs.filter(([i, j]) => sides.contradict(i, j));

  if (pairBy === "id" || (pairs.length > 0 && clashes.length === 0)) {
    const confirmed = pairs.some(([i, j]) => sides.comparable(i, j));
    const notices = byRow ? ["The ids are not those of the problem set, so they were taken as its row numbers."] : [];
    if (clashes.length > 0) {
      notices.push(
        `Paired by id as asked, although ${clashes.length} differ. ${sides.contrast(...clashes[0])} The study's question and gold stay.`
      );
    } else if (!confirmed && pairs.length > 0) {
      if (!pairBy && !byRow && oneApart(incoming, known)) {
        throw new Refusal(
          "Its ids and the study's are one apart, as if one side counted from 0 and the other from 1, and there is no question or gold to tell.",
          "Renumber this file, or give it a column of questions. If the ids are right as they are, pass --pair-by id.",
          incoming[0].where
        );
      }
      notices.push("Problems were paired by id alone: there is no question or gold on both sides to confirm it.");
    }
    return {match, confirmed, notices};
  }

  // Where the two sides number their problems apart, they may be shards of one benchmark, whose questions can recur.
  const shards = !pairBy && pairs.length === 0 && incoming.every(({id}) => id !== undefined);
  const byText = sides.matchQuestions(shards, ownRun);
  const taken = new Set(byText);
  const unexplained = clashes.find(([i, j]) => byText[i] < 0 && !taken.has(j));
  if (unexplained) {
    throw new Refusal(
      `The ids ${names[0]} do not name the same problems as ${names[1]} (${clashes.length} of ${pairs.length} differ), and the questions do not show which is which. ${sides.contrast(...unexplained)}`,
      "If this is another benchmark, name it with --benchmark. If the ids are right all the same, pass --pair-by id. To correct a gold, correct it in every dump. To match only on the question and keep the rest apart, pass --pair-by question.",
      incoming[unexplained[0]].where
    );
  }
  const count = byText.filter((j) => j >= 0).length;
  const why = clashes.length > 0 ? "its ids name other problems" : "its ids are absent, or not the study's";
  const notices =
    count > 0 && !pairBy ? [`Paired ${counted(count, "problem")} by question and gold, because ${why}.`] : [];
  return {match: byText, confirmed: count > 0, notices};
}

function matchIds(incoming: Incoming[], known: Catalogue, listed: number): {match: number[]; byRow: boolean} {
  const match = incoming.map(({id}) => known.placeOf(id));
  const inSet = match.filter((j) => j >= 0 && j < listed).length;
  const byRow = inSet === 0 ? listed > 0 : inSet < incoming.length && incoming.length === listed;
  if (!byRow) return {match, byRow: false};

  // `12` and `task_12` alike. Rows count from 0 if there is a row 0, and from 1 if only that fits.
  const parts = incoming.map(({id}) => /^(\D*)(\d+)$/.exec(id ?? "")).filter((part) => part !== null);
  if (parts.length < incoming.length || parts.some((part) => part[1] !== parts[0][1])) return {match, byRow: false};
  const rows = parts.map((part) => Number(part[2]));
  const checkable = incoming.every(({question}) => question);
  const first = rows.includes(0) ? 0 : rows.includes(listed) ? 1 : checkable ? 0 : NaN;
  const fits = rows.every((row) => row - first < listed) && new Set(rows).size === rows.length;
  return fits ? {match: rows.map((row) => row - first), byRow: true} : {match, byRow: false};
}

function oneApart(incoming: Incoming[], known: Catalogue): boolean {
  const shifted = (by: number): boolean => incoming.every(({id}) => known.get(`${Number(id) + by}`));
  return incoming.length === known.problems.length && (shifted(1) || shifted(-1));
}

/** Up to this many pairs, every pair is tried. */
const FEW_PAIRS = 10_000;
/** One of a run's many small shards is looked up only by words that at most this many questions have. */
const RARE = 20;

class Sides {
  private known: Problem[];
  private wordings: Wordings;

  constructor(
    private incoming: Incoming[],
    private catalogue: Catalogue,
    private names: [string, string]
  ) {
    this.known = catalogue.problems;
    this.wordings = new Wordings(incoming);
  }

  comparable(i: number, j: number): boolean {
    const [a, b] = [this.incoming[i], this.known[j]];
    return Boolean((a.question && b.question) || (a.gold && b.gold));
  }

  contradict(i: number, j: number): boolean {
    const golds = this.golds(i, j);
    return golds === false || this.questions(i, j, golds, true) === DIFFERENT;
  }

  contrast(i: number, j: number): string {
    const [a, b] = [this.incoming[i], this.known[j]];
    const [here, there] =
      this.questions(i, j, this.golds(i, j), true) === DIFFERENT
        ? differingParts(a.question ?? "", b.question ?? "").map((text) => `asks ${text}`)
        : [a, b].map(({gold}) => `has the gold ${excerpt(gold ?? "")}`);
    return `Problem ${a.id} ${here} ${this.names[0]}, but ${there} ${this.names[1]}.`;
  }

  /** For each incoming problem, the one known problem with its question and gold, or −1. */
  matchQuestions(shards: boolean, ownRun: boolean): number[] {
    const best = this.incoming.map((problem, i) => {
      // Comparing golds is the dearer step, so it is left to the questions that would match if they agreed.
      const alike = this.candidates(i, ownRun).filter((j) => this.questions(i, j, true));
      const scored = alike.map((j) => {
        const golds = this.golds(i, j);
        const score = golds === false ? DIFFERENT : (this.questions(i, j, golds) ?? DIFFERENT);
        return {j, score: score === DIFFERENT || (shards && differ(problem, this.known[j])) ? DIFFERENT : score};
      });
      const top = scored.reduce((most, {score}) => Math.max(most, score), DIFFERENT);
      const tied = scored.filter(({score}) => score === top && score !== DIFFERENT).map(({j}) => j);
      return {top, tied: tied.length > 1 ? tied.filter((j) => !differ(problem, this.known[j])) : tied};
    });

    const found = best.filter(({tied}) => tied.length > 0).length;
    if (shards && ownRun && 2 * found <= Math.min(this.incoming.length, this.known.length)) return best.map(() => -1);

    // A known problem goes to its closest claimant: one question can be the start of another.
    const strongest = new Map<number, number>();
    for (const {top, tied} of best) for (const j of tied) strongest.set(j, Math.max(top, strongest.get(j) ?? top));
    const claimed = new Map<number, number>();
    return best.map(({top, tied}, i) => {
      const [j, other] = tied.filter((j) => strongest.get(j) === top);
      if (j === undefined) return -1;
      if (other !== undefined)
        throw this.ambiguous(i, `problems ${this.known[j].id} and ${this.known[other].id} ${this.names[1]}`);
      const rival = claimed.get(j);
      if (rival !== undefined)
        throw this.ambiguous(i, `${this.incoming[rival].where} and problem ${this.known[j].id} ${this.names[1]}`);
      claimed.set(j, i);
      return j;
    });
  }

  private candidates(i: number, ownRun: boolean): number[] {
    const {incoming, known, catalogue} = this;
    const wording = this.wordings.at(i);
    if (!wording) return [];
    const equal = catalogue.wordings.equalTo(wording);
    if (equal) return equal;
    if (incoming.length * known.length <= FEW_PAIRS) return [...known.keys()];
    return catalogue.wordings.similarTo(wording, ownRun && known.length > RARE * incoming.length ? RARE : Infinity);
  }

  private ambiguous(i: number, others: string): Refusal {
    const {question, where} = this.incoming[i];
    return new Refusal(
      `The question ${excerpt(question ?? "")} and its gold are also those of ${others}, so it cannot be told which is which.`,
      "Give both dumps the same ids, and name their column with --map problem=COLUMN.",
      where
    );
  }

  /** Null where either side has none. */
  private golds(i: number, j: number): boolean | null {
    const [a, b] = [this.incoming[i], this.known[j]];
    return a.gold && b.gold ? goldsAgree(a.gold, b.gold, a.choices ?? b.choices) : null;
  }

  private questions(i: number, j: number, sameGold: boolean | null, sameId = false): number | null {
    const [a, b] = [this.incoming[i].question, this.known[j].question];
    if (!a || !b) return null;
    if (a === b) return EQUAL;
    const [ours, theirs] = [this.wordings.at(i), this.catalogue.wordings.at(j)];
    return ours && theirs ? likeness(ours, theirs, sameGold === true, sameId) : DIFFERENT;
  }
}

/** Whether two problems with one question show different images or offer different choices. */
function differ(a: Omit<Problem, "id">, b: Omit<Problem, "id">): boolean {
  const images = (problem: typeof a): string[] | undefined => problem.images ?? problem.missingImages;
  const unlike = (x?: string[], y?: string[]): boolean => Boolean(x && y && x.join("\n") !== y.join("\n"));
  return unlike(a.choices, b.choices) || (Boolean(a.images) === Boolean(b.images) && unlike(images(a), images(b)));
}

/** Text from a dump, shortened and quoted, with no control characters. */
export function excerpt(text: string, from = 0): string {
  const part = text.slice(from, from + 80).replace(/[\s\p{Cc}]+/gu, " ");
  return `“${from > 0 ? "…" : ""}${part}${from + 80 < text.length ? "…" : ""}”`;
}

/** Two texts, each from a little before they part. */
export function differingParts(a: string, b: string): [string, string] {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const from = same < 50 ? 0 : same - 20;
  return [excerpt(a, from), excerpt(b, from)];
}

export function describe({id, question}: {id?: string; question?: string}): string {
  return [id !== undefined && `id ${excerpt(id)}`, question && excerpt(question)].filter(Boolean).join(", ");
}
