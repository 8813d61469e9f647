// Compresses on one thread of its own. On Node's pool, each small block would wake a thread that competes with the
// reader for its core, and every read of a file would queue behind them.
import {Worker} from "node:worker_threads";

/** Blocks travel together, in a buffer that comes back to be used again. */
const PARCEL_BYTES = 2 ** 20;

const PROGRAM = `
const {parentPort} = require("node:worker_threads");
const {gzipSync} = require("node:zlib");
parentPort.on("message", ({buffer, blocks}) => {
  const zipped = blocks.map(({start, length, level}) =>
    new Uint8Array(gzipSync(new Uint8Array(buffer, start, length), {level, chunkSize: 1024 + (length >> 1)})));
  parentPort.postMessage({buffer, zipped}, [buffer, ...zipped.map((bytes) => bytes.buffer)]);
});`;

interface Parcel {
  buffer: ArrayBuffer;
  size: number;
  blocks: {start: number; length: number; level: number}[];
  waiting: {resolve: (zipped: Uint8Array) => void; reject: (error: unknown) => void}[];
}

export class GzipThread {
  private worker?: Worker;
  private open?: Parcel;
  private sent: Parcel[] = [];
  private spare: ArrayBuffer[] = [];

  gzip(bytes: Uint8Array, level: number): Promise<Uint8Array> {
    if (this.open && this.open.size + bytes.length > this.open.buffer.byteLength) this.send();
    if (!this.open) {
      const buffer =
        (bytes.length <= PARCEL_BYTES && this.spare.pop()) || new ArrayBuffer(Math.max(PARCEL_BYTES, bytes.length));
      this.open = {buffer, size: 0, blocks: [], waiting: []};
      setImmediate(() => this.send());
    }
    const parcel = this.open;
    new Uint8Array(parcel.buffer).set(bytes, parcel.size);
    parcel.blocks.push({start: parcel.size, length: bytes.length, level});
    parcel.size += bytes.length;
    return new Promise((resolve, reject) => parcel.waiting.push({resolve, reject}));
  }

  private send(): void {
    if (!this.open) return;
    const {buffer, blocks} = this.open;
    this.sent.push(this.open);
    this.open = undefined;
    this.worker ??= this.start();
    this.worker.ref();
    this.worker.postMessage({buffer, blocks}, [buffer]);
  }

  private start(): Worker {
    const worker = new Worker(PROGRAM, {eval: true, execArgv: []});
    worker.on("message", ({buffer, zipped}: {buffer: ArrayBuffer; zipped: Uint8Array[]}) => {
      this.sent.shift()?.waiting.forEach(({resolve}, i) => resolve(zipped[i]));
      if (buffer.byteLength === PARCEL_BYTES) this.spare.push(buffer);
      if (this.sent.length === 0) worker.unref();
    });
    worker.on("error", (error) => {
      this.worker = undefined;
      for (const {waiting} of this.sent.splice(0)) waiting.forEach(({reject}) => reject(error));
    });
    return worker;
  }
}
