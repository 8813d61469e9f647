import {html} from "htl";
import type {Kind} from "../../lib/model/study.js";
import type {Report} from "../../lib/report/report.js";
import type {ProblemDetail} from "../../lib/report/schema.js";
import {goldWords} from "../../lib/text/gold.js";
import {empty, slot} from "../ui/states.js";
import {traceText} from "./trace-text.js";

/** A problem as the model saw it, with its images and choices, then its gold and its reference solution. */
export function problemView(
  report: Pick<Report, "image">,
  {question, images = [], absentImages = 0, choices = [], gold, solution}: ProblemDetail["problem"],
  {kind, raw}: {kind?: Kind; raw?: boolean} = {}
): HTMLElement {
  const text = (content: string) =>
    traceText(raw || kind === "code" ? content : namedImages(content), {
      raw,
      folds: false,
      code: kind === "code" && PROGRAM.test(content)
    });
  const isNamed = kind !== "code" && [question ?? "", ...choices].some((part) => namedImages(part) !== part);
  const absent = absentImages || Number(isNamed && images.length === 0);
  // Options that are only their own letters stand for something in the picture.
  const worded = choices.some((choice, i) => choice !== String.fromCharCode(65 + i));
  return html`<div class="problem">
    ${question ? question.split(DIAGRAM).map((part, i) => (i % 2 ? diagram(part) : part.trim() && text(part))) : html`<p class="muted small">The question’s text is not in this study.</p>`}
    ${images.map((name, i) => slot(image(report, name, i + 1, images.length > 1 && !absent), {height: 288}))}
    ${absent ? html`<p class="notice">${absent > 1 ? `${absent} images of this problem are` : "An image of this problem is"} not in the study.</p>` : null}
    ${
      worded
        ? html`<ol class="choices" type="A">
            ${choices.map((choice) => html`<li>${text(choice)}</li>`)}
          </ol>`
        : null
    }
    ${gold === undefined ? null : html`<p class="gold">Gold answer <code>${goldWords(gold)}</code></p>`}
    ${
      solution
        ? html`<details>
            <summary>Reference solution</summary>
            ${traceText(solution, {raw, folds: false, code: kind === "code"})}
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

/** A data set writes `<image1>`, `<image 1>` or `<image>` where the model was shown a picture. */
export function namedImages(text: string): string {
  return text.replace(/<image(?:[ _]?(\d+))?>/g, (_, number) => (number ? `[image ${number}]` : "[image]"));
}

async function image(report: Pick<Report, "image">, name: string, number: number, captioned: boolean): Promise<Node> {
  const element = html<HTMLImageElement>`<img alt="Image ${number} of the problem" />`;
  try {
    const bytes = (await report.image(name)) as Uint8Array<ArrayBuffer>;
    // Whatever its name says, the browser takes it only as a bitmap.
    element.src = URL.createObjectURL(new Blob([bytes], {type: "image/png"}));
    await element.decode();
  } catch {
    return empty(`Image ${number} of this problem cannot be shown.`, "Its file is missing, or is no picture.", 288);
  }
  return html.fragment`${captioned ? html`<div class="small muted">Image ${number}</div>` : null}${element}`;
}
