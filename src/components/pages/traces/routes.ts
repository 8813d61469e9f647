// The map of a problem, and the nearest trace, as the Traces page shows them. Their code is fetched when it is needed.
import {html} from "htl";
import {READ_BESIDE_A_TRACE, textSize} from "../../../lib/report/routes/size.js";
import type {ProblemDetail, SiteSample} from "../../../lib/report/schema.js";
import {runsOf, type Scene} from "../../comparison/scene.js";
import type {OpenTrace} from "../../figures/routes/columns.js";
import {otherRun} from "../../figures/routes/other-run.js";
import {slot} from "../../ui/states.js";
import {getList, getParam, setParams} from "../../ui/url.js";

interface RouteViews {
  map: HTMLElement | null;
  nearest: HTMLElement;
  /** For the header of a trace. */
  nearestButton(sample: SiteSample): Node | null;
}

export function routeViews(scene: Scene, detail: ProblemDetail, onOpen: OpenTrace): RouteViews {
  const hasText = scene.report.manifest.traces === "all" && runsOf(scene).every(({holds}) => holds === "traces");
  const drawn = async () =>
    (await import("../../figures/routes/map.js")).routeMap(scene, detail, {inAddress: true, onOpen, asked: true});
  function map(): HTMLElement {
    const draw = () => slot(drawn(), {height: 420, what: "Finding the routes"});
    if (textSize(detail) <= READ_BESIDE_A_TRACE || getParam("branch") !== null) return draw();
    const offer = html`<p><button onclick=${() => offer.replaceWith(draw())}>Draw the map of its routes</button></p>`;
    return offer;
  }
  const nearest = slot();
  async function show(run: string, sample: number): Promise<void> {
    const figure = import("../../figures/routes/nearest.js").then(({nearestFigure}) =>
      nearestFigure(scene, detail, {run, sample}, onOpen)
    );
    await nearest.show(figure);
  }
  const [run, sample] = getList("nearest") ?? [];
  if (hasText && run !== undefined) void show(run, Number(sample));
  return {
    map: hasText ? map() : null,
    nearest,
    nearestButton({run, sample}) {
      const other = hasText ? otherRun(scene, run) : null;
      const onclick = async () => {
        setParams({nearest: [run, `${sample}`]});
        await show(run, sample);
        requestAnimationFrame(() => nearest.scrollIntoView({block: "nearest", behavior: "smooth"}));
      };
      return other === null
        ? null
        : html`<button class="quiet" onclick=${onclick}>Show the nearest trace of ${other}</button>`;
    }
  };
}
