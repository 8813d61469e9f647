import {Refusal} from "../refusal.js";
import {quote, shellWord} from "./errors.js";
import type {Notices} from "./notices.js";
import {toNumber} from "./values.js";

const RIGHT = /^(true|t|yes|y|correct|right|pass|passed|success|wahr|vrai|verdadero|✓|✔|✅)$/i;
const WRONG = /^(false|f|no|n|incorrect|wrong|fail|failed|failure|error|timeout|falsch|faux|falso|✗|✘|❌)$/i;

/** Turns a column's scores into verdicts. Only a full score is correct, unless a threshold is given. */
export class Verdicts {
  private anyFull = false;
  private highest = {score: 0, where: ""};

  constructor(
    private column: string,
    private notices: Notices,
    private threshold?: number
  ) {}

  /** Undefined for an empty cell. */
  read(value: unknown, where: string): boolean | undefined {
    if (typeof value === "boolean") return value;
    if (typeof value === "string" && RIGHT.test(value.trim())) return true;
    if (typeof value === "string" && WRONG.test(value.trim())) return false;
    const score = toNumber(value);
    if (score === undefined) return undefined;
    if (Number.isNaN(score)) {
      throw new Refusal(
        `${quote(value)} in ${quote(this.column)} is not a verdict.`,
        "Name a column of true and false with --map correct=COLUMN, or pass --map correct=none to have them graded."
      );
    }
    if (this.threshold !== undefined) return score >= this.threshold;
    // A reward in single precision, summed from parts, can miss 1 by a rounding.
    if (Math.abs(score - 1) < 1e-6) return (this.anyFull = true);
    if (score > 1) throw this.unclear(`has a score of ${score}, so 1 may not be the mark of a correct answer`, score);
    if (score > this.highest.score) this.highest = {score, where};
    if (score !== 0 && score !== -1)
      this.notices.count(`Scores in ${quote(this.column)} other than 0 and 1 were counted as wrong`, where);
    return false;
  }

  /** Scores that come near 1 and never reach it are a reward model's, or on another scale. */
  end(): void {
    const {score, where} = this.highest;
    if (!this.anyFull && score > 0.5) throw this.unclear(`never reaches 1: its highest is ${score} (${where})`, score);
  }

  private unclear(cause: string, score: number): Refusal {
    const flag = `--map ${shellWord(`correct=${this.column}>=${score}`)}`;
    return new Refusal(
      `${quote(this.column)} ${cause}.`,
      `Give the lowest score of a correct answer, as in ${flag}, or pass --map correct=none to have them graded.`
    );
  }
}
