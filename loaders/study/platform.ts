import {createHash} from "node:crypto";
import {gunzipSync, gzipSync} from "node:zlib";
import type {Platform} from "../../src/lib/store/storage.js";
import {THREAD_GRADER} from "../package.js";
import {sha256} from "../sha256.js";
import {HelperThread} from "./helper-thread.js";

/** Less than this is compressed sooner than a thread can start. */
const WORTH_A_THREAD = 2 ** 20;
/** And less than this sooner than a thread can answer. */
const WORTH_A_MESSAGE = 2 ** 14;

const thread = new HelperThread();
let compressed = 0;

export const nodePlatform: Platform = {
  gzip: async (bytes, level = 1) =>
    bytes.length < WORTH_A_MESSAGE || (compressed += bytes.length) < WORTH_A_THREAD
      ? gzipSync(bytes, {level})
      : thread.gzip(bytes, level),
  gunzip: (bytes) => gunzipSync(bytes),
  grade: THREAD_GRADER ? thread.grade.bind(thread, THREAD_GRADER) : undefined,
  sha256,
  hasher() {
    const hash = createHash("sha256");
    return {update: (text) => hash.update(text), hex: () => hash.digest("hex")};
  }
};
