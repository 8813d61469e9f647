// The `measures:` key of study.yaml.
import * as z from "zod";
import {decodingShape, promptShape, sampleCount, servingShape} from "./sample-config.js";

/** The model is that of `run`. These keys replace its `sample:` block's, or stand in where it has none. */
const modelShape = {
  run: z.string(),
  ...z.object(servingShape).partial().shape,
  ...promptShape,
  benchmarks: z.array(z.string()).min(1).optional()
};

const subsetShape = {
  /** How many problems, spread evenly over the benchmark, or their ids. */
  problems: z.union([z.int().min(1), z.array(z.union([z.string(), z.number()])).min(1)]).optional(),
  /** How many responses to each. */
  samples: sampleCount.optional()
};

/** `of` names runs; `solutions` stands for the problems' reference solutions. */
const perplexity = z.strictObject({...modelShape, ...subsetShape, of: z.array(z.string()).min(1)});

const entropy = z.strictObject({
  ...modelShape,
  ...subsetShape,
  ...decodingShape,
  /** Further temperatures at which to measure. */
  sweep: z.array(z.number().positive()).min(1).optional()
});

const guess = z.strictObject({
  ...modelShape,
  ...decodingShape,
  n: sampleCount.optional(),
  batch: z.int().min(1).max(1024).optional(),
  /** What the model's answer is made to start with. */
  lead_in: z.string().optional(),
  /** A problem is guessable if the probe's accuracy is above 0 and below this. */
  below: z.number().gt(0).max(1).optional()
});

export const measuresSchema = z.strictObject({
  perplexity: z.array(perplexity).optional(),
  entropy: z.array(entropy).optional(),
  guess: guess.optional()
});

export type ModelConfig = z.infer<z.ZodObject<typeof modelShape>>;
export type SubsetConfig = z.infer<z.ZodObject<typeof subsetShape>>;
