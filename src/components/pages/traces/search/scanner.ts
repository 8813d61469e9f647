// A scan of traces as the reader sees it: a bar, a count and a way to cancel.
import {html} from "htl";
import {scanTraces, type ScannedSample, type ScanTask} from "../../../../lib/report/review/scan.js";
import type {TraceScope} from "../../../../lib/report/review/scope.js";
import type {Report} from "../../../../lib/report/report.js";
import {count, plural} from "../../../ui/format.js";
import {callWorker} from "../../../ui/worker-calls.js";

export interface ScanJob<Finding> {
  scope: TraceScope;
  /** The worker's address. It is sent `{task, ...settings}`, and gives one finding for each trace. */
  worker: string;
  settings?: object;
  onFound(found: [ScannedSample, Finding][]): void;
}

export interface Scanner extends HTMLElement {
  /** Replaces any scan in progress. Resolves to whether it read every trace. */
  run<Finding>(job: ScanJob<Finding>): Promise<boolean>;
  /** Ends any scan, and shows a message in place of its progress. */
  reset(message?: string): void;
}

export function scanner(report: Report): Scanner {
  let running: AbortController | null = null;
  const bar = html<HTMLProgressElement>`<progress aria-label="Traces read" hidden></progress>`;
  const cancel = html`<button type="button" hidden onclick=${() => running?.abort()}>Cancel</button>`;
  const words = html`<span role="status"></span>`;
  const element = html<Scanner>`<div class="controls small" style="align-items: center; min-height: 2.125rem">
    ${bar}${cancel}${words}
  </div>`;

  element.reset = (message = "") => {
    running?.abort();
    running = null;
    bar.hidden = cancel.hidden = true;
    words.textContent = message;
  };

  element.run = async <Finding>({scope, worker, settings, onFound}: ScanJob<Finding>) => {
    element.reset("Finding the traces…");
    const mine = (running = new AbortController());
    bar.removeAttribute("value");
    bar.hidden = cancel.hidden = false;
    const call = callWorker<{task: ScanTask}, Finding[]>(worker, mine.signal);
    let [read, lacking] = ["no traces", ""];
    try {
      for await (const step of scanTraces(report, scope, (task) => call({task, ...settings}), mine.signal)) {
        mine.signal.throwIfAborted();
        onFound(step.found);
        Object.assign(bar, {max: step.total || 1, value: step.done});
        read = `${count(step.done)} of ${plural(step.total, "trace")}`;
        lacking = step.withoutText ? ` This report has no text for ${plural(step.withoutText, "other sample")}.` : "";
        words.textContent = `Read ${read}…`;
      }
      element.reset(`Read ${read}.${lacking}`);
      return true;
    } catch (error) {
      const why = mine.signal.aborted ? "Cancelled" : `${(error as Error).message.replace(/\.$/, "")}. Stopped`;
      if (running === mine) element.reset(`${why} after ${read}, so any counts are incomplete.`);
      return false;
    }
  };
  return element;
}
