import {sha256} from "@noble/hashes/sha2";
import {bytesToHex} from "@noble/hashes/utils";
import {gunzipSync, gzipSync} from "fflate";
import type {Platform} from "./storage.js";

/** In plain JavaScript, for the browser, whose own hash is asynchronous and absent on a page served without TLS. */
export const portablePlatform: Platform = {
  gzip: async (bytes, level = 1) => gzipSync(bytes, {level}),
  gunzip: (bytes) => gunzipSync(bytes),
  sha256: (data) => bytesToHex(sha256(data)),
  hasher() {
    const hash = sha256.create();
    return {update: (text) => hash.update(text), hex: () => bytesToHex(hash.digest())};
  }
};
