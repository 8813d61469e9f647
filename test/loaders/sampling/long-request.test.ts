import {createRequire} from "node:module";
import {fetch} from "undici";
import {expect, it, vi} from "vitest";
import {connect, draw, serve} from "./serve.js";

// undici counts its deadlines on a clock of its own, which can be wound forward.
const {tick} = createRequire(import.meta.url)("undici/lib/util/timers.js");

it("waits for a generation that outlasts both the 300 s of fetch and the 600 s of the openai client", async () => {
  let finish;
  const finished = new Promise((resolve) => (finish = resolve));
  const server = await serve({latency: () => finished});
  const client = await connect(server, {}, {timeScale: 1});
  vi.useFakeTimers({toFake: ["setTimeout"]});
  const arrived = async (n) => {
    while (server.inFlight < n) await new Promise(setImmediate);
  };
  const ours = draw(client, [0]);
  await arrived(1);
  const plain = fetch(`${server.url}/completions`, {method: "POST", body: '{"prompt":"Q"}'}).catch(
    (error) => error.cause.code
  );
  await arrived(2);
  for (let hour = 0; hour < 3; hour++) tick(3_600_000);
  vi.advanceTimersByTime(3_600_000);
  vi.useRealTimers();

  expect(await plain).toBe("UND_ERR_HEADERS_TIMEOUT");
  finish();
  expect(await ours).toHaveLength(1);
  expect(client.warnings).toEqual([]);
});
