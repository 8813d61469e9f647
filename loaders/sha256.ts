import crypto from "node:crypto";

/** In hex. Text is hashed as UTF-8. */
export function sha256(data: Uint8Array | string): string {
  // `hash`, which came with Node 20.12, is twice as fast on short input.
  return crypto.hash?.("sha256", data) ?? crypto.createHash("sha256").update(data).digest("hex");
}
