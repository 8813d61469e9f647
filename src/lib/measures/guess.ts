import type {GuessProbe} from "./schema.js";

/** How often a model that may not reason gets a problem right. The paper drops the problems where it is `rarely`. */
export type Guessed = "never" | "rarely" | "often";

/** Null while there are so few answers that a single right one would already count as often. */
export function guessed({n, c, below}: Pick<GuessProbe, "n" | "c" | "below">): Guessed[] | null {
  if (1 / n >= below) return null;
  return c.map((right) => (right === 0 ? "never" : right / n < below ? "rarely" : "often"));
}
