import {describe, expect, it, vi} from "vitest";
import {GivenUp} from "../../../loaders/sampling/faults.js";
import {Refusal} from "../../../src/lib/refusal.js";
import {connect, draw, range, serve} from "./serve.js";

const drawEach = async (client, n) => (await Promise.all(range(n).map((seed) => draw(client, [seed])))).flat();
const never = new Promise(() => {});

describe("connecting", () => {
  it("reads what each kind of server says of itself", async () => {
    expect((await connect(await serve({context: 900}))).info).toMatchObject({
      software: "vllm",
      version: "0.0-fake",
      context: 900
    });
    const llama = await connect(await serve({software: "llama.cpp", context: 512}));
    expect(llama.info).toMatchObject({software: "llama.cpp", version: "b0-fake", context: 512, slots: 4});
    expect(llama.concurrency).toBe(8);
    expect((await connect(await serve({without: ["/version"]}))).info.version).toBeNull();
  });

  it.each(["vllm", "llama.cpp"])(
    "refuses a model that %s does not serve, and names those that it does",
    async (software) => {
      const server = await serve({software, models: ["other"]});
      await expect(connect(server)).rejects.toThrow(/no model named “fake-model”. It serves “other”/);
      expect(server.paths).toEqual(["/v1/models"]);
    }
  );

  it("refuses an address where nothing listens, or whose path is wrong, and adds a missing /v1", async () => {
    const [gone, server] = [await serve(), await serve()];
    await gone.close();
    await expect(connect(gone)).rejects.toThrow(/Cannot reach the server \(ECONNREFUSED\)/);
    await expect(connect({url: `${server.url}/completion`})).rejects.toThrow(/ends in \/v1/);
    expect(await draw(await connect({url: server.url.replace("/v1", "")}), [1])).toHaveLength(1);
  });

  it("takes the key from the environment, and never repeats it", async () => {
    const server = await serve({key: "right-key"});
    await expect(connect(server)).rejects.toThrow(/wants an API key.\nSet VLLM_API_KEY/);
    const error = await connect(server, {}, {env: {VLLM_API_KEY: "wrong-key"}}).catch((error) => error);
    expect(error.message).toMatch(/does not accept the key in VLLM_API_KEY/);
    expect(error.message).not.toContain("wrong-key");
    expect(server.paths).toHaveLength(2);

    server.options.respond = () => {
      throw new Error("Bad header: Bearer right-key");
    };
    const client = await connect(server, {api_key_env: "MY_API_KEY"}, {env: {MY_API_KEY: "right-key"}});
    const failure = await draw(client, [0]).catch((error) => error);
    expect(failure.message).toContain("Bad header: Bearer …");
    expect(client.warnings.join()).not.toContain("right-key");
  });

  it("waits for a server that is loading its model", async () => {
    expect((await connect(await serve({loading: 6}))).warnings).toEqual(["Waiting for the server: 503 Loading model."]);
  });

  it("refuses replicas that would give different token limits", async () => {
    await expect(connect([await serve({context: 512}), await serve({context: 1024})])).rejects.toThrow(
      /Start every replica in the same way/
    );
  });
});

describe("a request", () => {
  it.each([408, 429, 500, 502, 503, "reset", "garbage"])("is sent again, unchanged, after %s", async (fault) => {
    const server = await serve({fault: (i) => i < 2 && fault});
    expect(await draw(await connect(server), [5])).toMatchObject([{seed: 5, response: "Seed 5 gives \\boxed{1}."}]);
    expect(server.requests).toEqual(Array(3).fill(server.requests[0]));
  });

  it.each([false, true])("is not sent again after a 400, whose message is shown (flat: %s)", async (flatErrors) => {
    const server = await serve({context: 20, flatErrors});
    await expect(draw(await connect(server), [0])).rejects.toThrow(
      /maximum context length is 20 tokens.\nLower `max_tokens`/
    );
    expect(server.requests).toHaveLength(1);
  });

  it("is given up if it always fails, while others go on", async () => {
    const client = await connect(await serve({fault: (_, {seed}) => seed === 0 && 500}));
    await expect(draw(client, [0])).rejects.toBeInstanceOf(GivenUp);
    expect(await draw(client, [1])).toHaveLength(1);
  });

  it("stops the rest once more have been given up in a row than run at once", async () => {
    const server = await serve({fault: () => 500});
    const client = await connect(server, {concurrency: 1});
    for (const seed of range(4)) await expect(draw(client, [seed])).rejects.toThrow(/failed 12 times: 500/);
    expect(server.requests).toHaveLength(24);
  });

  it("is sent again after `timeout`", async () => {
    const server = await serve({latency: () => (server.requests.length === 1 ? never : 0)});
    const client = await connect(server, {timeout: 0.2});
    expect(await draw(client, [0])).toHaveLength(1);
    expect(client.warnings[0]).toMatch(/timed out/);
  });

  it("rejects with the signal's reason", async () => {
    const stopping = new AbortController();
    const client = await connect(
      await serve({latency: () => (stopping.abort("enough"), never)}),
      {},
      {signal: stopping.signal}
    );
    await expect(draw(client, [0])).rejects.toBe("enough");
  });

  it("waits for room, and uses all that there is", async () => {
    const gate = (server) => vi.waitUntil(() => server.mostInFlight >= 3, {interval: 2, timeout: 60_000});
    const servers = [await serve({latency: () => gate(servers[0])}), await serve({latency: () => gate(servers[1])})];
    await drawEach(await connect(servers, {concurrency: 3}), 30);
    expect(servers.map(({mostInFlight}) => mostInFlight)).toEqual([3, 3]);
  });
});

describe("replicas", () => {
  it("carry on when one dies, and take it back when it returns", async () => {
    const steady = await serve();
    const dying = await serve({latency: () => (dying.close(), never)});
    const client = await connect([dying, steady], {concurrency: 2});
    expect((await drawEach(client, 20)).map(({seed}) => seed)).toEqual(range(20));
    expect(client.warnings[0]).toMatch(/The other replicas carry on/);

    const reborn = await serve({port: dying.port});
    await vi.waitUntil(async () => (await drawEach(client, 4)) && reborn.requests.length, {timeout: 60_000});
  });

  it("carry on when one is down from the start, or fails every request", async () => {
    const [gone, broken, steady] = [await serve(), await serve({fault: () => 500}), await serve({latency: () => 5})];
    await gone.close();
    expect(await drawEach(await connect([gone, broken, steady], {concurrency: 2}), 40)).toHaveLength(40);
    expect(steady.requests).toHaveLength(40);
  });

  it("carry on when one hangs with its connections open", async () => {
    const hanging = await serve({latency: () => ((hanging.options.frozen = true), never)});
    expect(await drawEach(await connect([hanging, await serve()]), 4)).toHaveLength(4);
    expect(hanging.requests.length).toBeGreaterThan(0);
  });

  it("stop if a server comes back with another model", async () => {
    const server = await serve({software: "llama.cpp", fault: () => ((server.options.models = ["other"]), "reset")});
    await expect(draw(await connect(server), [0])).rejects.toThrow(/no model named “fake-model”/);
  });

  it("stop, with the fix, once all have been gone for ten minutes", async () => {
    const server = await serve({latency: () => (server.close(), never)});
    const error = await draw(await connect(server), [0]).catch((error) => error);
    expect(error).toBeInstanceOf(Refusal);
    expect(error.message).toMatch(/ten minutes[^]*Only what is missing/);
  });
});
