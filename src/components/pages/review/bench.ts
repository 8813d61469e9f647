// The problem, the trace and the answer, and what each key does to them.
import {html} from "htl";
import type {Kind} from "../../../lib/model/study.js";
import {newLabel, newUndo, type Details, type Judgement, type Label, type Reviewer} from "../../../lib/labels/label.js";
import type {QueueItem} from "../../../lib/report/review/queues.js";
import type {LabelStore} from "../../../lib/labels/store.js";
import type {Walk} from "../../../lib/report/review/walk.js";
import type {Report} from "../../../lib/report/report.js";
import {problemView} from "../../traces/problem-view.js";
import {loadRenderer} from "../../traces/trace-text.js";
import {plural} from "../../ui/format.js";
import {failure} from "../../ui/states.js";
import {setParams} from "../../ui/url.js";
import {answerBar} from "./answer-bar.js";
import {actionFor, actionsOf} from "./keys.js";
import type {StepList} from "./step-list.js";
import {graderVerdict, itemPin, traceOrigin} from "./trace-facts.js";
import {labelLine} from "../../traces/labels.js";

export interface Session {
  walk: Walk;
  blind: boolean;
  /** With one run in the queue, hiding its name hides nothing. */
  oneRun: boolean;
  /** What stands in the trace's place when there is none. */
  ending(): Node;
}

interface Wiring {
  report: Report;
  store: LabelStore;
  /** The reviewer, who is asked for if need be. */
  identify(): Promise<Reviewer | null>;
  /** Called when the results can change without giving away the run of the trace on screen. */
  onRelease(): void;
}

export class Bench {
  readonly problem = html`<div class="bench-problem" role="region" aria-label="Problem" tabindex="0"></div>`;
  readonly main: HTMLElement;
  private facts = html`<div class="bench-facts"></div>`;
  private trace = html`<div class="bench-trace" role="region" aria-label="Trace" tabindex="0"></div>`;
  private last = html`<div class="bench-last" role="status"></div>`;
  private bar = answerBar({press: (key) => this.press(key), onNote: (note) => this.edit({note: note || undefined})});
  private session: Session | null = null;
  /** Null until the current trace is on screen, so that no key can label one that has not been seen. */
  private shown: {item: QueueItem; list: StepList} | null = null;
  private details: Details = {};
  private raw = false;
  private turn = 0;
  private problemShown = "";
  /** Traces whose run this page has shown or hinted at. A later label of one is not blind. */
  private revealed = new Set<string>();

  private actions = actionsOf({
    answer: (reasoning) => this.answer(reasoning),
    moveStep: (by) => this.moveStep(by),
    takeHint: () => this.takeHint(),
    reason: (reason) => this.toggle("reason", reason),
    note: () => this.bar.focusNote(),
    overrule: () => this.toggle("correct", !this.shown?.item.samples[0].correct),
    skip: () => this.move((walk) => walk.skip()),
    back: () => this.move((walk) => walk.back()),
    undo: () => this.undo(),
    raw: () => this.switchRaw(),
    focus: () => this.focus()
  });

  constructor(private wiring: Wiring) {
    this.main = html`<div class="bench-main">${this.facts}${this.trace}${this.bar}${this.last}</div>`;
    wiring.store.subscribe(() => this.refresh());
    addEventListener("keydown", (event) => {
      const act = this.main.isConnected ? actionFor(event, this.actions) : null;
      if (!act) return;
      event.preventDefault();
      const {top, bottom} = this.trace.getBoundingClientRect();
      // A trace that is scrolled out of sight has not been read: the first key only brings it back.
      if (event.key !== "?" && (bottom < 0 || top > innerHeight)) this.main.scrollIntoView({block: "nearest"});
      else act();
    });
  }

  start(session: Session): Promise<void> {
    this.session = session;
    this.last.replaceChildren();
    return this.show();
  }

  press(key: string): void {
    this.actions.find(({keys}) => keys.includes(key))!.run(key);
  }

  focus(): void {
    this.trace.focus({preventScroll: true});
  }

  private async answer(reasoning: Judgement): Promise<void> {
    const {shown, session} = this;
    if (!shown || !session) return;
    if (!session.walk.reviewer && !(await this.wiring.identify())) return;
    if (this.shown !== shown) return;
    const {item} = shown;
    this.save(reasoning);
    this.move((walk) => walk.advance());
    // The next trace of the same problem is often of the same run, so the run of this one must wait too.
    const safe = !session.blind || session.walk.current?.problem !== item.problem;
    const others = safe ? this.labelsOf(item).filter((label) => label !== session.walk.own(item)) : [];
    this.last.replaceChildren(
      `Problem ${item.problem}: ${reasoning}. `,
      safe ? traceOrigin(this.wiring.report, item) : "",
      ...others.map((label) => labelLine({...label, note: undefined}))
    );
  }

  private save(reasoning: Judgement): void {
    const {walk, oneRun} = this.session!;
    const {item} = this.shown!;
    const earlier = walk.own(item);
    const sameCall = earlier?.reasoning === reasoning && earlier.correct === this.details.correct;
    const blind = sameCall ? earlier.blind : !oneRun && !this.revealed.has(item.key);
    this.revealed.add(item.key);
    this.wiring.store.add([newLabel(walk.reviewer!, item, {...this.details, reasoning, blind}, earlier)]);
  }

  /** A change to a trace that is already labelled is saved at once. */
  private edit(changes: Details): void {
    if (!this.shown) return;
    this.details = {...this.details, ...changes};
    const own = this.session!.walk.own(this.shown.item);
    if (own) this.save(own.reasoning);
    else this.refresh();
  }

  private toggle<Key extends "reason" | "correct">(key: Key, value: Details[Key]): void {
    this.edit({[key]: this.details[key] === value ? undefined : value});
  }

  private setStep(number: number | undefined, more?: Details): void {
    const step = number === undefined ? undefined : this.shown?.list.steps[number - 1];
    this.edit({step: step && number, stepStart: step?.start, ...more});
    if (step) this.shown!.list.scrollToStep(number!);
  }

  /** Up from no mark starts at the last step, and up from the first clears it. */
  private moveStep(by: number): void {
    const steps = this.shown?.list.steps.length ?? 0;
    this.setStep(Math.min(steps, (this.details.step ?? (by > 0 ? 0 : steps + 1)) + by));
  }

  private takeHint(): void {
    const suspect = this.shown?.list.suspect ?? [];
    if (suspect.length > 0)
      this.setStep(suspect.find((step) => step > (this.details.step ?? 0)) ?? suspect[0], {reason: "arithmetic"});
  }

  private undo(): void {
    const latest = this.session?.walk.latest(this.wiring.store.events);
    if (!latest) return this.last.replaceChildren("You have no label to undo in this queue.");
    const {item, label} = latest;
    this.revealed.add(item.key);
    this.session!.walk.goTo(item);
    this.wiring.store.add([newUndo(label)]);
    void this.show(this.session!.walk.own(item) ?? label);
    this.last.replaceChildren(`Undid “${label.reasoning}” on problem ${item.problem}.`);
  }

  private switchRaw(): void {
    this.raw = !this.raw;
    void this.show(this.details);
  }

  private move(step: (walk: Walk) => void): void {
    if (!this.session) return;
    const {walk} = this.session;
    const from = walk.current;
    step(walk);
    this.last.replaceChildren();
    void this.show();
    this.focus();
    if (walk.current?.problem !== from?.problem) this.wiring.onRelease();
  }

  private async show(draft?: Details): Promise<void> {
    const {report} = this.wiring;
    const {walk, ending} = this.session!;
    const item = walk.current;
    const turn = ++this.turn;
    const {correct, step, stepStart, reason, note} = draft ?? (item && walk.own(item)) ?? {};
    this.details = {correct, step, stepStart, reason, note};
    this.shown = null;
    setParams({...(item && {benchmark: item.benchmark}), problem: item?.problem, trace: item?.trace});
    this.trace.setAttribute("aria-busy", "true");
    try {
      // The step checker is heavy, and the page's first chart does without it.
      const [detail, text, steps] = item
        ? await Promise.all([
            report.problem(item.benchmark, item.problem),
            report.trace(item.samples[0]),
            import("./step-list.js"),
            loadRenderer()
          ])
        : [];
      if (turn !== this.turn) return;
      const problemKey = item ? `${item.benchmark}\n${item.problem}` : "";
      if (problemKey !== this.problemShown) {
        this.problem.replaceChildren(
          ...(detail
            ? [
                html`<strong>Problem ${detail.problem.id}</strong>`,
                problemView(report, detail.problem, {kind: this.kindOf(detail)})
              ]
            : [])
        );
        this.problem.querySelectorAll("details").forEach((folded) => (folded.open = true));
        this.problem.scrollTop = 0;
        this.problemShown = problemKey;
      }
      const onPick = (picked: number): void => this.setStep(picked === this.details.step ? undefined : picked);
      this.shown = item && {
        item,
        list: steps!.stepList(text!, {kind: this.kindOf(item), sample: item.samples[0], raw: this.raw, onPick})
      };
      this.trace.replaceChildren(this.shown?.list ?? ending());
      this.prefetch(walk);
    } catch (error) {
      if (turn !== this.turn) return;
      this.trace.replaceChildren(
        failure(error),
        html`<button onclick=${() => this.show(this.details)}>Try again</button>`
      );
    }
    this.trace.scrollTop = 0;
    this.trace.removeAttribute("aria-busy");
    this.refresh();
  }

  private refresh(): void {
    if (!this.shown) {
      if (this.trace.hasAttribute("aria-busy")) return;
      this.facts.replaceChildren();
      return this.bar.show(null);
    }
    const {walk, blind} = this.session!;
    const {item, list} = this.shown;
    const own = walk.own(item);
    const open = !blind || own !== undefined;
    const labels = open ? this.labelsOf(item) : [];
    this.facts.replaceChildren(
      graderVerdict(item, this.kindOf(item), open),
      html`<div>
        ${plural(list.steps.length, "step")}.
        ${open ? traceOrigin(this.wiring.report, item) : "The run and any other labels are hidden until you answer."}
        ${open ? itemPin(item, this.trace) : null}
      </div>`,
      ...labels.map(labelLine)
    );
    list.mark(
      this.details.step,
      labels.filter((label) => label !== own)
    );
    this.bar.show({details: this.details, reasoning: own?.reasoning, graded: item.samples[0].correct});
    if (!open) return;
    this.revealed.add(item.key);
    if (!blind) this.wiring.onRelease();
  }

  /** The report keeps what it has fetched, so the next traces open at once. */
  private prefetch({items, current}: Walk): void {
    const place = current ? items.indexOf(current) : items.length;
    for (const {benchmark, problem, samples} of items.slice(place + 1, place + 4)) {
      void Promise.allSettled([this.wiring.report.problem(benchmark, problem), this.wiring.report.trace(samples[0])]);
    }
  }

  private labelsOf({key}: QueueItem): readonly Label[] {
    return this.wiring.store.labels.get(key) ?? [];
  }

  private kindOf({benchmark}: {benchmark: string}): Kind {
    return this.wiring.report.manifest.benchmarks.find(({name}) => name === benchmark)!.kind;
  }
}
