// A run's `sample:` block in study.yaml.
import * as z from "zod";
import type {Settings} from "../../src/lib/model/study.js";
import {publicName} from "../../src/lib/report/site/digest.js";
import type {Asked} from "../../src/lib/report/site/stop-rule.js";
import {sha256} from "../sha256.js";
import {PRESETS, type Template} from "./presets.js";

/** Each problem owns this many consecutive seeds. */
export const MOST_SAMPLES = 2 ** 20;

const listOf = <T extends z.ZodType>(item: T) => z.union([item, z.array(item).min(1)]);
const withQuestion = z.string().refine((text) => text.includes("{question}"), "must contain {question}");

const address = z
  .string()
  .refine(
    (text) => /^https?:\/\//.test(text) && URL.canParse(text),
    "must be an address such as http://127.0.0.1:8000/v1"
  )
  .refine((text) => !/^https?:\/\/[^/]*@|\?/.test(text), "must hold no password or query: put the key in VLLM_API_KEY");

/** Where a model is served. */
export const servingShape = {
  server: listOf(address),
  model: z.string().min(1),
  /** Limited to such names, so that a study from elsewhere cannot send any secret it likes to its server. */
  api_key_env: z
    .string()
    .regex(/^\w*API_KEY\w*$/, "must be the name of an environment variable such as MY_API_KEY, not the key itself")
    .optional(),
  /** Requests in flight on each replica. */
  concurrency: z.int().min(1).max(16384).optional(),
  /** Seconds after which a request is given up and sent again. */
  timeout: z.number().positive().optional()
};

/** How a problem becomes a prompt. */
export const promptShape = {
  template: z
    .string()
    .refine(
      (text) => Object.hasOwn(PRESETS, text) || text.includes("{question}"),
      `must be a text that contains {question}, or one of ${Object.keys(PRESETS).join(", ")}`
    )
    .optional(),
  system: z.string().optional(),
  message: withQuestion.optional(),
  chat_template_kwargs: z.record(z.string(), z.json()).optional(),
  add_special_tokens: z.boolean().optional()
};

export const decodingShape = {
  temperature: z.number().min(0).optional(),
  top_p: z.number().gt(0).max(1).optional(),
  top_k: z.int().min(-1).optional(),
  min_p: z.number().min(0).max(1).optional(),
  repetition_penalty: z.number().positive().optional(),
  presence_penalty: z.number().min(-2).max(2).optional(),
  frequency_penalty: z.number().min(-2).max(2).optional(),
  max_tokens: z.int().min(1).optional(),
  stop: z.union([z.string().min(1), z.array(z.string().min(1))]).optional(),
  stop_token_ids: z.array(z.int().min(0)).optional(),
  seed: z.int().optional()
};

export const sampleCount = z.int().min(1).max(MOST_SAMPLES);

/** Null samples in full, for a benchmark of a run that otherwise stops early. */
const stopAfter = z
  .strictObject({
    correct: z.int().min(2, "must be 2 or more, because the sample that settles a problem is not counted").default(8),
    at_least: sampleCount.default(16)
  })
  .nullish();

const override = z.strictObject({n: sampleCount.optional(), stop_after: stopAfter, ...promptShape, ...decodingShape});

export const sampleSchema = z
  .strictObject({
    ...servingShape,
    n: sampleCount,
    stop_after: stopAfter,
    /** Samples asked for in one request. */
    batch: z.int().min(1).max(1024).optional(),
    ...promptShape,
    ...decodingShape,
    /** Only these benchmarks, each with any settings of its own. */
    benchmarks: z.union([z.array(z.string()), z.record(z.string(), override.nullable())]).optional()
  })
  .superRefine((sample, context) => {
    const names = sample.benchmarks && !Array.isArray(sample.benchmarks) ? Object.keys(sample.benchmarks) : [""];
    for (const settings of names.map((name) => forBenchmark(sample, name))) {
      const stray = (["system", "message", "chat_template_kwargs"] as const).find((key) => key in settings);
      if (stray && !recipeOf(settings).template.chat) {
        context.addIssue({code: "custom", path: [stray], message: "applies only to a chat template, not to raw text"});
      }
    }
  });

export type SampleConfig = z.infer<typeof sampleSchema>;
export type Serving = z.infer<z.ZodObject<typeof servingShape>>;
export type RecipeConfig = {model: string} & z.infer<z.ZodObject<typeof promptShape & typeof decodingShape>>;

/** Everything that decides which samples are drawn, with every default filled in. */
export interface Recipe {
  model: string;
  template: Template;
  templateArguments: Record<string, unknown>;
  addSpecialTokens: boolean;
  maxTokens: number;
  stopTokenIds: number[];
  seed: number;
  /** Under the server's own names. */
  decoding: Record<
    "temperature" | "top_p" | "top_k" | "min_p" | `${"repetition" | "presence" | "frequency"}_penalty`,
    number
  >;
}

/** A prompt that opens with its own start token must not be given a second. */
const START_TOKEN = /^(<s>|<bos>|<\|begin_of_text\|>|<\|startoftext\|>|<｜begin▁of▁sentence｜>)/;

/** The defaults are the paper's; where it states none, they are neutral. */
export function recipeOf(config: RecipeConfig): Recipe {
  const {template: name = "chat"} = config;
  const preset = Object.hasOwn(PRESETS, name) ? PRESETS[name] : {chat: false, text: name, system: null, stop: []};
  const template: Template = {
    chat: preset.chat,
    text: (preset.chat ? config.message : null) ?? preset.text,
    system: config.system ?? preset.system,
    stop: [...new Set([config.stop ?? [], preset.stop].flat())]
  };
  return {
    model: config.model,
    template,
    templateArguments: config.chat_template_kwargs ?? {},
    addSpecialTokens: config.add_special_tokens ?? !(template.chat || START_TOKEN.test(template.text!)),
    maxTokens: config.max_tokens ?? 16384,
    stopTokenIds: config.stop_token_ids ?? [],
    seed: config.seed ?? 0,
    decoding: {
      temperature: config.temperature ?? 0.6,
      top_p: config.top_p ?? 0.95,
      top_k: Math.max(0, config.top_k ?? 0),
      min_p: config.min_p ?? 0,
      repetition_penalty: config.repetition_penalty ?? 1,
      presence_penalty: config.presence_penalty ?? 0,
      frequency_penalty: config.frequency_penalty ?? 0
    }
  };
}

/** A run's settings, with those of one benchmark laid over them. */
export function forBenchmark<T extends {benchmarks?: string[] | Record<string, object | null>}>(
  sample: T,
  benchmark: string
): T {
  const {benchmarks} = sample;
  return benchmarks && !Array.isArray(benchmarks) ? {...sample, ...benchmarks[benchmark]} : sample;
}

/** A rule that could save no sample is no rule. */
export function askedOf(sample: SampleConfig, benchmark: string): Asked {
  const {n, stop_after: rule} = forBenchmark(sample, benchmark);
  const stops = rule && Math.max(rule.at_least, rule.correct) < n;
  return stops ? {n, stopAfter: {correct: rule.correct, atLeast: rule.at_least, n}} : {n};
}

/** The benchmarks that a run names, or null if it samples all of them. */
export function namedBenchmarks({benchmarks}: SampleConfig): string[] | null {
  return benchmarks ? (Array.isArray(benchmarks) ? benchmarks : Object.keys(benchmarks)) : null;
}

/** Samples with one origin may be pooled. It leaves out n, when to stop, the server and the concurrency. */
export function samplingOrigin(sample: SampleConfig, benchmark: string): string {
  return fingerprint(recipeOf(forBenchmark(sample, benchmark)));
}

/** What the report says of a recipe. A preset is given as its text, so that equal prompts compare equal. */
export function settingsOf({model, template, decoding, maxTokens}: Recipe): Settings {
  const chat = ["chat", template.system, template.text].filter((part) => part !== null).join("\n");
  return {
    model: publicName(model),
    temperature: decoding.temperature,
    topP: decoding.top_p,
    maxTokens,
    template: template.chat ? chat : template.text!
  };
}

/** Twelve hex digits that depend on a value's content, and not on the order of its keys. */
export function fingerprint(value: unknown): string {
  const sorted = (_: string, item: unknown): unknown =>
    item && typeof item === "object" && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item;
  return sha256(JSON.stringify(value, sorted)).slice(0, 12);
}

/** A file name that people can read and that any file system takes. The hash keeps apart names that read alike. */
export function fileStem(names: string[], ...more: unknown[]): string {
  return [...names.map((name) => name.replace(/[^\w.]+/g, "_").slice(0, 40)), fingerprint([names, more])].join("-");
}
