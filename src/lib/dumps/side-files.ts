// Telling a harness's dumps from the other files in its output folder.

const DATA = /\.(jsonl|ndjson|json|csv|tsv|parquet|arrow|eval)(\.(gz|zst|zstd))?$/i;

/** Summaries and settings, by the names that the harnesses give them. */
const SIDE_FILES = [
  /(^|[_.-])(metrics|config|configs|summary|args|stats|metadata|manifest)\.json$/i,
  /^(metrics|summary)\.(csv|jsonl)$/i,
  /^(logs|listing|eval-set)\.json$/, // Inspect
  /^Scenario\..*_eval\.json$/, // LiveCodeBench
  /^aggregated_results\.jsonl$/, // SkyRL
  /^(cache-\w+\.arrow|dataset_dict\.json)$/, // Hugging Face
  /^(dataset_info|state|trainer_state)\.json$/
];

/** Beside their samples, the summary of lm-evaluation-harness or lighteval. Alone, it may be Evalchemy's dump. */
const RESULTS = /(^|[\\/])results_\d{4}-\d\d-\d\dT[^\\/]*\.json$/;

/** The files that take this one's place: mostly, the same samples with their verdicts. */
function replacements(name: string): string[] {
  const stem = name.replace(/\.jsonl?$/, "");
  return [
    `${name}_results.jsonl`, // human-eval
    ...[stem, `${stem}-sanitized`, stem.replace(/\.raw$/, "")].flatMap((base) => [
      `${base}_eval_results.json`, // EvalPlus
      `${base}.eval_results.json`
    ]),
    `${stem}-sanitized.jsonl`,
    ...(stem.endsWith(".raw") ? [`${stem.slice(0, -4)}.jsonl`] : []),
    name.replace(/([\\/])predictions([\\/][^\\/]+[\\/][^\\/]+\.jsonl)$/, "$1reviews$2"), // EvalScope
    name.replace(/([\\/])results([\\/][^\\/]+[\\/][^\\/]+\.json)$/, "$1predictions$2"), // OpenCompass: these have the text
    `${stem}_eval_all.json`, // LiveCodeBench
    ...(/(^|[\\/])output$/.test(stem) ? [`${stem}-rs0.jsonl`] : []) // NeMo-Skills: this one is greedy, and those are sampled
  ];
}

/** Leaves out what is not a dump, and the ungraded copy of a graded dump, whose samples would count twice. */
export function sortOutSideFiles(paths: string[]): {dumps: string[]; skipped: string[]} {
  const all = new Set(paths);
  // A retried Inspect task keeps its id, and its new log repeats the samples of the old. Names begin with the time.
  const task = (path: string) => /\d{4}-\d\d-\d\dT[^\\/]*_(\w{22})\.(eval|json)$/.exec(path)?.[1];
  const latest = new Map(paths.map((path) => [task(path) ?? path, path]));
  const isDump = (path: string) =>
    DATA.test(path) &&
    latest.get(task(path) ?? path) === path &&
    !SIDE_FILES.some((pattern) => pattern.test(path.split(/[\\/]/).at(-1)!)) &&
    !replacements(path).some((copy) => copy !== path && all.has(copy)) &&
    !(/\.(gz|zst|zstd)$/.test(path) && all.has(path.replace(/\.\w+$/, "")));
  const data = paths.filter(isDump);
  const others = data.filter((path) => !RESULTS.test(path));
  const dumps = new Set(others.length ? others : data);
  return {dumps: [...dumps], skipped: paths.filter((path) => !dumps.has(path))};
}
