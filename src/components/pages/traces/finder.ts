// Finding one's way in a long trace: an outline to jump by, and find.
import {html} from "htl";
import {outlineOf, type Stop} from "../../../lib/text/outline.js";
import {literalPattern, matchesOf, type Passage} from "../../../lib/text/passages.js";
import type {Mark, TraceText} from "../../traces/trace-text.js";
import {count} from "../../ui/format.js";
import {getParam} from "../../ui/url.js";

/** A shorter trace is taken in at a glance. */
const LONG = 1000;
/** Characters from a stop, within which something is sure to be shown. */
const STOP_REACH = 200;

export interface Findable {
  text: string;
  /** The passages of a link. They are shown until the reader looks for something else. */
  linked: readonly Passage[];
  stops: Stop[];
  /** Draws the trace again with further marks, and gives its text. */
  draw(marks: Mark[], raw: boolean): TraceText | null;
}

export interface Finder extends HTMLElement {
  /** Draws a trace, at its first passage. What is typed in the box stays from one trace to the next. */
  show(trace: Findable | null): void;
}

export function traceFinder(): Finder {
  const outline = html<HTMLSelectElement>`<select aria-label="Jump to"></select>`;
  const box = html<HTMLInputElement>`<input type="search" aria-label="Find in this trace" placeholder="Find" />`;
  const status = html`<span role="status"></span>`;
  const arrows = html`<span class="arrows">
    <button aria-label="Previous match" onclick=${() => goTo(at - 1)}>↑</button>
    <button aria-label="Next match" onclick=${() => goTo(at + 1)}>↓</button>
  </span>`;
  const element = html<Finder>`<div class="finder" hidden>${box}${status}${arrows}</div>`;
  let trace: Findable | null = null;
  let shown: TraceText | null = null;
  let passages: readonly Passage[] = [];
  let at = 0;

  function draw(raw: boolean): void {
    const marks = passages.map(({start, end}) => ({start, end, className: "match"}));
    shown = trace?.draw(marks, raw) ?? null;
  }

  function find(): void {
    if (!trace) return;
    const {text, linked} = trace;
    passages = box.value
      ? matchesOf(text, new RegExp(literalPattern(box.value), "gi"))
      : linked.filter(({start}) => start < text.length);
    element.hidden = text.length < LONG && passages.length < 2 && !box.value;
    arrows.hidden = passages.length === 0;
    status.textContent = box.value && "No match";
    draw(false);
    goTo(0);
  }

  function goTo(place: number): void {
    if (passages.length === 0) return;
    at = (place + passages.length) % passages.length;
    status.textContent = `${count(at + 1)} of ${count(passages.length)}`;
    // Markup, such as `<think>`, is only in the raw text.
    if (!shown?.reveal(passages[at])) draw(true);
    const range = shown?.reveal(passages[at]);
    if (!shown || !range) return;
    for (const mark of shown.querySelectorAll("mark.match"))
      mark.classList.toggle("current", range.intersectsNode(mark));
    scrollWithin(shown, range, 1 / 3);
  }

  box.oninput = find;
  box.onkeydown = ({key, shiftKey}) => void (key === "Enter" && goTo(at + (shiftKey ? -1 : 1)));
  outline.oninput = () => {
    const start = Number(outline.value);
    // Only the fold that the stop itself is in is opened.
    const range =
      outline.value && (shown?.reveal({start, end: start + 1}) ?? shown?.reveal({start, end: start + STOP_REACH}));
    if (shown && range) scrollWithin(shown, range, 0.04);
  };
  // So that the same stop can be chosen again.
  outline.onblur = () => (outline.value = "");

  element.show = (next) => {
    trace = next;
    element.hidden = true;
    if (!next) return;
    const stops = outlineOf(next.text, next.stops);
    const option = ({start, label}: Stop) =>
      html`<option value=${start}>${Math.floor((100 * start) / next.text.length)}% · ${label}</option>`;
    outline.replaceChildren(html`<option value="">Jump to…</option>`, ...stops.map(option));
    if (next.text.length < LONG || stops.length === 0) outline.remove();
    else element.prepend(outline);
    if (next.linked.length > 0) box.value = searchBehind(next);
    find();
  };
  return element;
}

/** A link holds only so many of a search's matches. Where that was for plain words, the box finds them all. */
function searchBehind({text, linked: [{start, end}]}: Findable): string {
  const words = getParam("regex") || getParam("case") ? "" : (getParam("find") ?? "");
  return text.slice(start, end).toLowerCase() === words.toLowerCase() ? words : "";
}

/** Frames with no movement, after which the formulas around a place have been typeset. */
const STEADY_FRAMES = 6;
const scrolling = new WeakMap<Element, AbortController>();

/** Brings a range to a share of the frame's height, and holds it there while the text around it settles. */
function scrollWithin(frame: HTMLElement, range: Range, share: number): void {
  scrolling.get(frame)?.abort();
  const holding = new AbortController();
  scrolling.set(frame, holding);
  for (const type of ["wheel", "pointerdown", "keydown"]) frame.addEventListener(type, () => holding.abort(), holding);
  const hold = (steady: number, waited: number): void => {
    if (holding.signal.aborted) return;
    const [before, place, edge] = [frame.scrollTop, range.getBoundingClientRect(), frame.getBoundingClientRect()];
    frame.scrollTop += place.top - edge.top - share * frame.clientHeight;
    // A long line of code, or a wide table, scrolls sideways.
    range.startContainer.parentElement
      ?.closest("pre, table")
      ?.scrollBy({left: place.left - edge.left - edge.width / 2});
    const still = frame.isConnected && Math.abs(frame.scrollTop - before) < 2 ? steady + 1 : 0;
    if (still < STEADY_FRAMES && waited < 300) requestAnimationFrame(() => hold(still, waited + 1));
    else holding.abort();
  };
  hold(0, 0);
}
