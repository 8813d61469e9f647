/** What a reader assumed. Each kind of assumption is said once, however many rows it touches. */
export class Notices {
  readonly sentences: string[] = [];
  private kinds = new Map<string, {index: number; count: number; first: string}>();

  say(sentence: string): void {
    this.once(sentence, sentence);
  }

  once(kind: string, sentence: string): void {
    if (!this.kinds.has(kind)) this.kinds.set(kind, {index: this.sentences.push(sentence) - 1, count: 1, first: ""});
  }

  /** Counts a case: `what` is a sentence without its full stop, and the count and first place are added to it. */
  count(what: string, where: string): void {
    let kind = this.kinds.get(what);
    if (!kind) this.kinds.set(what, (kind = {index: this.sentences.length, count: 0, first: where}));
    this.sentences[kind.index] = `${what} (${++kind.count === 1 ? "at" : `${kind.count} in all, from`} ${kind.first}).`;
  }
}
