// A server on loopback that behaves as vLLM does, traps included, or as other servers where they differ.
import {createServer} from "node:http";
import type {AddressInfo} from "node:net";
import {json} from "node:stream/consumers";
import {setTimeout as delay} from "node:timers/promises";
import {BOS, chatText, decode, defaultLogprob, encode, isSpecial, parseThinking, topLogprobs} from "./fake-model.js";

/* eslint-disable @typescript-eslint/no-explicit-any -- requests are whatever the code under test sends */
type Body = Record<string, any>;

export interface FakeOptions {
  /** `hosted` has only OpenAI's own endpoints, and does not tell its context. */
  software?: "vllm" | "llama.cpp" | "sglang" | "ollama" | "hosted";
  models?: string[];
  /** LoRA adapters, each with the parent that its card names. */
  adapters?: Record<string, string>;
  /** Fields of a request that are dropped without a word. */
  ignores?: string[];
  /** A reply to give in place of the model's. */
  answer?(
    body: Body,
    index: number
  ): {status?: number; headers?: Record<string, string>; json: unknown} | undefined | false;
  /** --reasoning-parser deepseek_r1 */
  parser?: boolean;
  /** Ollama's PARAMETER lines. */
  modelfile?: string[];
  port?: number;
  key?: string;
  context?: number;
  /** What the model writes for one choice. `prompt` is the whole text, with a chat's template applied. */
  respond?(asked: {
    prompt: string;
    seed: number;
    body: Body;
  }): string | {text?: string; reasoning?: string; finish?: string};
  /** Milliseconds that a request takes, or a promise that it waits for. */
  latency?(body: Body): number | Promise<unknown>;
  /** What goes wrong with a request to generate, counted from 0: a status, or a way of breaking off. */
  fault?(index: number, body: Body): number | "reset" | "garbage" | "cut" | "stream error" | undefined | false;
  logprob?(token: string, model: string): number;
  /** Paths that give 404, as behind a router. */
  without?: string[];
  /** No path answers at all while this is true. */
  frozen?: boolean;
  /** So many requests, to any path, get a 503 first, as while llama-server loads its model. */
  loading?: number;
  flatErrors?: boolean;
  reasoningField?: "reasoning" | "reasoning_content";
  mostStops?: number;
  /** --max-num-queued-reqs */
  queue?: number;
  /** A `max_new_tokens` that silently overrides the request's. */
  ceiling?: number;
  logprobsMode?: "raw_logprobs" | "processed_logprobs" | "raw_logits";
}

const SLOTS = 4;
/** What speculative decoding reserves. */
const DRAFTED = 4;

class Refused extends Error {
  constructor(
    readonly status: number,
    message: string
  ) {
    super(message);
  }
}

/** `options` is read at each request, so a test may change it as it goes. */
export async function fakeVllm(options: FakeOptions = {}) {
  const {software = "vllm"} = options;
  const llama = software === "llama.cpp";
  const sglang = software === "sglang";
  const ollama = software === "ollama";
  const ignored = () =>
    options.ignores ?? (ollama ? ["max_completion_tokens", "n"] : sglang ? ["add_special_tokens"] : []);
  const models = () => options.models ?? ["fake-model"];
  const context = () => options.context ?? 32768;
  const seen = {paths: [] as string[], requests: [] as Body[], inFlight: 0, mostInFlight: 0};

  function promptIds(body: Body): number[] {
    if (Array.isArray(body.prompt)) return body.prompt;
    const start = (body.add_special_tokens ?? !body.messages) ? [BOS] : [];
    return [...start, ...encode(body.messages ? chatText(body) : body.prompt)];
  }

  function validate(body: Body, prompt: number[], limit: number) {
    const {n = 1} = body;
    if (llama) {
      if (n > SLOTS) throw new Refused(400, "n_cmpl cannot be greater than the number of slots, please increase -np");
      if (prompt.length >= context()) throw new Refused(400, "request exceeds the available context size");
      return;
    }
    if (ollama) return;
    if (sglang && limit === 0) throw new Refused(400, "max_tokens must be positive");
    if (!sglang && !cards().some(({id}) => id === body.model))
      throw new Refused(404, `The model \`${body.model}\` does not exist.`);
    if (n > 1 && body.temperature === 0) throw new Refused(400, "n must be 1 when using greedy sampling");
    if (n > (options.queue ?? Infinity)) throw new Refused(503, "The request queue is full.");
    if (sglang && body.top_k === 0) throw new Refused(400, "top_k must be -1 (disable) or at least 1");
    if (body.stop?.length > (options.mostStops ?? 4)) throw new Refused(400, "stop: List should have at most 4 items");
    if (prompt.length + limit + (sglang ? DRAFTED : 0) > context()) {
      throw new Refused(400, `This model's maximum context length is ${context()} tokens.`);
    }
  }

  function write(body: Body, prompt: number[], limit: number, index: number) {
    const seed = (body.seed ?? 0) + (sglang ? 0 : index);
    const said = options.respond?.({prompt: decode(prompt), seed, body}) ?? `Seed ${seed} gives \\boxed{${seed % 4}}.`;
    const {text = "", reasoning = "", finish = "stop"} = typeof said === "string" ? {text: said} : said;
    const room = Math.min(limit, options.ceiling ?? Infinity, context() - prompt.length);
    const thought = encode(reasoning).slice(0, room);
    const whole = encode(text);
    const tokens = whole.slice(0, room - thought.length);
    const shown = decode(tokens.filter((id) => body.skip_special_tokens === false || !isSpecial(id)));
    const stop = Math.min(...(body.stop ?? []).map((string) => shown.indexOf(string)).filter((at) => at >= 0));
    return {
      text: shown.slice(0, stop),
      reasoning: decode(thought),
      tokens: [...thought, ...(stop < Infinity ? encode(shown.slice(0, stop)) : tokens)],
      finish: stop === Infinity && encode(reasoning).length + whole.length > room ? "length" : finish
    };
  }

  function logprobsOf(body: Body, prompt: number[], tokens: number[]) {
    if (body.echo && !llama) {
      const pieces = [...prompt, ...(sglang ? tokens : [])].map((id) => decode([id]));
      const score = (piece) => Math.max(-9999, (options.logprob ?? defaultLogprob)(piece, body.model));
      return {tokens: pieces, token_logprobs: pieces.map((piece, i) => (i ? score(piece) : null))};
    }
    const k = body.messages ? body.logprobs && body.top_logprobs : body.logprobs;
    if (!k) return null;
    const mode = options.logprobsMode;
    const top = topLogprobs(k, mode === "processed_logprobs" ? body.temperature : 1).map(
      (x) => x + (mode === "raw_logits" ? 9 : 0)
    );
    if (body.messages || llama) {
      const entry = (logprob) => ({token: "x", logprob});
      return {content: tokens.map(() => ({...entry(top[0]), top_logprobs: top.map(entry)}))};
    }
    // Keyed by text, in which different tokens can look the same. A sampled token outside the top k is added.
    const key = (i) => (body.return_tokens_as_token_ids ? `token_id:${i}` : `${i >> 1}`);
    const table = Object.fromEntries([...top, -30].map((logprob, i) => [key(i), logprob]));
    return {token_logprobs: tokens.map(() => top[0]), top_logprobs: tokens.map(() => table)};
  }

  function complete(sent: Body): Body[] {
    const body = Object.fromEntries(Object.entries(sent).filter(([field]) => !ignored().includes(field)));
    const chat = Boolean(body.messages);
    const prompt = promptIds(body);
    const limit = body.max_completion_tokens ?? body.max_tokens ?? (chat ? context() - prompt.length : 16);
    validate(body, prompt, limit);
    const written = Array.from({length: body.n ?? 1}, (_, i) => write(body, prompt, Math.max(1, limit), i));
    const echoed = llama && body.continue_final_message ? body.messages.at(-1).content : "";
    const choices = written.map(({tokens, finish, ...said}, index) => {
      const {text, reasoning} = options.parser && chat ? parseThinking(said.text) : said;
      const message = {
        role: "assistant",
        content: echoed + text || null,
        ...(reasoning && {[options.reasoningField ?? "reasoning"]: reasoning})
      };
      return {
        index,
        ...(chat ? {[body.stream ? "delta" : "message"]: message} : {text}),
        logprobs: logprobsOf(body, prompt, tokens),
        finish_reason: finish,
        ...(body.return_token_ids &&
          (software === "vllm" || sglang) && {[sglang && chat ? "response_token_ids" : "token_ids"]: tokens})
      };
    });
    const reply = (some, counted) => {
      const made = counted.reduce((sum, {tokens}) => sum + tokens.length, 0);
      const usage = {prompt_tokens: prompt.length, completion_tokens: made, total_tokens: prompt.length + made};
      const object = chat ? "chat.completion" : "text_completion";
      return {
        id: "fake",
        object,
        created: 0,
        model: body.model,
        choices: some,
        usage,
        ...(ollama && {system_fingerprint: "fp_ollama"})
      };
    };
    if (!body.stream) return [reply(choices, llama ? written.slice(0, 1) : written)];
    const texts = choices.map((choice) => ({choices: [{...choice, finish_reason: null}]}));
    const ends = choices.map(({index, finish_reason}, i) => reply([{index, finish_reason}], [written[i]]));
    return [...texts.reverse(), ...ends];
  }

  async function generate(body: Body, response) {
    const fault = options.fault?.(seen.requests.length, body);
    const answer = options.answer?.(body, seen.requests.length);
    seen.requests.push(body);
    if (answer) return response.writeHead(answer.status ?? 200, answer.headers).end(JSON.stringify(answer.json));
    seen.mostInFlight = Math.max(seen.mostInFlight, ++seen.inFlight);
    const latency = options.latency?.(body) ?? 0;
    await (typeof latency === "number" ? latency && delay(latency) : latency);
    seen.inFlight--;
    if (typeof fault === "number") throw new Refused(fault, "Something went wrong.");
    if (fault === "reset") return response.destroy();
    if (fault === "garbage") return response.end('{"choices":[');
    const chunks = complete(body);
    if (!body.stream) return response.end(JSON.stringify(chunks[0]));
    const sent = fault ? chunks.slice(0, -1) : chunks;
    if (fault === "stream error") sent.push({error: {message: "The engine died.", code: 500}});
    response.setHeader("content-type", "text/event-stream");
    response.end(
      sent.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("") + (fault ? "" : "data: [DONE]\n\n")
    );
  }

  const card = (id) => {
    if (llama) return {id, owned_by: "llamacpp", meta: {n_ctx: context()}};
    if (ollama || software === "hosted") return {id, owned_by: "library"};
    return {id, owned_by: software, root: `/checkpoints/${id}`, max_model_len: context()};
  };
  const cards = () => [
    ...models().map(card),
    ...Object.entries(options.adapters ?? {}).map(([id, parent]) => ({...card(id), parent, max_model_len: null}))
  ];
  const tokenize = (body) => {
    if (sglang && body.continue_final_message && body.add_generation_prompt === false) {
      throw new Refused(400, "continue_final_message needs add_generation_prompt to open the assistant turn.");
    }
    return {tokens: promptIds(body)};
  };
  const routes: Record<string, (body: Body) => unknown> = {
    "/health": () => ({}),
    "/v1/models": () => ({object: "list", data: cards()}),
    ...{
      vllm: {
        "/version": () => ({version: "0.0-fake"}),
        "/detokenize": ({tokens}) => ({prompt: decode(tokens)}),
        "/tokenize": tokenize
      },
      sglang: {"/detokenize": ({tokens}) => ({text: decode(tokens)}), "/tokenize": tokenize},
      "llama.cpp": {
        "/props": () => ({total_slots: SLOTS, build_info: "b0-fake"}),
        "/apply-template": (body) => ({prompt: chatText(body)}),
        "/tokenize": ({content}) => ({tokens: content ? promptIds({prompt: content}) : []})
      },
      ollama: {
        "/api/version": () => ({version: "0.0-fake"}),
        "/api/show": () => ({parameters: options.modelfile?.map((line) => line.replace("PARAMETER ", "")).join("\n")}),
        "/api/generate": () => ({done_reason: "load"}),
        "/api/ps": () => ({models: models().map((name) => ({name, context_length: context()}))})
      }
    }[software]
  };

  const server = createServer(async (request, response) => {
    const path = request.url!;
    seen.paths.push(path);
    if (options.frozen) return;
    response.setHeader("content-type", "application/json");
    if (options.key && path.startsWith("/v1") && request.headers.authorization !== `Bearer ${options.key}`) {
      return response.writeHead(401).end('{"error":"Unauthorized"}');
    }
    try {
      if (seen.paths.length <= (options.loading ?? 0)) throw new Refused(503, "Loading model");
      const body = (request.method === "POST" ? await json(request) : {}) as Body;
      if (/^\/v1\/(chat\/)?completions$/.test(path)) return await generate(body, response);
      if (!routes[path] || options.without?.includes(path))
        return response.writeHead(404).end('{"detail":"Not Found"}');
      response.end(JSON.stringify(routes[path](body)));
    } catch (thrown) {
      const {status = 500, message} = thrown as Refused;
      const error = {message, type: status === 404 ? "NotFoundError" : "BadRequestError", param: null, code: status};
      response.writeHead(status).end(JSON.stringify(options.flatErrors ? {object: "error", ...error} : {error}));
    }
  });
  await new Promise<void>((resolve) =>
    server.listen({port: options.port ?? 0, host: "127.0.0.1", backlog: 4096}, resolve)
  );
  const {port} = server.address() as AddressInfo;
  return Object.assign(seen, {
    options,
    port,
    url: `http://127.0.0.1:${port}/v1`,
    close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      return closed;
    }
  });
}

export type FakeVllm = Awaited<ReturnType<typeof fakeVllm>>;
