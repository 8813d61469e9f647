// Where what has been read waits to be paired and graded: in memory while there is room, and then in scratch files.
import {readLines, writeLines} from "./json-lines.js";
import {randomName, type Storage} from "./storage.js";

/** In bytes. It holds the samples of a run of the paper's size. */
const ROOM = 48 * 2 ** 20;

export class Scratch {
  constructor(
    private storage: Storage,
    private room = ROOM
  ) {}

  /** Whether this much more may stay in memory. */
  reserve(bytes: number): boolean {
    if (bytes > this.room) return false;
    this.room -= bytes;
    return true;
  }

  /** Gives a function that reads the values back, each as JSON. No index names the file, so it never enters the store. */
  async park(values: Iterable<unknown>): Promise<() => Promise<Iterable<string>>> {
    const name = `parked/${randomName()}.jsonl`;
    await writeLines(this.storage, name, values);
    return () => readLines(this.storage, name);
  }
}
