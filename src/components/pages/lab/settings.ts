import {html} from "htl";
import {ALGORITHMS, METHODS, type Method} from "./model/algorithms.js";
import {SEEDS, STANDARD, type Settings} from "./model/experiment.js";
import {ROLE_COLOURS} from "../../ui/colours.js";
import {choice, controlBar, slider, toggle, type Control} from "../../ui/controls.js";

const TEMPERATURES = [0.4, 0.6, 0.8, 1, 1.2, 1.5, 2];

const IN_A_LINE: Record<Method, string> = {
  grpo: "GRPO favours a response by how far it beats the other responses to the same problem.",
  ppo: "PPO trains a critic to predict the reward, and favours each step by how far it beats that prediction.",
  reinforce: "Reinforce++ favours a response by how far it beats the whole batch, across problems.",
  rloo: "RLOO favours a response by how far it beats the average of the others, leaving itself out.",
  remax: "ReMax favours a response by how far it beats the model’s own greedy response.",
  dapo: "DAPO is GRPO that skips problems whose responses are all right or all wrong. It has no KL penalty.",
  distil: "Distillation is not RL: the model copies a stronger teacher’s responses, with no reward and no KL penalty."
};

export function colourOf(method: Method): string {
  return method === "distil" ? ROLE_COLOURS.distilled : ROLE_COLOURS.rl;
}

/** The lab's knobs. */
export function settingsPanel(): Control<Settings> {
  const at = <Key extends keyof Settings>(param: Key) => ({param, value: STANDARD[param]});
  const controls = {
    method: choice("Method", METHODS, {...at("method"), format: (method) => ALGORITHMS[method].name}),
    rollouts: slider("Rollouts per problem", [2, 4, 8, 16, 32], at("rollouts")),
    kl: slider("KL penalty", [0, 0.001, 0.01, 0.03, 0.1, 0.3, 1], at("kl")),
    temperature: slider("Training temperature", TEMPERATURES, at("temperature")),
    testTemperature: slider("Test temperature", TEMPERATURES, at("testTemperature")),
    seed: choice("Seed", SEEDS, at("seed")),
    sharing: toggle("Problems share weights", at("sharing"))
  };
  const line = html`<p class="lab-method"></p>`;
  const element = html`<div class="lab-settings">${controlBar(...Object.values(controls))}${line}</div>`;
  const describe = (): void => {
    line.textContent = IN_A_LINE[controls.method.value];
    controls.kl.querySelector("input")!.disabled = !ALGORITHMS[controls.method.value].penalty;
  };
  element.addEventListener("input", describe);
  describe();
  const get = () => Object.fromEntries(Object.entries(controls).map(([name, {value}]) => [name, value]));
  return Object.defineProperty(element, "value", {get}) as Control<Settings>;
}
