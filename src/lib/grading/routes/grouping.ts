// Groups traces by the overlap of their landmarks.

/** The least overlap within a route. One landmark overlaps enough with three that hold it, and half of two with two do not. */
const LEAST_OVERLAP = 0.55;
/** A trace that has all of another's landmarks only writes more out, or checks its work: up to this many times as much. */
const MOST_WRITTEN_OUT = 10;

/** Shared landmarks over the geometric mean of the two counts. Two traces with none overlap wholly. */
export function overlap(shared: number, a: number, b: number): number {
  return a === 0 || b === 0 ? Number(a === b) : shared / Math.sqrt(a * b);
}

function areAlike(shared: number, a: number, b: number): boolean {
  const isHeld = shared === Math.min(a, b) && Math.max(a, b) <= MOST_WRITTEN_OUT * shared;
  return isHeld || overlap(shared, a, b) > LEAST_OVERLAP;
}

/**
 * The group of each set of landmarks, each set being sorted. The most typical set starts a group, and each of the others
 * in turn joins the starter that it overlaps most, or starts its own. Neither the order of the sets nor where they came
 * from has any effect, so two halves of one run are treated alike.
 */
export function groupByOverlap(sets: readonly number[][]): number[] {
  const distinct = new Map<string, Distinct>();
  const holders = new Map<number, number>();
  const ofSet = sets.map((set) => {
    const text = set.join();
    const entry = distinct.get(text) ?? {set, text, count: 0, typical: 0, group: 0};
    distinct.set(text, entry);
    entry.count++;
    for (const key of set) holders.set(key, (holders.get(key) ?? 0) + 1);
    return entry;
  });
  for (const entry of distinct.values()) {
    for (const key of entry.set) entry.typical += holders.get(key) ?? 0;
    entry.typical /= Math.sqrt(entry.set.length || 1);
  }
  const ordered = [...distinct.values()].sort(
    (a, b) => b.count - a.count || b.typical - a.typical || (a.text < b.text ? -1 : 1)
  );

  const sizes: number[] = [];
  const startersWith = new Map<number, number[]>();
  const shared = new Int32Array(ordered.length);
  const nearest = (set: number[]): number => {
    shared.fill(0, 0, sizes.length);
    for (const key of set) for (const starter of startersWith.get(key) ?? []) shared[starter]++;
    let [best, most] = [-1, 0];
    sizes.forEach((size, starter) => {
      const amount = overlap(shared[starter], size, set.length);
      if (amount > most && areAlike(shared[starter], size, set.length)) [best, most] = [starter, amount];
    });
    return best;
  };
  for (const entry of ordered) {
    if (nearest(entry.set) >= 0) continue;
    for (const key of entry.set) if (!startersWith.get(key)?.push(sizes.length)) startersWith.set(key, [sizes.length]);
    sizes.push(entry.set.length);
  }
  // A later starter may be nearer than the one that a set first met.
  for (const entry of ordered) entry.group = nearest(entry.set);
  return ofSet.map(({group}) => group);
}

interface Distinct {
  set: number[];
  text: string;
  count: number;
  /** Its summed overlap with all the sets, roughly. */
  typical: number;
  group: number;
}
