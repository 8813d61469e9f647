// One run's samples of one problem, grouped as they would vote.
import {canVote, standingGrader, type Kind} from "../model/study.js";
import type {Sample} from "../model/sample.js";

export interface AnswerGroup<S> {
  /** The commonest way in which its answer is written; null for samples with no answer. */
  answer: string | null;
  correct: boolean;
  samples: S[];
}

/** The answer that the standing verdict rests on. Where the dump gave none, it is the one that this grader read. */
export function standingAnswer(sample: Sample, regrade: boolean): {answer: string | null; group: string | null} {
  const ours = standingGrader(regrade, sample.dumpCorrect, sample.passkCorrect) === "passk";
  if (ours) return {answer: sample.answer, group: sample.group};
  return {answer: sample.dumpAnswer ?? (sample.dumpGroup === null ? null : sample.answer), group: sample.dumpGroup};
}

/** Largest first. Correct samples are one group. Where answers cannot vote, the groups are the outcomes. */
export function answerGroups<S extends Sample>(samples: readonly S[], kind: Kind, regrade: boolean): AnswerGroup<S>[] {
  const groups = new Map<string | null | true, AnswerGroup<S> & {spellings: Map<string, number>}>();
  for (const sample of samples) {
    const {correct} = sample;
    const outcome = correct ? "correct" : sample.outcome && sample.passkCorrect === false ? sample.outcome : "wrong";
    const {answer, group: name} = canVote(kind) ? standingAnswer(sample, regrade) : {answer: outcome, group: outcome};
    const key = correct || name;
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
