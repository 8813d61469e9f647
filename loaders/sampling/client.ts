// One model on one or more replicas, behind bounded concurrency, retries and failover.
import {setMaxListeners} from "node:events";
import {setTimeout as delay} from "node:timers/promises";
import {Refusal} from "../../src/lib/refusal.js";
import type {Serving} from "../study/sample-config.js";
import {Dialect} from "./dialect.js";
import {Fault, GivenUp} from "./faults.js";
import {identify} from "./identify.js";
import {keyFor} from "./key.js";
import {Replica, type ServerInfo} from "./replica.js";

export interface ClientOptions {
  /** Stops every request. They reject with its reason. */
  signal?: AbortSignal;
  warn?: (message: string) => void;
  env?: NodeJS.ProcessEnv;
  /** Multiplies every wait, so that tests can pass quickly through hours. */
  timeScale?: number;
}

const ATTEMPTS = 12;
const PATIENCE = 600_000;
const HEALTH_INTERVAL = 60_000;
/** Failures in a row after which a replica is rested, so that a broken one does not swallow the queue. */
const STRIKES = 8;

/** A replica, and how it has been doing. */
interface Member {
  replica: Replica;
  up: boolean;
  inFlight: number;
  strikes: number;
  rests: number;
}

export class Client {
  /** Of the first replica that answered. The others must agree. */
  info!: ServerInfo;
  dialect!: Dialect;
  private limit = 0;
  private readonly members: Member[];
  private readonly waiting: (() => void)[] = [];
  private readonly stopping = new AbortController();
  private readonly warned = new Set<string>();
  private successes = 0;
  private givenUpInARow = 0;
  private readonly onAbort = (): void => this.stop(this.options.signal!.reason);

  private constructor(
    private readonly serving: Serving,
    private readonly options: ClientOptions
  ) {
    const key = keyFor(serving, options.env ?? process.env);
    this.members = [...new Set([serving.server].flat())].map((address) => ({
      replica: new Replica(address, key, serving.timeout && Math.ceil(serving.timeout * 1000)),
      ...{up: false, inFlight: 0, strikes: 0, rests: 0}
    }));
    setMaxListeners(0, this.stopping.signal);
    options.signal?.addEventListener("abort", this.onAbort);
  }

  /** Refuses at once a wrong address, key or model. Close the client when done. */
  static async connect(serving: Serving, options: ClientOptions = {}): Promise<Client> {
    options.signal?.throwIfAborted();
    const client = new Client(serving, options);
    try {
      await client.start();
    } catch (error) {
      await client.close();
      throw options.signal?.aborted ? options.signal.reason : error;
    }
    return client;
  }

  /** Requests in flight over all replicas. */
  get concurrency(): number {
    return this.limit * this.members.length;
  }

  /** Runs `send` on the least busy replica, and again for as long as it throws a Fault that may pass. */
  async request<T>(send: (replica: Replica, attempt: number) => Promise<T>): Promise<T> {
    let failures = 0;
    const failedOn = new Set<Member>();
    const wait = this.patience();
    for (let attempt = 0; ; attempt++) {
      const member = await this.take(failedOn);
      let fault: Fault;
      try {
        const result = await send(member.replica, attempt);
        member.strikes = member.rests = this.givenUpInARow = 0;
        this.successes++;
        return result;
      } catch (error) {
        this.stopping.signal.throwIfAborted();
        if (!(error instanceof Fault)) throw error;
        fault = error;
      } finally {
        member.inFlight--;
        if (this.members.length > 1) this.wakeAll();
        else this.waiting.shift()?.();
      }
      if (fault.kind === "failed") failedOn.add(member);
      if (fault.kind === "down" || (fault.kind === "failed" && ++member.strikes >= STRIKES)) this.rest(member, fault);
      else this.warn(`${member.replica.url}: ${fault.message}. Such requests are sent again.`);
      // A request that brings the server down each time counts too.
      if (fault.kind !== "busy" && ++failures >= ATTEMPTS) {
        const problem = `A request failed ${ATTEMPTS} times: ${fault.message}.`;
        const error = new GivenUp(
          problem,
          "See the server's log, then run this again. Nothing is lost.",
          member.replica.url
        );
        if (++this.givenUpInARow > this.concurrency) this.stop(error);
        throw error;
      }
      await wait(fault, Math.max(Math.min(fault.retryAfter, 60_000), backoff(attempt)));
    }
  }

  /** Each message is shown once. */
  warn(message: string): void {
    if (this.warned.has(message) || this.warned.size >= 50) return;
    this.warned.add(message);
    this.options.warn?.(message);
  }

  /** Every request, now and later, rejects with `reason`. */
  stop(reason: unknown): void {
    this.stopping.abort(reason);
    for (const {replica} of this.members) replica.hangUp();
    this.wakeAll();
  }

  async close(): Promise<void> {
    this.options.signal?.removeEventListener("abort", this.onAbort);
    this.stop(new Error("The client is closed."));
    await Promise.all(this.members.map(({replica}) => replica.close()));
  }

  private async start(): Promise<void> {
    let faults: (Fault | null)[];
    const wait = this.patience();
    for (let attempt = 0; ; attempt++) {
      faults = await Promise.all(this.members.map((member) => this.join(member)));
      if (faults.includes(null)) break;
      // A server that is loading its model is worth waiting for. An address where nothing answers is not.
      const loading = faults.find((fault) => fault!.kind === "busy");
      if (loading) {
        this.warn(`Waiting for the server: ${loading.message}.`);
      } else if (attempt >= 2 || /timed out/.test(faults[0]!.message)) {
        throw new Refusal(
          `Cannot reach the server (${faults[0]!.message}).`,
          "Start it, or correct `server` in study.yaml. `passk build --no-sample` uses only the samples that are there.",
          this.addresses
        );
      }
      await wait(loading ?? faults[0]!, backoff(attempt));
    }
    this.dialect = new Dialect(this.info, (message) => this.warn(message));
    // vLLM runs 256 sequences at once by default. llama-server is kept full by a short queue behind its slots.
    this.limit = this.serving.concurrency ?? (this.info.slots ? 2 * this.info.slots : 256);
    this.members.forEach((member, i) => {
      if (faults[i]) this.background(this.revive(member, faults[i]));
      this.background(this.watch(member));
    });
  }

  private async join(member: Member): Promise<Fault | null> {
    const {replica} = member;
    try {
      replica.info = await identify(replica, this.serving.model);
    } catch (error) {
      if (error instanceof Fault) return error;
      throw error;
    }
    this.info ??= replica.info;
    if (replica.info.context !== this.info.context || replica.info.software !== this.info.software) {
      const [first, other] = [this.info, replica.info].map(
        ({software, context}) => `${software} with a context of ${context}`
      );
      const problem = `This server is ${other}, but the run began on ${first}.`;
      throw new Refusal(problem, "Start every replica in the same way.", replica.url);
    }
    if (replica.info.weights !== this.info.weights) {
      this.warn(
        `${replica.url} loaded ${replica.info.weights}, not ${this.info.weights}. Check that they are one model.`
      );
    }
    member.up = true;
    return null;
  }

  /** Waits for room. A request does not go back to where it failed, while it has not tried everywhere else. */
  private async take(failedOn: Set<Member>): Promise<Member> {
    for (;;) {
      this.stopping.signal.throwIfAborted();
      const up = this.members.filter((member) => member.up);
      const untried = up.filter((member) => !failedOn.has(member));
      const free = (untried.length ? untried : up).filter(({inFlight}) => inFlight < this.limit);
      if (free.length) {
        const member = free.reduce((a, b) => (b.inFlight < a.inFlight ? b : a));
        member.inFlight++;
        return member;
      }
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
  }

  private rest(member: Member, fault: Fault): void {
    if (!member.up) return;
    member.up = false;
    this.wakeAll();
    this.background(this.revive(member, fault));
  }

  private async revive(member: Member, first: Fault): Promise<void> {
    const meanwhile = this.members.length > 1 ? "The other replicas carry on until it is back." : "Waiting for it.";
    this.warn(`${member.replica.url} is failing (${first.message}). ${meanwhile}`);
    const wait = this.patience();
    for (let fault: Fault | null = first; fault; fault = await this.join(member)) {
      const pause = backoff(member.rests++);
      await (this.members.some(({up}) => up) ? this.sleep(pause) : wait(fault, pause));
    }
    this.wakeAll();
  }

  /** Requests have no deadline, so a server that hangs with its connections open must be noticed some other way. */
  private async watch(member: Member): Promise<void> {
    for (let missed = 0; ;) {
      await this.sleep(HEALTH_INTERVAL);
      const timeout = Math.ceil(HEALTH_INTERVAL * (this.options.timeScale ?? 1));
      missed = !member.inFlight || (await member.replica.healthy(timeout)) ? 0 : missed + 1;
      if (missed >= 5) member.replica.hangUp();
    }
  }

  /** A way to wait that stops the client once it has waited ten minutes, with nothing succeeding or under way. */
  private patience(): (fault: Fault, milliseconds: number) => Promise<void> {
    let [waited, seen] = [0, this.successes];
    return (fault, milliseconds) => {
      if (seen !== this.successes) [waited, seen] = [0, this.successes];
      if (waited >= PATIENCE && !this.members.some(({inFlight}) => inFlight)) {
        const fix = "Restart the server and run this again. Only what is missing will be asked for.";
        this.stop(new Refusal(`No request has succeeded for ten minutes (${fault.message}).`, fix, this.addresses));
      }
      waited += milliseconds;
      return this.sleep(milliseconds);
    };
  }

  private get addresses(): string {
    return this.members.map(({replica}) => replica.url).join(", ");
  }

  private async sleep(milliseconds: number): Promise<void> {
    const {signal} = this.stopping;
    await delay(milliseconds * (this.options.timeScale ?? 1), null, {signal}).catch(() => signal.throwIfAborted());
  }

  private background(work: Promise<void>): void {
    work.catch((error) => this.stop(error));
  }

  private wakeAll(): void {
    for (const wake of this.waiting.splice(0)) wake();
  }
}

/** Doubles up to 15 s. The jitter keeps hundreds of requests from coming back together. */
function backoff(attempt: number): number {
  return Math.min(15_000, 200 * 2 ** attempt) * (0.5 + Math.random() / 2);
}
