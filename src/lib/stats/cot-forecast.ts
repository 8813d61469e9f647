// What more reading would do to the band of CoT-pass@k. The sum of squares S behind the band has three parts: how problems
// differ, which stays; the noise of reading only m of M, which is (M/m − 1) × Σ change² over all M; and r₀².
import {groupsOf, type BandOptions} from "./band.js";
import {sum} from "./count.js";

/** At one k. */
export interface Progress {
  /** Each problem's value, in the order of reading. */
  values: number[];
  /** What reading changed in each of those that are read. */
  changes: number[];
  /** The labels that those took, and how many of them are still open. */
  labels: number;
  open: number;
}

export interface Step {
  /** About how many more labels it takes. */
  labels: number;
  /** The band would then reach about this far to either side. */
  half: number;
}

export interface Forecast {
  /** Reading every problem. */
  all: Step;
  /** The least reading at which the band would exclude zero, if the estimate stays where it is. Null if none would. */
  settle: Step | null;
}

/** @param q The band's critical value. */
export function forecast(
  {values, changes, labels, open}: Progress,
  q: number,
  clusters: BandOptions["clusters"]
): Forecast {
  const [problems, read] = [values.length, changes.length];
  const groups = groupsOf(problems, clusters);
  const mean = sum(values) / problems;
  const squares = sum(groups.map((group) => sum(group.map((i) => values[i] - mean)) ** 2));
  const changed = (problems / read) * sum(changes.map((change) => change ** 2));
  const noise = (m: number): number => (problems / m - 1) * changed;
  const lasting = Math.max(0, squares - noise(read));
  const stepTo = (m: number): Step => {
    const unseen = problems / Math.min(m, groups.length);
    const total = lasting + noise(m) + unseen ** 2;
    return {
      labels: Math.ceil(((m - read) * labels) / read) + open,
      half: (q * Math.sqrt((total * groups.length) / (groups.length - 1))) / problems
    };
  };
  let m = open > 0 ? read : read + 1;
  while (m <= problems && stepTo(m).half >= Math.abs(mean)) m++;
  return {all: stepTo(problems), settle: m <= problems ? stepTo(m) : null};
}
