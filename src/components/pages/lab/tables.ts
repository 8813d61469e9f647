import {ALGORITHMS, METHODS} from "./model/algorithms.js";
import {compareFrames, SEEDS, type Outcome} from "./model/experiment.js";
import type {View} from "../../charts/live-figure.js";
import {decimal, percent, points} from "../../ui/format.js";
import {dataTable} from "../../ui/table.js";
import {SCORES} from "./scores.js";

/** Every method under the same settings. Rows that are still training are blank. */
export function methodsView(outcomes: Outcome[]): View {
  const rl = outcomes.filter(({settings}) => settings.method !== "distil");
  const gaps = rl.map(({end}) => 100 * end.gap);
  const frames = [outcomes[0]?.base, ...METHODS.map((_, i) => outcomes[i]?.end)];
  const names = ["Base", ...METHODS.map((method) => ALGORITHMS[method].name)];
  return {
    title:
      outcomes.length < METHODS.length
        ? "Training every method…"
        : `${fell(rl)} of ${rl.length} RL methods lower pass@256, and ΔSE ends at ${decimal(Math.min(...gaps), 0)} to ${decimal(Math.max(...gaps), 0)}`,
    subtitle: "Each is trained to the end with your settings. ΔSE is in points.",
    chart: () =>
      dataTable(
        "Every method",
        ["Model", ...SCORES.map(({name}) => name)],
        frames.map((frame, i) => [names[i], ...SCORES.map(({key, format}) => (frame ? format(frame[key]) : ""))])
      ),
    rows: () =>
      frames.flatMap((frame, i) =>
        frame ? [{model: names[i], ...Object.fromEntries(SCORES.map(({key, name}) => [name, frame[key]]))}] : []
      )
  };
}

/** One method in every seed's world. */
export function seedsView(outcomes: Outcome[]): View {
  const rows = outcomes.map(({settings, base, end}) => {
    const {observed, overtaker} = compareFrames(base, end).crossover;
    return {
      seed: settings.seed,
      pass1: end.pass1,
      pass1Change: end.pass1 - base.pass1,
      pass256Change: end.pass256 - base.pass256,
      baseOvertakesAt: overtaker === "parent" ? observed : null
    };
  });
  return {
    title:
      outcomes.length < SEEDS.length
        ? "Training with every seed…"
        : `${ALGORITHMS[outcomes[0].settings.method].name} lowers pass@256 with ${fell(outcomes)} of ${SEEDS.length} seeds`,
    subtitle: "Each seed makes new problems and a new base model. Changes are in points.",
    chart: () =>
      dataTable(
        "Every seed",
        ["Seed", "pass@1", "Change in pass@1", "Change in pass@256", "Base overtakes"],
        SEEDS.map((seed, i) => {
          if (!rows[i]) return [`${seed}`, "", "", "", ""];
          const {pass1, pass1Change, pass256Change, baseOvertakesAt: k} = rows[i];
          return [`${seed}`, percent(pass1), points(pass1Change), points(pass256Change), k ? `at k = ${k}` : "no"];
        })
      ),
    rows
  };
}

/** A fall too small to show in a table does not count. */
function fell(outcomes: Outcome[]): number {
  return outcomes.filter(({base, end}) => base.pass256 - end.pass256 >= 0.0005).length;
}
