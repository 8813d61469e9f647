// One run's samples of one problem, grouped as they would vote.
import {canVote, type Kind} from "../model/study.js";
import type {SiteSample} from "./schema.js";

export interface AnswerGroup {
  /** The commonest way in which its answer is written; null for samples with no answer. */
  answer: string | null;
  correct: boolean;
  samples: SiteSample[];
}

/** Largest first. Correct samples are one group. Where there are no answers to group, the groups are the outcomes. */
export function answerGroups(samples: readonly SiteSample[], kind: Kind): AnswerGroup[] {
  const answered = canVote(kind) || samples.some(({counted}) => counted.group !== null);
  const groups = new Map<string | null | true, AnswerGroup & {spellings: Map<string, number>}>();
  for (const sample of samples) {
    const {correct} = sample;
    const outcome = correct ? "correct" : sample.outcome && sample.passkCorrect === false ? sample.outcome : "wrong";
    const {answer, group: name} = answered ? sample.counted : {answer: outcome, group: outcome};
    // Where many answers are right, the right ones are told apart too.
    const key = canVote(kind) || !answered ? correct || name : name && `${correct} ${name}`;
    if (!groups.has(key)) groups.set(key, {answer: null, correct, samples: [], spellings: new Map()});
    const group = groups.get(key)!;
    group.samples.push(sample);
    if (answer === null || key === null) continue;
    const {spellings} = group;
    spellings.set(answer, (spellings.get(answer) ?? 0) + 1);
    if (group.answer === null || spellings.get(answer)! > spellings.get(group.answer)!) group.answer = answer;
  }
  return [...groups.values()]
    .map(({answer, correct, samples}) => ({answer, correct, samples}))
    .sort((a, b) => b.samples.length - a.samples.length || Number(b.correct) - Number(a.correct));
}
