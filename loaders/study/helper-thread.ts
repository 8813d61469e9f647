// One thread that compresses, and grades whenever it has nothing to compress. On Node's pool, each small block would
// wake a thread that competes with the reader for its core, and every read of a file would queue behind them.
import {Worker} from "node:worker_threads";
import {transfer, wrap, type Remote} from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import type {Asked, Graded} from "../../src/lib/store/early-grading.js";

/** Blocks travel together, in a buffer that comes back to be used again. */
const PARCEL_BYTES = 2 ** 20;

/** What helper-worker.js offers. */
export interface Helper {
  gzip(buffer: ArrayBuffer, blocks: Parcel["blocks"]): {buffer: ArrayBuffer; zipped: Uint8Array[]};
  grade(grader: string, asked: Asked[]): Promise<Graded[][]>;
}

interface Parcel {
  buffer: ArrayBuffer;
  size: number;
  blocks: {start: number; length: number; level: number}[];
  waiting: {resolve: (zipped: Uint8Array) => void; reject: (error: unknown) => void}[];
}

export class HelperThread {
  private running?: {worker: Worker; helper: Remote<Helper>};
  private open?: Parcel;
  private spare: ArrayBuffer[] = [];
  /** How to fail each call that has no reply yet, should the thread die. */
  private unanswered = new Set<(error: unknown) => void>();
  private awaited = 0;

  gzip(bytes: Uint8Array, level: number): Promise<Uint8Array> {
    if (this.open && this.open.size + bytes.length > this.open.buffer.byteLength) this.sendParcel();
    if (!this.open) {
      const buffer =
        (bytes.length <= PARCEL_BYTES && this.spare.pop()) || new ArrayBuffer(Math.max(PARCEL_BYTES, bytes.length));
      this.open = {buffer, size: 0, blocks: [], waiting: []};
      setImmediate(() => this.sendParcel());
    }
    const parcel = this.open;
    new Uint8Array(parcel.buffer).set(bytes, parcel.size);
    parcel.blocks.push({start: parcel.size, length: bytes.length, level});
    parcel.size += bytes.length;
    return new Promise((resolve, reject) => parcel.waiting.push({resolve, reject}));
  }

  /** @param grader The address of a module that exports `gradeAsked`. */
  grade(grader: string, asked: Asked[]): () => Promise<Graded[][]> {
    const reply = this.call((helper) => helper.grade(grader, asked)).catch(() => []);
    return () => this.waitFor(reply);
  }

  private sendParcel(): void {
    if (!this.open) return;
    const {buffer, blocks, waiting} = this.open;
    this.open = undefined;
    this.waitFor(this.call((helper) => helper.gzip(transfer(buffer, [buffer]), blocks))).then(
      ({buffer, zipped}) => {
        waiting.forEach(({resolve}, i) => resolve(zipped[i]));
        if (buffer.byteLength === PARCEL_BYTES) this.spare.push(buffer);
      },
      (error) => waiting.forEach(({reject}) => reject(error))
    );
  }

  private call<Reply>(ask: (helper: Remote<Helper>) => Promise<Reply>): Promise<Reply> {
    const {helper} = (this.running ??= this.start());
    return new Promise((resolve, reject) => {
      this.unanswered.add(reject);
      void ask(helper)
        .then(resolve, reject)
        .finally(() => this.unanswered.delete(reject));
    });
  }

  /** The thread keeps the program alive only for a reply that is waited for. */
  private async waitFor<Reply>(reply: Promise<Reply>): Promise<Reply> {
    this.awaited++;
    this.running?.worker.ref();
    return reply.finally(() => --this.awaited || this.running?.worker.unref());
  }

  private start(): {worker: Worker; helper: Remote<Helper>} {
    // What it allocates dies at once, so a small heap is quicker.
    const options = {execArgv: [], resourceLimits: {maxYoungGenerationSizeMb: 6}};
    const worker = new Worker(new URL("helper-worker.js", import.meta.url), options);
    const helper = wrap<Helper>(nodeEndpoint(worker));
    worker.on("error", (error) => {
      this.running = undefined;
      this.unanswered.forEach((reject) => reject(error));
      this.unanswered.clear();
    });
    worker.unref();
    return {worker, helper};
  }
}
