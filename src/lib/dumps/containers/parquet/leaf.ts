// A column that holds values, as opposed to the lists and records that are assembled from them.
import type {DecodedArray} from "hyparquet";
import {joinBytes} from "../../../bytes.js";
import {checkRecordSize} from "../../limits.js";

export interface Page {
  /** With nulls in a flat column, and without them in a nested one. */
  values: DecodedArray;
  /** Each is empty where the column does not need it. */
  definitions: Uint8Array;
  repetitions: Uint8Array;
  /** The definition level at which there is a value. */
  defined: number;
  bytes: number;
}

const NONE = new Uint8Array();

/** Hands out whole rows. One row's list may run over several pages. */
export class Leaf {
  private page: Page = {values: [], definitions: NONE, repetitions: NONE, defined: 0, bytes: 0};
  /** The next level and the next value of the page. */
  private level = 0;
  private value = 0;
  /** The rows that start in the rest of the page. */
  private started = 0;
  private ended = false;

  constructor(
    readonly path: string[],
    private pages: AsyncIterator<Page>
  ) {}

  /** How many rows can be taken now, which is 0 only at the end. */
  async ready(file: string): Promise<number> {
    const whole = (): number => this.started - Number(!this.ended && this.page.repetitions.length > 0);
    for (let rowBytes = 0; !this.ended && whole() < 1;) {
      checkRecordSize(rowBytes, file);
      const {value: next, done} = await this.pages.next();
      if (done) this.ended = true;
      else {
        this.append(next);
        rowBytes += next.bytes;
      }
    }
    return whole();
  }

  take(rows: number): {skipped: 0; data: DecodedArray[]; definitionLevels: Uint8Array; repetitionLevels: Uint8Array} {
    const {values, definitions, repetitions, defined} = this.page;
    const {level, value} = this;
    for (let row = 0; row < rows; row++) {
      do {
        if (definitions.length === 0 || definitions[this.level] === defined) this.value++;
      } while (repetitions[++this.level]);
    }
    this.started -= rows;
    return {
      skipped: 0,
      data: [values.slice(value, this.value)],
      definitionLevels: definitions.subarray(level, this.level),
      repetitionLevels: repetitions.subarray(level, this.level)
    };
  }

  private append(next: Page): void {
    const {values, definitions, repetitions} = next;
    if (this.started === 0 && repetitions[0]) throw new Error("a list has no beginning");
    const rest = (levels: Uint8Array, more: Uint8Array): Uint8Array => joinBytes([levels.subarray(this.level), more]);
    this.page =
      this.started === 0
        ? next
        : {
            ...next,
            values: [...this.page.values.slice(this.value), ...values],
            definitions: rest(this.page.definitions, definitions),
            repetitions: rest(this.page.repetitions, repetitions)
          };
    this.level = this.value = 0;
    this.started += repetitions.length
      ? repetitions.reduce((starts, level) => starts + Number(level === 0), 0)
      : definitions.length || values.length;
  }
}
