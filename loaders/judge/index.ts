// `passk judge`: a model labels a queue. Each label holds its votes, so a second run asks only for what is missing.
import type {Problem} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import {
  labelBy,
  newLabel,
  type Judgement,
  type Label,
  type Opinion,
  type Reviewer,
  type Rule
} from "../../src/lib/labels/label.js";
import {independentLabels} from "../../src/lib/labels/agreement.js";
import {guidelinesOf} from "../../src/lib/labels/guidelines.js";
import {currentLabels, indexLabels, type LabelIndex} from "../../src/lib/labels/log.js";
import {orderQueue} from "../../src/lib/report/review/order.js";
import {loadQueue, type QueueItem, type QueueName, type QueueOptions} from "../../src/lib/report/review/queues.js";
import {combineVotes} from "../../src/lib/labels/resolve.js";
import {splitSteps} from "../../src/lib/report/review/steps.js";
import {publicName} from "../../src/lib/report/site/digest.js";
import type {Report} from "../../src/lib/report/report.js";
import {canWriteLabels, labelWriter, readLabels} from "../labels/files.js";
import {Client, type ClientOptions} from "../sampling/client.js";
import type {Serving} from "../study/sample-config.js";
import {Progress, say, type Output} from "../progress.js";
import {firstSeed} from "../sampling/request.js";
import {runJobs} from "../sampling/workers.js";
import {askOpinion, TRIES, Unjudged, type Asking} from "./ask.js";
import {judgeMessages} from "./prompt.js";

export interface JudgeOptions extends Serving, Asking, QueueOptions, Pick<ClientOptions, "signal" | "timeScale"> {
  queue: QueueName;
  benchmark?: string;
  votes: number;
  rule: Rule;
  /** The reviewer's name, by default the model's. */
  name?: string;
  output: Output;
}

export interface Judged {
  reviewer: Reviewer;
  /** The judge's labels of the queue, old and new. */
  labels: Label[];
  /** How many traces have none, by cause. */
  unjudged: Map<string, number>;
  /** Everyone's labels in the study, from before they saw another's. */
  all: LabelIndex;
}

export async function judgeQueue(studyDir: string, report: Report, options: JudgeOptions): Promise<Judged> {
  const {votes: wanted, rule, output} = options;
  const reviewer: Reviewer = {name: options.name ?? publicName(options.model), kind: "model"};
  const read = async (): Promise<LabelIndex> => indexLabels(currentLabels(await readLabels(studyDir)));
  const own = (labels: LabelIndex, {key}: QueueItem): Label | undefined => labelBy(labels.get(key) ?? [], reviewer);

  const before = await read();
  const {items, withoutText} = await queueOf(report, before, options);
  const unjudged = new Map<string, number>(withoutText ? [["the study has no text for it", withoutText]] : []);
  const isShort = (item: QueueItem): boolean => votesOf(own(before, item)).length < wanted;
  const missing = items.filter(isShort);
  const recounted = items.flatMap((item) => {
    const label = own(before, item);
    return !isShort(item) && label!.votes && label!.rule !== rule ? [relabel(reviewer, item, label, [], rule)] : [];
  });
  if (missing.length + recounted.length > 0 && !(await canWriteLabels(studyDir))) {
    throw new Refusal(
      "The study is read-only, so no label could be kept.",
      "Copy it to a folder that you can write to.",
      studyDir
    );
  }
  const write = labelWriter(studyDir);
  await write(recounted);

  if (missing.length > 0) {
    const client = await Client.connect(options, {...options, warn: (message) => say(output, message)});
    const asked = await guidelinesOf(report);
    const progress = new Progress("traces", missing.length, output);
    const judge = async (item: QueueItem): Promise<void> => {
      const earlier = own(before, item);
      const opinions: Opinion[] = [];
      try {
        const {kind} = report.manifest.benchmarks.find(({name}) => name === item.benchmark)!;
        const problem: Problem = (await report.problem(item.benchmark, item.problem))!.problem;
        if (!problem.question?.trim()) throw new Unjudged("its problem has no question");
        const steps = splitSteps((await report.trace(item.samples[0]))!, kind);
        const messages = await judgeMessages(problem, kind, steps, (name) => report.image(name), asked);
        for (let vote = votesOf(earlier).length; vote < wanted; vote++) {
          const seed = firstSeed(item.key) + vote * TRIES;
          opinions.push(await askOpinion(client, options, {messages, steps, seed, asked}));
        }
        await write([relabel(reviewer, item, earlier, opinions, rule)]);
      } catch (error) {
        if (!(error instanceof Unjudged)) throw error;
        unjudged.set(error.message, (unjudged.get(error.message) ?? 0) + 1);
      }
      progress.add();
    };
    try {
      await runJobs(missing, client.concurrency, judge, (reason) => client.stop(reason));
    } finally {
      progress.end();
      await client.close();
    }
  }
  const all = await read();
  return {
    reviewer,
    labels: items.flatMap((item) => own(all, item) ?? []),
    unjudged,
    all: independentLabels(await readLabels(studyDir))
  };
}

/** The one that is named, or all. */
export function benchmarksNamed({manifest}: Report, named?: string): string[] {
  const known = manifest.benchmarks.map(({name}) => name);
  if (named === undefined) return known;
  if (known.includes(named)) return [named];
  throw new Refusal(
    `The study has no benchmark named “${named}”.`,
    `Its benchmarks are: ${known.join(", ") || "none"}.`
  );
}

async function queueOf(
  report: Report,
  labels: LabelIndex,
  options: JudgeOptions
): Promise<{items: QueueItem[]; withoutText: number}> {
  const queue = {items: [] as QueueItem[], withoutText: 0};
  for (const benchmark of benchmarksNamed(report, options.scope?.benchmark ?? options.benchmark)) {
    const {items, withoutText} = await loadQueue(report, benchmark, options.queue, labels, options);
    queue.items = queue.items.concat(
      orderQueue(items, "effort", await report.summary(benchmark), report.manifest.runs)
    );
    queue.withoutText += withoutText;
  }
  return queue;
}

/** A label that this model gave in the workbench is one vote. */
function votesOf(label: Label | undefined): Judgement[] {
  return label ? (label.votes ?? [label.reasoning]) : [];
}

/** The step, the reason and the note are those of the first vote that agrees with the outcome. */
function relabel(
  reviewer: Reviewer,
  item: QueueItem,
  earlier: Label | undefined,
  opinions: Opinion[],
  rule: Rule
): Label {
  const votes = [...votesOf(earlier), ...opinions.map(({reasoning}) => reasoning)];
  const reasoning = combineVotes(votes, rule);
  const {step, stepStart, reason, note} = [earlier, ...opinions].find((vote) => vote?.reasoning === reasoning) ?? {};
  const opinion = {reasoning, correct: earlier?.correct, step, stepStart, reason, note, blind: true, votes, rule};
  return newLabel(reviewer, item, opinion, earlier);
}
