// The column names that people use. Within a field, earlier names are preferred.
import type {Field} from "./types.js";

/** Case, spaces and punctuation do not matter in a name. */
export function normalName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** `seed2` comes before `seed10`. */
export function inNaturalOrder(texts: string[]): string[] {
  return texts.toSorted(new Intl.Collator("en", {numeric: true}).compare);
}

function names(list: string): string[] {
  return list.trim().split(/\s+/).map(normalName);
}

/** Names that may number the rows rather than the problems. */
export const ROW_IDS = names("id idx index uid uuid");

/** Names of the whole input, which wraps the question. */
export const PROMPTS = names("query prompt input instruction prompt_text messages prompts");

/** Names of a reward, which may be partial. */
export const REWARDS = names("score scores reward rewards");

export function isRewardName(path: string): boolean {
  return REWARDS.includes(normalName(path.replace(/.*\./, "")));
}

export const USUAL: Record<Field, string[]> = {
  problem: [
    ...names(`problem_id question_id task_id qid pid problem_idx question_idx problem_index question_index problem_num
      prompt_id prompt_idx prompt_index doc_id example_id instance_id item_id unique_id`),
    ...ROW_IDS
  ],
  question: [...names("question problem question_text problem_text problem_statement question_content"), ...PROMPTS],
  gold: names(`gold gold_answer ground_truth ground_truth_answer gt_answer expected_answer correct_answer
    reference_answer true_answer target_answer gt gts golds target reference expected`),
  response: names(`response responses completion completions generation generations output outputs model_response
    model_responses model_output model_outputs generated_text generated_texts generated_responses response_text
    output_text trace traces`),
  answer: names(`extracted_answer extracted_answers predicted_answer predicted_answers model_answer model_answers
    pred_answer pred_answers parsed_answer pred_token pred preds prediction predictions pred_value extracted`),
  correct: [
    ...names(`correct is_correct correctness is_corrects corrects verdict verdicts passed acc accuracy exact_match
      solved success pass`),
    ...REWARDS
  ],
  n: names(`n n_samples num_samples num_samples_total n_total num_total total_samples n_rollouts num_rollouts
    n_attempts num_attempts attempts trials total samples`),
  c: names(`c n_correct num_correct num_samples_correct correct_count correct_samples n_passed num_passed
    n_success num_success successes`),
  tokens: names(`tokens n_tokens num_tokens completion_tokens output_tokens response_tokens num_generated_tokens
    token_count token_counts`),
  finish: names("finish finish_reason finish_reasons stop_reason"),
  step: names("step global_step training_step train_step checkpoint_step"),
  run: names(`run run_name model model_name model_alias model_id model_path model_revision checkpoint ckpt policy
    method algorithm experiment variant condition run_id`),
  benchmark: names("benchmark benchmark_name dataset dataset_name data_source")
};

/** Names that can only be a problem's id or its question. */
export const NAMES_A_PROBLEM = [...USUAL.problem, ...USUAL.question].filter(
  (name) => !ROW_IDS.includes(name) && !PROMPTS.includes(name)
);

/** Names that number a problem's samples. */
export const SAMPLE_INDEX = names(`sample sample_id sample_idx sample_index sample_num completion_id rollout rollout_id
  rollout_idx attempt trial repeat epoch`);

/** The column that marks an export and gives its version, and the start of the names of its problems' own columns. */
export const EXPORT_MARK = "passk_export";
export const EXPORT_VERSION = 1;
export const EXPORT_PREFIX = "problem.";

const ALL = new Set([...Object.values(USUAL).flat(), ...SAMPLE_INDEX, "answer", "solution", "finalanswer"]);

export function isUsualName(name: string): boolean {
  return ALL.has(normalName(name));
}
