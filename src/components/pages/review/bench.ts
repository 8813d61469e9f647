// What each key does to the trace on screen and to its label.
import {html} from "htl";
import type {Drafts} from "../../../lib/labels/drafts.js";
import {labelBy, type Details, type Judgement, type Label} from "../../../lib/labels/label.js";
import {Recorder} from "../../../lib/labels/recorder.js";
import {isOpenConflict, settlementOf} from "../../../lib/labels/resolve.js";
import type {LabelStore} from "../../../lib/labels/store.js";
import type {Report} from "../../../lib/report/report.js";
import type {QueueItem} from "../../../lib/report/review/queues.js";
import type {Walk} from "../../../lib/report/review/walk.js";
import {labelLine} from "../../traces/labels.js";
import {plural} from "../../ui/format.js";
import {setParams} from "../../ui/url.js";
import {answerBar, type AnswerBar} from "./answer-bar.js";
import {actionsOf, onKeys, type Action} from "./keys.js";
import {graderVerdict, itemPin, traceOrigin} from "./trace-facts.js";
import {kindOf, TracePane} from "./trace-pane.js";

export interface Session {
  walk: Walk;
  blind: boolean;
  /** With one run in the queue, hiding its name hides nothing. */
  oneRun: boolean;
  /** Whether an answer settles a conflict, and is not the reviewer's own label. */
  settle: boolean;
  /** What stands in the trace's place when there is none. */
  ending(): Node;
}

interface Wiring {
  report: Report;
  store: LabelStore;
  drafts: Drafts;
  /** What each reason means, under its name. */
  reasons: Record<string, string>;
  /** Asks who is reviewing, and gives null if they do not say. */
  identify(): Promise<object | null>;
  /** Called when the results can change without giving away the run of the trace on screen. */
  onRelease(): void;
}

export class Bench {
  readonly problem: HTMLElement;
  readonly main: HTMLElement;
  /** Says how many traces have marks and no answer. */
  readonly waiting = html`<span class="draft-status" role="status"></span>`;
  private facts = html`<div class="bench-facts"></div>`;
  private last = html`<div class="bench-last" role="status"></div>`;
  private bar: AnswerBar;
  private pane: TracePane;
  private actions: Action[];
  private recorder: Recorder;
  private session: Session | null = null;
  private details: Details = {};
  private raw = false;
  /** The ids of the labels that the results must not show yet, because a curve that moves names a run. */
  private withheld = new Set<string>();

  constructor(private wiring: Wiring) {
    const {report, store, reasons} = wiring;
    const onNote = (note: string): void => this.edit({note: note || undefined});
    this.bar = answerBar({reasons, status: this.last, press: (key) => this.press(key), onNote});
    this.pane = new TracePane(report, this.bar.top);
    this.recorder = new Recorder(store);
    this.problem = this.pane.problem;
    this.main = html`<div class="bench-main">${this.facts}${this.pane.trace}${this.bar}</div>`;
    this.actions = actionsOf(Object.keys(reasons), {
      answer: (reasoning) => this.answer(reasoning),
      moveStep: (by) => this.moveStep(by),
      takeHint: () => this.takeHint(),
      reason: (reason) => this.toggle("reason", reason),
      note: () => this.bar.focusNote(),
      overrule: () => this.toggle("correct", !this.pane.shown?.item.samples[0].correct),
      skip: () => this.move((walk) => walk.skip()),
      back: () => this.move((walk) => walk.back()),
      undo: () => this.undo(),
      raw: () => this.switchRaw(),
      focus: () => this.focus()
    });
    onKeys(this.actions, (key) => this.press(key), this.main);
    addEventListener("pagehide", this.bar.endNote);
    store.subscribe(() => {
      this.refresh();
      if (this.withheld.size === 0) wiring.onRelease();
    });
  }

  start(session: Session): Promise<void> {
    this.bar.endNote();
    this.session = session;
    this.withheld.clear();
    this.say();
    return this.show();
  }

  /** Someone else has taken the seat, and has seen nothing yet. */
  newReviewer(): void {
    this.recorder = new Recorder(this.wiring.store);
  }

  press(key: string): void {
    this.bar.endNote();
    // A trace that is scrolled out of sight has not been read: the first key only brings it back.
    if (key !== "?" && key !== "Escape" && !this.pane.isInSight()) {
      this.main.scrollIntoView({block: "start"});
      return this.say("The trace was out of sight, so that did nothing.");
    }
    this.actions.find(({keys}) => keys.includes(key))?.run(key);
  }

  focus(): void {
    this.pane.trace.focus({preventScroll: true});
  }

  private async answer(reasoning: Judgement): Promise<void> {
    const {session, pane, wiring} = this;
    const {shown} = pane;
    if (!shown || !session) return;
    if (this.bar.ariaBusy) return this.say("That came too soon after the last answer, and labelled nothing.");
    if (!session.walk.reviewer && !(await wiring.identify())) return;
    if (pane.shown !== shown) return;
    const {item} = shown;
    this.save(session, item, reasoning);
    this.move((walk) => walk.advance(), {hold: true});
    if (session.settle) return this.say(`Problem ${item.problem}: settled as ${reasoning}.`);
    // The next trace of the same problem is often of the same run, so the run of this one must wait too.
    if (session.blind && session.walk.current?.problem === item.problem)
      return this.say(`Problem ${item.problem}: ${reasoning}.`);
    const others = this.othersOf(item);
    this.recorder.reveal(item.key, others);
    const lines = others.map((label) => labelLine({...label, note: undefined}));
    this.say(`Problem ${item.problem}: ${reasoning}. `, traceOrigin(wiring.report, item), ...lines);
  }

  private save({walk: {reviewer}, settle, oneRun, blind}: Session, item: QueueItem, reasoning: Judgement): void {
    if (!reviewer) return;
    const opinion = {...this.details, reasoning};
    const label = settle
      ? this.recorder.settlement(reviewer, item, opinion)
      : this.recorder.label(reviewer, item, opinion, oneRun);
    if (blind) this.withheld.add(label.id);
    this.wiring.drafts.set(reviewer, item.key, {});
    this.wiring.store.add([label]);
  }

  /** A change to a trace that has its answer is saved at once. Before that it is a draft. */
  private edit(changes: Details): void {
    const [item, session] = [this.pane.shown?.item, this.session];
    if (!item || !session) return;
    this.details = {...this.details, ...changes};
    const own = session.walk.own(item);
    if (own) return this.save(session, item, own.reasoning);
    this.wiring.drafts.set(session.walk.reviewer, item.key, this.details);
    this.refresh();
  }

  private toggle<Key extends "reason" | "correct">(key: Key, value: Details[Key]): void {
    this.edit({[key]: this.details[key] === value ? undefined : value});
  }

  private setStep(number = 0, more?: Details): void {
    const list = this.pane.shown?.list;
    const step = list?.steps[number - 1];
    this.edit({step: step && number, stepStart: step?.start, ...more});
    list?.rows[number - 1]?.scrollIntoView({block: "nearest"});
  }

  /** A mark that is not in sight starts at the first or the last step that is. Up from step 1 clears it. */
  private moveStep(by: number): void {
    const [inSight, {step = 0}] = [this.pane.stepsInSight(), this.details];
    const last = this.pane.shown?.list.steps.length ?? 0;
    this.setStep(inSight.includes(step) ? Math.min(last, step + by) : inSight.at(by > 0 ? 0 : -1));
  }

  private takeHint(): void {
    const suspect = this.pane.shown?.list.suspect ?? [];
    if (suspect.length === 0) return;
    const reason = "arithmetic" in this.wiring.reasons ? "arithmetic" : this.details.reason;
    this.setStep(suspect.find((step) => step > (this.details.step ?? 0)) ?? suspect[0], {reason});
  }

  /** Takes back one change. When no label is left, its marks stay as a draft, but for an overruling. */
  private undo(): void {
    if (!this.session) return;
    const {walk, settle} = this.session;
    const what = settle ? "settlement" : "label";
    const latest = walk.latest(this.wiring.store.events);
    if (!latest) return this.say(`You have no ${what} to undo in this queue.`);
    const {item, label} = latest;
    walk.goTo(item);
    this.withheld.delete(label.id);
    this.wiring.store.add([this.recorder.undo(label)]);
    const stands = walk.own(item);
    if (!stands) this.wiring.drafts.set(walk.reviewer, item.key, {...detailsOf(label), correct: undefined});
    void this.show();
    const overruling = label.correct === undefined ? "" : ", and its overruling";
    this.say(
      stands
        ? `Undid your last change on problem ${item.problem}. Your ${what} “${stands.reasoning}” stands.`
        : `Undid “${label.reasoning}” on problem ${item.problem}${overruling}.`
    );
  }

  private switchRaw(): void {
    this.raw = !this.raw;
    void this.show();
  }

  /** With `hold`, the next trace takes no answer at first: the second tap of a double tap would label it unread. */
  private move(step: (walk: Walk) => void, {hold = false} = {}): void {
    if (!this.session) return;
    const {walk} = this.session;
    const from = walk.current;
    step(walk);
    const leaves = walk.current?.problem !== from?.problem;
    this.say();
    void this.show().then(() => {
      if (hold && this.pane.shown) this.bar.hold();
      // On a narrow screen the window scrolls through a trace, and the next must be read from its start.
      const start = leaves ? this.problem : this.main;
      if (this.pane.trace.getBoundingClientRect().top < 0 || (leaves && start.getBoundingClientRect().top < 0))
        start.scrollIntoView({block: "start"});
    });
    this.focus();
    if (!leaves) return;
    this.withheld.clear();
    this.wiring.onRelease();
  }

  private async show(): Promise<void> {
    if (!this.session) return;
    const {walk, ending} = this.session;
    const {current: item, items} = walk;
    this.details = detailsOf((item && (walk.own(item) ?? this.wiring.drafts.get(walk.reviewer, item.key))) ?? {});
    setParams({...(item && {benchmark: item.benchmark}), problem: item?.problem, trace: item?.trace});
    const onPick = (picked: number): void => this.setStep(picked === this.details.step ? undefined : picked);
    if (!(await this.pane.show(item, {raw: this.raw, ending, onPick, retry: () => void this.show()}))) return;
    const next = item ? items.indexOf(item) + 1 : items.length;
    this.pane.prefetch(items.slice(next, next + 3));
    this.refresh();
  }

  private refresh(): void {
    if (!this.session || this.pane.trace.ariaBusy) return;
    const {walk, blind, settle} = this.session;
    this.showDrafts(walk);
    if (!this.pane.shown) {
      this.facts.replaceChildren();
      return this.bar.show(null);
    }
    const {report, store} = this.wiring;
    const {item, list} = this.pane.shown;
    const {correct: graded} = item.samples[0];
    const own = walk.own(item);
    const open = !blind || own !== undefined;
    const labels = (open && store.labels.get(item.key)) || [];
    this.facts.replaceChildren(
      graderVerdict(item, kindOf(report, item), open),
      html`<div>
        ${plural(list.steps.length, "step")}.
        ${open ? traceOrigin(report, item) : "The run and any other labels are hidden until you answer."}
        ${open ? itemPin(item, this.pane.trace) : null}
      </div>`,
      ...labels.map(labelLine),
      settle && isOpenConflict(labels, graded) ? settlingPrompt(labels) : ""
    );
    list.mark(
      this.details.step,
      labels.filter((label) => label !== own)
    );
    this.bar.show({details: this.details, reasoning: own?.reasoning, graded});
    if (open) this.recorder.reveal(item.key, this.othersOf(item));
  }

  private showDrafts(walk: Walk): void {
    const drafted = new Set(this.wiring.drafts.traces(walk.reviewer));
    const traces = drafted.size && walk.items.filter((item) => drafted.has(item.key) && !walk.own(item)).length;
    const words = traces
      ? `Not a label yet: your marks on ${plural(traces, "trace")} wait in this browser for an answer.`
      : "";
    if (this.waiting.textContent !== words) this.waiting.textContent = words;
  }

  private othersOf({key}: QueueItem): Label[] {
    const labels = this.wiring.store.labels.get(key) ?? [];
    const own = labelBy(labels, this.session?.walk.reviewer ?? null);
    return labels.filter((label) => label !== own);
  }

  private say(...words: (string | Node)[]): void {
    this.last.replaceChildren(...words);
  }
}

function detailsOf({correct, step, stepStart, reason, note}: Details): Details {
  return {correct, step, stepStart, reason, note};
}

function settlingPrompt(labels: readonly Label[]): HTMLElement {
  return html`<div class="settling">
    ${settlementOf(labels) ? "A label has changed since this was settled." : "These labels differ."} Your answer is
    recorded as the decision, and leaves them as they are.
  </div>`;
}
