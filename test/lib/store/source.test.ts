import {once} from "node:events";
import {createServer} from "node:http";
import {gzipSync} from "node:zlib";
import {expect, onTestFinished, test} from "vitest";
import {httpSource} from "../../../src/lib/store/source.js";

const FILE = Buffer.from(Array.from({length: 999}, (_, i) => i).join());
const HOSTS = {
  "honours it": (response, part) => response.writeHead(206).end(part(FILE)),
  "ignores it": (response) => response.end(FILE),
  "applies it to the gzipped file": (response, part) =>
    response.writeHead(206, {"Content-Encoding": "gzip"}).end(part(gzipSync(FILE)))
};

test.each([
  ["honours it", 2],
  ["ignores it", 1],
  ["applies it to the gzipped file", 2]
])("a range is read rightly from a host that %s", async (host, requests) => {
  let asked = 0;
  const server = createServer(({headers}, response) => {
    asked++;
    const [from, to] = headers.range?.match(/\d+/g).map(Number) ?? [];
    if (headers.range) HOSTS[host](response, (bytes) => bytes.subarray(from, to + 1));
    else response.end(FILE);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const source = httpSource(`http://127.0.0.1:${server.address().port}/`);
  const text = async (offset) => new TextDecoder().decode(await source.read("file", {offset, length: 5}));
  expect([await text(20), await text(0), asked]).toEqual(["10,11", "0,1,2", requests]);
});
