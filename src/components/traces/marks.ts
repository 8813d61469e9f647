import type {Passage} from "../../lib/text/passages.js";

/** A passage to set off. Marks may overlap. */
export interface Mark extends Passage {
  /** The kit styles `answer`, `slip` and `match`. */
  className?: string;
  title?: string;
  /** Inline CSS, for a mark whose strength varies. */
  style?: string;
}

/** Writes stretches of one text with their marks. */
export class MarkedText {
  /** The marks that cover the text from each cut to the next. */
  private cuts: {at: number; marks: Mark[]}[] = [{at: 0, marks: []}];
  private written: (Passage & {node: Node})[] = [];

  constructor(
    readonly text: string,
    marks: readonly Mark[]
  ) {
    const waiting = marks.filter(({start, end}) => end > start).sort((a, b) => b.start - a.start || a.end - b.end);
    for (const at of [...new Set(waiting.flatMap(({start, end}) => [start, end]))].sort((a, b) => a - b)) {
      const open = this.cuts.at(-1)!.marks.filter(({end}) => end > at);
      while (waiting.at(-1)?.start === at) open.push(waiting.pop()!);
      this.cuts.push({at, marks: open});
    }
  }

  write(into: ParentNode, start: number, end: number): void {
    for (let i = this.cutAt(start); start < end; i++) {
      const stop = Math.min(end, this.cuts[i + 1]?.at ?? end);
      const node = document.createTextNode(this.text.slice(start, stop));
      this.written.push({start, end: stop, node});
      into.append(wrap(node, this.cuts[i].marks));
      start = stop;
    }
  }

  /** For what cannot be marked in part, such as a formula: the node inside each mark that touches its stretch. */
  around(node: Node, start: number, end: number): Node {
    this.written.push({start, end, node});
    return wrap(node, this.touching(start, end));
  }

  /** Where a stretch has been written, or null if none of it has. */
  rangeOf(start: number, end: number): Range | null {
    const pieces = this.written
      .filter((each) => each.start < end && start < each.end)
      .sort((a, b) => a.start - b.start);
    if (pieces.length === 0) return null;
    const [first, last, range] = [pieces[0], pieces[pieces.length - 1], document.createRange()];
    if (first.node instanceof Text) range.setStart(first.node, Math.max(0, start - first.start));
    else range.setStartBefore(first.node);
    if (last.node instanceof Text) range.setEnd(last.node, Math.min(end, last.end) - last.start);
    else range.setEndAfter(last.node);
    return range;
  }

  touching(start: number, end: number): Mark[] {
    return [...new Set(this.cuts.slice(this.cutAt(start), this.cutAt(end - 1) + 1).flatMap(({marks}) => marks))];
  }

  private cutAt(position: number): number {
    let [low, high] = [0, this.cuts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.cuts[middle].at <= position) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

function wrap(node: Node, marks: Mark[]): Node {
  return marks.reduceRight((inner, {className, title, style}) => {
    const mark = document.createElement("mark");
    if (className) mark.className = className;
    if (title) mark.title = title;
    if (style) mark.style.cssText = style;
    mark.append(inner);
    return mark;
  }, node);
}
