/** The text is not mathematics that we can read, or is too large to work out. */
export class Undecidable extends Error {}

/** The value does not exist, as with 1/0. */
export class Undefined extends Undecidable {}

/** Counted work in place of a timer, so that every machine gives the same verdict. A unit is about a microsecond. */
export class Budget {
  /** What has been charged for already. A remembered result costs what it first did, so order cannot matter. */
  readonly paid = new Set<object>();

  constructor(public left = 80_000) {}

  spend(units: number): void {
    this.left -= units;
    if (this.left < 0) throw new Undecidable("too much work");
  }
}

/** The result of `work`, or null if it is undecidable. */
export function attempt<T>(work: () => T): T | null {
  try {
    return work();
  } catch (error) {
    if (error instanceof Undecidable) return null;
    throw error;
  }
}
