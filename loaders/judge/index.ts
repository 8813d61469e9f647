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
import type {QueueItem} from "../../src/lib/report/review/queues.js";
import {labelsFor} from "../../src/lib/report/review/readings.js";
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
import {queueOf, type QueueChoice, type Strand} from "./queue.js";

export interface JudgeOptions extends Serving, Asking, QueueChoice, Pick<ClientOptions, "signal" | "timeScale"> {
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
  const labels = new Map(indexLabels(currentLabels(await readLabels(studyDir))));
  const own = ({key}: QueueItem): Label | undefined => labelBy(labels.get(key) ?? [], reviewer);
  const {strands, withoutText} = await queueOf(report, labels, options);
  const reached = (strand: Strand): QueueItem[] => strand(labelsFor(reviewer, labels, true));
  const unjudged = new Map<string, number>(withoutText ? [["the study has no text for it", withoutText]] : []);
  const givenUp = new Set<string>();
  const isShort = (item: QueueItem): boolean => votesOf(own(item)).length < wanted;
  const isMiscounted = (item: QueueItem): boolean =>
    !isShort(item) && Boolean(own(item)?.votes) && own(item)?.rule !== rule;
  const next = (strand: Strand): QueueItem | undefined =>
    reached(strand).find((item) => !givenUp.has(item.key) && (isShort(item) || isMiscounted(item)));
  if (strands.some(next) && !(await canWriteLabels(studyDir))) {
    throw new Refusal(
      "The study is read-only, so no label could be kept.",
      "Copy it to a folder that you can write to.",
      studyDir
    );
  }
  const append = labelWriter(studyDir);
  const write = async (voted: [QueueItem, Opinion[]][]): Promise<void> => {
    const given = voted.map(([item, opinions]) => relabel(reviewer, item, own(item), opinions, rule));
    await append(given);
    voted.forEach(([item], i) => {
      const others = labels.get(item.key)?.filter((label) => label !== own(item)) ?? [];
      labels.set(item.key, [...others, given[i]]);
    });
  };

  // Under another rule, the estimate's queue may reach further.
  const miscounted = (): QueueItem[] => strands.flatMap(reached).filter(isMiscounted);
  for (let items = miscounted(); items.length > 0; items = miscounted()) await write(items.map((item) => [item, []]));

  const missing = strands.filter(next);
  if (missing.length > 0) {
    const client = await Client.connect(options, {...options, warn: (message) => say(output, message)});
    const asked = await guidelinesOf(report);
    const progress = new Progress(options.queue === "estimate" ? "problems" : "traces", missing.length, output);
    const judge = async (item: QueueItem): Promise<void> => {
      const opinions: Opinion[] = [];
      try {
        const {kind} = report.manifest.benchmarks.find(({name}) => name === item.benchmark)!;
        const problem: Problem = (await report.problem(item.benchmark, item.problem))!.problem;
        if (!problem.question?.trim()) throw new Unjudged("its problem has no question");
        const steps = splitSteps((await report.trace(item.samples[0]))!, kind);
        const messages = await judgeMessages(problem, kind, steps, (name) => report.image(name), asked);
        for (let vote = votesOf(own(item)).length; vote < wanted; vote++) {
          const seed = firstSeed(item.key) + vote * TRIES;
          opinions.push(await askOpinion(client, options, {messages, steps, seed, asked}));
        }
        await write([[item, opinions]]);
      } catch (error) {
        if (!(error instanceof Unjudged)) throw error;
        unjudged.set(error.message, (unjudged.get(error.message) ?? 0) + 1);
        givenUp.add(item.key);
      }
    };
    const follow = async (strand: Strand): Promise<void> => {
      for (let item = next(strand); item; item = next(strand)) await judge(item);
      progress.add();
    };
    try {
      await runJobs(missing, client.concurrency, follow, (reason) => client.stop(reason));
    } finally {
      progress.end();
      await client.close();
    }
  }
  return {
    reviewer,
    labels: strands.flatMap(reached).flatMap((item) => own(item) ?? []),
    unjudged,
    all: independentLabels(await readLabels(studyDir))
  };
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
