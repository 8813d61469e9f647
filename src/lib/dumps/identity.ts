import {Refusal} from "../refusal.js";
import {quote, shellWord, Unclear} from "./errors.js";
import type {Columns} from "./layout.js";
import {normalName, ROW_IDS} from "./names.js";
import type {Notices} from "./notices.js";
import type {DumpProblem, ReadOptions} from "./types.js";

/** Catches, over the whole file, a choice of column that its first rows made look right. */
export class IdentityCheck {
  private golds = new Map<string, string | undefined>();
  private questions = new Set<string>();
  private doubtsId: boolean;
  private isRowId: boolean;
  private doubtsGold: boolean;

  constructor(
    private columns: Columns,
    {map = {}}: ReadOptions,
    isGuessed: boolean
  ) {
    const {problem, question, gold} = columns;
    this.isRowId = ROW_IDS.includes(normalName(problem?.name ?? ""));
    this.doubtsId = !map.problem && !!problem && !!question && (this.isRowId || isGuessed);
    this.doubtsGold = !map.gold && !columns.answer && /^(final)?answers?$/.test(normalName(gold?.name ?? ""));
  }

  note({id, question, gold, images, choices}: DumpProblem, benchmark = ""): void {
    if (id === undefined && question === undefined) {
      const {name} = (this.columns.problem ?? this.columns.question)!;
      throw new Refusal(
        `${quote(name)} is empty, so this row belongs to no problem.`,
        "Fill it in, or delete the row."
      );
    }
    if (!this.doubtsId && !this.doubtsGold) return;
    if (images || choices) this.doubtsId = false;
    const key = `${benchmark}\0${id ?? question}`;
    if (!this.golds.has(key)) {
      this.golds.set(key, gold);
      if (this.doubtsId) this.questions.add(`${benchmark}\0${question}\0${gold}`);
    } else if (this.doubtsGold && this.golds.get(key) !== gold && !images && !choices) {
      const {name} = this.columns.gold!;
      throw new Unclear(
        `${quote(name)} was taken as the gold, but one problem has both ${quote(this.golds.get(key))} and ${quote(gold)}.`,
        `If it is the model's answer, pass --map ${shellWord(`answer=${name}`)}. If these are two problems, give them ids of their own.`,
        undefined,
        [{map: {answer: name}}]
      );
    }
  }

  end(notices: Notices): void {
    if (!this.doubtsId || this.golds.size < 1.5 * this.questions.size) return;
    const {name} = this.columns.problem!;
    const problem = `${quote(name)} has ${this.golds.size} values for ${this.questions.size} questions, so it may number samples.`;
    const fix = `Pass --map problem=none to tell problems by their questions, or --map ${shellWord(`problem=${name}`)} to keep it.`;
    if (this.isRowId) throw new Unclear(problem, fix, undefined, [{map: {problem: "none"}}]);
    notices.say(`Check the problems: ${problem} ${fix}`);
  }
}
