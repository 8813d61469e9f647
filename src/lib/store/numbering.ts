/** The sample numbers that a run has used. They are nearly always consecutive, so only the ends of each range are kept. */
export class Numbers {
  private ranges = new Map<string, {start: number; end: number}[]>();

  /** False if it was in use already. */
  take(problem: string, sample: number): boolean {
    let ranges = this.ranges.get(problem);
    if (!ranges) this.ranges.set(problem, (ranges = []));
    let at = ranges.length;
    while (at > 0 && ranges[at - 1].start > sample) at--;
    const before = at > 0 ? ranges[at - 1] : undefined;
    const after = ranges.at(at);
    if (before && sample < before.end) return false;
    if (before?.end === sample) before.end = after?.start === sample + 1 ? ranges.splice(at, 1)[0].end : sample + 1;
    else if (after?.start === sample + 1) after.start = sample;
    else ranges.splice(at, 0, {start: sample, end: sample + 1});
    return true;
  }

  takeLowest(problem: string): number {
    const first = this.ranges.get(problem)?.[0];
    const sample = first?.start === 0 ? first.end : 0;
    this.take(problem, sample);
    return sample;
  }
}
