// The bias of the estimate of CoT-pass@k, and how often its band holds, over simulated studies and reviews.
import {SCENARIOS, simulate} from "../lib/report/review/simulation.js";

const studies = Number(process.argv[2] ?? 1000);
for (const [name, scenario] of Object.entries(SCENARIOS)) {
  for (const {what, made, bias, error, held, width, read} of simulate(scenario, {studies})) {
    const [b, e, h, w, m] = [bias, error, held, width, made].map((share, i) => (100 * share).toFixed(i < 2 ? 2 : 1));
    console.log(
      `${name}, ${what}: bias ${b} ± ${e} points, held ${h}%, ${w} points wide, ${read.toFixed(0)} problems read, an estimate in ${m}%`
    );
  }
}
