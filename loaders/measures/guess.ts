// The guess probe: the model's reply is begun for it, so that it must answer with no reasoning.
import {extractAnswer, graderFor} from "../../src/lib/grading/index.js";
import type {GuessProbe} from "../../src/lib/measures/schema.js";
import {showsWorking} from "../../src/lib/measures/working.js";
import {canVote} from "../../src/lib/model/study.js";
import {closingBrace} from "../../src/lib/text/formulas.js";
import {thinkingMarkers} from "../../src/lib/text/thinking.js";
import {recipeOf} from "../study/sample-config.js";
import type {Study} from "../study/study.js";
import {probeResults, type Probe} from "./probe.js";
import {measurePath, setUp} from "./setup.js";

const LEAD_IN = "The final answer is \\boxed{";

type Guessing = Probe<{response: string; finish: string}> & {leadIn: string; below: number};

/** One for each benchmark that has answers to guess. */
export async function guessProbes(study: Study): Promise<Guessing[]> {
  const entry = study.config.measures?.guess;
  if (!entry) return [];
  const {run, n = 128, below = 0.05, lead_in: leadIn = LEAD_IN, max_tokens = 32} = entry;
  const setups = await setUp(study, "guess", entry, Infinity);
  return setups
    .filter(({kind}) => canVote(kind))
    .map((setup) => {
      const {benchmark, serving, problems} = setup;
      const recipe = recipeOf({...serving, max_tokens, stop: ["\n", serving.stop ?? []].flat()});
      return {
        ...setup,
        name: `guess probe of ${run} on ${benchmark}`,
        identity: ["guess", run, benchmark],
        path: measurePath(study, "guess", [run, benchmark], recipe, leadIn),
        problems: problems.filter(({gold}) => gold !== undefined),
        batch: entry.batch ?? study.config.runs[run]?.sample?.batch,
        reduce: ({response, finish}) => ({response, finish}),
        ...{run, recipe, n, leadIn, below}
      };
    });
}

/** Graded when read, so that a corrected gold or a newer grader needs no new answers. */
export async function guessResults(study: Study, only?: string): Promise<GuessProbe[]> {
  return (await guessProbes(study)).flatMap((probe) => {
    const {benchmark, run, leadIn, below, problems} = probe;
    if (only !== undefined && benchmark !== only) return [];
    const results = probeResults(probe);
    const n = results[0]?.length;
    if (!n) return [];
    const c = problems.map((problem, i) => {
      const grader = graderFor(problem, study.grading(benchmark, run).settings);
      const forms = [problem.gold ?? [], problem.choices ?? []].flat();
      return results[i].filter(({response, finish}) => {
        const text = firstAnswer(leadIn, response);
        // An answer that the token limit cut may have been the start of a longer number, or of a sum.
        const {answer} = extractAnswer(text, {truncated: finish === "length"});
        if (!answer || !grader.grade(answer.text).correct) return false;
        return !showsWorking(text.slice(leadIn.length, answer.end), forms);
      }).length;
    });
    return {benchmark, run, leadIn, n, below, problems: problems.map(({id}) => id), c};
  });
}

/** The lead-in and its completion, up to the brace that closes it: what follows may be second thoughts. */
export function firstAnswer(leadIn: string, response: string): string {
  // A reasoning parser can take the answer for thinking, and llama-server repeats the lead-in.
  const said = thinkingMarkers(response).reduceRight(
    (text, {start, end}) => text.slice(0, start) + text.slice(end),
    response
  );
  const text = said.startsWith(leadIn) ? said : leadIn + said;
  if (!leadIn.endsWith("{")) return text;
  const close = closingBrace(text, leadIn.length - 1);
  return close < 0 ? text : text.slice(0, close + 1);
}
