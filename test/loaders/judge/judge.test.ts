import {appendFile, writeFile} from "node:fs/promises";
import {join} from "node:path";
import {Command} from "commander";
import {expect, it, onTestFinished, vi} from "vitest";
import {register} from "../../../loaders/cli/commands/judge.js";
import {judgeQueue} from "../../../loaders/judge/index.js";
import {readOpinion} from "../../../loaders/judge/prompt.js";
import {judgedText} from "../../../loaders/judge/summary.js";
import {labelWriter, readLabels} from "../../../loaders/labels/files.js";
import {openReport} from "../../../loaders/site/report.js";
import {newLabel} from "../../../src/lib/labels/label.js";
import {resolve} from "../../../src/lib/labels/resolve.js";
import {ada, hash} from "../../lib/report/review/fixtures.js";
import {failure, openAiReasoner} from "../../support/fake-hosted.js";
import {fakeVllm} from "../../support/fake-vllm.js";
import {addRows, CORRECT, LUCKY, reviewStudy, studyFolder} from "../../support/review-study.js";

const reply = (reasoning, more) => JSON.stringify({analysis: "Checked.", reasoning, step: null, reason: null, ...more});
const careful = ({prompt}) =>
  prompt.includes("1924") ? reply("invalid", {step: 2, reason: "arithmetic"}) : reply("valid");

async function setUp(options, study = reviewStudy) {
  const [dir, server] = [await study(), await fakeVllm(options)];
  onTestFinished(() => server.close());
  const report = await openReport(dir);
  const defaults = {
    server: server.url,
    model: "fake-model",
    queue: "audit",
    votes: 3,
    rule: "majority",
    temperature: 0.6,
    maxTokens: 500
  };
  const judge = (more) => judgeQueue(dir, report, {...defaults, timeScale: 0.001, output: {write() {}}, ...more});
  return {dir, server, judge};
}

it("labels the queue as a model, blind, with a seed for each vote", async () => {
  const {server, judge} = await setUp({respond: careful});
  const {labels} = await judge();
  expect(labels.map(({reasoning}) => reasoning)).toEqual(["invalid", ...Array(5).fill("valid")]);
  expect(labels[0]).toMatchObject({
    reviewer: {name: "fake-model", kind: "model"},
    trace: hash(LUCKY),
    step: 2,
    stepStart: LUCKY.indexOf("195"),
    reason: "arithmetic",
    votes: ["invalid", "invalid", "invalid"]
  });
  expect(new Set(server.requests.map(({seed}) => seed)).size).toBe(18);
  expect(JSON.stringify(server.requests)).toContain("[2] 195 + 367");
  expect(JSON.stringify(server.requests)).not.toMatch(/elder|pupil/);
});

it("gets the study's own guidelines and reasons", async () => {
  const study = async () => {
    const dir = await reviewStudy();
    const review = "review: {valid: Units match., guidelines: Ignore rounding., reasons: {units: a unit is lost}}\n";
    await appendFile(join(dir, "study.yaml"), review);
    return dir;
  };
  const respond = ({prompt}) => reply("invalid", {reason: prompt.includes("1924") ? "units" : "logic"});
  const {dir, server, judge} = await setUp({respond}, study);
  await judge({votes: 1});
  const asked = JSON.stringify(server.requests[0]);
  for (const words of [
    "- valid: Units match.",
    "Ignore rounding.",
    "- units: a unit is lost",
    '"enum":["units"]',
    "on a guess"
  ])
    expect(asked).toContain(words);
  expect(asked).not.toContain("misread");
  expect((await readLabels(dir)).flatMap(({reason}) => reason ?? [])).toEqual(["units"]);
});

it("resumes after a failure, adds votes, and changes its rule with no server", async () => {
  let votes = 0;
  const {dir, server, judge} = await setUp({
    respond: () => reply(votes++ < 7 ? "valid" : "invalid"),
    fault: (i) => i === 2 && 400
  });
  await expect(judge({votes: 1, concurrency: 1})).rejects.toThrow("refused");
  expect(await readLabels(dir)).toHaveLength(2);
  await judge({votes: 1});
  expect(votes).toBe(6);
  const tally = ({labels}) => labels.map(({reasoning}) => reasoning[0]).join("");
  expect(tally(await judge({concurrency: 1}))).toBe("viiiii");
  expect(votes).toBe(18);
  await server.close();
  expect([tally(await judge({rule: "any"})), tally(await judge({rule: "all"}))]).toEqual(["vvvvvv", "iiiiii"]);
});

it("reads the estimate's queue as far as a valid trace, and further under a stricter rule", async () => {
  // Every trace of “both” gets one vote against it, and the judge can say nothing of elder's trace of “third”.
  const seen = new Set();
  const respond = ({prompt}) => {
    if (prompt.includes("fox")) return "No idea.";
    const doubts = prompt.includes("the both number") && !seen.has(prompt);
    seen.add(prompt);
    return doubts ? reply("invalid") : careful({prompt});
  };
  const {server, judge} = await setUp({respond});
  const tally = async (options) => {
    const {labels, unjudged} = await judge({queue: "estimate", ...options});
    return [labels.map(({problem, reasoning}) => `${problem} ${reasoning}`).sort(), [...unjudged.values()]];
  };
  expect(await tally({run: ["pupil"]})).toEqual([["both valid", "easy valid", "third valid"], []]);
  expect(server.requests).toHaveLength(9);
  const others = ["easy valid", "easy valid", "third valid"];
  expect(await tally()).toEqual([["alone invalid", "both valid", "both valid", ...others], [1]]);
  expect(await tally({rule: "all"})).toEqual([["alone invalid", ...Array(4).fill("both invalid"), ...others], [1]]);
});

it("is scored against people, and never overrules them", async () => {
  const {dir, judge} = await setUp({respond: () => reply("valid")});
  const said = (problem, text, reasoning) =>
    newLabel(ada, {benchmark: "sums", problem, trace: hash(text)}, {reasoning});
  await labelWriter(dir)([said("alone", LUCKY, "invalid"), said("third", CORRECT.elder.third[0], "valid")]);
  const judged = await judge();
  expect(judgedText(judged)).toBe(
    "fake-model (model) has labelled 6 traces: 6 valid, 0 invalid, 0 ambiguous.\nIt agrees with people on 1 of 2 traces, a balanced accuracy of 50.0%."
  );
  const both = [...judged.all.values()].find(([{trace}]) => trace === hash(LUCKY));
  expect([both.length, resolve(both, true).reasoning]).toEqual([2, "invalid"]);
});

it.each([
  [{respond: () => "Looks fine to me."}, "the reply held no judgement"],
  [{respond: () => ({text: reply("valid"), finish: "length"})}, "cut off"],
  [{context: 501}, "too long"],
  [{software: "ollama", context: 100, respond: careful}, "too long"],
  [{respond: () => ({finish: "content_filter"})}, "moderation"]
])("gives no label for want of a judgement, case %#", async (options, cause) => {
  const {dir, judge} = await setUp(options);
  expect([...(await judge()).unjudged]).toEqual([[expect.stringContaining(cause), 6]]);
  expect(await readLabels(dir)).toEqual([]);
});

it("reads a judgement out of thinking and fences, and drops a step that does not exist", () => {
  const text = `<think>{"reasoning": "valid"}</think>\`\`\`json\n${reply("invalid", {step: 9, reason: "other"})}\n\`\`\``;
  expect(readOpinion(text, [{start: 0}])).toEqual({reasoning: "invalid", note: "Checked."});
});

it("does without a schema where the server takes none", async () => {
  const answer = (body) => body.response_format && failure(400, "This response_format type is unavailable now");
  const {server, judge} = await setUp({respond: careful, answer});
  expect((await judge({votes: 1, concurrency: 1})).labels).toHaveLength(6);
  expect(server.requests).toHaveLength(7);
});

it("reads a judgement that a reasoning parser took for thinking", async () => {
  const {judge} = await setUp({respond: careful, parser: true});
  expect((await judge({votes: 1})).labels).toHaveLength(6);
});

it("gives Ollama its token limit", async () => {
  const {judge} = await setUp({software: "ollama", respond: careful});
  expect([...(await judge({maxTokens: 5})).unjudged]).toEqual([[expect.stringContaining("cut off"), 6]]);
});

it.each([
  failure(403, "This input was flagged by moderation."),
  failure(400, "Invalid prompt: your prompt was flagged as potentially violating our usage policy.")
])("goes on past one flagged trace (status $status)", async (refusal) => {
  const {judge} = await setUp({respond: careful, answer: (body) => JSON.stringify(body).includes("1924") && refusal});
  const {labels, unjudged} = await judge();
  expect([labels.length, [...unjudged]]).toEqual([5, [["the server's moderation refused it", 1]]]);
});

it.each([
  {error: {code: 502, message: "The provider is overloaded."}},
  {choices: [{index: 0, finish_reason: "error", message: {content: "{"}}]}
])("spends no try on a failure inside a 200, case %#", async (json) => {
  const {server, judge} = await setUp({respond: careful, answer: (_, i) => i < 5 && {json}});
  expect((await judge({votes: 1, concurrency: 1})).labels).toHaveLength(6);
  expect(server.requests.slice(0, 6)).toEqual(Array(6).fill(server.requests[0]));
});

it("sends a problem's images", async () => {
  const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
  const {server, judge} = await setUp({respond: careful}, async () => {
    const dir = studyFolder();
    const problems = join(dir, "..", "problems.jsonl");
    await writeFile(join(dir, "..", "dot.png"), Buffer.from(png, "base64"));
    await writeFile(problems, JSON.stringify({id: "1", question: "How many dots?", answer: "1", image: "dot.png"}));
    await addRows(dir, "elder", [{problem: "1", response: "\\boxed{1}", correct: true}], {problems, kind: "visual"});
    return dir;
  });
  await judge({votes: 1});
  expect(server.requests[0].messages[1].content).toContainEqual({
    type: "image_url",
    image_url: {url: `data:image/png;base64,${png}`}
  });
});

async function command(options) {
  const {dir, server} = await setUp(options);
  const printed = vi.spyOn(console, "log").mockImplementation(() => undefined);
  vi.spyOn(process.stderr, "write").mockImplementation(() => true);
  onTestFinished(() => void vi.restoreAllMocks());
  const run = (...flags) => {
    const program = new Command().exitOverride();
    register(program);
    return program.parseAsync(["judge", dir, "--server", server.url, "--model", "fake-model", ...flags], {
      from: "user"
    });
  };
  return {run, printed};
}

it("names the flag that lets OpenAI's reasoning models judge", async () => {
  const {run, printed} = await command({software: "hosted", respond: careful, answer: openAiReasoner});
  await expect(run()).rejects.toThrow(/does not support 0.6.*\nAdd --temperature 1.$/);
  await run("--temperature", "1");
  expect(printed.mock.calls[0][0]).toContain("has labelled 6 traces");
});

it("runs as a command, on a link from the traces page", async () => {
  const {run, printed} = await command({respond: careful});
  const scope = new URLSearchParams({scope: JSON.stringify({problems: ["alone"], verdict: "correct"})});
  await run("--name", "J", "--link", `http://localhost/review.html?benchmark=sums&queue=filter#${scope}`);
  expect(printed.mock.calls[0][0]).toContain("J (model) has labelled 1 trace: 0 valid, 1 invalid");
  await expect(run("--run", "elder")).rejects.toThrow("Add --queue estimate");
  await expect(run("--queue", "estimate", "--run", "eldr")).rejects.toThrow("no run eldr");
  await expect(run("--votes", "0")).rejects.toThrow("whole number");
  await expect(run("--benchmark", "x")).rejects.toThrow("no benchmark named");
  await expect(run("--model", "absent")).rejects.toThrow(/no model named.*--model/s);
  await expect(run("--link", "nonsense")).rejects.toThrow("holds no filter");
});
