// What the labels so far allow one to claim about CoT-pass@k, in words.
import {FEWEST_PROBLEMS, type Banded, type CotEstimate} from "../../stats/cot.js";
import {regions} from "../../stats/crossover.js";
import {counted, listed, percent, whole} from "../../text/words.js";
import {stretch, type Names} from "../finding.js";
import type {Estimates} from "./estimate.js";

export interface Claim {
  /** Each run's estimate at the largest k, as a title. */
  level: string;
  /** Who leads where, as far as the band supports it, as a title. Null without an estimate of the difference. */
  lead: string | null;
  /** Sentences: whose labels it rests on, and what ambiguous traces could change. */
  notes: string[];
  /** What more reading would bring. */
  next: string;
}

export function cotClaim(estimates: Estimates, names: Names): Claim {
  const {own, difference} = estimates;
  const order = own.length > 1 ? [names.parent, names.run] : [names.run];
  const known = own.flatMap((estimate, i) => (estimate ? {name: order[i], ...estimate} : []));
  if (known.length === 0) {
    const next = `For a first estimate, ${toBegin(estimates)}.`;
    return {level: "There is no estimate of CoT-pass@k yet", lead: null, notes: [], next};
  }
  const levels = known.map(({name, estimate}) => `${percent(last(estimate))} for ${name}`);
  const lead = difference && leadWords(difference.k, difference, names);
  const lenient = difference?.ambiguousAsValid && leadWords(difference.k, difference.ambiguousAsValid, names);
  const notes = [...new Set((difference ? [difference] : known).map(basisSentence))];
  if (lenient && lenient !== lead) notes.push(`If ambiguous traces count as valid, ${lenient}.`);
  const main = own.length > 1 ? difference : known[0];
  return {
    level: `CoT-pass@${whole(last(known[0].k))} is about ${listed(levels)}`,
    lead: lead && `With valid reasoning required, ${lead}`,
    notes,
    next: main ? toGoOn(main, estimates) : `For the difference, ${toBegin(estimates)}.`
  };
}

function leadWords(k: number[], {band}: Banded, names: Names): string {
  const stretches = regions(k, band);
  const leads = stretches.flatMap((region) => (region.ahead ? `${names[region.ahead]} leads ${stretch(region)}` : []));
  if (leads.length === 0)
    return `${names.run} and ${names.parent} cannot be told apart${k.length > 1 ? " at any k" : ""}`;
  const sides = new Set(stretches.map(({ahead}) => ahead));
  if (sides.has("run") && sides.has("parent")) return `${listed(leads)}, so the curves cross`;
  if (!sides.has(null)) return leads[0];
  const where = stretches.length === 2 && stretches[0].ahead ? "beyond that" : "elsewhere";
  return `${listed(leads)}; ${where} the runs cannot be told apart`;
}

export function basisSentence(
  cot: Pick<CotEstimate, "problems" | "problemsRead" | "problemsOpen" | "labelledBy">
): string {
  const {problems, problemsRead, problemsOpen, labelledBy} = cot;
  const read =
    problemsRead < problems
      ? `a random ${whole(problemsRead)} of the ${whole(problems)} problems`
      : `${problems > 1 ? "all " : ""}${counted(problems, "problem")}`;
  const open = problemsOpen > 0 ? ` Leaving ${whole(problemsOpen)} of them unfinished widens the band.` : "";
  return {
    people: `This rests on people’s labels of ${read}.${open}`,
    model: `This is model-labelled, on ${read}, and the band does not allow for the model’s mistakes.${open}`,
    "people and model": `This is a model’s estimate, corrected by people’s labels of ${read}.${open}`
  }[labelledBy];
}

function toBegin({problems, read}: Estimates, done = Math.max(read.people, read.model)): string {
  const left = Math.min(FEWEST_PROBLEMS, problems) - done;
  return `read ${left > 1 ? "up to " : ""}${counted(left, done > 0 ? "more problem" : "problem")} of the estimate’s queue`;
}

function toGoOn({k, band, forecast, labelledBy}: CotEstimate, estimates: Estimates): string {
  const check = `To correct the model, a person must ${toBegin(estimates, estimates.read.people)}.`;
  const then = (words: string): string => (labelledBy === "model" ? `${words} ${check}` : words);
  if (!band) return then("A band needs more problems.");
  const question = `who leads at k = ${whole(last(k))}`;
  const open = estimates.difference !== null && last(band.lower) <= 0 && last(band.upper) >= 0;
  if (!forecast)
    return then(
      `Every problem is read, so only more problems could ${open ? `settle ${question}` : "narrow the band"}.`
    );
  if (open && forecast.settle)
    return then(`About ${roughly(forecast.settle.labels)} would settle ${question}, if the difference stays as it is.`);
  const rest = `About ${roughly(forecast.all.labels)} would finish the queue, for a band of about ±${whole(100 * forecast.all.half)} points`;
  if (open) return then(`${rest}: still too wide to settle ${question}, if the difference stays as it is.`);
  return then(estimates.difference ? `The labels settle ${question}. ${rest}.` : `${rest}.`);
}

/** To two significant digits. */
function roughly(labels: number): string {
  return counted(Number(Math.max(1, labels).toPrecision(2)), "more label");
}

function last(values: readonly number[]): number {
  return values[values.length - 1];
}
