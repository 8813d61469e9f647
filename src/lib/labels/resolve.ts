// From several opinions of one trace to the one that counts.
import type {Judgement, Label, Reviewer, Rule} from "./label.js";

export interface Resolution {
  /** Ambiguous also where the reviewers are split evenly. */
  reasoning: Judgement;
  /** The verdict on the final answer, after any overruling. */
  correct: boolean;
  by: Reviewer["kind"];
}

/**
 * People decide, and models only where no person has. Their settlement stands if there is one, and otherwise more than
 * half of them must agree. A reviewer who does not overrule the grader agrees with it.
 */
export function resolve(labels: readonly Label[], graded: boolean): Resolution | null {
  if (labels.length === 0) return null;
  const settlement = settlementOf(labels);
  const deciding = settlement ? [settlement] : withStanding(labels);
  return {
    reasoning: majority(deciding.map(({reasoning}) => reasoning)) ?? "ambiguous",
    correct: majority(deciding.map(({correct}) => correct ?? graded)) ?? graded,
    by: deciding[0].reviewer.kind
  };
}

/** The settlement that counts. A model's does not where a person has spoken. */
export function settlementOf(labels: readonly Label[]): Label | undefined {
  return withStanding(labels).find(({settles}) => settles);
}

/** Whether any two reviewers, people or models, differ on the reasoning or on the final answer, or once had to settle. */
export function inConflict(labels: readonly Label[], graded: boolean): boolean {
  return labels.some((label) => label.settles || differ(label, labels[0], graded));
}

/** A settled conflict opens again when a label that was not in view differs from the decision. */
export function isOpenConflict(labels: readonly Label[], graded: boolean): boolean {
  const opinions = labels.filter(({settles}) => !settles);
  const settlement = settlementOf(labels);
  if (!settlement) return inConflict(opinions, graded);
  return opinions.some((label) => !settlement.settles?.includes(label.id) && differ(label, settlement, graded));
}

function differ(a: Label, b: Label, graded: boolean): boolean {
  return a.reasoning !== b.reasoning || (a.correct ?? graded) !== (b.correct ?? graded);
}

function withStanding(labels: readonly Label[]): readonly Label[] {
  const people = labels.filter(({reviewer}) => reviewer.kind === "person");
  return people.length > 0 ? people : labels;
}

/**
 * A judge's repeated answers as one: valid if any, most or all of them are. It is ambiguous where the rule would be
 * met only by counting the ambiguous answers as valid, and under `majority` also on a tie.
 */
export function combineVotes(votes: readonly Judgement[], rule: Rule): Judgement {
  if (rule === "majority") return majority(votes) ?? "ambiguous";
  const [decisive, otherwise] = rule === "any" ? (["valid", "invalid"] as const) : (["invalid", "valid"] as const);
  return votes.includes(decisive) ? decisive : votes.includes("ambiguous") ? "ambiguous" : otherwise;
}

/** The value that more than half have. */
export function majority<T>(values: readonly T[]): T | undefined {
  return values.find((value) => 2 * values.filter((other) => other === value).length > values.length);
}
