import katex from "katex";
import type {Formula} from "../../lib/text/formulas.js";
import {afterPaint} from "../ui/after-paint.js";

/** How long typesetting may take in one frame, in milliseconds. Laying the formulas out takes as long again. */
const SLICE = 5;

const waiting = new WeakMap<Element, Formula>();
const due = new Set<Element>();
let sliceEnd: number | null = null;

// A long trace has thousands of formulas. Those past the first few stay as source until they come near the window.
const nearby =
  typeof IntersectionObserver === "undefined"
    ? null
    : new IntersectionObserver(
        (entries) => {
          for (const {target, isIntersecting} of entries) due[isIntersecting ? "add" : "delete"](target);
          typesetDue();
        },
        // The second margin is for a text that scrolls in a frame of its own.
        {rootMargin: "100% 0px", scrollMargin: "100% 0px"} as IntersectionObserverInit
      );

/** A formula, typeset now or when it is about to be seen. One that KaTeX cannot read stays as it was written. */
export function formulaNode(formula: Formula, written: string): HTMLElement {
  const node = document.createElement("span");
  node.className = formula.display ? "formula display" : "formula";
  node.textContent = written;
  waiting.set(node, formula);
  if (!nearby || timeLeft()) typeset(node);
  else nearby.observe(node);
  return node;
}

function timeLeft(): boolean {
  if (sliceEnd === null) {
    sliceEnd = performance.now() + SLICE;
    void afterPaint(null).then(() => {
      sliceEnd = null;
      typesetDue();
    });
  }
  return performance.now() < sliceEnd;
}

function typesetDue(): void {
  for (const node of due) {
    if (!timeLeft()) return;
    due.delete(node);
    nearby!.unobserve(node);
    typeset(node);
  }
}

function typeset(node: Element): void {
  const {tex, display} = waiting.get(node)!;
  const set = document.createElement("span");
  try {
    // Without `trust`, \href, \includegraphics and \htmlStyle do nothing. An unescaped % would hide the rest.
    const options = {displayMode: display, trust: false, strict: false, maxSize: 10, maxExpand: 500};
    katex.render(tex.replace(/(?<!\\)%/g, "\\%"), set, options);
    node.replaceChildren(...set.childNodes);
  } catch {
    node.classList.add("unreadable");
  }
}
