import {quote, shellWord, Unclear} from "./errors.js";
import type {Notices} from "./notices.js";
import {toNumber} from "./values.js";

const RIGHT = /^(true|t|yes|y|correct|right|pass|passed|success|wahr|vrai|verdadero|✓|✔|✅)$/i;
const WRONG = /^(false|f|no|n|incorrect|wrong|fail|failed|failure|error|timeout|falsch|faux|falso|✗|✘|❌)$/i;

/** Whether a value says right or wrong as it stands. */
export function isVerdict(value: unknown): boolean {
  if (typeof value === "string" && value.length > 1 && (RIGHT.test(value.trim()) || WRONG.test(value.trim())))
    return true;
  return typeof value === "boolean" || toNumber(value) === 0 || toNumber(value) === 1;
}

/** Turns a column's scores into verdicts. Only a full score is correct, unless a threshold is given. */
export class Verdicts {
  private anyFull = false;
  private first?: {score: number; where: string};
  private highest = {score: 0, where: ""};

  constructor(
    private column: string,
    private notices: Notices,
    private threshold?: number,
    private hasGold = false
  ) {}

  /** Undefined for an empty cell. */
  read(value: unknown, where: string): boolean | undefined {
    if (typeof value === "boolean") return value;
    if (typeof value === "string" && RIGHT.test(value.trim())) return true;
    if (typeof value === "string" && WRONG.test(value.trim())) return false;
    const score = toNumber(value);
    if (score === undefined) return undefined;
    if (Number.isNaN(score)) {
      throw new Unclear(
        `${quote(value)} in ${quote(this.column)} is not a verdict.`,
        "Name a column of true and false with --map correct=COLUMN, or pass --map correct=none to have them graded.",
        undefined,
        [{map: {correct: "none"}}]
      );
    }
    if (this.threshold !== undefined) return score >= this.threshold;
    // A reward in single precision, summed from parts, can miss 1 by a rounding.
    if (Math.abs(score - 1) < 1e-6) return (this.anyFull = true);
    if (score > 1 && this.highest.score <= 1) this.first = {score, where};
    if (score > this.highest.score) this.highest = {score, where};
    if (score !== 0 && score !== -1)
      this.notices.count(`Scores in ${quote(this.column)} other than 0 and 1 were counted as wrong`, where);
    return false;
  }

  /** Scores that pass 1, or come near it and never reach it, are a reward model's, or on another scale. */
  end(): void {
    const {score, where} = this.highest;
    if (this.first)
      throw this.unclear(
        `has a score of ${this.first.score} (${this.first.where}), so 1 may not be the mark of a correct answer`,
        score
      );
    if (!this.anyFull && score > 0.5) throw this.unclear(`never reaches 1: its highest is ${score} (${where})`, score);
  }

  private unclear(cause: string, score: number): Unclear {
    const correct = `${this.column}>=${score}`;
    // Where a gold can settle it, no threshold is guessed. Failing that, only a whole score can be the full marks.
    const remedies = [...(this.hasGold ? ["none"] : []), ...(Number.isInteger(score) ? [correct] : []), "none"];
    return new Unclear(
      `${quote(this.column)} ${cause}.`,
      `Give the lowest score of a correct answer, as in --map ${shellWord(`correct=${correct}`)}, or pass --map correct=none to have them graded.`,
      undefined,
      remedies.map((column) => ({map: {correct: column}}))
    );
  }
}
