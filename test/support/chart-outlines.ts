import {settled} from "./chromium.js";

/**
 * The page's charts as text, each kind once: its marks, with their first shapes in whole pixels. The charts are drawn
 * again first, at one width and with letters of one width, so that no font can change them. The page is left so.
 */
export async function chartOutlines(page) {
  await page.evaluate(
    "OffscreenCanvasRenderingContext2D.prototype.measureText = (text) => ({width: 7 * text.length}), 0"
  );
  await page.addStyleTag({
    content: ".figure {display: block !important; width: 701px !important; max-width: none !important}"
  });
  await settled(page);
  return page.evaluate(outlines);
}

function outlines() {
  const SHOWN = /^(c?[xy][12]?|r|d|width|height|transform|fill|stroke|stroke-dasharray)$/;
  const shape = (element) => {
    const attributes = [...element.attributes].filter(({name}) => SHOWN.test(name));
    const written = attributes.map(({name, value}) => `${name}=${value}`).join(" ");
    // Many numbers end in exactly .5, where the last bit would decide the rounding.
    const whole = written.replace(/-?\d+\.\d+(e-\d+)?(?![\dem])/g, (number) => Math.round(Number(number) + 0.013));
    const short = whole.length > 150 ? `${whole.slice(0, 90)}…${whole.slice(-50)}` : whole;
    return `    ${element.tagName} ${short} ${element.matches("text") ? element.textContent : ""}`.trimEnd();
  };
  const kinds = new Map();
  for (const chart of document.querySelectorAll(".figure-body svg:not(svg svg)")) {
    const groups = [...chart.querySelectorAll(":scope > g")];
    const marks = groups.length ? groups : [chart];
    const kind = [...new Set(marks.map((mark) => mark.ariaLabel))].join() + chart.classList;
    const lines = marks.flatMap((mark) => {
      const shapes = [...mark.querySelectorAll("path, line, rect, circle, text")];
      const some = shapes.length > 4 ? [...shapes.slice(0, 3), shapes.at(-1)] : shapes;
      return shapes.length ? [`  ${mark.ariaLabel ?? "group"} × ${shapes.length}`, ...some.map(shape)] : [];
    });
    if (!kinds.has(kind)) kinds.set(kind, [chart.ariaLabel, ...lines, ""].join("\n"));
  }
  return [...kinds.values()].join("\n");
}
