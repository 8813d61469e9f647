// One reviewer's way through the estimate's queue.
import type {Label} from "../../labels/label.js";
import type {LabelIndex} from "../../labels/log.js";
import type {QueueItem} from "./queues.js";
import {reachedIn, type ReadingQueue} from "./reading-queue.js";
import {labelsFor} from "./readings.js";
import {Walk, type Progress} from "./walk.js";

export class ReadingWalk extends Walk {
  override readonly unit = "solved problems read";

  /** @param again Whether to read what others have labelled too, for a second opinion. */
  constructor(
    private queue: ReadingQueue,
    labels: () => LabelIndex,
    private again = false
  ) {
    super([], labels, {moveOn: false, share: false});
  }

  override get items(): readonly QueueItem[] {
    return reachedIn(this.queue.problems, this.labelsOf()).items;
  }

  override progress(): Progress {
    const total = this.queue.problems.length + this.queue.later;
    const done = reachedIn(this.queue.problems, this.labelsOf()).finished;
    return {total, done, deciding: total - done};
  }

  protected override answer({key}: QueueItem): Label | undefined {
    return this.labelsOf()(key)[0];
  }

  /** Someone who has not yet given a name is taken to be a person. */
  private labelsOf(): (key: string) => Label[] {
    return labelsFor(this.reviewer ?? {name: "", kind: "person"}, this.labels(), this.again);
  }
}
