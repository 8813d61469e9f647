import {svg} from "htl";
import {wrapText} from "./wrap.js";

const MARGIN = 16;
const COLOURS = ["fill", "stroke", "color", "stop-color"];
const TYPE = ["font-family", "font-size", "font-weight"];

const LINE = 18;

export interface LegendEntry {
  name: string;
  colour: string;
}

/**
 * The charts in an element as one SVG file, laid out as on the page, under their title and legend and over their
 * source. Text outside the charts is kept if it has the class `chart-label`.
 */
export function standaloneSvg(
  element: HTMLElement,
  {title, source, legend}: {title: string; source: string; legend: readonly LegendEntry[]}
): string {
  const box = element.getBoundingClientRect();
  const {color, fontFamily} = getComputedStyle(element);
  const [heading, credit] = [wrapText(oneLine(title), box.width / 8.6), wrapText(oneLine(source), box.width / 6)];
  const key = drawLegend(element, legend, box.width);
  const keyTop = MARGIN + 22 * heading.length + 4;
  const top = keyTop + key.height + 4;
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
    return wrapText(oneLine(label.textContent!), width / (0.48 * size)).map(
      (line, i) =>
        svg`<text x=${MARGIN + x - box.x} y=${top + y - box.y + size * (1 + 1.4 * i)} fill=${plainColour(color)} font-size=${size} font-weight=${fontWeight}>${line}</text>`
    );
  });
  const file = svg`<svg width=${width} height=${height} viewBox="0 0 ${width} ${height}" font-family=${fontFamily} fill=${color}>
    <rect width="100%" height="100%" fill=${getComputedStyle(document.documentElement).backgroundColor} />
    ${heading.map((line, i) => svg`<text x=${MARGIN} y=${MARGIN + 16 + 22 * i} font-size="16" font-weight="600">${line}</text>`)}
    <g class="legend" transform="translate(${MARGIN},${keyTop})" font-size="12">${key.entries}</g>
    ${charts}${labels}
    ${credit.map((line, i) => svg`<text x=${MARGIN} y=${top + box.height + 22 + 15 * i} font-size="11">${line}</text>`)}
  </svg>`;
  return new XMLSerializer().serializeToString(file);
}

function drawLegend(
  element: HTMLElement,
  legend: readonly LegendEntry[],
  width: number
): {entries: Node[]; height: number} {
  const probe = element.appendChild(document.createElement("span"));
  let [x, y] = [0, 0];
  const entries = Array.from(new Map(legend.map(({name, colour}) => [name, colour])), ([name, colour]) => {
    const size = 32 + 7 * name.length;
    if (x > 0 && x + size > width) [x, y] = [0, y + LINE];
    probe.style.color = colour;
    const entry = svg`<g transform="translate(${x},${y})">
      <rect y="3" width="12" height="12" rx="2" fill=${plainColour(getComputedStyle(probe).color)} /><text x="17" y="13">${name}</text>
    </g>`;
    x += size;
    return entry;
  });
  probe.remove();
  return {entries, height: entries.length > 0 ? y + LINE : 0};
}

const plainColours = new Map([["rgba(0, 0, 0, 0)", "none"]]);

/** A browser computes a mixed colour as oklab(…), which drawing programs do not read. */
function plainColour(colour: string): string {
  const context = colour.startsWith("oklab") && !plainColours.has(colour) && new OffscreenCanvas(1, 1).getContext("2d");
  if (context) {
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    plainColours.set(colour, `rgb(${context.getImageData(0, 0, 1, 1).data.slice(0, 3).join(", ")})`);
  }
  return plainColours.get(colour) ?? colour;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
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
      const value = style.getPropertyValue(name);
      copies[i].setAttribute(name, COLOURS.includes(name) ? plainColour(value) : value);
    }
  });
  for (const sheet of copy.querySelectorAll("style")) sheet.remove();
  copy.setAttribute("overflow", "visible");
  return copy;
}
