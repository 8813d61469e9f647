// A reviewer answers a tag's question about random traces, without seeing what the judge said.
import {html} from "htl";
import {CHECKS_FILE, latestAnswers, TAGS_PATH, textKey, type Asked, type TagAnswer} from "../../../lib/model/tag.js";
import {quoted} from "../../../lib/report/sql/column.js";
import type {Scene} from "../../comparison/scene.js";
import {queryOn} from "../../db/query.js";
import {problemView} from "../../traces/problem-view.js";
import {loadRenderer} from "../../traces/trace-text.js";
import {traceView} from "../../traces/trace-view.js";
import {saveFile} from "../../ui/download.js";
import {count, percent} from "../../ui/format.js";
import {sendToStudy} from "../../ui/served.js";
import {empty, slot} from "../../ui/states.js";
import {browserStorage, storedUnder, tryToStore} from "../../ui/storage.js";

/** Each ten traces hold five of the judge's yeses and five of its noes, so that a rare answer is checked too. */
const OF_EACH = 5;
const LONGEST_QUEUE = 500;

type Judged = Asked & {said: boolean};

export async function judgeCheck(scene: Scene, column: string, question: string): Promise<HTMLElement> {
  const {report, summary} = scene;
  const queue = await randomTraces(scene, column, question);
  const prefix = `passk:tag-check:${report.manifest.id}:`;
  const published = (await report.attachment<TagAnswer[]>(CHECKS_FILE)) ?? [];
  const unsaved = new Map(storedChecks(prefix).map((check) => [textKey(check), check]));
  const checks = latestAnswers([...published, ...unsaved.values()], textKey);
  const [tally, bench, kept] = [html`<p role="status"></p>`, slot(), slot()];
  const done: Judged[] = [];
  let current: Judged | undefined;

  async function record(answer: boolean): Promise<void> {
    if (!current) return;
    const {said, ...asked} = current;
    const [key, check] = [textKey(asked), {...asked, answer, model: null, time: new Date().toISOString()}];
    checks.set(key, check);
    unsaved.set(key, check);
    done.push(current);
    show(queue.find((trace) => !checks.has(textKey(trace))));
    // If the browser will not keep it, the server may still take it, and the download does.
    tryToStore(prefix + key, JSON.stringify(check));
    await kept.show(flush());
  }

  /** Hands the browser's checks to the study, and says where they are if it cannot. */
  async function flush(): Promise<Node> {
    let why = "A published site cannot save checks.";
    for (const [key, check] of unsaved) {
      const saved = await sendToStudy(TAGS_PATH, {check}).catch((error: Error) => void (why = error.message));
      if (!saved) break;
      if (unsaved.get(key) !== check) continue;
      unsaved.delete(key);
      browserStorage()?.removeItem(prefix + key);
    }
    if (unsaved.size === 0) return new Text();
    const lines = () => Array.from(unsaved.values(), (check) => `${JSON.stringify(check)}\n`).join("");
    const download = () => saveFile(`check-${Date.now()}.jsonl`, lines(), "application/jsonl");
    return html`<p class="small muted">
      ${why} Yours are in this browser. <button onclick=${download}>Download</button> them into the study’s tags folder.
    </p>`;
  }

  function show(trace: Judged | undefined): void {
    current = undefined;
    tally.textContent = agreement(queue, checks);
    const view = trace ? traceToCheck(scene, trace) : Promise.resolve(empty("There is no further trace to check."));
    // An answer counts only once its trace is on the screen.
    void bench.show(view).then(() =>
      view.then(
        (shown) => bench.contains(shown) && (current = trace),
        () => {}
      )
    );
  }

  const ontoggle = (): void => show(queue.find((trace) => !checks.has(textKey(trace))));
  tally.textContent = agreement(queue, checks);
  void kept.show(flush());
  return html`<section class="judge-check">
    <h2>Is the judge right?</h2>
    ${tally}
    <details ontoggle=${ontoggle}>
      <summary>Check a random few of ${summary.name}</summary>
      <div class="controls">
        <strong>${question}</strong>
        <button onclick=${() => record(true)}>Yes</button>
        <button onclick=${() => record(false)}>No</button>
        <button onclick=${() => done.length > 0 && show(done.pop())}>Back</button>
      </div>
      ${bench}
    </details>
    ${kept}
  </section>`;
}

/** In the order of their hashes, which is random and the same for everyone. */
async function randomTraces({report, summary}: Scene, column: string, question: string): Promise<Judged[]> {
  const said = quoted(column);
  const result = await queryOn(report, summary.name)(
    `WITH judged AS (
       SELECT DISTINCT ON (problem, trace) benchmark, run, problem, sample_index AS sample, trace, ${said} AS said
       FROM samples WHERE benchmark = ? AND ${said} IS NOT NULL ORDER BY run, sample_index
     ) FROM judged
     ORDER BY (row_number() OVER (PARTITION BY said ORDER BY trace, problem) - 1) // ${OF_EACH}, reverse(trace), problem
     LIMIT ${LONGEST_QUEUE}`,
    [summary.name]
  );
  return result.rows().map((row) => ({question, ...row}) as Judged);
}

async function traceToCheck({report, summary}: Scene, {problem, trace}: Judged): Promise<HTMLElement> {
  const [detail] = await Promise.all([report.problem(summary.name, problem), loadRenderer()]);
  const sample = detail?.samples.find((each) => each.trace === trace && each.text);
  const text = sample && (await report.trace(sample));
  if (!detail || text == null) throw new Error("This site was published without this trace.");
  const {gold, solution, ...asked} = detail.problem;
  return html`<div>
    ${problemView(report, asked, {kind: summary.kind})}${traceView({text, kind: summary.kind, unfold: true})}
  </div>`;
}

function agreement(queue: Judged[], checks: Map<string, TagAnswer>): string {
  const sides = [true, false].flatMap((said) => {
    const answers = queue.flatMap((trace) => (trace.said === said && checks.get(textKey(trace))) || []);
    const agreed = answers.filter(({answer}) => answer === said).length;
    const share = `${count(agreed)} of ${count(answers.length)} (${percent(agreed / answers.length, 0)})`;
    return answers.length > 0 ? `Where it said ${said ? "yes" : "no"}, reviewers agree on ${share}.` : [];
  });
  return sides.join(" ") || "No one has checked its answers yet, so its accuracy is unknown.";
}

function storedChecks(prefix: string): TagAnswer[] {
  return storedUnder(prefix).map(([, json]) => JSON.parse(json) as TagAnswer);
}
