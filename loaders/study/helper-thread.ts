// One thread that compresses, and grades whenever it has nothing to compress. On Node's pool, each small block would
// wake a thread that competes with the reader for its core, and every read of a file would queue behind them.
import {Worker} from "node:worker_threads";
import type {Asked, Graded} from "../../src/lib/store/early-grading.js";

/** Blocks travel together, in a buffer that comes back to be used again. */
const PARCEL_BYTES = 2 ** 20;

const PROGRAM = `
const {parentPort} = require("node:worker_threads");
const {setImmediate} = require("node:timers/promises");
const {gzipSync} = require("node:zlib");

function gzip({id, buffer, blocks}) {
  const zipped = blocks.map(({start, length, level}) =>
    new Uint8Array(gzipSync(new Uint8Array(buffer, start, length), {level, chunkSize: 1024 + (length >> 1)})));
  parentPort.postMessage({id, buffer, zipped}, [buffer, ...zipped.map((bytes) => bytes.buffer)]);
}

async function grade({id, grader, asked}) {
  const graded = [];
  try {
    const {gradeAsked} = await import(grader);
    for (const each of asked) graded.push(gradeAsked(await setImmediate(each)));
  } finally {
    parentPort.postMessage({id, graded});
  }
}

let grading = Promise.resolve();
parentPort.on("message", (job) => {
  if (job.blocks) gzip(job);
  // What is left ungraded falls to the main thread, which meets the same fault if the answer counts.
  else grading = grading.then(() => grade(job)).catch(() => {});
});`;

interface Zipped {
  buffer: ArrayBuffer;
  zipped: Uint8Array[];
}

interface Settler<Value> {
  resolve(value: Value): void;
  reject(error: unknown): void;
}

interface Parcel {
  buffer: ArrayBuffer;
  size: number;
  blocks: {start: number; length: number; level: number}[];
  waiting: Settler<Uint8Array>[];
}

export class HelperThread {
  private worker?: Worker;
  private open?: Parcel;
  private spare: ArrayBuffer[] = [];
  private sent = new Map<number, Settler<unknown>>();
  private jobs = 0;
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
    const reply = this.send<{graded: Graded[][]}>({grader, asked}).catch(() => ({graded: []}));
    return async () => (await this.waitFor(reply)).graded;
  }

  private sendParcel(): void {
    if (!this.open) return;
    const {buffer, blocks, waiting} = this.open;
    this.open = undefined;
    this.waitFor(this.send<Zipped>({buffer, blocks}, [buffer])).then(
      ({buffer, zipped}) => {
        waiting.forEach(({resolve}, i) => resolve(zipped[i]));
        if (buffer.byteLength === PARCEL_BYTES) this.spare.push(buffer);
      },
      (error) => waiting.forEach(({reject}) => reject(error))
    );
  }

  private send<Reply>(job: object, transfer?: ArrayBuffer[]): Promise<Reply> {
    const id = this.jobs++;
    (this.worker ??= this.start()).postMessage({id, ...job}, transfer);
    return new Promise((resolve, reject) => this.sent.set(id, {resolve, reject}));
  }

  /** The thread keeps the program alive only for a reply that is waited for. */
  private async waitFor<Reply>(reply: Promise<Reply>): Promise<Reply> {
    this.awaited++;
    this.worker?.ref();
    return reply.finally(() => --this.awaited || this.worker?.unref());
  }

  private start(): Worker {
    // What it allocates dies at once, so a small heap is quicker.
    const worker = new Worker(PROGRAM, {eval: true, execArgv: [], resourceLimits: {maxYoungGenerationSizeMb: 6}});
    worker.on("message", (reply: {id: number}) => {
      this.sent.get(reply.id)?.resolve(reply);
      this.sent.delete(reply.id);
    });
    worker.on("error", (error) => {
      this.worker = undefined;
      this.sent.forEach(({reject}) => reject(error));
      this.sent.clear();
    });
    worker.unref();
    return worker;
  }
}
