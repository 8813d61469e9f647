// The choice of queue. It all lives in the address.
import {html} from "htl";
import {AUDIT_THRESHOLD, auditProblems, tooFewSamples} from "../../../lib/labels/audit.js";
import type {LabelIndex} from "../../../lib/labels/log.js";
import {ORDERS, orderQueue, type Order} from "../../../lib/report/review/order.js";
import {loadQueue, QUEUES, RANDOM_SIZE, type QueueName, type QueueOptions} from "../../../lib/report/review/queues.js";
import {loadReadingQueue, type Part} from "../../../lib/report/review/reading-queue.js";
import {ReadingWalk} from "../../../lib/report/review/reading-walk.js";
import {parseScope} from "../../../lib/report/review/scope.js";
import {Walk} from "../../../lib/report/review/walk.js";
import type {BenchmarkSummary, Manifest} from "../../../lib/report/schema.js";
import {runsOf, type Scene} from "../../comparison/scene.js";
import {choice, controlBar, slider, toggle} from "../../ui/controls.js";
import {percent} from "../../ui/format.js";
import {getParam, setParams} from "../../ui/url.js";

export interface QueueChoice extends Required<QueueOptions>, Part {
  queue: QueueName | "estimate";
  order: Order;
  blind: boolean;
  /** Whether what others have labelled counts as done. */
  share: boolean;
}

const QUEUE_NAMES: Record<QueueChoice["queue"], string> = {
  estimate: "Estimate CoT-pass@k",
  audit: "The paper’s audit",
  exclusive: "Solved by one run only",
  random: "Random sample",
  disagreements: "Grader disagreements",
  conflicts: "Reviewers’ conflicts",
  invalid: "Right for the wrong reasons",
  filter: "From the traces page"
};

const ORDER_NAMES: Record<Order, string> = {effort: "Decisive first", problem: "By problem", shuffled: "Shuffled"};
const THRESHOLDS = [0.5, 1, 2, 3, 4, 5, 7.5, 10, 15, 20, 25, 50, 100];
const SIZES = [10, 25, 50, RANDOM_SIZE, 200, 500, 1000];
const LARGEST_TEAM = 8;
/** "1-1", "1-2", "2-2", "1-3" and so on. */
const PARTS = Array.from({length: LARGEST_TEAM}, (_, i) => i + 1).flatMap((team) =>
  Array.from({length: team}, (_, i) => `${i + 1}-${team}`)
);
/** The estimate's queue fetches this many unread problems at a time. */
const AHEAD = 200;

export interface OpenQueue {
  walk: Walk;
  /** Samples that belong in the queue, but whose text this report lacks. */
  withoutText: number;
}

interface QueueControls {
  element: HTMLElement;
  read(benchmark: string): QueueChoice;
  open(scene: Scene, choice: QueueChoice, labels: () => LabelIndex): Promise<OpenQueue>;
  /** A button that brings more traces into the queue that was opened last; null where there are none. */
  widener(): HTMLElement | null;
}

export function queueControls({traces}: Pick<Manifest, "traces">): QueueControls {
  const linked = getParam("scope");
  const offered = QUEUES.filter((name) => name !== "filter" || linked !== null || getParam("queue") === name);
  // An address that names no queue, but has the audit's settings or one of its traces, is the audit's.
  const audit = traces === "audit" || ["threshold", "order", "share", "trace"].some((name) => getParam(name) !== null);
  const queue = choice("Queue", ["estimate" as const, ...offered], {
    param: "queue",
    value: audit ? "audit" : "estimate",
    format: (name) => QUEUE_NAMES[name]
  });
  const threshold = slider("Accuracy below", THRESHOLDS, {
    param: "threshold",
    value: 100 * AUDIT_THRESHOLD,
    format: (value) => `${value}%`
  });
  const size = choice("Traces", SIZES, {param: "size", value: RANDOM_SIZE});
  const seed = choice("Seed", [...Array(10).keys()], {param: "seed"});
  const order = choice("Order", ORDERS, {param: "order", menu: true, format: (name) => ORDER_NAMES[name]});
  const part = choice("Your share", PARTS, {
    param: "part",
    format: (name) => (name === PARTS[0] ? "Every problem" : `Part ${name.replace("-", " of ")}`)
  });
  const blind = toggle("Blind", {param: "blind", value: true});
  const share = toggle("Skip what others labelled", {param: "share"});
  const again = toggle("Give a second opinion", {param: "again"});
  const element = controlBar(queue, threshold, size, seed, order, part, blind, share, again);
  /** The benchmark that the linked traces are of. */
  let home: string | undefined;
  let widen: {words: string; to?: number} | null = null;

  function read(benchmark: string): QueueChoice {
    home ??= benchmark;
    const estimate = queue.value === "estimate";
    setParams({queue: queue.value});
    threshold.hidden = queue.value !== "audit";
    size.hidden = seed.hidden = queue.value !== "random";
    order.hidden = estimate;
    part.hidden = again.hidden = !estimate;
    // These two are made of other people's labels.
    blind.hidden = queue.value === "invalid" || queue.value === "conflicts";
    share.hidden = blind.hidden || estimate;
    const [mine, team] = part.value.split("-").map(Number);
    return {
      queue: queue.value,
      threshold: threshold.value / 100,
      size: size.value,
      seed: seed.value,
      scope: benchmark === home ? parseScope(home, linked) : null,
      order: order.value,
      part: mine,
      team,
      blind: blind.value && !blind.hidden,
      share: estimate ? !again.value : share.value && !share.hidden
    };
  }

  async function open(scene: Scene, chosen: QueueChoice, labels: () => LabelIndex): Promise<OpenQueue> {
    const {report, summary} = scene;
    if (chosen.queue === "estimate") {
      const loaded = await loadReadingQueue(report, summary, runsOf(scene), labels(), {...chosen, ahead: AHEAD});
      widen = loaded.later > 0 ? {words: "Go on to the next problems"} : null;
      return {walk: new ReadingWalk(loaded, labels, !chosen.share), withoutText: loaded.withoutText};
    }
    const {items, withoutText} = await loadQueue(report, summary.name, chosen.queue, labels(), chosen);
    const to = chosen.queue === "audit" ? widerThreshold(summary, threshold.value) : undefined;
    widen = to === undefined ? null : {words: `Go on to accuracy below ${to}%`, to};
    const ordered = orderQueue(items, chosen.order, summary, report.manifest.runs);
    const options = {moveOn: chosen.order === "effort", share: chosen.share, settle: chosen.queue === "conflicts"};
    return {walk: new Walk(ordered, labels, options), withoutText};
  }

  function widener(): HTMLElement | null {
    if (!widen) return null;
    const {words, to} = widen;
    const goOn = (): void => {
      if (to !== undefined) threshold.value = to;
      element.dispatchEvent(new Event("input", {bubbles: true}));
    };
    return html`<button onclick=${goOn}>${words}</button>`;
  }
  return {element, read, open, widener};
}

/** The least threshold, in percent, at which the audit has a problem that it lacks at this one. */
function widerThreshold({runs}: Pick<BenchmarkSummary, "runs">, threshold: number): number | undefined {
  const readable = runs.filter(({holds}) => holds === "traces");
  const auditedAt = (stop: number): boolean[] => readable.flatMap(({n, c}) => auditProblems(n, c, stop / 100));
  const now = auditedAt(threshold);
  return THRESHOLDS.find((stop) => stop > threshold && auditedAt(stop).some((audited, i) => audited && !now[i]));
}

/** What a queue holds, to follow the number of its traces. */
export function describeQueue({queue, threshold, part, team}: QueueChoice, {runs}: BenchmarkSummary): string {
  const bound = percent(threshold, Number.isInteger(100 * threshold) ? 0 : 1);
  const small = runs.some(({n}) => n.some((size) => tooFewSamples(size, threshold)));
  const whose = team > 1 ? ` in part ${part} of the problems (each of the ${team} reviewers takes another part)` : "";
  return {
    estimate: `correct traces${whose}, in a random order, until each run has a valid one for the problem`,
    audit: `correct traces of problems that their run solves under ${bound} of the time${small ? ", or the rarest where n is too small for that" : ""}`,
    exclusive: "correct traces of problems that one run solved and the other never did",
    random: "correct traces, drawn at random from all runs",
    disagreements: "traces on which the dump’s verdict and passk’s differ",
    conflicts: "traces on which reviewers differ",
    invalid: "correct answers whose reasoning is labelled invalid",
    filter: "traces that the filter on the traces page selected"
  }[queue];
}
