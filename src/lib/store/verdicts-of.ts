// The verdicts that drawn samples will have once they are stored, for a sampler that cannot wait for that.
import {UNKNOWN} from "../model/sample.js";
import type {DrawnSample} from "./add-part.js";
import {answerPattern, matchAnswer} from "./answer-pattern.js";
import type {GradingJob} from "./grade-part.js";
import {findAnswer, gradeAnswers, Texts, type Ungraded} from "./grade.js";
import type {Store} from "./store.js";

export async function verdictsOf(
  store: Store,
  benchmark: string,
  drawn: readonly (Pick<DrawnSample, "problem" | "sample"> & {response: string; finish: string})[],
  {kind, settings, execute}: GradingJob
): Promise<boolean[]> {
  const catalogue = await store.catalogue(benchmark);
  if (kind === "code") {
    if (!execute) throw new Error("Programs cannot be graded without a runner.");
    async function* jobs() {
      for (const {problem, response} of drawn) yield {problem: catalogue.require(problem), response};
    }
    return (await execute(jobs(), drawn.length, settings.tests ?? "plus")).map(({correct}) => correct);
  }
  const [texts, pattern] = [new Texts(), settings.answerPattern && answerPattern(settings.answerPattern)];
  const samples = drawn.map(({problem, sample, response, finish}) => {
    const ungraded: Ungraded = {
      ...UNKNOWN,
      problem,
      sample,
      finish,
      trace: "",
      correct: false,
      own: null,
      lastNumber: null
    };
    if (pattern) matchAnswer(ungraded, response, texts, pattern);
    else findAnswer(ungraded, response, texts);
    return ungraded;
  });
  const graderOf = store.graders.ready(samples.length, (problem) => catalogue.require(problem), settings);
  gradeAnswers(samples, false, graderOf, settings);
  return samples.map(({passkCorrect}) => passkCorrect === true);
}
