import {html} from "htl";
import {METHODS} from "./model/algorithms.js";
import {SEEDS, STANDARD, type Experiment, type Outcome, type Settings} from "./model/experiment.js";
import {watchList} from "./model/fates.js";
import {PROBLEMS} from "./model/world.js";
import {choice, controlBar} from "../../ui/controls.js";
import {figure, type Figure} from "../../ui/figure.js";
import {failure, loading} from "../../ui/states.js";
import {scoreTiles} from "./scores.js";
import {settingsPanel} from "./settings.js";
import {methodsView, seedsView} from "./tables.js";
import {trainer} from "./trainer.js";
import {transport} from "./transport.js";
import {curvesView, fatesView, treesView} from "./views.js";

const TABLES = [
  {view: methodsView, changes: METHODS.map((method) => ({method}))},
  {view: seedsView, changes: SEEDS.map((seed) => ({seed}))}
];

/** The bench, where one training is watched, and the tables that set it beside other methods and seeds. */
export function lab(): {bench: HTMLElement; tables: HTMLElement} {
  const worker = trainer();
  const settings = settingsPanel();
  const player = transport(draw);
  const picked = choice("Second tree", [...Array(PROBLEMS + 1).keys()], {
    param: "problem",
    format: (problem) => (problem ? `Problem ${problem}` : "Worst hit by GRPO")
  });
  const scores = html`<div class="lab-scores"></div>`;
  const [trees, curves, everyProblem] = [412, 412, 290].map(pending);
  const tables = TABLES.map(() => pending(0));
  const results = html`<div class="lab-results">
    ${scores}
    <div class="columns">${trees}${curves}</div>
    ${everyProblem}
  </div>`;
  player.element.append(controlBar(picked));

  let shown: {experiment: Experiment; standard: Outcome} | undefined;
  let wanted: Settings;
  let queue = Promise.resolve();

  function request(): void {
    const chosen = (wanted = settings.read());
    TABLES.forEach(({view}, i) => tables[i].update(view([])));
    results.setAttribute("aria-busy", "true");
    queue = queue
      .then(() => run(chosen))
      .catch((error) => {
        results.replaceChildren(failure(error, 460));
        results.removeAttribute("aria-busy");
        for (const table of tables) table.hidden = true;
      });
  }

  /** The chosen training first, then the tables row by row. It stops as soon as the settings change. */
  async function run(chosen: Settings): Promise<void> {
    if (chosen !== wanted) return;
    const experiment = await worker.experiment(chosen);
    const standard = await worker.outcome({...STANDARD, seed: chosen.seed});
    if (chosen !== wanted) return;
    if (!shown) player.begin();
    shown = {experiment, standard};
    draw();
    results.removeAttribute("aria-busy");
    for (const [i, {view, changes}] of TABLES.entries()) {
      const outcomes: Outcome[] = [];
      for (const change of changes) {
        outcomes.push(await worker.outcome({...chosen, ...change}));
        if (chosen !== wanted) return;
        tables[i].update(view(outcomes));
      }
    }
  }

  function draw(): void {
    if (!shown) return;
    // The problems come from the standard training, so that the same two stay in view as the settings change.
    const [winner, loser] = watchList(shown.standard);
    const scene = {...shown, step: player.step, watched: [winner, picked.value ? picked.value - 1 : loser]};
    scores.replaceChildren(...scoreTiles(scene.experiment, scene.step));
    trees.update(treesView(scene));
    curves.update(curvesView(scene));
    everyProblem.update(fatesView(scene, (problem) => ((picked.value = problem + 1), draw())));
  }

  settings.element.addEventListener("input", request);
  picked.addEventListener("input", draw);
  request();

  return {
    bench: html`<div class="lab wide">${settings.element}${player.element}${results}</div>`,
    tables: html`<div class="lab-tables columns wide">${tables}</div>`
  };
}

function pending(height: number): Figure {
  return figure({title: "Training…", from: "simulation", source: "A toy", chart: () => loading("Training", height)});
}
