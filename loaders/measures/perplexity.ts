// Scoring the responses that study.yaml names, under a served model.
import {SOLUTIONS} from "../../src/lib/measures/schema.js";
import type {StopRule} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import {readRunTable} from "../../src/lib/report/site/run-table.js";
import {ruleInForce} from "../../src/lib/report/site/stop-rule.js";
import {responseKey} from "../../src/lib/store/pooling.js";
import {recipeOf, type Recipe} from "../study/sample-config.js";
import {Journal} from "../sampling/journal.js";
import {askedHash, promptFor} from "../sampling/prompt.js";
import type {Job, Task} from "../sampling/tasks.js";
import type {Study} from "../study/study.js";
import {score} from "./score.js";
import {byResponse, textsOf, writtenBy, type Scored, type Written} from "./scored.js";
import {measurePath, readLines, setUp, type Setup} from "./setup.js";

/** Scoring holds every token's whole distribution in GPU memory, and too much at once kills the engine. */
const CONCURRENCY = 4;

export interface Scoring extends Setup {
  scoredBy: string;
  recipe: Recipe;
  path: string;
  wanted: Written[];
}

/** A score depends on the question and the text, and not on which run wrote it. */
type Line = Scored & {problem: string; asked: string; trace: string};

/** One for each entry and benchmark. The first samples of a problem are as good as any. */
export async function scorings(study: Study): Promise<Scoring[]> {
  const all: Scoring[] = [];
  for (const entry of study.config.measures?.perplexity ?? []) {
    const {run: scoredBy, samples = 16, of} = entry;
    const unknown = of.find((run) => run !== SOLUTIONS && !Object.hasOwn(study.config.runs, run));
    if (unknown) {
      throw new Refusal(
        `There is no run named “${unknown}”.`,
        `\`of\` takes runs, and \`${SOLUTIONS}\`.`,
        "study.yaml, measures.perplexity"
      );
    }
    for (const setup of await setUp(study, "perplexity", entry, 8)) {
      const {benchmark, problems} = setup;
      const recipe = recipeOf(setup.serving);
      const {model, template, templateArguments, addSpecialTokens} = recipe;
      const asking = [model, template.chat, template.text, template.system, templateArguments, addSpecialTokens];
      const wanted: Written[] = [];
      for (const run of of) {
        const most = Math.min(samples, (await stopRuleOf(study, benchmark, run))?.atLeast ?? Infinity);
        wanted.push(...(await writtenBy(study, benchmark, run, problems)).filter(({sample}) => sample < most));
      }
      const serving = {...setup.serving, concurrency: entry.concurrency ?? CONCURRENCY};
      const path = measurePath(study, "perplexity", [scoredBy, benchmark], asking);
      all.push({...setup, serving, scoredBy, recipe, wanted, path});
    }
  }
  return all;
}

async function stopRuleOf(study: Study, benchmark: string, run: string): Promise<StopRule | undefined> {
  const shown = study
    .view()
    .benchmarks.find(({name}) => name === benchmark)
    ?.runs.find((each) => each.run === run);
  return shown && ruleInForce(shown.parts, await readRunTable(study.store.storage, shown.parts, []), shown.asked);
}

export function readScores({path, problems}: Scoring): Map<string, Scored> {
  return byResponse(readLines<Line>(path, problems));
}

export function scoringTask(study: Study, scoring: Scoring): Task {
  const {benchmark, scoredBy, recipe, serving, wanted, kind, image} = scoring;
  const name = `perplexity under ${scoredBy} on ${benchmark}`;
  const held = readScores(scoring);
  const missing = byResponse(wanted.filter((written) => !held.has(responseKey(written))));
  const problems = new Map(scoring.problems.map((problem) => [problem.id, problem]));
  const journal = new Journal<Line>(scoring.path);
  return {
    name,
    serving,
    missing: missing.size,
    mostTokens: 0,
    async prepare(client) {
      const texts = await textsOf(study, scoring, missing);
      const jobs: Job[] = [];
      for (const [key, {problem: id, sample, trace}] of missing) {
        const problem = problems.get(id)!;
        if (problem.images?.length) {
          throw new Refusal(
            "A response to an image cannot be scored.",
            "Name `benchmarks` or `problems` with no images.",
            `${name}, problem ${id}`
          );
        }
        const prompt = await promptFor(problem, kind, recipe.template, image);
        const run: Job["run"] = async (done) => {
          const scored = await score(client, recipe, prompt, texts.get(key)!);
          if (scored.exceeds)
            client.warn(
              `${name}: responses that do not fit the context of ${scored.exceeds} tokens are left unscored.`
            );
          journal.append({problem: id, asked: askedHash(problem), trace, ...scored});
          done(scored.logprobs.length);
        };
        jobs.push({round: sample, run});
      }
      return jobs.sort((a, b) => a.round - b.round);
    },
    finish: () => journal.close()
  };
}
