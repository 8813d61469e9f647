import {promisify} from "node:util";
import {gunzipSync, gzip} from "node:zlib";
import type {Platform} from "../../src/lib/study/storage.js";
import {sha256} from "../sha256.js";

const gzipAsync = promisify(gzip);

export const nodePlatform: Platform = {
  // Room for the whole result, so that a block needs one trip to the thread pool.
  gzip: (bytes, level = 1) => gzipAsync(bytes, {level, chunkSize: Math.max(1024, bytes.length >> 1)}),
  gunzip: (bytes) => gunzipSync(bytes),
  sha256
};
