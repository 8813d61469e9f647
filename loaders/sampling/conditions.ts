// What shapes a run's samples but is not in its `sample:` block: the questions, and how the model is served.
import type {Problem} from "../../src/lib/model/study.js";
import {Refusal} from "../../src/lib/refusal.js";
import type {Client} from "./client.js";
import {fingerprint} from "../study/sample-config.js";
import {jsonLines, readJournal, writeDurably} from "./journal.js";
import {askedHash} from "./prompt.js";

interface Noted {
  context: number | null;
  /** Whether the context lowered any problem's token limit. */
  fitted: boolean;
  /** A hash, since it may be a local path. */
  weights: string;
  asked: [problem: string, hash: string][];
}

/** Keeps a run from being continued under other conditions than it began with. */
export class Conditions {
  private readonly noted: Noted | undefined;

  /** @param sampled Whether a problem has samples already. */
  constructor(
    private readonly path: string,
    private readonly name: string,
    private readonly problems: Problem[],
    sampled: (problem: string) => boolean
  ) {
    const [noted] = readJournal<Noted>(path);
    const asked = noted?.asked.filter(([problem]) => sampled(problem)) ?? [];
    this.noted = asked.length ? {...noted, asked} : undefined;
  }

  /** The context that the token limit was fitted to, if it was. */
  get cap(): number | null {
    const [noted] = readJournal<Noted>(this.path);
    return noted?.fitted ? noted.context : null;
  }

  checkQuestions(): void {
    const asked = new Map(this.noted?.asked);
    const edited = this.problems.find(
      (problem) => asked.has(problem.id) && asked.get(problem.id) !== askedHash(problem)
    );
    if (!edited) return;
    throw new Refusal(
      "Its question has changed since it was sampled.",
      "Change it back, or give the changed problem a new id. To sample the whole run afresh, change its `seed`.",
      `${this.name}, problem ${edited.id}`
    );
  }

  checkAndNoteServer(client: Client, fitted: boolean): void {
    const {noted, name} = this;
    const {context, software, parent} = client.info;
    const weights = fingerprint(client.info.weights);
    // Only a release that sent SGLang an adapter's bare name noted no context for it.
    if (software === "sglang" && parent && context !== null && noted?.context === null) {
      throw new Refusal(
        `If SGLang served its earlier samples, it drew them from ${parent} without the adapter.`,
        "Change its `seed` to sample it afresh. The old samples are kept.",
        name
      );
    }
    if (noted && noted.context !== context && (noted.fitted || fitted)) {
      throw new Refusal(
        `Its samples were drawn with a context of ${noted.context} tokens and the server now has ${context}, which changes their token limit.`,
        "Serve the model as before, or change `max_tokens` to start afresh. The old samples are kept either way.",
        name
      );
    }
    if (noted && noted.weights !== weights) {
      client.warn(
        `${name}: the server loaded its weights from another place than before. If it is another model, stop and rename it.`
      );
    }
    const asked = new Map([
      ...(noted?.asked ?? []),
      ...this.problems.map((problem) => [problem.id, askedHash(problem)] as const)
    ]);
    writeDurably(this.path, jsonLines([{context, fitted: fitted || !!noted?.fitted, weights, asked: [...asked]}]));
  }
}
