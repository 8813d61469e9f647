// The review page's parts, wired together.
import {html} from "htl";
import {Drafts} from "../../../lib/labels/drafts.js";
import {guidelinesOf} from "../../../lib/labels/guidelines.js";
import {reviewerName} from "../../../lib/labels/label.js";
import type {Walk} from "../../../lib/report/review/walk.js";
import type {Report} from "../../../lib/report/report.js";
import {DROPPED} from "../../../lib/labels/stored.js";
import {count, plural} from "../../ui/format.js";
import type {Scene} from "../../comparison/scene.js";
import {isDropped} from "../../ui/links.js";
import {browserStorage} from "../../ui/storage.js";
import {empty, failure} from "../../ui/states.js";
import {getParam} from "../../ui/url.js";
import {Bench} from "./bench.js";
import {guidelinesView} from "./guidelines.js";
import {keyCap} from "./keys.js";
import {openLabels} from "./labels.js";
import {describeQueue, queueControls} from "./queue-controls.js";
import {Results} from "./results.js";
import {knownReviewer, nameReviewer, type Named} from "./reviewer.js";
import {saveBar} from "./save-bar.js";
import {teamView} from "./team.js";

export interface ReviewPage extends Record<"workbench" | "curves" | "audit" | "agreement", HTMLElement> {
  show(scene: Scene): void;
}

export async function reviewPage(report: Report): Promise<ReviewPage> {
  const [store, asked] = await Promise.all([openLabels(report), guidelinesOf(report)]);
  const drafts = new Drafts(browserStorage(), isDropped() ? DROPPED : report.manifest.id);
  const controls = queueControls(report.manifest);
  const results = new Results(report, store);
  const team = teamView(store, (conflicts) => conflicts > 0 && settling && !walk?.current && void open());
  let reviewer = knownReviewer();
  let walk: Walk | null = null;
  let scene: Scene | null = null;
  let settling = false;
  let turn = 0;

  const who = html`<button
    class="quiet reviewer"
    onclick=${() => identify().then((named) => named && open({stay: named.same}))}
  ></button>`;
  const bar = html<HTMLProgressElement>`<progress aria-label="Traces labelled" value="0"></progress>`;
  const progress = html`<strong class="review-progress"></strong>`;
  const about = html`<span class="queue-about"></span>`;
  const bench = new Bench({report, store, drafts, reasons: asked.reasons, identify, onRelease: () => results.update()});
  const stage = html`<div class="bench">
    ${bench.problem}${bench.main}
    <div class="bench-side" role="region" aria-label="Results so far, and guidelines" tabindex="0">
      ${results.live}${guidelinesView(asked)}
    </div>
  </div>`;
  const trouble = html`<div></div>`;

  async function identify(): Promise<Named | null> {
    const named = await nameReviewer(reviewer, store);
    if (named?.same) drafts.handOver(reviewer, named.reviewer);
    else if (named) bench.newReviewer();
    reviewer = named?.reviewer ?? reviewer;
    if (walk) walk.reviewer = reviewer;
    showProgress();
    bench.focus();
    return named;
  }

  function showProgress(): void {
    who.textContent = reviewer ? `Reviewing as ${reviewerName(reviewer)}` : "Say who is reviewing";
    if (!walk) return;
    const {total, done, deciding} = walk.progress();
    Object.assign(bar, {max: total || 1, value: done});
    if (settling) {
      progress.textContent = `${count(done)} of ${count(total)} settled, ${count(total - done)} still open`;
      return;
    }
    const left =
      deciding === total - done
        ? ""
        : deciding > 0
          ? `, ${count(deciding)} more can decide a problem`
          : ", every problem decided";
    progress.textContent = `${count(done)} of ${count(total)} ${walk.unit}${left}`;
  }

  /** With `stay` it keeps to the trace in the address. Another queue starts at its own beginning. */
  async function open({stay = false} = {}): Promise<void> {
    if (!scene) return;
    const {summary} = scene;
    const choice = controls.read(summary.name);
    const mine = ++turn;
    stage.setAttribute("aria-busy", "true");
    try {
      const drawn = results.show(scene, choice.threshold);
      // The first chart goes ahead of the queue's samples and the formulas' renderer, which weigh far more.
      if (walk === null) await drawn;
      const queue = await controls.open(scene, choice, () => store.labels);
      if (mine !== turn) return;
      const next = queue.walk;
      next.reviewer = reviewer;
      const {items} = next;
      const linked =
        stay && items.find(({problem, trace}) => problem === getParam("problem") && trace === getParam("trace"));
      if (linked) next.goTo(linked);
      else next.advance();
      // This queue is for reading, so it has a first trace even for the reviewer who labelled them all.
      if (choice.queue === "invalid" && !next.current) next.goTo(items[0] ?? null);
      walk = next;
      settling = choice.queue === "conflicts";

      const oneRun = new Set(items.flatMap(({samples}) => samples.map(({run}) => run))).size === 1;
      const holds = describeQueue(choice, summary);
      const lacking = queue.withoutText
        ? ` This report has no text for ${plural(queue.withoutText, "sample")} of it.`
        : "";
      about.textContent = `The queue holds ${holds}.${oneRun && choice.blind ? " All are from one run, so labels are not recorded as blind." : ""}${lacking}`;
      const ending = (): Node =>
        items.length > 0
          ? empty(
              settling ? "Every conflict is settled." : "This queue is finished.",
              html`<span
                >The results are below. ${keyCap("ArrowLeft")} goes back over your labels.
                <p>${controls.widener()}</p></span
              >`
            )
          : queue.withoutText > 0 || summary.runs.every((run) => run.holds !== "traces")
            ? empty(
                "This report has no text for these samples.",
                "Reviewing needs a dump with responses, and a site built with its traces."
              )
            : empty(`There are no ${holds}.`, controls.widener() ?? "Choose another queue above.");
      stage.dataset.kind = summary.kind;
      trouble.replaceChildren();
      showProgress();
      await bench.start({walk, blind: choice.blind, oneRun, settle: settling, ending});
      // At first nothing has the focus, and later the button that had it may have gone.
      if (document.activeElement === document.body) bench.focus();
    } catch (error) {
      if (mine === turn) trouble.replaceChildren(failure(error));
    }
    if (mine === turn) stage.removeAttribute("aria-busy");
  }

  function show(next: Scene): void {
    scene = next;
    team.follow(next);
    void open({stay: true});
  }

  controls.element.addEventListener("input", () => void open());
  store.subscribe(showProgress);
  const help = html`<button class="quiet" onclick=${() => bench.press("?")}>${keyCap("?")} Keys</button>`;
  const workbench = html`<div class="workbench">
    ${controls.element}
    <div class="queue-line">${bar}${progress}${about}</div>
    ${trouble}${stage}
    <div class="bench-foot">
      ${saveBar(report, store, bench.waiting, () => void open({stay: true}))}<span>${who}${help}</span>
    </div>
  </div>`;
  return {workbench, curves: results.curves, audit: results.audit, agreement: team, show};
}
