// The page's figures read every sample of the benchmark into DuckDB, which for a very large one is tens of megabytes.
import {html} from "htl";
import {allSamples} from "../../../lib/report/rows.js";
import {MANY_PROBLEMS} from "../../../lib/report/schema.js";
import {sum} from "../../../lib/stats/count.js";
import type {Scene} from "../../comparison/scene.js";
import {plural} from "../../ui/format.js";
import {empty, loading, slot} from "../../ui/states.js";

const WAITING = {height: 480, what: "Reading the samples"};

const agreed = new Set<string>();

/** The view, or for a very large benchmark a button that asks for it, once in a visit. */
export function askFirst({summary: {name, problems, runs}}: Scene, view: () => Promise<Node>): HTMLElement {
  if (problems.length <= MANY_PROBLEMS || agreed.has(name)) return slot(view(), WAITING);
  const read = (): void => {
    agreed.add(name);
    void place.show(loading(WAITING.what, WAITING.height));
    void place.show(view());
  };
  const samples = plural(sum(runs.map((run) => sum(allSamples(run).n))), "sample");
  const why = `This reads all ${samples} of ${name}, which is a large download and can take minutes.`;
  const place = slot(empty(why, html`<button onclick=${read}>Read the samples</button>`, 160));
  return place;
}
