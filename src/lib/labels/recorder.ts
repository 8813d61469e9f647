// Turns a reviewer's answers into events, each of which says what had been in view.
import {labelBy, newLabel, newRename, newUndo, reviewerKey, traceKey} from "./label.js";
import type {Label, LabelEvent, Opinion, Rename, Reviewer, TraceRef, Undo} from "./label.js";
import {givenLabels, type LabelIndex} from "./log.js";

export interface Log {
  events: readonly LabelEvent[];
  labels: LabelIndex;
}

/** One reviewer's, for as long as a page is open. Traces are named by their `traceKey`. */
export class Recorder {
  /** Traces whose run was shown or hinted at. A later label of one is not blind. */
  private revealed = new Set<string>();
  /** Traces of which another's label was shown. */
  private compared = new Set<string>();
  private answered = new Set<string>();

  constructor(private log: Log) {}

  /** Notes that a trace's run is in view, with these labels of other reviewers. */
  reveal(key: string, others: readonly Label[] = []): void {
    this.revealed.add(key);
    if (others.length > 0) this.compared.add(key);
  }

  /** @param oneRun Whether the queue holds a single run, so that hiding its name hides nothing. */
  label(reviewer: Reviewer, ref: TraceRef, opinion: Opinion, oneRun: boolean): Label {
    const key = traceKey(ref);
    const earlier = labelBy(this.labelsOf(key), reviewer);
    const sawOthers = this.sawOthers(reviewer, key);
    const sameCall = earlier?.reasoning === opinion.reasoning && earlier.correct === opinion.correct;
    const blind = sameCall ? earlier.blind : !oneRun && !sawOthers && !this.revealed.has(key);
    this.reveal(key);
    if (sawOthers) this.compared.add(key);
    this.answered.add(key);
    return newLabel(reviewer, ref, {...opinion, blind, ...(!blind && {sawOthers})}, earlier);
  }

  settlement(reviewer: Reviewer, ref: TraceRef, opinion: Opinion): Label {
    const labels = this.labelsOf(traceKey(ref));
    const settles = labels.filter(({settles}) => !settles).map(({id}) => id);
    const earlier = labels.find((label) => label.settles && label.reviewer.kind === reviewer.kind);
    return newLabel(
      reviewer,
      ref,
      {...opinion, blind: false, settles: settles.length > 0 ? settles : earlier?.settles},
      earlier
    );
  }

  undo(label: Label): Undo {
    const key = traceKey(label);
    this.reveal(key);
    return newUndo(label, this.sawOthers(label.reviewer, key));
  }

  private sawOthers(reviewer: Reviewer, key: string): boolean {
    if (this.compared.has(key)) return true;
    const labels = this.labelsOf(key);
    // Others' labels are shown after an answer, and this page cannot know what an earlier one showed.
    if (labelBy(labels, reviewer) && labels.length > 1 && !this.answered.has(key)) return true;
    const own = labelsGivenBy(this.log.events, reviewer).filter((label) => traceKey(label) === key);
    return (
      own.some(({sawOthers, settles}) => sawOthers || settles) ||
      this.log.events.some(
        (event) => event.type === "undo" && event.sawOthers && own.some(({id}) => id === event.undoes)
      )
    );
  }

  private labelsOf(key: string): readonly Label[] {
    return this.log.labels.get(key) ?? [];
  }
}

/**
 * The event that gives one reviewer's labels to another name, and the number of traces that they are of. Null where
 * there are none, or where both names have labelled one trace: those are two reviewers, and one's label would be lost.
 */
export function renaming({events, labels}: Log, from: Reviewer, to: Reviewer): {rename: Rename; traces: number} | null {
  const own = [...labels.values()].filter((each) => labelBy(each, from) ?? labelBy(each, from, true));
  if (own.length === 0 || own.some((each) => labelBy(each, from) && labelBy(each, to))) return null;
  const latest = events.reduce((most, event) => (event.type === "rename" ? Math.max(most, event.revision) : most), 0);
  return {rename: newRename(to, labelsGivenBy(events, from), latest + 1), traces: own.length};
}

function labelsGivenBy(events: readonly LabelEvent[], reviewer: Reviewer): Label[] {
  return givenLabels(events).filter((label) => reviewerKey(label.reviewer) === reviewerKey(reviewer));
}
