// One reviewer's way through a queue: what is done, and what comes next.
import {labelBy, traceKey, type Label, type LabelEvent, type Reviewer} from "../../labels/label.js";
import {currentLabels, type LabelIndex} from "../../labels/log.js";
import {isOpenConflict, settlementOf} from "../../labels/resolve.js";
import type {QueueItem} from "./queues.js";

export interface WalkOptions {
  /** Put off a run's other traces of a problem once one is valid. */
  moveOn: boolean;
  /** Treat what another person has labelled as done, so that a team can share a queue. */
  share: boolean;
  /** The answers are settlements, and a trace is done once its conflict is settled. */
  settle?: boolean;
}

export interface Progress {
  total: number;
  done: number;
  /** Traces still to read that can decide whether a run solved a problem. */
  deciding: number;
}

export class Walk {
  /** Null when the queue is finished. */
  current: QueueItem | null = null;
  reviewer: Reviewer | null = null;
  /** What `progress` counts, to follow “3 of 10”. */
  readonly unit: string = "labelled";
  private skipped = new Set<QueueItem>();
  private seen: QueueItem[] = [];

  constructor(
    private listed: readonly QueueItem[],
    protected labels: () => LabelIndex,
    private options: WalkOptions
  ) {}

  get items(): readonly QueueItem[] {
    return this.listed;
  }

  /** The reviewer's label of a trace. */
  own({key}: QueueItem): Label | undefined {
    return labelBy(this.labels().get(key) ?? [], this.reviewer, this.options.settle);
  }

  progress(): Progress {
    const open = this.items.filter((item) => !this.answer(item));
    return {total: this.items.length, done: this.items.length - open.length, deciding: this.deciding(open).length};
  }

  goTo(item: QueueItem | null): void {
    if (this.current && this.current !== item) this.seen.push(this.current);
    this.current = item;
  }

  /** On to the next open trace: those that were put off come after the others, and the skipped come last. */
  advance(): void {
    const {current, items} = this;
    const from = current ? items.indexOf(current) + 1 : 0;
    const open = [...items.slice(from), ...items.slice(0, from)].filter((item) => !this.answer(item));
    const fresh = open.filter((item) => !this.skipped.has(item));
    const first = this.options.moveOn ? this.deciding(fresh)[0] : undefined;
    this.goTo(first ?? fresh[0] ?? open[0] ?? null);
  }

  /** Leaves this trace for later. In a finished queue, it turns the page. */
  skip(): void {
    const {current, items} = this;
    if (current) this.skipped.add(current);
    if (items.some((item) => !this.answer(item))) this.advance();
    else this.goTo(items[current ? items.indexOf(current) + 1 : 0] ?? null);
  }

  back(): void {
    const place = this.current ? this.items.indexOf(this.current) : this.items.length;
    this.current = this.seen.pop() ?? this.items[place - 1] ?? this.current;
  }

  /** The reviewer's most recent label in this queue, which is the one to undo. It comes from the log, so it outlives a reload. */
  latest(events: readonly LabelEvent[]): {item: QueueItem; label: Label} | null {
    const items = new Map(this.items.map((item) => [item.key, item]));
    const mine = currentLabels(events).filter(
      (label) => labelBy([label], this.reviewer, this.options.settle) && items.has(traceKey(label))
    );
    const label = mine.sort((a, b) => Date.parse(a.time) - Date.parse(b.time)).at(-1);
    return label ? {item: items.get(traceKey(label))!, label} : null;
  }

  protected answer(item: QueueItem): Label | undefined {
    const labels = this.labels().get(item.key) ?? [];
    if (this.options.settle)
      return isOpenConflict(labels, item.samples[0].correct) ? undefined : (settlementOf(labels) ?? labels[0]);
    return this.own(item) ?? labels.find(({reviewer}) => this.options.share && reviewer.kind === "person");
  }

  private deciding(open: QueueItem[]): QueueItem[] {
    const proved = new Set<string>();
    for (const item of this.items) {
      const label = this.answer(item);
      if (label?.reasoning !== "valid") continue;
      for (const {run, correct} of item.samples) if (label.correct ?? correct) proved.add(`${run}\n${item.problem}`);
    }
    return open.filter(({problem, samples}) => samples.some(({run}) => !proved.has(`${run}\n${problem}`)));
  }
}
