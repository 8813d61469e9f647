import crypto from "node:crypto";
import {promisify} from "node:util";
import {gunzipSync, gzip} from "node:zlib";
import type {Platform} from "../../src/lib/study/storage.js";

const gzipAsync = promisify(gzip);

export const nodePlatform: Platform = {
  // Room for the whole result, so that a block needs one trip to the thread pool.
  gzip: (bytes) => gzipAsync(bytes, {level: 1, chunkSize: Math.max(1024, bytes.length >> 1)}),
  gunzip: (bytes) => gunzipSync(bytes),
  // `hash`, which came with Node 20.12, is twice as fast on short input.
  sha256: (data) => crypto.hash?.("sha256", data) ?? crypto.createHash("sha256").update(data).digest("hex")
};
