// The `samples` table: the schema's fields, what counts of them, and the study's own columns.
import {fieldInfo, freeName, RESERVED_NAMES, SAMPLE_FIELDS, sqlName, type OwnColumn} from "../../model/sample.js";
import type {VerdictSet} from "../../model/study.js";
import type {SiteSample} from "../schema.js";
import {column, inReleasedOrder, ownValue, type Column} from "./column.js";

export interface SampleColumn extends Column<SiteSample> {
  /** For one of the study's own. */
  own?: OwnColumn;
}

export const BENCHMARK = column("benchmark", "VARCHAR", "The benchmark’s name");
export const RUN = column("run", "VARCHAR", "The run’s name");

const RELEASED = `benchmark run problem sample_index correct answer answer_group outcome reason dump_correct dump_answer
  passk_correct tokens characters finish trace`;

const FIXED: SampleColumn[] = inReleasedOrder(
  [
    BENCHMARK,
    RUN,
    ...SAMPLE_FIELDS.map((field) => {
      const {type, about} = fieldInfo(field);
      return column<SiteSample>(sqlName(field), type, about, (sample) => sample[field]);
    }),
    column<SiteSample>("answer", "VARCHAR", "The answer that this verdict rests on", ({counted}) => counted.answer),
    column<SiteSample>("answer_group", "VARCHAR", "That answer’s canonical form", ({counted}) => counted.group),
    column<SiteSample>("verdicts", "VARCHAR", "Whose verdict stands: dump or passk", ({counted}) => counted.by),
    column<SiteSample>(
      "reviewed_correct",
      "BOOLEAN",
      "The verdict that stands, unless reviewers overrule it",
      (sample) => sample.reviewedCorrect
    )
  ],
  RELEASED
);

/** @param reserved Further names that an own column must not take. */
export function sampleColumns(own: readonly OwnColumn[] = [], reserved: readonly string[] = []): SampleColumn[] {
  const columns = [...FIXED];
  for (const each of own) {
    const name = freeName(each.name, [...RESERVED_NAMES, ...reserved, ...columns.map(({name}) => name)]);
    columns.push({
      name,
      type: each.type,
      about: each.about ?? `The dump’s “${each.name}”`,
      own: each,
      get: ({columns}) => ownValue(columns, each.name)
    });
  }
  return columns;
}

/** The columns to filter and group samples by, a study's own first. The other three have controls of their own. */
export function choosableColumns(own?: readonly OwnColumn[]): SampleColumn[] {
  const columns = sampleColumns(own).filter(({name}) => !["benchmark", "run", "problem"].includes(name));
  return columns.sort((a, b) => Number(Boolean(b.own)) - Number(Boolean(a.own)));
}

export type CountedSql = Record<"correct" | "answer" | "answer_group", string>;

const DUMP: CountedSql = {
  correct: "dump_correct",
  answer: "coalesce(dump_answer, if(dump_group IS NULL, NULL, passk_answer))",
  answer_group: "dump_group"
};
const PASSK: CountedSql = {
  correct: "passk_correct",
  answer: "if(passk_group IS NULL, NULL, passk_answer)",
  answer_group: "passk_group"
};

/** `whatCounts` of model/verdict.ts over the columns of `samples`. A test holds the two equal. */
export function countedSql(verdicts: VerdictSet, lastNumber = false): CountedSql {
  const either = (condition: string, yes: CountedSql, no: CountedSql): CountedSql => ({
    correct: `if(${condition}, ${yes.correct}, ${no.correct})`,
    answer: `if(${condition}, ${yes.answer}, ${no.answer})`,
    answer_group: `if(${condition}, ${yes.answer_group}, ${no.answer_group})`
  });
  const standing = either("verdicts = 'passk'", PASSK, DUMP);
  const last = lastNumber ? "NULL" : "fallback_group";
  const switched = {correct: lastNumber ? "false" : "fallback_correct", answer: last, answer_group: last};
  return {
    standing,
    dump: DUMP,
    passk: PASSK,
    fallback: either("fallback_correct IS NOT NULL", switched, PASSK),
    reviewed: {...standing, correct: "reviewed_correct"}
  }[verdicts];
}

export function standingGraderSql(regrade: boolean): string {
  return `if(${regrade ? "passk_correct IS NOT NULL" : "dump_correct IS NULL"}, 'passk', 'dump')`;
}
