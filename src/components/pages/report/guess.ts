import {choice, type Control} from "../../ui/controls.js";

const SKIP = "Just show me";

/** A prediction to make before a figure gives its answer. Its value is undefined until then. */
export function guessControl(question: string, answers: string[], param: string): Control<string | undefined> {
  const control = choice(question, [...answers, SKIP], {param, value: "", menu: false});
  control.classList.add("guess");
  return control;
}

/** The start of a reply to a guess. */
export function reply(guess: string, truth: string): string {
  return guess === SKIP ? "" : guess === truth ? "You were right. " : `You guessed “${guess.toLowerCase()}”. `;
}
