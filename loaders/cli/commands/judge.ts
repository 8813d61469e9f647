import {InvalidArgumentError, Option, type Command} from "commander";
import {Refusal} from "../../../src/lib/refusal.js";
import {AUDIT_THRESHOLD} from "../../../src/lib/labels/audit.js";
import {NAME_LIMIT, RULES} from "../../../src/lib/labels/label.js";
import {QUEUES, RANDOM_SIZE} from "../../../src/lib/report/review/queues.js";
import {parseScope} from "../../../src/lib/report/review/scope.js";
import type {JudgeOptions} from "../../judge/index.js";
import {name, wholeNumber} from "../arguments.js";

type Flags = Omit<JudgeOptions, "output" | "scope"> & {
  threshold: number;
  link?: string;
  tag?: string[];
  samples?: number;
};

const OF_A_QUEUE = ["queue", "run", "link", "threshold", "size", "seed", "votes", "rule"];

export function register(program: Command): void {
  const count = number("a whole number from 1", (value) => Number.isInteger(value) && value >= 1);
  const queues = ["estimate", ...QUEUES.filter((queue) => queue !== "filter")];
  program
    .command("judge")
    .summary("have a model label the reasoning of traces")
    .description(
      "have a model label the reasoning of a review queue, and answer the questions under tags in study.yaml; run it again to resume"
    )
    .argument("<study>", "the study's folder")
    .requiredOption("--server <url...>", "an OpenAI-compatible server, or several replicas")
    .requiredOption("--model <name>", "the model that judges")
    .option("--benchmark <name>", "only this benchmark")
    .addOption(new Option("--queue <name>", "which traces").choices(queues).default("audit"))
    .option("--run <name...>", "in the estimate's queue, only these runs")
    .addOption(
      new Option("--link <url>", "the traces behind a “Review these traces” link").conflicts(["queue", "benchmark"])
    )
    .option(
      "--threshold <percent>",
      "the audit queue's bound on accuracy",
      number("a percentage above 0", (value) => value > 0 && value <= 100),
      100 * AUDIT_THRESHOLD
    )
    .option("--size <n>", "traces in the random queue", count, RANDOM_SIZE)
    .option("--seed <n>", "the random queue's seed", wholeNumber(), 0)
    .option("--votes <n>", "times that each trace is judged", count, 3)
    .addOption(new Option("--rule <rule>", "how many votes must say valid").choices(RULES).default("majority"))
    .addOption(new Option("--tag <name...>", "only answer the questions of these tags").conflicts(OF_A_QUEUE))
    .option("--samples <n>", "ask a tag's question of only the first n samples of each problem and run", count)
    .option("--name <name>", "the reviewer's name on the labels (default: the model's)", name)
    .option(
      "--temperature <t>",
      "of the judge",
      number("a number from 0", (value) => value >= 0),
      0.6
    )
    .option("--max-tokens <n>", "in one reply, thinking included", count, 4096)
    .option("--concurrency <n>", "requests in flight on each replica", count)
    .addHelpText(
      "after",
      "\nExample:\n  passk judge my-study --server http://127.0.0.1:8000/v1 --model Qwen/Qwen3-32B --votes 3 --rule all\n\nA server's key is read from VLLM_API_KEY or OPENAI_API_KEY."
    )
    .action(judge);
}

async function judge(dir: string, {link, threshold, tag, ...flags}: Flags, command: Command): Promise<void> {
  const [
    {Study},
    {answeredText, answerQuestion, questionsOf},
    {judgeQueue},
    {judgedText},
    {servingShape},
    {openReport}
  ] = await Promise.all([
    import("../../study/study.js"),
    import("../../judge/questions.js"),
    import("../../judge/index.js"),
    import("../../judge/summary.js"),
    import("../../study/sample-config.js"),
    import("../../site/report.js")
  ]);
  const {error} = servingShape.server.safeParse(flags.server);
  if (error)
    throw new Refusal(
      "--server is not an address, or it holds a password or a query.",
      "Write it as http://127.0.0.1:8000/v1, with the key in VLLM_API_KEY."
    );
  if ((flags.name ?? flags.model).length > NAME_LIMIT) {
    throw new Refusal("The judge's name is too long.", `Give a --name of up to ${NAME_LIMIT} characters.`);
  }
  if (flags.run && flags.queue !== "estimate")
    throw new Refusal("--run is for the estimate's queue.", "Add --queue estimate, or leave out --run.");
  const linked = link === undefined ? null : {queue: "filter" as const, scope: scopeOf(link)};
  const options = {...flags, ...linked, threshold: threshold / 100, output: process.stderr};
  const onlyQueue = link !== undefined || command.getOptionValueSource("queue") === "cli";
  const questions = onlyQueue ? [] : questionsOf((await Study.open(dir)).config.tags, tag);
  if (flags.samples !== undefined && questions.length === 0)
    throw new Refusal("--samples is for a tag's question, and none is being asked.", "Name one with --tag.");
  // A link may filter on a tag.
  const report = await openReport(dir, {tags: link === undefined ? "none" : "all"});
  if (flags.run) await (await import("../../site/stats.js")).namedSummaries(report, {runs: flags.run});
  if (!tag) {
    const compared =
      link === undefined ? report : await (await import("../../sql/linked.js")).reportOfLink(dir, report, link);
    const judged = await judgeQueue(dir, compared, options).catch(inTermsOfFlags);
    console.log(judgedText(judged));
    if (judged.unjudged.size > 0) process.exitCode = 1;
  }
  for (const question of questions) {
    const answered = await answerQuestion(dir, report, question, options).catch(inTermsOfFlags);
    console.log(answeredText(answered));
    if (answered.unjudged.size > 0) process.exitCode = 1;
  }
}

/** The client's advice is about a run in study.yaml, and the judge has flags instead. */
function inTermsOfFlags(error: unknown): never {
  if (!(error instanceof Refusal && error.fix.includes("study.yaml"))) throw error;
  const fix = error.fix.includes("`temperature: 1`")
    ? "Add --temperature 1."
    : "Check the server, --server and --model, then run this again.";
  throw new Refusal(error.problem, fix, error.where);
}

function scopeOf(link: string): JudgeOptions["scope"] {
  const url = URL.canParse(link) ? new URL(link) : null;
  const benchmark = url?.searchParams.get("benchmark");
  const scope = benchmark ? parseScope(benchmark, new URLSearchParams(url!.hash.slice(1)).get("scope")) : null;
  if (scope) return scope;
  throw new Refusal(
    "--link holds no filter.",
    "On the traces page, copy the whole “Review these traces” link, and put it in quotes."
  );
}

function number(what: string, allows: (value: number) => boolean): (text: string) => number {
  return (text) => {
    if (text.trim() && allows(Number(text))) return Number(text);
    throw new InvalidArgumentError(`It must be ${what}.`);
  };
}
