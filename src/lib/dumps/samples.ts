// What a row says about its samples.
import {Refusal} from "../refusal.js";
import type {Fields} from "./containers/types.js";
import {toResponse} from "./conversation.js";
import {quote, Unclear} from "./errors.js";
import type {Layout} from "./layout.js";
import {LIMITS} from "./limits.js";
import type {Mapping} from "./mapping.js";
import {normalName, USUAL} from "./names.js";
import type {Notices} from "./notices.js";
import type {DumpRecord, DumpSample} from "./types.js";
import {isList, toNumber, toText, toWhole} from "./values.js";
import {Verdicts} from "./verdicts.js";

const SAMPLE_FIELDS = ["response", "answer", "correct", "tokens", "finish"] as const;

export class SampleReader {
  private verdicts?: Verdicts;
  private counted = new Map<string, string>();

  constructor(
    private mapping: Mapping,
    private layout: Layout,
    private notices: Notices
  ) {
    const {correct} = mapping.columns;
    this.verdicts = correct && new Verdicts(correct.name, notices, mapping.threshold, !!mapping.columns.gold);
  }

  samples(row: Fields, where: string): DumpSample[] {
    const {columns} = this.mapping;
    const values = SAMPLE_FIELDS.map((field) => columns[field]?.get(row));
    if (values.slice(0, 3).every((value) => value === undefined)) {
      const name = (columns.response ?? columns.answer ?? columns.correct)!.name;
      throw new Refusal(`This record has no ${quote(name)}, which the first ones have.`, "Mend or delete it.");
    }
    const lists = values.map((value) => (value == null ? undefined : isList(value) ? value : [value]));
    const lead = lists.findIndex(Boolean);
    const count = lead < 0 ? 1 : lists[lead]!.length;
    const odd = lists.findIndex((list) => list && list.length !== count);
    if (odd >= 0) {
      const [a, b] = [lead, odd].map((i) => `${quote(columns[SAMPLE_FIELDS[i]]!.name)} has ${lists[i]!.length}`);
      throw new Unclear(
        `The lists are of unequal length: ${a} and ${b}.`,
        `Give each sample one value in each, or leave a list out with --map ${SAMPLE_FIELDS[odd]}=none.`,
        undefined,
        [{map: {[SAMPLE_FIELDS[odd]]: "none"}}]
      );
    }
    if (count === 0) this.notices.count("Rows with no samples were left out", where);

    const [responses, answers, scores, tokens, finishes] = lists;
    const seeds = columns.seed?.get(row) ?? this.layout.seed;
    const samples: DumpSample[] = [];
    for (let i = 0; i < count; i++) {
      const sample: DumpSample = {};
      if (columns.response) {
        sample.response = toResponse(responses?.[i], columns.response.name);
        if (sample.response === undefined) this.notices.count("Missing responses were read as empty ones", where);
        sample.response ??= "";
      }
      if (columns.answer) sample.answer = toText(answers?.[i]) || null;
      const correct = this.verdicts?.read(scores?.[i], where);
      if (correct !== undefined) sample.correct = correct;
      else if (this.verdicts && (columns.response || columns.answer))
        this.notices.count("Some samples have no verdict", where);
      else if (this.verdicts)
        throw new Refusal("This sample has no verdict, and nothing to grade.", "Mend or delete it.");
      const size = tokens && toWhole(tokens[i], columns.tokens!.name);
      if (size !== undefined) sample.tokens = size;
      const finish = toText(finishes?.[i]);
      if (finish) sample.finish = /^(max_tokens|model_length|max_output_tokens)$/i.test(finish) ? "length" : finish;
      const seed = toNumber(Array.isArray(seeds) ? seeds[i] : seeds);
      if (Number.isSafeInteger(seed)) sample.seed = seed;
      this.layout.detail?.(sample, row, i);
      if (sample.tokens && sample.tokens > LIMITS.tokens) throw tooManyTokens(sample.tokens);
      samples.push(sample);
    }
    return samples;
  }

  /** Undefined where the row repeats a count that was given before. `key` names the problem within the file. */
  counts(row: Fields, key: string, where: string): DumpRecord["counts"] {
    const {columns} = this.mapping;
    const [n, c] = [columns.n!, columns.c!].map((column) => {
      const count = toWhole(column.get(row), column.name);
      if (count === undefined) throw new Refusal(`${quote(column.name)} is empty.`, "Fill it in, or delete the row.");
      return count;
    });
    if (n > LIMITS.countedSamples) {
      throw new Refusal(
        `It counts ${n} samples of one problem, and the limit is ${LIMITS.countedSamples.toLocaleString("en")}.`,
        `Check that ${quote(columns.n!.name)} is the number of samples, or name that column with --map n=COLUMN.`
      );
    }
    if (c > n) {
      throw new Refusal(
        `It counts ${c} correct samples out of ${n}.`,
        `Check that ${quote(columns.n!.name)} is the number of samples and ${quote(columns.c!.name)} the number correct.`
      );
    }
    if (n === 0) return void this.notices.count("Rows with no samples were left out", where);
    const seed = toText(columns.seed?.get(row));
    const shard = `${key}\0${seed}`;
    const [before, now] = [this.counted.get(shard), `${c} of ${n}`];
    this.counted.set(shard, now);
    if (before === undefined) return seed ? {n, c, seed} : {n, c};
    if (c <= 1 && USUAL.correct.includes(normalName(columns.c!.name))) {
      throw new Unclear(
        `This problem has a second row, so ${quote(columns.c!.name)} may be one sample's verdict and not a count.`,
        "If each row is a sample, pass --map n=none. If not, keep one row for each problem.",
        undefined,
        [{map: {n: "none"}}]
      );
    }
    if (before === now) return void this.notices.count("A count that the file repeats was taken once", where);
    throw new Refusal(
      `This problem was counted before as ${before} correct, and here as ${now}.`,
      "If the rows are of different runs, steps or benchmarks, name that column with --map run=, step= or benchmark=. If they are batches of one run, give them a column named seed."
    );
  }

  end(): void {
    this.verdicts?.end();
  }
}

function tooManyTokens(tokens: number): Refusal {
  return new Refusal(
    `It gives ${tokens} tokens for one response, and the limit is ${LIMITS.tokens.toLocaleString("en")}.`,
    "Name the column of token counts with --map tokens=COLUMN, or leave it out with --map tokens=none."
  );
}
