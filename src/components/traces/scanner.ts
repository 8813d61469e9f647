// A scan of traces as the reader sees it: a bar, a count and a way to cancel.
import {html} from "htl";
import {locateTraces, scanBlocks, type ScannedSample, type ScanTask} from "../../lib/report/review/scan.js";
import type {TraceScope} from "../../lib/report/review/scope.js";
import type {Report} from "../../lib/report/report.js";
import {count, plural} from "../ui/format.js";
import {callWorker} from "../ui/worker-calls.js";
import {sum} from "../../lib/stats/count.js";

export interface ScanJob<Found> {
  scope: TraceScope;
  /** The worker's address. It is sent `{task, ...settings}`, and gives one finding for each trace. */
  worker: string;
  settings?: object;
  /** How long the worker may take over one batch, and what to say if it takes longer. */
  patience?: {seconds: number; words: string};
  onFound(found: [ScannedSample, Found][]): void;
}

export interface Scanner extends HTMLElement {
  /** Replaces any scan in progress. Resolves to whether it read every trace. */
  run<Found>(job: ScanJob<Found>): Promise<boolean>;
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

  element.run = async <Found>({scope, worker, settings, patience, onFound}: ScanJob<Found>) => {
    element.reset("Finding the traces…");
    const mine = (running = new AbortController());
    bar.removeAttribute("value");
    bar.hidden = cancel.hidden = false;
    const call = callWorker<{task: ScanTask}, Found[]>(worker, mine.signal);
    const examine = (task: ScanTask): Promise<Found[]> => {
      const timer = patience && setTimeout(() => mine.abort(new Error(patience.words)), 1000 * patience.seconds);
      return call({task, ...settings}).finally(() => clearTimeout(timer));
    };
    let read = "no traces";
    try {
      const {blocks, withoutText} = await locateTraces(report, scope, {signal: mine.signal});
      const total = sum(blocks.map(({rows}) => rows.length));
      let done = 0;
      read = `0 of ${plural(total, "trace")}`;
      words.textContent = `Read ${read}…`;
      for await (const found of scanBlocks(report, blocks, examine)) {
        mine.signal.throwIfAborted();
        onFound(found);
        Object.assign(bar, {max: total, value: (done += found.length)});
        read = `${count(done)} of ${plural(total, "trace")}`;
        words.textContent = `Read ${read}…`;
      }
      mine.signal.throwIfAborted();
      element.reset(
        `Read ${read}.${withoutText ? ` This report has no text for ${plural(withoutText, "other sample")}.` : ""}`
      );
      return true;
    } catch (error) {
      const {name, message} = error as Error;
      const why = name === "AbortError" ? "Cancelled" : `${message.replace(/\.$/, "")}. Stopped`;
      if (running === mine) element.reset(`${why} after ${read}, so any counts are incomplete.`);
      return false;
    }
  };
  return element;
}
