import type {Report} from "../report/report.js";
import {MEASURES_FILE, surpriseFile, type Measures, type SurpriseFile, type TokenSurprise} from "./schema.js";

export interface SurpriseSpan {
  start: number;
  end: number;
  /** −ln p, in nats. Infinite where the model found the token impossible. */
  surprise: number;
}

/** Every model's scores of one trace, token by token. Empty if none has scored it. */
export async function traceSurprise(
  report: Pick<Report, "attachment">,
  benchmark: string,
  {problem, trace}: {problem: string; trace: string | null}
): Promise<TokenSurprise[]> {
  const measures = await report.attachment<Measures>(MEASURES_FILE);
  if (!measures || !trace) return [];
  const file = await report.attachment<SurpriseFile>(surpriseFile(trace, measures.surpriseDigits));
  return file?.[trace]?.filter((scored) => scored.benchmark === benchmark && scored.problem === problem) ?? [];
}

/** Tokens that share a character make one span, and their surprises add up. */
export function surpriseSpans({start, lengths, surprise}: TokenSurprise): SurpriseSpan[] {
  const spans: SurpriseSpan[] = [];
  let sum = 0;
  lengths.forEach((length, i) => {
    sum += surprise[i] ?? Infinity;
    if (!length) return;
    spans.push({start, end: (start += length), surprise: sum});
    sum = 0;
  });
  return spans;
}
