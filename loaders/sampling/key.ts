import {Refusal} from "../../src/lib/refusal.js";
import type {Serving} from "../study/sample-config.js";

export interface Key {
  variable: string;
  value: string | undefined;
}

export function keyFor({api_key_env: named}: Serving, env: NodeJS.ProcessEnv): Key {
  const variable = named ?? ["VLLM_API_KEY", "OPENAI_API_KEY"].find((name) => env[name]) ?? "VLLM_API_KEY";
  const value = env[variable]?.trim() || undefined;
  if (value && /[^ -~]/.test(value)) {
    throw new Refusal(`The key in ${variable} holds a character that HTTP cannot send.`, "Set it again, on one line.");
  }
  return {variable, value};
}
