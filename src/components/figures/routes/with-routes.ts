// The figures of a benchmark's routes need a pass over all its text. A report that comes without one offers to make it.
import {html} from "htl";
import {knownRoutes, routesOf, routesUnder} from "../../../lib/report/routes/load.js";
import type {RouteTable} from "../../../lib/report/routes/schema.js";
import {runsOf, type Scene} from "../../comparison/scene.js";
import {count, list, plural} from "../../ui/format.js";
import {empty, failure, slot} from "../../ui/states.js";
import {orNeeds, type StudyResult} from "../result.js";

const POLL_MS = 1500;
const FOUND = "routes-found";

/** @param draw Gets the routes under the scene's verdicts and filters. */
export async function withRoutes(
  scene: Scene,
  draw: (table: RouteTable) => StudyResult | Promise<StudyResult>
): Promise<StudyResult> {
  const {report, summary} = scene;
  const wordless = runsOf(scene).filter(({holds}) => holds !== "traces");
  if (wordless.length > 0) return {needs: `the text of the responses of ${list(wordless.map(({run}) => run))}`};
  const drawn = async (table: RouteTable) => draw(await routesUnder(table, report, scene.comparison));
  const known = await knownRoutes(report, summary.name);
  if (known) return drawn(known);
  if (report.manifest.traces !== "all") return {needs: "a report built with --routes, or with all its traces"};

  const isComing = report.manifest.benchmarks.some(({name, routes}) => name === summary.name && routes);
  const place = slot(offer(scene, isComing));
  const done = new AbortController();
  async function look(): Promise<void> {
    const table = await knownRoutes(report, summary.name).catch(() => null);
    if (!table || done.signal.aborted) return;
    done.abort();
    await place.show(orNeeds(drawn(table)));
  }
  addEventListener(FOUND, () => place.isConnected && look(), {signal: done.signal});
  // It may be a while before the view is in the page. Once it has left, there is no more need.
  function poll(wasShown: boolean): void {
    const isShown = place.isConnected;
    if (!done.signal.aborted && (isShown || !wasShown)) setTimeout(() => look().then(() => poll(isShown)), POLL_MS);
  }
  if (isComing) poll(false);
  return place;
}

function offer(scene: Scene, isComing: boolean): HTMLElement {
  if (isComing) return empty("The server is reading every trace to find the routes.", "They will appear here.", 160);
  const place = slot();
  function ask(): Promise<void> {
    const how = html`<span
      ><button onclick=${find}>Find the routes</button><br />To have them ready, add <code>routes: true</code> to
      study.yaml, or build with <code>--routes</code>.</span
    >`;
    return place.show(empty(`This needs the route of every trace of ${scene.summary.name}.`, how, 160));
  }
  async function find(): Promise<void> {
    const running = new AbortController();
    const bar = html<HTMLProgressElement>`<progress aria-label="Traces read"></progress>`;
    const words = html`<span>Finding the traces…</span>`;
    const cancel = html`<button onclick=${() => running.abort()}>Cancel</button>`;
    await place.show(empty(words, html`<span>${bar} ${cancel}</span>`, 160));
    cancel.focus({preventScroll: true});
    function onProgress(value: number, max: number): void {
      Object.assign(bar, {max, value});
      words.textContent = `Read ${count(value)} of ${plural(max, "trace")}…`;
    }
    try {
      await routesOf(scene.report, scene.summary.name, {signal: running.signal, onProgress});
      dispatchEvent(new Event(FOUND));
    } catch (error) {
      await ask();
      if (!running.signal.aborted) place.prepend(failure(error));
    }
  }
  void ask();
  return place;
}
