import {html} from "htl";
import type {Kind} from "../../lib/model/study.js";
import type {Report} from "../../lib/report/report.js";
import type {ProblemDetail} from "../../lib/report/schema.js";
import {slot} from "../ui/states.js";
import {traceText} from "./trace-text.js";

/** A problem as the model saw it, with its images and choices, then its gold and its reference solution. */
export function problemView(
  report: Pick<Report, "image">,
  {question, images = [], choices = [], gold, solution}: ProblemDetail["problem"],
  {kind, raw}: {kind?: Kind; raw?: boolean} = {}
): HTMLElement {
  const text = (content: string) => traceText(content, {raw, code: kind === "code" && PROGRAM.test(content)});
  // Options that are only their own letters stand for something in the picture.
  const worded = choices.some((choice, i) => choice !== String.fromCharCode(65 + i));
  return html`<div class="problem">
    ${question ? question.split(DIAGRAM).map((part, i) => (i % 2 ? diagram(part) : part.trim() && text(part))) : html`<p class="muted small">The question’s text is not in this study.</p>`}
    ${images.map((name, i) => slot(image(report, name, `Image ${i + 1} of the problem`), {height: 288}))}
    ${
      worded
        ? html`<ol class="choices" type="A">
            ${choices.map((choice) => html`<li>${text(choice)}</li>`)}
          </ol>`
        : null
    }
    ${gold === undefined ? null : html`<p class="gold">Gold answer <code>${gold}</code></p>`}
    ${
      solution
        ? html`<details>
            <summary>Reference solution</summary>
            ${traceText(solution, {raw, code: kind === "code"})}
          </details>`
        : null
    }
  </div>`;
}

/** A code problem is either a function to complete or a task in prose. */
const PROGRAM = /^(def|class|import|from) \w/m;

/** MATH draws its figures in the Asymptote language, and a model sees their source. */
const DIAGRAM = /(\[asy\].*?\[\/asy\])/s;

function diagram(source: string): HTMLElement {
  return html`<details>
    <summary>A diagram, as Asymptote code</summary>
    ${traceText(source, {raw: true})}
  </details>`;
}

async function image(report: Pick<Report, "image">, name: string, alt: string): Promise<HTMLElement> {
  const bytes = (await report.image(name)) as Uint8Array<ArrayBuffer>;
  // Whatever its name says, the browser takes it only as a bitmap.
  const element = html<HTMLImageElement>`<img alt=${alt} />`;
  element.src = URL.createObjectURL(new Blob([bytes], {type: "image/png"}));
  await element.decode();
  return element;
}
