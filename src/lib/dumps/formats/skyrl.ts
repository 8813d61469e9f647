// SkyRL's global_step_N_evals/SOURCE.jsonl: a row for each sample.
import {find, findFilled} from "../columns.js";
import {has, type Format} from "../layout.js";

export const skyRl: Format = {
  name: "SkyRL evaluation",
  recognise: (input) => has(input, "input_prompt", "output_response", "score"),
  layout({head, file}) {
    const step = /global_step_(\d+)_evals[/\\][^/\\]+$/.exec(file.name)?.[1];
    const prompt = find(head, "input_prompt");
    return {
      columns: {
        question: prompt && {...prompt, isPrompt: true},
        gold: findFilled(head, "env_extras.reward_spec.ground_truth", "env_extras.reward_model.ground_truth"),
        response: find(head, "output_response"),
        // A list has a reward for each token. SkyRL's own pass@n takes the last.
        correct: {name: "score", get: ({score}) => (Array.isArray(score) ? score.at(-1) : score)},
        finish: findFilled(head, "stop_reason"),
        benchmark: findFilled(head, "data_source"),
        step: step ? {name: "(its folder)", get: () => step} : undefined
      },
      about: null
    };
  }
};
