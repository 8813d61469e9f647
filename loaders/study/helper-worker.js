// What `HelperThread` runs. It is JavaScript because a thread cannot load TypeScript.
import {setImmediate} from "node:timers/promises";
import {parentPort} from "node:worker_threads";
import {gzipSync} from "node:zlib";
import {expose, transfer} from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";

let grading = Promise.resolve();

/** @type {import("./helper-thread.js").Helper} */
const helper = {
  gzip(buffer, blocks) {
    const zipped = blocks.map(
      ({start, length, level}) =>
        new Uint8Array(gzipSync(new Uint8Array(buffer, start, length), {level, chunkSize: 1024 + (length >> 1)}))
    );
    return transfer({buffer, zipped}, [buffer, ...zipped.map((bytes) => bytes.buffer)]);
  },

  async grade(grader, asked) {
    const graded = [];
    const gradeAll = async () => {
      const {gradeAsked} = await import(grader);
      for (const each of asked) graded.push(gradeAsked(await setImmediate(each)));
    };
    // What is left ungraded falls to the main thread, which meets the same fault if the answer counts.
    await (grading = grading.then(gradeAll).catch(() => {}));
    return graded;
  }
};

expose(helper, nodeEndpoint(parentPort));
