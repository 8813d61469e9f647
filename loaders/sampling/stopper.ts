// Which samples to ask for, where a problem's sampling stops once it is settled.
import type {StopRule} from "../../src/lib/model/study.js";
import {sum, type Count} from "../../src/lib/stats/count.js";
import {chanceNeeded} from "./need.js";
import type {Ask} from "./draw.js";

/** A sample is asked for before the verdicts that decide it are in, if it is at least this likely to count. */
const WORTH_ASKING = 0.5;

interface Track {
  id: string;
  /** By sample number, with gaps. */
  verdicts: (boolean | undefined)[];
  /** The lowest numbers of right samples, as many as settle it. */
  right: number[];
  /** Every sample below this is held, or has been asked for. */
  next: number;
  /** The verdicts of those samples. */
  seen: Count;
  /** Every sample below this has its verdict. */
  decided: number;
}

/**
 * Verdicts arrive in any order, and short responses first. That affects only how early a sample is asked for: whether
 * it is needed depends on the verdicts of the samples with lower numbers, and on nothing else.
 */
export class Stopper {
  private readonly tracks: Map<string, Track>;
  /** The problems that may have a sample worth asking for, by its number. */
  private readonly ready = new Map<number, Set<Track>>();
  private lowest = 0;

  constructor(
    readonly rule: StopRule,
    problems: string[],
    private readonly has: (problem: string, sample: number) => boolean
  ) {
    this.tracks = new Map(
      problems.map((id) => [id, {id, verdicts: [], right: [], next: 0, seen: {n: 0, c: 0}, decided: 0}])
    );
    for (const track of this.tracks.values()) this.enqueue(track);
  }

  record(problem: string, sample: number, correct: boolean): void {
    const track = this.tracks.get(problem);
    if (!track || track.verdicts[sample] !== undefined) return;
    track.verdicts[sample] = correct;
    if (correct) track.right = [...track.right, sample].sort((a, b) => a - b).slice(0, this.rule.correct);
    if (sample < track.next) see(track, correct);
    while (track.verdicts[track.decided] !== undefined) track.decided++;
    this.enqueue(track);
  }

  /** Whether a sample may yet count. Once false, it stays false. */
  mayNeed(problem: string, sample: number): boolean {
    const track = this.tracks.get(problem);
    return track !== undefined && sample < this.end(track);
  }

  /** The lowest-numbered samples that are worth asking for now. With none, a verdict may bring more. */
  take(batch: number): Ask | null {
    while (this.ready.size > 0) {
      const [track] = this.ready.get(this.lowest) ?? [];
      if (!track) {
        this.ready.delete(this.lowest);
        this.lowest = Math.min(...this.ready.keys());
        continue;
      }
      this.ready.get(this.lowest)?.delete(track);
      const samples: number[] = [];
      const isHeld = (): boolean => this.has(track.id, track.next);
      const skips = isHeld();
      while (isHeld()) advance(track);
      while (!skips && samples.length < batch && !isHeld() && this.isWorthAsking(track)) samples.push(advance(track));
      if (skips || samples.length > 0) this.enqueue(track);
      if (samples.length > 0) return {problem: track.id, samples};
    }
    return null;
  }

  /** Each problem's verdicts, up to the first that is missing. */
  outcomes(): Map<string, boolean[]> {
    return new Map(
      Array.from(this.tracks, ([id, {verdicts, decided}]) => [id, verdicts.slice(0, decided).map(Boolean)])
    );
  }

  /** The problems that still lack a verdict that they may need. */
  get open(): number {
    return sum(Array.from(this.tracks.values(), (track) => Number(track.decided < this.end(track))));
  }

  /** The samples of the full n that will never be asked for. */
  get saved(): number {
    const {n} = this.rule;
    return sum(
      Array.from(this.tracks.values(), (track) =>
        Math.max(0, n - Math.max(this.end(track), track.next, track.verdicts.length))
      )
    );
  }

  /** No sample from this number on can count. A right one that is still on its way can only lower it. */
  private end({right}: Track): number {
    const {correct, atLeast, n} = this.rule;
    return right.length < correct ? n : Math.min(n, Math.max(atLeast, right[correct - 1] + 1));
  }

  private isWorthAsking(track: Track): boolean {
    const {next, seen} = track;
    return next < this.end(track) && chanceNeeded(seen, next - seen.n, this.rule) >= WORTH_ASKING;
  }

  private enqueue(track: Track): void {
    this.ready.set(track.next, (this.ready.get(track.next) ?? new Set()).add(track));
    this.lowest = Math.min(this.lowest, track.next);
  }
}

/** Passes the next sample, and gives its number. */
function advance(track: Track): number {
  const verdict = track.verdicts[track.next];
  if (verdict !== undefined) see(track, verdict);
  return track.next++;
}

function see({seen}: Track, correct: boolean): void {
  seen.n++;
  if (correct) seen.c++;
}
