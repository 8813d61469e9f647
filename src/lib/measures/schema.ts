// The measurements among a site's attachments.

export const MEASURES_FILE = "measures.json";

/** Stands in place of a run for the problems' reference solutions. */
export const SOLUTIONS = "solutions";

/** `measures.json`. A site with no measurements has no such file. */
export interface Measures {
  perplexity: PerplexitySet[];
  /** How many hex digits of a trace's hash name its file of token surprise. */
  surpriseDigits: number;
  entropy: EntropyPoint[];
  guess: GuessProbe[];
}

/** One model's scores of responses to one benchmark. */
export interface PerplexitySet {
  benchmark: string;
  /** The name of the run whose model scored them, or of that model. */
  scoredBy: string;
  imported: boolean;
  /** An attachment that holds its `Score[]`. */
  file: string;
}

export interface Score {
  /** Who wrote the response: a run, or `SOLUTIONS`. */
  run: string;
  problem: string;
  sample: number;
  tokens: number;
  /** Null if the model found a token impossible, or if the response does not fit its context. */
  perplexity: number | null;
}

/** Each token's length in UTF-16 units, and its surprise −ln p in nats, which is null where p is 0. */
export interface TokenSurprise {
  benchmark: string;
  problem: string;
  scoredBy: string;
  perplexity: number | null;
  /** Where the first token starts. Any text before it was part of the prompt. */
  start: number;
  lengths: number[];
  surprise: (number | null)[];
}

/** By the trace's hash. */
export type SurpriseFile = Record<string, TokenSurprise[]>;

export function surpriseFile(trace: string, digits: number): string {
  return `measures/surprise-${trace.slice(0, digits)}.json`;
}

/** A run's token entropy at one temperature. */
export interface EntropyPoint {
  benchmark: string;
  run: string;
  temperature: number;
  /** Whether this is the temperature of the run itself, and not only of its sweep. */
  own: boolean;
  /** Responses to each problem. */
  samples: number;
  problems: string[];
  /** For each problem, the mean over its responses of their mean token entropy, in nats. */
  entropy: number[];
  /** How many of the likeliest tokens the server reported at each step, and their mean probability at temperature 1. */
  top: number;
  coverage: number;
}

export interface GuessProbe {
  benchmark: string;
  run: string;
  leadIn: string;
  /** Answers to each problem. */
  n: number;
  below: number;
  problems: string[];
  c: number[];
}
