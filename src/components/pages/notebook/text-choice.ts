// Which responses the `traces` table holds, and how far their loading has come.
import {html} from "htl";
import {comparisonParams} from "../../../lib/model/comparison.js";
import type {Report} from "../../../lib/report/report.js";
import type {TextProgress, TextSelection} from "../../../lib/report/sql/text.js";
import {comparisonControl} from "../../comparison/control.js";
import {runsOf} from "../../comparison/scene.js";
import {choice, controlBar} from "../../ui/controls.js";
import {decimal, list} from "../../ui/format.js";

export interface TextChoice extends HTMLElement {
  /** `note` says so where the table has less than all the study's text. */
  selection(): Promise<TextSelection & {note?: string}>;
}

export function textChoice(report: Report): TextChoice {
  const holds = choice("The traces table holds the text of", ["study", "comparison"], {
    param: "text",
    menu: true,
    format: (what) => (what === "study" ? "the whole study" : "one comparison")
  });
  const comparison = comparisonControl(report);
  const bar = html<HTMLProgressElement>`<progress aria-label="Text loaded" hidden></progress>`;
  const words = html`<span class="muted" role="status">It is loaded when a query first reads it.</span>`;
  const reveal = () => (comparison.hidden = holds.value === "study");
  holds.addEventListener("input", reveal);
  reveal();

  function onProgress({characters, bytes, done}: TextProgress): void {
    const megabytes = (size: number) => `${decimal(size / 1e6, size < 1e5 ? 3 : 1)} MB`;
    Object.assign(bar, {value: done, hidden: done === 1});
    words.textContent = `${done < 1 ? "Loading" : "Loaded"} ${megabytes(characters)} of text, a download of ${megabytes(bytes)}.`;
  }

  async function selection(): ReturnType<TextChoice["selection"]> {
    const published = report.manifest.traces === "audit" ? "traces holds only those of the audit queue" : undefined;
    if (holds.value === "study") return {onProgress, note: published};
    const scene = await comparison.value;
    if (!scene) throw new Error("The comparison above has no samples. Choose another, or the whole study.");
    const [benchmark, runs] = [scene.summary.name, runsOf(scene).map(({run}) => run)];
    const {problems, samples, open} = scene.comparison;
    const filtered = problems.size > 0 || samples.size > 0 || open ? ", as filtered" : "";
    return {
      key: JSON.stringify(comparisonParams(report.manifest, scene.comparison)),
      only: {report: scene.report, scope: {benchmark, runs}},
      onProgress,
      note: [`traces holds only ${list(runs)} on ${benchmark}${filtered}`, published].filter(Boolean).join("; ")
    };
  }

  const element = html`<div class="text-choice" hidden=${report.manifest.benchmarks.length === 0}>
    ${controlBar(holds, bar, words)}${comparison}
  </div>`;
  return Object.assign(element, {selection});
}
