import {svg} from "htl";
import {wrapText} from "./wrap.js";

const MARGIN = 16;
const COLOURS = ["fill", "stroke", "color", "stop-color"];
const TYPE = ["font-family", "font-size", "font-weight"];

/**
 * The charts in an element as one SVG file, laid out as on the page, between their title and their source. Text
 * outside the charts is kept if it has the class `chart-label`.
 */
export function standaloneSvg(element: HTMLElement, title: string, source: string): string {
  const box = element.getBoundingClientRect();
  const {color, fontFamily} = getComputedStyle(element);
  const [heading, credit] = [wrapText(title, box.width / 8.6), wrapText(source, box.width / 6)];
  const top = MARGIN + 22 * heading.length + 8;
  const [width, height] = [box.width + 2 * MARGIN, top + box.height + 15 * credit.length + 2 * MARGIN];
  const charts = [...element.querySelectorAll<SVGSVGElement>("svg:not(svg svg)")].map((chart) => {
    const {x, y, width, height} = chart.getBoundingClientRect();
    const copy = withoutStylesheet(chart);
    for (const [name, value] of Object.entries({x: MARGIN + x - box.x, y: top + y - box.y, width, height})) {
      copy.setAttribute(name, String(value));
    }
    return copy;
  });
  const labels = [...element.querySelectorAll(".chart-label")].flatMap((label) => {
    const {x, y, width} = label.getBoundingClientRect();
    const {color, fontSize, fontWeight} = getComputedStyle(label);
    const size = parseFloat(fontSize);
    return wrapText(label.textContent!.trim(), width / (0.48 * size)).map(
      (line, i) =>
        svg`<text x=${MARGIN + x - box.x} y=${top + y - box.y + size * (1 + 1.4 * i)} fill=${color} font-size=${size} font-weight=${fontWeight}>${line}</text>`
    );
  });
  const file = svg`<svg width=${width} height=${height} viewBox="0 0 ${width} ${height}" font-family=${fontFamily} fill=${color}>
    <rect width="100%" height="100%" fill=${getComputedStyle(document.documentElement).backgroundColor} />
    ${heading.map((line, i) => svg`<text x=${MARGIN} y=${MARGIN + 16 + 22 * i} font-size="16" font-weight="600">${line}</text>`)}
    ${charts}${labels}
    ${credit.map((line, i) => svg`<text x=${MARGIN} y=${top + box.height + 22 + 15 * i} font-size="11">${line}</text>`)}
  </svg>`;
  return new XMLSerializer().serializeToString(file);
}

/** A copy with the page's colours and type written in, since a file has none of its variables. */
function withoutStylesheet(chart: SVGSVGElement): SVGElement {
  const copy = chart.cloneNode(true) as SVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>("*")];
  [chart, ...chart.querySelectorAll("*")].forEach((original, i) => {
    const style = getComputedStyle(original);
    const styled = i === 0 || original.hasAttribute("class") || original.hasAttribute("style");
    for (const name of [...COLOURS, ...TYPE]) {
      if (!styled && !original.hasAttribute(name)) continue;
      copies[i].style.removeProperty(name);
      copies[i].setAttribute(name, style.getPropertyValue(name));
    }
  });
  for (const sheet of copy.querySelectorAll("style")) sheet.remove();
  copy.setAttribute("overflow", "visible");
  return copy;
}
