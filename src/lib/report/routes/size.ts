// How much of a problem's text a page reads without being asked.
import {sum} from "../../stats/count.js";
import type {ProblemDetail} from "../schema.js";

/** Where the reader came for the map. */
export const READ_UNASKED = 5_000_000;
/** Where the reader came for one trace, which should cost no more than about 100 kB. */
export const READ_BESIDE_A_TRACE = 200_000;

/** The characters that `problemRoutes` has to read. */
export function textSize({samples}: ProblemDetail): number {
  return sum(samples.map(({text, length}) => (text && length) ?? 0));
}
