// Each step's own link, and the projector view, which shows one step at a time as large as the screen allows.
import {html} from "htl";
import {getParam, watchParams, setParams} from "../ui/url.js";

/** The size, in CSS pixels, that a step is laid out for on a projector. */
const STAGE = {width: 1180, height: 720};
const TURNS: Record<string, number> = {PageUp: -1, PageDown: 1, ArrowLeft: -1, ArrowRight: 1};

export function presenter(): HTMLElement {
  const steps = [...document.querySelectorAll<HTMLElement>("section.step")];
  const ids = steps.map((step) => step.querySelector("h2, h3")!.id);
  const place = html`<span aria-live="polite"></span>`;
  const back = html<HTMLButtonElement>`<button onclick=${() => move(-1)}>← Back</button>`;
  const next = html<HTMLButtonElement>`<button onclick=${() => move(1)}>Next →</button>`;
  const bar = html`<nav class="stage-bar" aria-label="Steps">
    ${back}${place}${next}<button class="quiet" onclick=${leave}>Leave</button>
  </nav>`;
  const current = (): number => ids.indexOf(getParam("present")!);

  function show(): void {
    const at = current();
    document.body.classList.toggle("presenting", at >= 0);
    const zoom = Math.max(1, Math.min(innerWidth / STAGE.width, innerHeight / STAGE.height));
    document.body.style.setProperty("--zoom", `${zoom}`);
    steps.forEach((step, i) => (step.hidden = at >= 0 && i !== at));
    place.textContent = `${at + 1} of ${steps.length}`;
    [back.disabled, next.disabled, bar.hidden] = [at === 0, at === steps.length - 1, at < 0];
  }

  function go(id: string): void {
    setParams({present: id}, {push: true});
    scrollTo(0, 0);
    focus(id);
  }

  function move(by: number): void {
    if (ids[current() + by]) go(ids[current() + by]);
  }

  function leave(): void {
    const id = ids[current()];
    setParams({present: null}, {push: true});
    focus(id);
    document.getElementById(id)!.scrollIntoView();
  }

  steps.forEach((step, i) => {
    const title = document.getElementById(ids[i])!.textContent;
    // On a projector the moral waits until someone has tried the figure.
    const tried = ({target}: Event): void => {
      if ((target as Element).closest(".show")) step.classList.add("tried");
    };
    for (const type of ["click", "input"]) step.addEventListener(type, tried, {capture: true});
    step.prepend(
      html`<div class="step-tools">
        <a href="#${ids[i]}" aria-label="Link to “${title}”">Link</a>
        <button class="quiet" aria-label="Present “${title}”" onclick=${() => go(ids[i])}>Present</button>
      </div>`
    );
  });
  addEventListener("keydown", (event) => {
    if (current() < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    // A clicker sends Page Up and Page Down, which must turn the page even from a slider. The arrows belong to it.
    const taken = event.key.startsWith("Arrow") && (event.target as Element).matches("input, select");
    const by = taken ? 0 : TURNS[event.key];
    if (by) event.preventDefault();
    if (by) move(by);
    else if (event.key === "Escape") leave();
  });
  addEventListener("click", (event) => {
    const id = (event.target as Element).closest("a[href^='#']")?.getAttribute("href")!.slice(1);
    if (current() < 0 || !id || !ids.includes(id)) return;
    event.preventDefault();
    go(id);
  });
  addEventListener("resize", show);
  watchParams("present")(show);
  return bar;
}

function focus(id: string): void {
  Object.assign(document.getElementById(id)!, {tabIndex: -1}).focus({preventScroll: true});
}
