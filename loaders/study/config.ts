// What study.yaml may say.
import * as z from "zod";
import {FIELDS} from "../../src/lib/dumps/types.js";
import {KINDS, PAIR_BY, ROLES, TEST_SETS} from "../../src/lib/model/study.js";
import {answerPattern} from "../../src/lib/store/answer-pattern.js";
import {measuresSchema} from "./measures-config.js";
import {reviewSchema} from "./review-config.js";
import {sampleSchema} from "./sample-config.js";
import {tagsSchema} from "./tags-config.js";

/** YAML reads a name such as 2024 as a number. */
const name = z.preprocess((value) => (typeof value === "number" ? `${value}` : value), z.string().min(1));
const orEmpty = <T extends z.ZodType>(schema: T): z.ZodType<z.output<T>> =>
  z.preprocess((value) => value ?? {}, schema);

const pattern = z
  .string()
  .min(1)
  .superRefine((source, context) => {
    try {
      answerPattern(source);
    } catch (error) {
      context.addIssue(`${(error as Error).message}. It is read as JavaScript's, in which a named group is (?<name>…)`);
    }
  });

const benchmark = z
  .strictObject({
    problems: z.string().min(1).optional(),
    kind: z.enum(KINDS).optional(),
    tolerance: z.number().min(0).lt(1).optional(),
    last_number: z.boolean().optional(),
    answer_pattern: pattern.optional(),
    tests: z.enum(TEST_SETS).optional(),
    /** The column by which problems come in groups that are alike. */
    cluster: name.optional(),
    /** How the problem set is paired with samples that were there before it. */
    pair_by: z.enum(PAIR_BY).optional()
  })
  .refine(({answer_pattern, kind, last_number}) => !answer_pattern || (kind !== "code" && !last_number), {
    path: ["answer_pattern"],
    message: "it cannot be used for code, or with last_number"
  });

const dump = z.strictObject({
  path: z.string().min(1),
  map: z.partialRecord(z.enum(FIELDS), name).optional(),
  /** Which rows, of a file that holds several runs, benchmarks or steps. */
  only: z.strictObject({run: name.optional(), benchmark: name.optional(), step: z.number().optional()}).optional(),
  scorer: name.optional(),
  pair_by: z.enum(PAIR_BY).optional(),
  keep_whole_records: z.boolean().optional(),
  independent: z.boolean().optional()
});

const dumps = z.preprocess(
  (value) => [value].flat().map((entry) => (typeof entry === "string" ? {path: entry} : entry)),
  z.array(dump)
);

const run = z.strictObject({
  role: z.enum(ROLES).optional(),
  parent: name.optional(),
  step: z.number().optional(),
  algorithm: name.optional(),
  training_seed: z.int().min(0).optional(),
  /** On all benchmarks, or on these. */
  regrade: z.union([z.boolean(), z.array(name)]).optional(),
  sample: sampleSchema.optional(),
  dumps: z.record(z.string(), dumps).optional()
});

export const configSchema = z.strictObject({
  format: z.int().optional(),
  title: name.optional(),
  description: z.string().optional(),
  simulated: z.boolean().optional(),
  benchmarks: orEmpty(z.record(z.string(), orEmpty(benchmark))),
  default_benchmark: name.optional(),
  runs: orEmpty(z.record(z.string(), orEmpty(run))),
  measures: measuresSchema.optional(),
  review: reviewSchema.optional(),
  tags: tagsSchema.nullish(),
  routes: z.boolean().optional(),
  site: z.strictObject({front: name.optional(), pages: z.array(name).optional()}).optional()
});

export type StudyConfig = z.infer<typeof configSchema>;
export type DumpConfig = z.infer<typeof dump>;

/** A name may be any text, such as `constructor`. */
export function lookUp<T>(record: Record<string, T> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Those declared, and then those that only a run's dumps name. */
export function benchmarkNames({benchmarks, runs}: StudyConfig): string[] {
  return [...new Set([benchmarks, ...Object.values(runs).map(({dumps}) => dumps ?? {})].flatMap(Object.keys))];
}
