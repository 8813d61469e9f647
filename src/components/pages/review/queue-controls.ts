// The choice of queue. It all lives in the address.
import {html} from "htl";
import {AUDIT_THRESHOLD, tooFewSamples} from "../../../lib/labels/audit.js";
import {ORDERS, type Order} from "../../../lib/report/review/order.js";
import {QUEUES, RANDOM_SIZE, type QueueName, type QueueOptions} from "../../../lib/report/review/queues.js";
import {parseScope} from "../../../lib/report/review/scope.js";
import type {BenchmarkSummary} from "../../../lib/report/schema.js";
import {choice, controlBar, slider, toggle} from "../../ui/controls.js";
import {percent} from "../../ui/format.js";
import {getParam} from "../../ui/url.js";

export interface QueueChoice extends Required<QueueOptions> {
  queue: QueueName;
  order: Order;
  blind: boolean;
  share: boolean;
}

const QUEUE_NAMES: Record<QueueName, string> = {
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

interface QueueControls {
  element: HTMLElement;
  read(benchmark: string): QueueChoice;
  /** A button that takes the audit on to its next threshold; null where there is none. */
  widener(): HTMLElement | null;
}

export function queueControls(): QueueControls {
  const linked = getParam("scope");
  const offered = QUEUES.filter((name) => name !== "filter" || linked !== null || getParam("queue") === name);
  const queue = choice("Queue", offered, {param: "queue", format: (name) => QUEUE_NAMES[name]});
  const threshold = slider("Accuracy below", THRESHOLDS, {
    param: "threshold",
    value: 100 * AUDIT_THRESHOLD,
    format: (value) => `${value}%`
  });
  const size = choice("Traces", SIZES, {param: "size", value: RANDOM_SIZE});
  const seed = choice("Seed", [...Array(10).keys()], {param: "seed"});
  const order = choice("Order", ORDERS, {param: "order", menu: true, format: (name) => ORDER_NAMES[name]});
  const blind = toggle("Blind", {param: "blind", value: true});
  const share = toggle("Skip what others labelled", {param: "share"});
  /** The benchmark that the linked traces are of. */
  let home: string | undefined;

  function read(benchmark: string): QueueChoice {
    home ??= benchmark;
    threshold.hidden = queue.value !== "audit";
    size.hidden = seed.hidden = queue.value !== "random";
    // These two are made of other people's labels.
    blind.hidden = share.hidden = queue.value === "invalid" || queue.value === "conflicts";
    return {
      queue: queue.value,
      threshold: threshold.value / 100,
      size: size.value,
      seed: seed.value,
      scope: benchmark === home ? parseScope(home, linked) : null,
      order: order.value,
      blind: blind.value && !blind.hidden,
      share: share.value && !share.hidden
    };
  }

  function widener(): HTMLElement | null {
    const wider = THRESHOLDS.find((stop) => stop > threshold.value);
    if (queue.value !== "audit" || !wider) return null;
    const widen = (): void => {
      threshold.value = wider;
      threshold.dispatchEvent(new Event("input", {bubbles: true}));
    };
    return html`<button onclick=${widen}>Go on to accuracy below ${wider}%</button>`;
  }
  return {element: controlBar(queue, threshold, size, seed, order, blind, share), read, widener};
}

/** What a queue holds, to follow the number of its traces. */
export function describeQueue({queue, threshold}: QueueChoice, {runs}: BenchmarkSummary): string {
  const bound = percent(threshold, Number.isInteger(100 * threshold) ? 0 : 1);
  const small = runs.some(({n}) => n.some((size) => tooFewSamples(size, threshold)));
  return {
    audit: `correct traces of problems that their run solves under ${bound} of the time${small ? ", or the rarest where n is too small for that" : ""}`,
    exclusive: "correct traces of problems that one run solved and the other never did",
    random: "correct traces, drawn at random from all runs",
    disagreements: "traces on which the dump’s verdict and passk’s differ",
    conflicts: "traces on which reviewers differ",
    invalid: "correct answers whose reasoning is labelled invalid",
    filter: "traces that the filter on the traces page selected"
  }[queue];
}
