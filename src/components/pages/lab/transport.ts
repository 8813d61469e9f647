import {html} from "htl";
import {STEPS} from "./model/train.js";
import {slider, type Control} from "../../ui/controls.js";
import {slideTo} from "../../ui/k-slider.js";
import {getParam, setParams} from "../../ui/url.js";

/** Milliseconds to the first step. Most of the change comes early, so the clock counts the square root of the step. */
const PACE = 600;
/** While it plays, the address follows this often. Browsers limit how often it may change. */
const NOTE_EVERY = 1250;

export interface Transport {
  button: HTMLElement;
  position: Control<number>;
  /** Plays from the start, once, unless the address names a step or the reader prefers no motion. */
  begin(): void;
}

/** Plays through the recorded steps of a training, or goes to one. */
export function transport(): Transport {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const steps = Array.from({length: STEPS + 1}, (_, step) => step);
  const asked = parseFloat(getParam("step") ?? "");
  const position = slider("Training step", steps, {value: Number.isNaN(asked) ? (still ? STEPS : 0) : asked});
  const button = html`<button class="primary" onclick=${() => (frame ? pause() : play())}></button>`;
  let [frame, noted] = [0, 0];
  let begun = still || !Number.isNaN(asked);

  function stop(): void {
    cancelAnimationFrame(frame);
    frame = 0;
    button.textContent = position.value === STEPS ? "Replay" : "Play";
  }

  function pause(): void {
    stop();
    begun = true;
    note();
  }

  function note(): void {
    noted = performance.now();
    setParams({step: position.value});
  }

  function play(): void {
    const [from, started] = [position.value % STEPS, performance.now()];
    const advance = (): void => {
      const step = Math.min(STEPS, Math.floor((Math.sqrt(from) + (performance.now() - started) / PACE) ** 2 + 1e-9));
      frame = requestAnimationFrame(advance);
      if (step !== position.value) slideTo(position, step);
      if (step === STEPS) pause();
      else if (performance.now() - noted > NOTE_EVERY) note();
    };
    stop();
    begun = true;
    button.textContent = "Pause";
    advance();
  }

  position.querySelector("input")!.addEventListener("input", pause);
  stop();
  return {button, position, begin: () => begun || play()};
}
