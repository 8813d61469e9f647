import {gunzipSync} from "node:zlib";
import {expect, test} from "vitest";
import {GzipThread} from "../../../loaders/study/gzip-thread.js";

test("blocks of any size come back in order, though their buffer is used again at once", async () => {
  const thread = new GzipThread();
  const buffer = Buffer.alloc(3e6);
  const sizes = [10, 0, 700_000, 700_000, 3e6, 5];
  for (const round of [0, 10]) {
    const zipped = sizes.map((size, i) => thread.gzip(buffer.fill(round + i).subarray(0, size), 1));
    const blocks = (await Promise.all(zipped)).map((bytes) => gunzipSync(bytes));
    expect(blocks.map((block, i) => block.equals(Buffer.alloc(sizes[i], round + i)))).toEqual(sizes.map(() => true));
  }
});

test("a failure on the thread is the caller's, and the next call starts afresh", async () => {
  const thread = new GzipThread();
  await expect(thread.gzip(Buffer.from("a"), 99)).rejects.toThrow("level");
  expect(gunzipSync(await thread.gzip(Buffer.from("b"), 1)).toString()).toBe("b");
});
