// Checks a guessed reading against what the file holds. A reading that the file contradicts is refused or warned of.
import {extractAnswer, graderFor} from "../grading/index.js";
import {canVote, type Kind} from "../model/study.js";
import type {Count} from "../stats/count.js";
import {quote, shellWord, Unclear} from "./errors.js";
import type {Columns} from "./layout.js";
import type {Notices} from "./notices.js";
import type {DumpRecord, ReadOptions} from "./types.js";

/** How many samples are graded for the check, and how many of one problem. */
const [GRADED, GRADED_EACH] = [300, 6];
/** Fewer cases than this show nothing. */
const FEW = 5;

export class Doubts {
  /** Whether the golds speak against the verdicts. */
  isContradicted = false;
  /** The answers that the gold calls right, and wrong. `c` is how many of them the dump calls correct. */
  private right: Count = {n: 0, c: 0};
  private wrong: Count = {n: 0, c: 0};
  private unanswered = 0;
  private problems = new Map<string, Count & {answers: Set<string>}>();

  constructor(
    private columns: Columns,
    private options: ReadOptions,
    private notices: Notices
  ) {}

  note({problem, samples, benchmark, step}: DumpRecord, kind: Kind, gold?: string): void {
    const key = `${benchmark}\0${step}\0${problem.id ?? `${problem.question}\0${problem.gold}`}`;
    const tally = this.problems.get(key) ?? {n: 0, c: 0, answers: new Set<string>()};
    this.problems.set(key, tally);
    for (const {response, answer, correct, finish} of samples) {
      tally.c += correct ? 1 : 0;
      const graded = this.right.n + this.wrong.n + this.unanswered;
      if (++tally.n > GRADED_EACH || graded >= GRADED || !gold || !canVote(kind)) continue;
      const text = answer ?? (response && extractAnswer(response, {truncated: finish === "length"}).answer?.text);
      if (!text) {
        this.unanswered++;
        continue;
      }
      const grader = graderFor({...problem, gold}, {});
      const {outcome} = grader.grade(text);
      if (grader.unreadable || (outcome !== "correct" && outcome !== "wrong")) continue;
      tally.answers.add(grader.group(text));
      const side = outcome === "correct" ? this.right : this.wrong;
      side.n++;
      side.c += correct ? 1 : 0;
    }
  }

  end(): void {
    if (this.columns.correct) {
      this.checkAgreement(this.columns.correct.name);
      this.checkVariation(this.columns.correct.name);
    } else if (this.unanswered >= FEW && this.unanswered > this.right.n + this.wrong.n) {
      const {name} = this.columns.response ?? this.columns.answer ?? {name: ""};
      this.notices.say(
        `Check ${quote(name)}: ${this.unanswered} of the ${this.unanswered + this.right.n + this.wrong.n} samples that were tried have no final answer, and count as wrong. If another column has the responses or their answers, name it with --map.`
      );
    }
  }

  /** A grader can miss, so a guess is refused only where the verdicts say next to nothing about the answers. */
  private checkAgreement(column: string): void {
    const {right, wrong} = this;
    const [differing, all] = [right.n - right.c + wrong.c, right.n + wrong.n];
    if (differing < 2 || differing < all / 5) return;
    this.isContradicted = true;
    const problem = `${quote(column)} disagrees with the gold on ${differing} of the ${all} answers that were tried: it passes ${wrong.c} of ${wrong.n} wrong ones, and fails ${right.n - right.c} of ${right.n} right ones.`;
    const isBlind = right.n >= FEW && wrong.n >= FEW && right.c / right.n - wrong.c / wrong.n < 0.25;
    if (!isBlind || this.options.map?.correct || this.options.scorer)
      return this.notices.say(`Check the verdicts: ${problem} With --map correct=none they are graded here.`);
    const fix = `Pass --map correct=none to have them graded here, or --map ${shellWord(`correct=${column}`)} if it is the verdict.`;
    throw new Unclear(problem, fix, undefined, [{map: {correct: "none"}}]);
  }

  /** A vote's verdict, or a problem's score, repeated on each of its rows. */
  private checkVariation(column: string): void {
    const several = [...this.problems.values()].filter(({n}) => n > 1);
    if (several.some(({n, c}) => c > 0 && c < n)) return;
    const solved = several.filter(({c}) => c > 0);
    const samples = several.reduce((sum, {n}) => sum + n, 0);
    const isOdd =
      solved.filter(({answers}) => answers.size > 1).length > 1 ||
      (several.length >= 20 && samples >= 4 * several.length);
    if (!isOdd) return;
    this.notices.say(
      `Check the verdicts: ${quote(column)} never differs between a problem's samples, in ${several.length} problems. It may be the problem's score and not the sample's, or the samples may be greedy.`
    );
  }
}
