import OpenAI from "openai";
import {Agent, fetch, Response, type RequestInit} from "undici";
import {errorWithin, explain, Fault, Rejection} from "./faults.js";
import type {Key} from "./key.js";

const LONGEST_TIMER = 2 ** 31 - 1;
const QUESTION_TIMEOUT = 20_000;

/** Node's own fetch gives up on a reply after 300 seconds, whatever timeout it is given. */
const NO_DEADLINE = {headersTimeout: 0, bodyTimeout: 0};

/** Null is unknown. */
export interface ServerInfo {
  software: "vllm" | "llama.cpp" | "sglang" | "ollama" | "unknown";
  version: string | null;
  /** The most tokens in one prompt and its response. */
  context: number | null;
  /** How many sequences llama-server works on at once. */
  slots: number | null;
  /** The checkpoint behind the served name. It may be a local path. */
  weights: string | null;
  /** The model that this one is a LoRA adapter of. */
  parent: string | null;
  /** The parameters that an Ollama model's Modelfile sets. */
  modelfile?: Map<string, number>;
}

/** One server. Its methods throw a Fault or a Refusal, and never ask twice. */
export class Replica {
  /** Ends in /v1. */
  readonly url: string;
  /** What it says of itself. The client asks before it sends any other request. */
  info!: ServerInfo;
  private readonly api: OpenAI;
  private readonly agent = new Agent(NO_DEADLINE);
  private readonly open = new Set<AbortController>();

  constructor(
    address: string,
    private readonly key: Key,
    private readonly timeout = LONGEST_TIMER
  ) {
    this.url = address.replace(/\/+$/, "") + (new URL(address).pathname === "/" ? "/v1" : "");
    this.api = new OpenAI({
      baseURL: this.url,
      apiKey: key.value ?? "none",
      organization: null,
      project: null,
      maxRetries: 0,
      logLevel: "off",
      fetch: ((url: string, init: RequestInit) => this.fetch(url, init)) as unknown as typeof globalThis.fetch
    });
  }

  /** The address of an endpoint outside /v1, such as /tokenize. */
  beside(path: string): string {
    return this.url.replace(/\/v1$/, "") + path;
  }

  get<T>(path: string, timeout = QUESTION_TIMEOUT): Promise<T> {
    return this.call(timeout, (options) => this.api.get<T>(path, options));
  }

  async post<T>(path: string, body: object): Promise<T> {
    const reply = await this.call(this.timeout, (options) => this.api.post<T>(path, {body, ...options}));
    if (!reply || typeof reply !== "object") throw new Fault("failed", "the reply was not JSON");
    const error = errorWithin(reply);
    if (error) throw explain(error, this.url, this.key);
    return reply;
  }

  /** Every chunk of a streamed reply. */
  stream<T>(path: string, body: object): Promise<T[]> {
    return this.call(this.timeout, async (options) => {
      const chunks: T[] = [];
      for await (const chunk of await this.api.post<AsyncIterable<T>>(path, {body, stream: true, ...options})) {
        chunks.push(chunk);
      }
      return chunks;
    });
  }

  /** A server that has no /health has still answered. */
  healthy(timeout: number): Promise<boolean> {
    return this.get(this.beside("/health"), timeout).then(
      () => true,
      (error) => error instanceof Rejection
    );
  }

  /** Disconnecting also makes the server stop generating. */
  hangUp(): void {
    for (const request of this.open) request.abort();
  }

  async close(): Promise<void> {
    this.hangUp();
    await this.agent.destroy();
  }

  private async call<T>(
    timeout: number,
    send: (options: {signal: AbortSignal; timeout: number}) => Promise<T>
  ): Promise<T> {
    const request = new AbortController();
    this.open.add(request);
    try {
      return await send({signal: request.signal, timeout});
    } catch (error) {
      throw request.signal.aborted ? new Fault("down", "it stopped answering") : explain(error, this.url, this.key);
    } finally {
      this.open.delete(request);
    }
  }

  /** Older vLLM sends errors flat, and the client would drop their message. */
  private async fetch(url: string, init: RequestInit): Promise<Response> {
    const response = await fetch(url, {...init, dispatcher: this.agent});
    if (response.ok) return response;
    const text = await response.text();
    const flat = /^\s*\{/.test(text) && !/"error"\s*:/.test(text);
    const {status, headers} = response;
    return new Response(flat ? `{"error":${text}}` : text || null, {status, headers});
  }
}
